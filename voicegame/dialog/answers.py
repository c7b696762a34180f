"""What counts as an answer to each kind of question."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from voicegame.input.items import UNKNOWN, Input, Key, Said
from voicegame.input.menu_phrases import (
    BOT,
    GUEST,
    LINK_WORDS,
    LINKS,
    ME,
    MENU,
    SHARING,
    TOGETHER,
    US,
    with_plus_as_sharing,
)
from voicegame.language.names import is_no_name
from voicegame.language.phrasebook import Intent, words_of

Answer = TypeVar("Answer")
Chosen = TypeVar("Chosen", covariant=True)

_MOST_WORDS_IN_A_NAME = 3
_INTRODUCTION = re.compile(r"^(my name(?: is|'s)|i am|i'm|it's|this is|call me) ", re.IGNORECASE)
_NO_NAME = re.compile(r"(my|our|the|a|some|his|her|their|we|i|who|he|she|aged) ", re.IGNORECASE)
_BETWEEN_NAMES = re.compile(rf"[,&+]|\b(?:and|plus|({'|'.join(LINK_WORDS)}))\b", re.IGNORECASE)
_TOGETHER = re.compile(r"(\S+) and (\S+) (together|share( a seat)?)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Choice(Generic[Chosen]):
    label: str
    """Saying it, up to its first comma, chooses it too."""
    value: Chosen
    words: str = ""
    """Or any of these values of the menu's own `choice` list, or these commands."""


def first_few(
    choices: Sequence[Choice[Answer]], count: int
) -> tuple[list[Choice[Answer]], list[Choice[Answer]]]:
    """Those to read out, and the rest, which are unlisted but still answer to their numbers."""
    numbered = [replace(c, words=f"{c.words} {n}") for n, c in enumerate(choices, 1)]
    return list(choices[:count]), numbered[count:]


def meanings(item: Input) -> list[str]:
    """The command's names, the likeliest first, with keys and numbers put alike."""
    if isinstance(item, Said):
        return [_meaning_of(intent) for intent in (item.intent, *item.intent.others)]
    return [item.role if isinstance(item, Key) else ""]


def meaning(item: Input) -> str:
    return meanings(item)[0]


def name_of(label: str) -> str:
    return " ".join(words_of(label.partition(",")[0], MENU.spellings))


def as_choice(
    item: Input, choices: Sequence[Choice[Answer]], unnumbered: Sequence[Choice[Answer]] = ()
) -> tuple[Answer] | None:
    words = words_of(item.intent.text, MENU.spellings) if isinstance(item, Said) else []
    every = [*choices, *unnumbered]
    for choice in every:
        if words and words == name_of(choice.label).split():
            return (choice.value,)
    for meant in meanings(item):
        for position, choice in enumerate(every, 1):
            numbers = [str(position)] if position <= len(choices) else []
            numbers += ["last"] if position == len(choices) else []
            if meant and meant in (*numbers, *choice.words.split(), name_of(choice.label)):
                return (choice.value,)
    begun = [c.value for c in every if words and name_of(c.label).split()[: len(words)] == words]
    return (begun[0],) if len(begun) == 1 and meaning(item) == UNKNOWN else None


def as_count(item: Input, fewest: int, most: int) -> tuple[int] | None:
    zero = (
        ("no", "us") if isinstance(item, Said) else ("pause",)
    )  # That is what the key 0 is called.
    counts = [0 if m in zero else int(m) for m in meanings(item) if m.isdecimal() or m in zero]
    if isinstance(item, Said) and item.intent.text == "0":
        counts.append(0)
    counts += [len(named)] if (named := people_in(item)) and US not in named else []
    return next(((count,) for count in counts if fewest <= count <= most), None)


def people_in(item: Input) -> list[str]:
    """Those named, as in "Mum, Ada and me". Typed names may be any words."""
    return [name for name in company_in(item) if name not in (*LINKS, BOT)]


def company_in(item: Input) -> list[str]:
    """As `people_in`, with one of the `LINKS` between any who may share, and `BOT` for each bot."""
    if not isinstance(item, Said):
        return []
    if people := item.intent.meaning("people"):
        return _persons(people)
    if item.intent.name != UNKNOWN:
        return []
    text = _TOGETHER.sub(r"\1 sharing with \2", with_plus_as_sharing(item.intent.text))
    parts = [without_introduction(part.strip()) for part in _BETWEEN_NAMES.split(text) if part]
    parts = list(filter(None, parts))
    if len(parts) < 2 or any(len(part.split()) > _MOST_WORDS_IN_A_NAME for part in parts):
        return []
    named = [person for part in parts for person in _typed_person(part)]
    names_given = (name for name in named if name not in (GUEST, ME, US, BOT, *LINKS))
    return [] if any(_NO_NAME.match(n) or is_no_name(n) for n in names_given) else named


def bots_in(item: Input) -> int | None:
    """How many are asked for by "two bots", "a robot" or "none"."""
    whole = isinstance(item, Said) and MENU.parse(f"me and {item.intent.text}")
    count = whole and whole.get("bot")
    return int(count) if count else next(iter(as_count(item, 0, 9) or ()), None)


def without_introduction(words: str) -> str:
    return _INTRODUCTION.sub("", words)


def as_yes_or_no(item: Input) -> tuple[bool] | None:
    if isinstance(item, Key):
        return (item.role == "enter",) if item.role in ("enter", "back") else None
    answer = item.intent.meaning("yes", "no", "cancel") if isinstance(item, Said) else None
    return None if answer is None else (answer.name == "yes",)


def _typed_person(words: str) -> list[str]:
    """Words such as "a friend" or "a bot" are no name."""
    if link := LINK_WORDS.get(words.casefold()):
        return [link]
    intent = MENU.parse(f"me and {words}")
    if intent is None or intent.name != "people":
        return [words]
    return _persons(intent)[1:]


def _persons(intent: Intent) -> list[str]:
    persons: list[str] = []
    for person in intent.all("person"):
        if person == TOGETHER:
            persons.insert(-1, SHARING)
        else:
            persons += [GUEST] * int(person) if person.isdecimal() else [person]
    return persons + [BOT] * int(intent.get("bot") or 0)


def _meaning_of(intent: Intent) -> str:
    if len(counts := intent.all("number")) > 1:
        return str(sum(map(int, counts)))  # "two grown-ups and two kids"
    return intent.get("number") or intent.get("choice") or intent.get("label") or intent.name
