"""The moves open to a bot, and how good its prospects are after each."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations
from math import log

from voicegame.engine.rules import Data
from voicegame.games.sugar.bot_weights import WORTH
from voicegame.games.sugar.cards import (
    COLOURS,
    ORANGE,
    PURPLE,
    Cards,
    by_colour,
    portions,
    squares_of,
    without,
)
from voicegame.games.sugar.deals import shares
from voicegame.games.sugar.state import HAND
from voicegame.games.sugar.view import View

_WON = 100.0


@dataclass(frozen=True)
class Candidate:
    name: str
    cards: Cards
    target: str | None = None

    @property
    def args(self) -> Data:
        return {
            "picks": [
                {"colour": card.colour, "count": n, "squares": card.squares, "target": self.target}
                for card, n in Counter(self.cards).items()
            ]
        }


def candidates(view: View, seat: str) -> Iterator[Candidate]:
    """Each attack or healing that would change something, and each swap of whole colours."""
    groups = by_colour(view.hands[seat])
    for target in view.living:
        for deed in ("attack", "heal") if view.is_hurt(target) else ("attack",):
            for colour in view.colours_for(deed, seat, target):
                for cards in portions(groups.get(colour, ())):
                    yield Candidate(deed, cards, target)
    for count in range(len(groups)):
        for some in combinations(groups.values(), count + 1):
            yield Candidate("swap", sum(some, ()))


def prospects_after(view: View, seat: str, move: Candidate) -> float:
    return prospects(seat, *position_after(view, seat, move))


def position_after(view: View, seat: str, move: Candidate) -> tuple[Mapping[str, int], int, Cards]:
    """Everyone's health, and the seat's own candy and hand."""
    health, candy = dict(view.health), view.candy[seat]
    if (target := move.target) is not None:
        squares = squares_of(move.cards)
        if move.name == "heal":
            health[target] = view.healed(target, squares)
        else:
            health[target] = max(health[target] - squares, 0)
        if health[target] == 0:
            candy += view.candy[target] - sum(count for _, count in shares(view, target, seat))
    return health, candy, without(view.hands[seat], move.cards)


def prospects(seat: str, health: Mapping[str, int], candy: int, hand: Cards) -> float:
    rivals = sum(bool(left) for other, left in health.items() if other != seat)
    if not rivals:
        return _WON
    features = {"start": 1, **features_of(seat, health, candy, hand)}
    return sum(WORTH[name][rivals - 1] * amount for name, amount in features.items())


def features_of(seat: str, health: Mapping[str, int], candy: int, hand: Cards) -> dict[str, float]:
    rivals = {other: left for other, left in health.items() if left and other != seat}
    squares = dict.fromkeys(COLOURS, 0)
    for card in hand:
        squares[card.colour] += card.squares
    wild = [squares[PURPLE], *(squares[other] for other, left in health.items() if not left)]
    reach = max((max(squares[other], *wild) + 1) / (left + 1) for other, left in rivals.items())
    return {
        "health": health[seat],
        "log_health": log(health[seat]),
        "candy": candy,
        "rivals_health": sum(rivals.values()),
        "leaders_health": max(rivals.values()),
        "own_squares": squares[seat],
        "orange_squares": squares[ORANGE],
        "wild_squares": sum(wild),
        "rival_squares": sum(squares[other] for other in rivals),
        "cards_to_draw": HAND + candy - 1 - len(hand),
        "knock_out_in_reach": min(reach, 1),
    }
