"""Whether a saved event fits the state before it. This is book-keeping, and judges no move."""

from voicegame.engine.events import Event
from voicegame.games.bakeoff import events
from voicegame.games.bakeoff.state import State, without


def can_follow(state: State, event: Event) -> bool:
    match event:
        case events.Shuffled():
            return not state.turns
        case events.Turn():
            return event.seat != state.seat or not state.turns or len(state.setup.seats) == 1
        case events.CardTurned():
            return state.card is None and state.deck[:1] == (event.card,)
        case events.Taken(overruled=True):
            return state.verdict is not None and state.verdict.overruled is True
        case events.Taken() | events.Baked():
            return state.card == event.card
        case events.Rolled(seat=seat):
            rolling = state.race.started_at is not None if state.race else seat == state.seat
            held = list(state.dice_of(seat).kept), state.missing(seat)
            return rolling and held == (event.kept, event.missing)
        case events.Kept():
            return not without(event.faces, state.dice_of(event.seat).showing)
        case events.TimeUp():
            return state.rung and not state.expired and event.seat == state.seat
        case events.RaceStarted():
            return state.race is not None and state.race.started_at is None
        case events.Verdict(overruled=True):
            return state.verdict is not None and state.dispute is None
        case events.Verdict():
            return state.race is not None and bool(state.race.claims)
        case events.GameOver():
            return event.scores == state.scores
    return True
