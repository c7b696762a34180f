"""A seat passes between a person and a bot, and any race goes on with its new player."""

from voicegame.engine.events import Seat
from voicegame.engine.rules import Refusal, Setup
from voicegame.games.bakeoff import events
from voicegame.games.bakeoff import race as races
from voicegame.games.bakeoff.turns import Play


def change_hands(play: Play) -> Refusal | None:
    args, before = play.command.args, play.state.setup
    if args["seat"] not in before.seats:
        return Refusal("no_such_seat", {"seat": args["seat"]})
    play.add(Seat(**args))
    hand_over_dice(play, before)
    return None


def hand_over_dice(play: Play, before: Setup) -> None:
    """Of every seat that is no longer played as it was `before`."""
    bots, race = play.state.setup.bots, play.state.race
    for seat in race.seats if race else (play.state.seat,):
        if (seat in bots) != (seat in before.bots):
            _hand_over(play, seat)


def _hand_over(play: Play, seat: str) -> None:
    state, race = play.state, play.state.race
    dice = state.dice_of(seat)
    due_at, complete_at = dice.due_at, dice.complete_at
    waiting: float | None = play.now
    if race and race.started_at is not None:
        if state.has_real_dice(seat):
            due_at = complete_at = None
        elif seat in state.setup.bots and complete_at is not None:
            complete_at = play.now  # Or the bot's shout would be dated before it sat down.
        elif seat in state.setup.bots and due_at is None:
            due_at = play.now + races.pace(race)
        finishers = (state.dice_of(one).complete_at for one in races.people_in(state, race))
        held_up = race.style == "table" and any(at is not None for at in finishers)
        waiting = waiting if held_up or race.style == "seats" else None
    play.add(events.HandedOver(seat, due_at, complete_at, waiting))
