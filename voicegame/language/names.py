"""Players' names: as they are written, and as words of a phrasebook."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import replace

from voicegame.language.phrasebook import Phrase, Phrasebook
from voicegame.language.words import words_of

LONGEST_NAME = 20
_MOST_MARKS = 4
_BETWEEN_PARTS = " -'\u2018\u2019"
# Whoever is set up as one of these is called by the others too.
_KIN = (
    ("mum", "mom", "mummy", "mommy", "mama", "mam", "mother"),
    ("dad", "daddy", "papa", "father"),
    ("grandma", "granny", "gran", "nana", "grandmother"),
    ("grandpa", "granddad", "grandfather"),
)
_PLAYERS, _OWNERS = ("seat", "player"), "owner"


def said_as(name: str) -> str:
    """As a recogniser spells it, without accents."""
    letters = unicodedata.normalize("NFKD", name)
    return " ".join(words_of("".join(c for c in letters if not unicodedata.combining(c))))


def clash(name: str, others: Iterable[str], books: Iterable[Phrasebook]) -> str:
    """Why a name could not be told from something else. Empty if it can."""
    words = said_as(name)
    if any(words == said_as(other) for other in others):
        return "is someone else's name too"
    for book in books:
        lists = (x for p in book.phrases for name, x in p.lists.items() if name != "newcomer")
        in_a_list = any(words in listed for listed in lists)
        if not words or in_a_list or book.parse(words):
            return "is a word of the game"
    return ""


def with_names(phrases: Iterable[Phrase], names: Mapping[str, str]) -> list[Phrase]:
    """Each name can then stand wherever its seat's colour names a player."""
    called = {words: seat for seat, name in names.items() for words in _forms(name, names)}
    owners = called | {f"{words}'s": seat for words, seat in called.items()}
    more = {**dict.fromkeys(_PLAYERS, called), _OWNERS: owners}
    return [
        replace(phrase, lists={n: {**x, **more.get(n, {})} for n, x in phrase.lists.items()})
        if called and not more.keys().isdisjoint(phrase.lists)
        else phrase
        for phrase in phrases
    ]


def _forms(name: str, names: Mapping[str, str]) -> list[str]:
    forms = [said_as(name), " ".join(words_of(name))]
    for kin in _KIN:
        if forms[0] in kin and sum(said_as(each) in kin for each in names.values()) == 1:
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
