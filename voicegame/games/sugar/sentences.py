"""Moves and deals as intents, each with the words for it. Keys and the demo's players use them."""

from collections.abc import Iterator, Mapping

from voicegame.engine.rules import Data, Plan, Refusal
from voicegame.games.sugar.cards import Cards, Pick, choose, of_colour, picks_in
from voicegame.games.sugar.deal_wording import deed_words
from voicegame.games.sugar.events import Favour
from voicegame.games.sugar.plays import ways
from voicegame.games.sugar.wording import (
    SugarScene,
    called,
    candies,
    card_words,
    hand_of,
    pick_words,
    picks_of,
)
from voicegame.language.english import number
from voicegame.language.phrasebook import Intent

SKIP = Intent("skip", "skip my turn")
SWAP_ALL = Intent("swap", "swap everything", (("all", "all"),))


def best_play(deed: str, seat: str, target: str) -> Intent:
    whom = "me" if target == seat else target
    return Intent(deed, f"{deed} {whom}", (("target", whom),))


def play(deed: str, seat: str, piles: Mapping[str, Cards]) -> Intent:
    parts, slots = [], []
    for target, cards in piles.items():
        whom = "me" if target == seat else target
        parts.append(f"{whom} with {card_words(cards)}")
        slots += [("target", whom), *_card_slots(cards)]
    return Intent(deed, f"{deed} {' and '.join(parts)}", tuple(slots))


def swap(cards: Cards, hand: Cards) -> Intent:
    if len(cards) == len(hand):
        return SWAP_ALL
    return Intent("swap", f"swap {card_words(cards)}", tuple(_card_slots(cards))) if cards else SKIP


def pact(partner: str, victim: str, share: int) -> Intent:
    slots = (("partner", partner), ("share", str(share)), ("victim", victim))
    return Intent("pact", f"offer {partner} {candies(share)} for {victim}", slots)


def trade(partner: str, give: Pick, get: Pick) -> Intent:
    if (give.count, give.squares, get.squares) == (1, None, None):
        words = f"my {give.colour} for {get.colour}"
        slots = [("give", give.colour), ("get", get.colour)]
    else:
        words = f"{pick_words(give)} for {pick_words(get)}"
        slots = [*_pick_slots(give, "give"), *_pick_slots(get, "get")]
    return Intent("trade", f"offer {partner} {words}", (("partner", partner), *slots))


def truce(partner: str) -> Intent:
    return Intent("truce", f"a truce with {partner}", (("partner", partner),))


def promise(partner: str, deed: str, target: str) -> Intent:
    slots = (("partner", partner), ("deed", deed), ("target", target))
    return Intent("promise", f"promise {partner} to {deed_words(deed, target)}", slots)


def bargain(partner: str, own: Favour, asked: Favour) -> Intent:
    theirs = deed_words(asked.deed, asked.target, "s")
    words = f"i'll {deed_words(own.deed, own.target)} if {partner} {theirs}"
    slots = (("deed", own.deed), ("target", own.target), ("partner", partner))
    return Intent(
        "bargain", words, (*slots, ("their_deed", asked.deed), ("their_target", asked.target))
    )


def make_it(count: int) -> Intent:
    return Intent("counter", f"make it {number(count)}", (("number", str(count)),), answer=True)


def answer(seat: str, how: str) -> Intent:
    """`how` is accept or decline."""
    return Intent(how, f"{seat} {how}s", (("seat", seat),))


def _pick_slots(pick: Pick, slot: str = "colour") -> list[tuple[str, str]]:
    size = [("size", "double" if pick.squares == 2 else "single")] if pick.squares else []
    return [("count", str(pick.count or 1)), *size, (slot, pick.colour)]


def _card_slots(cards: Cards) -> Iterator[tuple[str, str]]:
    for pick in picks_of(cards):
        yield from _pick_slots(pick)


def words_for(plan: Plan, seat: str, scene: SugarScene) -> str:
    args = plan.args
    match plan.name:
        case "accept" | "decline":
            return answer(seat, plan.name).text
        case _ if seat != scene.view.turn:
            return make_it(1).text  # The only counter-offer that a bot makes.
        case "truce":
            return truce(args["partner"]).text
        case "bargain":
            asked = Favour(args["their_deed"], args["their_target"])
            return bargain(args["partner"], Favour(args["deed"], args["target"]), asked).text
        case "pact":
            return pact(args["partner"], args["victim"], args["share"]).text
        case "trade":
            count = args.get("count", 1)
            return trade(args["partner"], Pick(args["give"], count), Pick(args["get"], count)).text
    return _move_sentence(plan.name, args, seat, hand_of(scene, seat), scene)


def _move_sentence(deed: str, args: Data, seat: str, hand: Cards, scene: SugarScene) -> str:
    """A bot's move has one target at most."""
    picks = picks_in(args) or []
    chosen = choose(hand, picks)
    cards = () if isinstance(chosen, Refusal) else tuple(card for part in chosen for card in part)
    if not cards or (target := picks[0].target) is None:
        return swap(cards, hand).text
    whom, colour = "me" if target == seat else called(scene, target), cards[0].colour
    if tuple(sorted(cards)) == ways(scene.view_of(seat), seat, deed, target)[0]:
        return f"{deed} {whom}"
    if len(cards) < len(of_colour(hand, colour)):
        return f"{deed} {whom} with {card_words(cards)}"
    return f"{deed} {whom} with {colour}"
