"""The moves open to a bot, and how good its prospects are after each."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations
from math import log

from voicegame.engine.rules import Data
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
# What each thing adds to the log-odds of winning, against one, two and three rivals.
# Fitted by logistic regression on games against greedy players.
_WORTH = {
    "start": (-8.36, -3.32, -4.48),
    "health": (0.05, 0.36, 0.0),
    "log_health": (3.83, 0.59, 2.13),
    "candy": (0.76, 0.48, 0.48),
    "rivals_health": (-0.51, -0.12, -0.07),
    "leaders_health": (0.0, -0.15, -0.04),
    "own_squares": (0.29, 0.30, 0.27),
    "orange_squares": (0.0, 0.22, 0.20),
    "wild_squares": (0.24, 0.18, 0.11),
    "rival_squares": (0.21, 0.14, 0.08),
    "cards_to_draw": (0.38, 0.28, 0.19),
    "knock_out_in_reach": (2.4, 0.1, 0.04),
}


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
    health, candy = dict(view.health), view.candy[seat]
    if (target := move.target) is not None:
        squares = squares_of(move.cards)
        if move.name == "heal":
            health[target] = view.healed(target, squares)
        else:
            health[target] = max(health[target] - squares, 0)
        if health[target] == 0:
            candy += view.candy[target] - sum(count for _, count in shares(view, target, seat))
    return prospects(seat, health, candy, without(view.hands[seat], move.cards))


def prospects(seat: str, health: Mapping[str, int], candy: int, hand: Cards) -> float:
    rivals = {other: left for other, left in health.items() if left and other != seat}
    if not rivals:
        return _WON
    squares = dict.fromkeys(COLOURS, 0)
    for card in hand:
        squares[card.colour] += card.squares
    wild = [squares[PURPLE], *(squares[other] for other, left in health.items() if not left)]
    reach = max((max(squares[other], *wild) + 1) / (left + 1) for other, left in rivals.items())
    amounts = {
        "start": 1,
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
    return sum(_WORTH[name][len(rivals) - 1] * amount for name, amount in amounts.items())


def strongest_blow(view: View, seat: str, target: str) -> int:
    groups = by_colour(view.hands[seat])
    colours = view.colours_for("attack", seat, target)
    return max(squares_of(groups.get(colour, ())) for colour in colours)
