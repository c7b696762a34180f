"""A spoken move and its effect, said back before it costs anything."""

from collections.abc import Sequence

from voicegame.contract.cue import Cue
from voicegame.engine.rules import Event, Refusal
from voicegame.games.sugar.cards import choose, unpack
from voicegame.games.sugar.deals import side_of
from voicegame.games.sugar.state import Deal, deal_of
from voicegame.games.sugar.wording import (
    Table,
    candies,
    card_words,
    coloured,
    hand_of,
    name,
    pick_words,
    pledge_words,
    say,
)


def read_back(events: Sequence[Event], scene: Table) -> list[Cue]:
    lines = [line for event in events if (line := _line(event, scene))]
    if not lines:
        return []
    first = events[0]
    from_hand = "cards" in first.data or (first.name == "offer" and deal_of(first).kind == "trade")
    confirm = "Say yes or no." if scene.hint("sugar_read_back") else "Right?"
    return [say(*lines, confirm, private=from_hand)]


def _line(event: Event, scene: Table) -> str:
    data = event.data
    match event.name:
        case "attack":
            effect = f"leaving {data['health']}" if data["health"] else "a knock-out"
            target, cards = name(scene, data["target"]), card_words(unpack(data["cards"]))
            return f"Attack {target} with {cards}: {data['amount']} damage, {effect}."
        case "heal":
            target = "yourself" if data["target"] == data["seat"] else name(scene, data["target"])
            effect = f"up to {data['health']}" if data["change"] else "no gain, at full health"
            return f"Heal {target} with {card_words(unpack(data['cards']))}: {effect}."
        case "swap":
            cards = card_words(unpack(data["cards"]))
            return f"Swap {cards}." if cards else "Skip your turn."
        case "offer":
            return _offer(scene, deal_of(event))
        case "trade":
            trade = deal_of(event)
            # The earpiece is with the mover, so a secret hand's cards stay unnamed.
            gives = _cards_given(scene, trade, trade.partner, not scene.view.secret_hands)
            gets = pick_words(side_of(trade, trade.seat))
            return f"{name(scene, trade.partner)} gives {gives}, and gets {gets}."
        case "pact_ended" if data["paid"]:
            partner = name(scene, deal_of(event).other(data["by"]))
            return f"Your pact gives {partner} {candies(data['paid'])}."
        case "promise_ended" if data["how"] == "broken":
            return f"That breaks your promise to {name(scene, deal_of(event).partner)}."
        case "game_over" if data["winner"] is None:
            return "End the game with no winner."
    return ""


def _offer(scene: Table, deal: Deal) -> str:
    partner = name(scene, deal.partner)
    if deal.kind == "promise":
        return f"Promise {pledge_words(scene, deal)}."
    if deal.kind == "pact":
        victim = coloured(scene, deal.target)
        return f"A binding pact with {partner}: {candies(deal.count)} for {victim}."
    wanted = pick_words(side_of(deal, deal.partner))
    return f"Offer {partner} {_cards_given(scene, deal, deal.seat, True)} for {wanted}."


def _cards_given(scene: Table, trade: Deal, seat: str, may_look: bool) -> str:
    """Names a double that would go because no single is left."""
    pick = side_of(trade, seat)
    chosen = choose(hand_of(scene, seat) if may_look else (), [pick])
    return pick_words(pick) if isinstance(chosen, Refusal) else card_words(chosen[0])
