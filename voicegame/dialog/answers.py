"""What counts as an answer to each kind of question."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from voicegame.language.phrasebook import Intent, words_of
from voicegame.room.inputs import UNKNOWN, Input, Key, Said
from voicegame.room.menu_phrases import MENU

Answer = TypeVar("Answer")
Chosen = TypeVar("Chosen", covariant=True)

_MOST_WORDS_IN_A_NAME = 3


@dataclass(frozen=True)
class Choice(Generic[Chosen]):
    label: str
    """Saying it, up to its first comma, chooses it too."""
    value: Chosen
    words: str = ""
    """Or any of these values of the menu's own `choice` list, or these commands."""


def meanings(item: Input) -> list[str]:
    """The command's names, the likeliest first, with keys and numbers put alike."""
    if isinstance(item, Said):
        return [_meaning_of(intent) for intent in (item.intent, *item.intent.others)]
    return [item.role if isinstance(item, Key) else ""]


def meaning(item: Input) -> str:
    return meanings(item)[0]


def name_of(choice: Choice[Answer]) -> str:
    return " ".join(words_of(choice.label.partition(",")[0], MENU.spellings))


def as_choice(item: Input, choices: Sequence[Choice[Answer]]) -> tuple[Answer] | None:
    words = words_of(item.intent.text, MENU.spellings) if isinstance(item, Said) else []
    for choice in choices:
        if words and words == name_of(choice).split():
            return (choice.value,)
    for meant in meanings(item):
        for position, choice in enumerate(choices, 1):
            own = [str(position), *choice.words.split(), name_of(choice)]
            if meant in (*own, *["last"] * (position == len(choices))):
                return (choice.value,)
    begun = [c.value for c in choices if words and name_of(c).split()[: len(words)] == words]
    return (begun[0],) if len(begun) == 1 and meaning(item) == UNKNOWN else None


def as_count(item: Input, fewest: int, most: int) -> tuple[int] | None:
    zero = ("no",) if isinstance(item, Said) else ("pause",)  # That is what the key 0 is called.
    counts = [0 if m in zero else int(m) for m in meanings(item) if m.isdecimal() or m in zero]
    if isinstance(item, Said) and item.intent.text == "0":
        counts.append(0)
    counts += [len(named)] if (named := people_in(item)) else []
    return next(((count,) for count in counts if fewest <= count <= most), None)


def people_in(item: Input) -> list[str]:
    """Those named, as in "Mum, Ada and me". Typed names may be any words."""
    if not isinstance(item, Said):
        return []
    if people := item.intent.meaning("people"):
        return people.all("person")
    parts = [part.strip() for part in re.split(r",|&|\band\b", item.intent.text) if part.strip()]
    names = all(len(part.split()) <= _MOST_WORDS_IN_A_NAME for part in parts)
    return parts if item.intent.name == UNKNOWN and names and len(parts) > 1 else []


def as_yes_or_no(item: Input) -> tuple[bool] | None:
    if isinstance(item, Key):
        return (item.role == "enter",) if item.role in ("enter", "back") else None
    answer = item.intent.meaning("yes", "no", "cancel") if isinstance(item, Said) else None
    return None if answer is None else (answer.name == "yes",)


def _meaning_of(intent: Intent) -> str:
    if len(counts := intent.all("number")) > 1:
        return str(sum(map(int, counts)))  # "two grown-ups and two kids"
    return intent.get("number") or intent.get("choice") or intent.get("label") or intent.name
