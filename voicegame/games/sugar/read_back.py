"""A spoken move and its effect, said back before it costs anything."""

from collections.abc import Sequence

from voicegame.contract.cue import Cue
from voicegame.engine.events import Event, GameOver
from voicegame.engine.rules import Refusal
from voicegame.games.sugar import deal_wording, events
from voicegame.games.sugar.cards import choose, unpack
from voicegame.games.sugar.deals import side_of
from voicegame.games.sugar.events import Deal
from voicegame.games.sugar.plays import ways
from voicegame.games.sugar.wording import (
    SugarScene,
    candies,
    card_words,
    hand_of,
    move_words,
    name,
    pick_words,
    say,
)


def read_back(move: Sequence[Event], scene: SugarScene) -> list[Cue]:
    lines = dict.fromkeys(line for event in move if (line := _line(event, scene)))
    if not lines:
        return []
    first, mover = move[0], scene.view.turn
    from_hand = isinstance(first, events.Attack | events.Heal | events.Swap) or (
        isinstance(first, events.Offer) and (first.deal.kind, first.deal.seat) == ("trade", mover)
    )
    confirm = "Say yes or no." if scene.hint("sugar_read_back") else "Right?"
    return [say(*lines, confirm, to=mover if from_hand else None)]


def _line(event: Event, scene: SugarScene) -> str:
    match event:
        case events.Heal(change=0):
            target = "yourself" if event.target == event.seat else name(scene, event.target)
            return f"Heal {target} with {card_words(unpack(event.cards))}: no gain, at full health."
        case events.Attack() | events.Heal():
            words = move_words(scene, event.name, event.seat, event.target, event.change)
            cards = tuple(sorted(unpack(event.cards)))
            best = ways(scene.view_of(event.seat), event.seat, event.name, event.target)[0]
            # The cards are named only if the player chose them.
            plain = cards == best and not scene.manner.full
            return f"{words}." if plain else f"{words}, with {card_words(cards)}."
        case events.Swap():
            return f"Swap {card_words(unpack(event.cards))}." if event.count else "Skip your turn."
        case events.Offer(deal=deal) if deal.kind == "trade":
            wanted = pick_words(side_of(deal, deal.partner))
            return (
                f"Offer {name(scene, deal.partner)} {_given(scene, deal, deal.seat)} for {wanted}."
            )
        case events.Offer():
            return deal_wording.offered(scene, event.deal)
        case events.Trade(deal=deal):
            gives, gets = _given(scene, deal, deal.partner), pick_words(side_of(deal, deal.seat))
            return f"{name(scene, deal.partner)} gives {gives}, and gets {gets}."
        case events.PactEnded() if event.paid:
            partner = name(scene, event.deal.other(event.by))
            return f"Your pact gives {partner} {candies(event.paid)}."
        case events.PromiseEnded(how="broken") | events.PartnerAttacked():
            return f"That betrays {name(scene, event.deal.partner)}."
        case GameOver() if event.winner is None:
            return "End the game with no winner."
    return ""


def _given(scene: SugarScene, trade: Deal, seat: str) -> str:
    """Names a double that would go because no single is left, unless that would tell a secret."""
    pick, view = side_of(trade, seat), scene.view
    may_look = not view.secret_hands or seat == view.turn == trade.seat
    chosen = choose(hand_of(scene, seat) if may_look else (), [pick])
    return pick_words(pick) if isinstance(chosen, Refusal) else card_words(chosen[0])
