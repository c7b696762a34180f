"""Whether a saved event fits the state before it. This is book-keeping, and judges no move."""

from voicegame.engine.events import Event
from voicegame.games.sugar import events
from voicegame.games.sugar.cards import unpack
from voicegame.games.sugar.state import State


def can_follow(state: State, event: Event) -> bool:
    match event:
        case events.Dealt():
            return state.turn is None
        case events.Turn():
            return event.hand_size == len(state.hands[event.seat])
        case events.Attack() | events.Heal():
            change = abs(event.health - state.health[event.target])
            return event.seat == state.turn and event.change == change
        case events.Swap():
            return event.seat == state.turn
        case events.Drew():
            return unpack(event.cards) == state.deck[: event.count]
        case events.Offer():
            return event.deal.made == state.turn_number and event.deal not in state.offers
        case events.Pact() | events.Trade() | events.Promise() | events.Declined():
            return event.deal in state.offers
        case events.PactEnded():
            return event.deal in state.pacts
        case events.PromiseEnded():
            return event.deal in state.promises
    return True
