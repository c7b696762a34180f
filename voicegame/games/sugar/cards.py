"""The colour cards, and choosing some of them from a hand."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from voicegame.engine.rules import SEATS, Data, Refusal

PURPLE = "purple"
ORANGE = "orange"
COLOURS = (*SEATS, PURPLE, ORANGE)


@dataclass(frozen=True, order=True)
class Card:
    colour: str
    squares: int


Cards = tuple[Card, ...]
Packed = Sequence[tuple[str, int]]
"""Cards as an event holds them: the colour and squares of each."""

DECK = tuple(Card(colour, squares) for colour in COLOURS for squares in [1] * 8 + [2] * 2)


@dataclass(frozen=True)
class Pick:
    """Cards as a player names them: "two purple", "a double red", "my green"."""

    colour: str
    count: int | None = None
    """None for all that no other pick takes."""
    squares: int | None = None
    """None for singles first."""
    target: str | None = None


def squares_of(cards: Iterable[Card]) -> int:
    return sum(card.squares for card in cards)


def of_colour(cards: Iterable[Card], colour: str) -> Cards:
    return tuple(sorted(card for card in cards if card.colour == colour))


def by_colour(cards: Cards) -> dict[str, Cards]:
    return {colour: group for colour in COLOURS if (group := of_colour(cards, colour))}


def portions(group: Cards) -> list[Cards]:
    """Each way of taking some of one colour, the biggest first."""
    singles = tuple(card for card in group if card.squares == 1)
    doubles = without(group, singles)
    ways = [
        singles[:some] + doubles[:more]
        for some in range(len(singles) + 1)
        for more in range(len(doubles) + 1)
    ]
    return sorted(ways[1:], key=lambda cards: -squares_of(cards))


def without(cards: Iterable[Card], taken: Iterable[Card]) -> Cards:
    left = list(cards)
    for card in taken:
        left.remove(card)
    return tuple(left)


def pack(cards: Iterable[Card]) -> Packed:
    return [(card.colour, card.squares) for card in cards]


def unpack(packed: Packed) -> Cards:
    return tuple(Card(colour, squares) for colour, squares in packed)


def is_count(value: object) -> bool:
    return type(value) is int and value > 0


def picks_in(args: Data) -> list[Pick] | None:
    """The `picks` of a command, or None if they make no sense."""
    try:
        picks = [Pick(**pick) for pick in args["picks"]]
    except (KeyError, TypeError):
        return None
    sound = all(
        pick.colour in COLOURS
        and (pick.count is None or is_count(pick.count))
        and pick.squares in (None, 1, 2)
        for pick in picks
    )
    return picks if picks and sound else None


def choose(hand: Cards, picks: Sequence[Pick]) -> list[Cards] | Refusal:
    """The cards for each pick. The most exact picks choose first, so that all can be met."""
    chosen: list[Cards] = [()] * len(picks)
    left = hand
    for index, pick in sorted(
        enumerate(picks), key=lambda each: (each[1].squares is None, each[1].count is None)
    ):
        fitting = [
            card for card in of_colour(left, pick.colour) if pick.squares in (None, card.squares)
        ]
        if len(fitting) < (pick.count or 1):
            return Refusal("lacks_cards", {"colour": pick.colour})
        chosen[index] = tuple(fitting[: pick.count])
        left = without(left, chosen[index])
    return chosen
