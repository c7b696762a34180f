"""How text is cut up for a voice, and what makes Piper say a short line clearly."""

import re
import textwrap

from voicegame.base.usertext import plain

VERSION = 1
"""Raise it with any change to how a sentence sounds, so that stored ones are rendered afresh."""

# Piper says nothing until it has a whole sentence, and its memory grows with the length.
_MOST_LETTERS = 140
_SHORT_LINE = 6
_STRESS = "\u02c8"
_FULL_VOWEL = re.compile("\u02cc?([aeiou\u00e6\u0251\u0252\u0254\u025b\u025c\u028c])")
# An American voice that was taught with British phonemes says "aw" as "or": "paused" is "poorest".
_BRITISH_AW = re.compile("(?<=p\u02c8)\u0254\u02d0(?=z)")


def sentences_of(text: str) -> list[str]:
    # Engines read brackets as markup or phonemes.
    words = plain(re.sub(r"[<>\[\]\\]", " ", text))
    return [part for part in re.split(r"(?<=[.!?]) ", words) if re.search(r"\w", part)]


def breaths_of(text: str) -> list[str]:
    """Its sentences, with any very long one cut, at a comma if it has one."""
    breaths: list[str] = []
    for sentence in sentences_of(text):
        breath = ""
        for clause in re.split(r"(?<=[,:;]) ", sentence):
            for part in textwrap.wrap(clause, _MOST_LETTERS):
                if len(breath) + len(part) > _MOST_LETTERS:
                    breaths.append(breath)
                    breath = ""
                breath = f"{breath} {part}".lstrip()
        breaths.append(breath)
    return breaths


def clearly(phonemes: str, american_from_british: bool) -> str:
    """Piper learned from books. It swallows a line's first and last sounds unless it has a run-up
    and a run-out, and mumbles an opening "got" as if a longer sentence were coming.
    """
    first, *rest = phonemes.split(" ")
    if len(rest) < _SHORT_LINE and _STRESS not in first:
        first = _FULL_VOWEL.sub(rf"{_STRESS}\1", first, count=1)
    line = f" {' '.join([first, *rest])} "
    return _BRITISH_AW.sub("\u0252", line) if american_from_british else line
