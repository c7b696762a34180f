"""Players' names: as they are written, and as words of a phrasebook."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from voicegame.language.english import listed, sentence
from voicegame.language.phrasebook import Phrase, Phrasebook
from voicegame.language.words import words_of

LONGEST_NAME = 20
_MOST_MARKS = 4
_BETWEEN_PARTS = " -'\u2018\u2019"
# Whoever is set up as one of these is called by the others too.
_KIN = (
    ("mum", "mom", "mummy", "mommy", "mama", "mam", "mammy", "amma", "mother"),
    ("dad", "daddy", "papa", "appa", "father"),
    ("grandma", "granny", "gran", "nana", "nan", "grandmother"),
    ("grandpa", "granddad", "grandfather"),
)
_NEVER_NAMES = re.compile(
    r"(all of |both of |just |only )?(me|myself|i|you|we|us|he|she|it|him|her|they|them)"
    r"|(no|some|any|every) ?(body|one)( else)?|who|whoever|none|nothing|both|all|people|others"
    r"|(the )?(same|usual)( .+)?"
)
_PLAYERS, _OWNERS, _NEWCOMERS = ("seat", "player"), "owner", "newcomer"
_NO_BAR = (_NEWCOMERS, "term", "other_terms")
"""Lists whose words may be names too."""


def said_as(name: str) -> str:
    """As a recogniser spells it, without accents."""
    letters = unicodedata.normalize("NFKD", name)
    return " ".join(words_of("".join(c for c in letters if not unicodedata.combining(c))))


def roll_call(seats: Iterable[str], names: Mapping[str, str], bots: Collection[str]) -> str:
    """Who plays as which colour, in a sentence."""

    def player(seat: str) -> str:
        who = f"{names[seat]} as {seat}" if names.get(seat) else seat.capitalize()
        return f"the bot {who}" if seat in bots else who

    return f"{sentence(listed(map(player, seats)))}."


def is_no_name(words: str) -> bool:
    """True of words that stand for people without naming them, such as "us" or "nobody"."""
    return bool(_NEVER_NAMES.fullmatch(said_as(words)))


def written_as(name: str, known: Collection[str]) -> str:
    """As one of the `known` writes it, so that "zoe" is Zoë and "Mummy" is Mum. Else unchanged."""
    words = said_as(name)
    alike = (each for each in known if words in _forms(each, known))
    return name if name in known else next(alike, name)


def clash(name: str, others: Iterable[str], books: Iterable[Phrasebook]) -> str:
    """Why a name could not be told from something else. Empty if it can."""
    words = said_as(name)
    if any(words == said_as(other) for other in others):
        return "is someone else's name too"
    for book in books:
        lists = (x for p in book.phrases for name, x in p.lists.items() if name not in _NO_BAR)
        in_a_list = any(words in listed for listed in lists)
        if not words or in_a_list or book.parse(words):
            return "is a word of the game"
    return "is not a name" if is_no_name(name) else ""


def with_names(
    phrases: Iterable[Phrase], seats: Mapping[str, str], family: Collection[str] = ()
) -> list[Phrase]:
    """Each name in `seats` can then stand wherever its colour names a player. `family` may join."""
    called = {words: seat for name, seat in seats.items() for words in _forms(name, seats)}
    owners = called | {f"{words}'s": seat for words, seat in called.items()}
    newcomers = {words: name for name in family for words in _forms(name, family)}
    more = {**dict.fromkeys(_PLAYERS, called), _OWNERS: owners, _NEWCOMERS: newcomers}
    return [
        replace(phrase, lists={n: {**x, **more.get(n, {})} for n, x in phrase.lists.items()})
        if any(map(more.get, phrase.lists))
        else phrase
        for phrase in phrases
    ]


def _forms(name: str, names: Collection[str]) -> list[str]:
    forms = [said_as(name), " ".join(words_of(name))]
    for kin in _KIN:
        if forms[0] in kin and sum(said_as(each) in kin for each in names) == 1:
            forms += kin
    return list(dict.fromkeys(filter(None, forms)))


def tidy_name(written: str) -> str:
    letters = _letters(unicodedata.normalize("NFC", written))
    spaced = _letters(" ".join("".join(letters).split()))
    name = "".join(spaced[:LONGEST_NAME]).strip(_BETWEEN_PARTS)
    if not name.islower():
        return name
    # Not str.title, which takes a letter after an accent for the start of a word.
    return "".join(map(str.capitalize, re.split(f"([{re.escape(_BETWEEN_PARTS)}])", name)))


def _letters(text: str) -> list[str]:
    """What a name may hold, each letter with its accents and vowel signs."""
    clusters: list[str] = []
    for char in text:
        if clusters and unicodedata.category(char).startswith("M"):
            clusters[-1] += char
        else:
            clusters.append(char)
    return [
        cluster[: 1 + _MOST_MARKS] if cluster[0].isalnum() else cluster[0]
        for cluster in clusters
        if cluster[0].isalnum() or cluster[0] in _BETWEEN_PARTS
    ]
