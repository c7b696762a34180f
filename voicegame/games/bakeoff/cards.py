"""A recipe card, in play and as a save or the house rules hold it."""

from dataclasses import dataclass
from typing import TypedDict


class WrittenCard(TypedDict):
    type: str
    dessert: str
    recipe: list[str]


@dataclass(frozen=True)
class Card:
    type: str
    name: str
    recipe: tuple[str, ...]

    @classmethod
    def read(cls, written: WrittenCard) -> "Card":
        return cls(written["type"], written["dessert"], tuple(written["recipe"]))

    def written(self) -> WrittenCard:
        return {"type": self.type, "dessert": self.name, "recipe": list(self.recipe)}
