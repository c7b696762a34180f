"""Reads a recipe's ingredients as people list them. A mistake is a `ValueError` with its remedy."""

import re
import unicodedata
from itertools import pairwise

from voicegame.games.bakeoff.state import FACES
from voicegame.language.english import listed
from voicegame.language.phrasebook import NUMBERS

_COUNTS = {name: n for n, word in enumerate(NUMBERS, 1) for name in (word, str(n))}
_BETWEEN_ITEMS = r"[,;&+/|\\.\u2022\u00b7\u3001]|\band\b"
_TIMES = r"(?<=\d)\s*(?:x\b|[*\u00d7])|(?:\bx|[*\u00d7])\s*(?=\d)"
# Dashes, quotes, brackets and the like say nothing about what goes in.
_PUNCTUATION = r"""[-\u2010-\u2015\u2018-\u201f\u00ab\u00bb"'`()\[\]{}!?*\ufe0f]"""
_PICTURES = {"🥚": "egg", "🥛": "milk", "🧈": "butter", "🌾": "flour", "🍫": "chocolate"}


def face_of(word: str) -> str | None:
    face = word.casefold().removesuffix("s")
    return face if face in FACES else None


def read_ingredients(written: str) -> tuple[str, ...]:
    items = re.split(_BETWEEN_ITEMS, unicodedata.normalize("NFKC", written).casefold())
    return tuple(face for item in items for face in _faces(_words(item)))


def _words(item: str) -> list[str]:
    bare = re.sub(_PUNCTUATION, " ", re.sub(_TIMES, " ", item))
    words = re.findall(r"\d+|[^\W\d]+|\S", bare)
    for picture, face in _PICTURES.items():
        if words.count(picture) == 1 and face in map(face_of, words):
            words.remove(picture)  # It only illustrates its word.
    for word in words:
        if not face_of(word) and word not in _COUNTS:
            raise ValueError(
                f"{word[:20]} is not one of {listed(FACES, 'or')}, so change or remove it"
            )
    return words


def _faces(words: list[str]) -> list[str]:
    """Of one item, which is several ingredients if the commas were left out."""
    if not words:
        return []
    count_last = words[-1] in _COUNTS
    if not count_last and words[0] not in _COUNTS:
        for word, after in pairwise(words):
            if word.isdigit() and after in FACES:
                raise ValueError(f"{word} could count either neighbour, so add a comma")
    faces: list[str] = []
    step = -1 if count_last else 1
    for word, after in pairwise([*words[::step], ""]):
        if face := face_of(word):
            faces.append(face)
        elif face := face_of(after):
            faces += [face] * (_COUNTS[word] - 1)
        else:
            raise ValueError(f"{word} needs an ingredient of its own, as in 2 eggs")
    return faces[::step]
