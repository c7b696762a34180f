"""A spoken move and its effect, said back before it costs anything."""

from collections.abc import Sequence

from voicegame.contract.cue import Cue
from voicegame.engine.events import Event, GameOver
from voicegame.engine.rules import Refusal
from voicegame.games.sugar import events
from voicegame.games.sugar.cards import choose, unpack
from voicegame.games.sugar.deals import side_of
from voicegame.games.sugar.events import Deal
from voicegame.games.sugar.wording import (
    SugarScene,
    candies,
    card_words,
    coloured,
    hand_of,
    name,
    pick_words,
    pledge_words,
    say,
)


def read_back(move: Sequence[Event], scene: SugarScene) -> list[Cue]:
    lines = [line for event in move if (line := _line(event, scene))]
    if not lines:
        return []
    first = move[0]
    from_hand = isinstance(first, events.Attack | events.Heal | events.Swap) or (
        isinstance(first, events.Offer) and first.deal.kind == "trade"
    )
    confirm = "Say yes or no." if scene.hint("sugar_read_back") else "Right?"
    return [say(*lines, confirm, to=scene.view.turn if from_hand else None)]


def _line(event: Event, scene: SugarScene) -> str:
    match event:
        case events.Attack():
            effect = f"leaving {event.health}" if event.health else "a knock-out"
            target, cards = name(scene, event.target), card_words(unpack(event.cards))
            return f"Attack {target} with {cards}: {event.amount} damage, {effect}."
        case events.Heal():
            target = "yourself" if event.target == event.seat else name(scene, event.target)
            effect = f"up to {event.health}" if event.change else "no gain, at full health"
            return f"Heal {target} with {card_words(unpack(event.cards))}: {effect}."
        case events.Swap():
            cards = card_words(unpack(event.cards))
            return f"Swap {cards}." if cards else "Skip your turn."
        case events.Offer():
            return _offer(scene, event.deal)
        case events.Trade():
            trade = event.deal
            # The earpiece is with the mover, so a secret hand's cards stay unnamed.
            gives = _cards_given(scene, trade, trade.partner, not scene.view.secret_hands)
            gets = pick_words(side_of(trade, trade.seat))
            return f"{name(scene, trade.partner)} gives {gives}, and gets {gets}."
        case events.PactEnded() if event.paid:
            partner = name(scene, event.deal.other(event.by))
            return f"Your pact gives {partner} {candies(event.paid)}."
        case events.PromiseEnded() if event.how == "broken":
            return f"That breaks your promise to {name(scene, event.deal.partner)}."
        case GameOver() if event.winner is None:
            return "End the game with no winner."
    return ""


def _offer(scene: SugarScene, deal: Deal) -> str:
    partner = name(scene, deal.partner)
    if deal.kind == "promise":
        return f"Promise {pledge_words(scene, deal)}."
    if deal.kind == "pact":
        victim = coloured(scene, deal.target)
        return f"Offer {partner} a pact against {victim}, for {candies(deal.count)}."
    wanted = pick_words(side_of(deal, deal.partner))
    return f"Offer {partner} {_cards_given(scene, deal, deal.seat, True)} for {wanted}."


def _cards_given(scene: SugarScene, trade: Deal, seat: str, may_look: bool) -> str:
    """Names a double that would go because no single is left."""
    pick = side_of(trade, seat)
    chosen = choose(hand_of(scene, seat) if may_look else (), [pick])
    return pick_words(pick) if isinstance(chosen, Refusal) else card_words(chosen[0])
