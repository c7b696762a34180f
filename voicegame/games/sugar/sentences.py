"""Moves and deals as a player would say them, for the keys and for the demo's players."""

from collections.abc import Mapping

from voicegame.engine.rules import Data, Plan, Refusal
from voicegame.games.sugar.cards import Cards, Pick, choose, of_colour, picks_in
from voicegame.games.sugar.wording import Table, candies, card_words, hand_of, pick_words


def play_sentence(deed: str, seat: str, piles: Mapping[str, Cards]) -> str:
    parts = (
        f"{'me' if target == seat else target} with {card_words(cards)}"
        for target, cards in piles.items()
    )
    return f"{deed} {' and '.join(parts)}"


def swap_sentence(cards: Cards, hand: Cards) -> str:
    if len(cards) == len(hand):
        return "swap everything"
    return f"swap {card_words(cards)}" if cards else "skip my turn"


def pact_sentence(partner: str, victim: str, share: int) -> str:
    return f"offer {partner} {candies(share)} for {victim}"


def trade_sentence(partner: str, give: Pick, get: Pick) -> str:
    if (give.count, give.squares, get.squares) == (1, None, None):
        return f"offer {partner} my {give.colour} for {get.colour}"
    return f"offer {partner} {pick_words(give)} for {pick_words(get)}"


def promise_sentence(partner: str, deed: str, target: str) -> str:
    return f"promise {'' if target == partner else partner + ' '}to {deed} {target}"


def words_for(plan: Plan, seat: str, scene: Table) -> str:
    args = plan.args
    match plan.name:
        case "accept" | "decline":
            return f"{seat} {plan.name}s"
        case "pact":
            return pact_sentence(args["partner"], args["victim"], args["share"])
        case "trade":
            count = args.get("count", 1)
            return trade_sentence(
                args["partner"], Pick(args["give"], count), Pick(args["get"], count)
            )
        case "promise":
            return promise_sentence(args["partner"], args["deed"], args["target"])
    return _move_sentence(plan.name, args, seat, hand_of(scene, seat))


def _move_sentence(deed: str, args: Data, seat: str, hand: Cards) -> str:
    """A bot's move has one target at most."""
    picks = picks_in(args) or []
    chosen = choose(hand, picks)
    cards = () if isinstance(chosen, Refusal) else tuple(card for part in chosen for card in part)
    if not cards or (target := picks[0].target) is None:
        return swap_sentence(cards, hand)
    whom, colour = "me" if target == seat else target, cards[0].colour
    if len(cards) < len(of_colour(hand, colour)):
        return play_sentence(deed, seat, {target: cards})
    return f"{deed} {whom}" + f" with {colour}" * (colour != target)
