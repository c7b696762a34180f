"""What counts as an answer to each kind of question."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from voicegame.language.phrasebook import words_of
from voicegame.room.inputs import UNKNOWN, Input, Key, Said
from voicegame.room.menu_phrases import MENU

NONE = ("none", "zero", "no", "0")

Answer = TypeVar("Answer")
Chosen = TypeVar("Chosen", covariant=True)


@dataclass(frozen=True)
class Choice(Generic[Chosen]):
    label: str
    """Saying it, up to its first comma, chooses it too."""
    value: Chosen
    word: str = ""
    """Or saying this value of the menu's own `choice` list, or this command."""


def meaning(item: Input) -> str:
    """The command's name, with keys and numbers put alike."""
    if isinstance(item, Key):
        return item.role
    if isinstance(item, Said):
        return item.intent.get("number") or item.intent.get("choice") or item.intent.name
    return ""


def name_of(choice: Choice[Answer]) -> list[str]:
    return words_of(choice.label.partition(",")[0], MENU.spellings)


def as_choice(item: Input, choices: Sequence[Choice[Answer]]) -> tuple[Answer] | None:
    words = words_of(item.intent.text, MENU.spellings) if isinstance(item, Said) else None
    for position, choice in enumerate(choices, 1):
        if meaning(item) in (str(position), choice.word or None) or words == name_of(choice):
            return (choice.value,)
    begun = [c.value for c in choices if words and name_of(c)[: len(words)] == words]
    return (begun[0],) if len(begun) == 1 and meaning(item) == UNKNOWN else None


def as_count(item: Input, fewest: int, most: int) -> tuple[int] | None:
    name = meaning(item)
    zero = item.intent.text.casefold() in NONE if isinstance(item, Said) else name == "pause"
    count = 0 if zero else int(name) if name.isdigit() else -1
    return (count,) if fewest <= count <= most else None


def as_yes_or_no(item: Input) -> tuple[bool] | None:
    words = ("enter", "back") if isinstance(item, Key) else ("yes", "no")
    return (meaning(item) == words[0],) if meaning(item) in words else None
