"""The bots that a family comes to know. Their order is the ladder, from the bottom rung."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Literal

Style = Literal["bold", "careful", "friendly"]
"""Each game's bot reads it from the house rule `style`, which is set for each seat."""


@dataclass(frozen=True)
class Opponent:
    name: str
    strength: str
    style: Style
    about: str
    """Follows the name and a comma."""
    greeting: str
    on_winning: str
    on_losing: str


LADDER = (
    Opponent(
        "Biscuit", "gentle", "friendly", "who is everyone's friend",
        "Oh good, company!", "Did I win? Oh my.", "Well played! Again soon?",
    ),
    Opponent(
        "Pickle", "gentle", "bold", "who rushes in",
        "Ready or not!", "Too quick for you!", "Whoops. Too hasty.",
    ),
    Opponent(
        "Muffin", "steady", "careful", "who takes no chances",
        "Gently does it.", "Slow and steady.", "I should have dared more.",
    ),
    Opponent(
        "Ginger", "steady", "bold", "who takes every risk",
        "Let's turn up the heat!", "Fortune favours the brave!", "Burnt again!",
    ),
    Opponent(
        "Treacle", "sharp", "friendly", "who is sweet until it matters",
        "We'll be great friends.", "No hard feelings, dear.", "You saw through me.",
    ),
    Opponent(
        "Marzipan", "sharp", "careful", "the champion",
        "Show me what you've learnt.", "Practise, and come back.", "The crown is yours.",
    ),
)  # fmt: skip
BY_NAME = {opponent.name: opponent for opponent in LADDER}


def cast(strength: str, count: int, taken: Collection[str] = ()) -> list[str]:
    """Names for bots of one strength. There are two of each, so a third bot goes by its colour."""
    return [o.name for o in LADDER if o.strength == strength and o.name not in taken][:count]


def seated(bots: Collection[str], names: Mapping[str, str]) -> dict[str, Opponent]:
    return {seat: BY_NAME[names[seat]] for seat in bots if names.get(seat) in BY_NAME}
