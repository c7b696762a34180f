"""Asks for a player's name: typed, or spoken if it is one that the recogniser can pick out."""

import re
import unicodedata

from voicegame.dialog.answers import meaning
from voicegame.dialog.asking import Dialog
from voicegame.engine.rules import SEATS
from voicegame.room.inputs import UNKNOWN, Input, Said

LONGEST_NAME = 20
_MOST_MARKS = 4
_BETWEEN_PARTS = " -'\u2018\u2019"
# A short list is heard well, where open dictation would give a wrong name more often than not.
_SPOKEN_NAMES = """
    mom mum mommy mummy mama dad daddy papa grandma grandpa granny nana auntie uncle aaron adam
    aisha alex ali alice amelia amy anna ava ben carlos charlie charlotte chloe chris daniel
    david diego elena elijah ella emily emma ethan eva fatima george grace hannah harry henry
    isaac isabella ivy jack jacob james jessica john jose julia kate laura leo liam lily lucas
    lucy maria mark mary max maya mia michael mohammed nina noah oliver olivia omar oscar paul
    peter priya rachel rose ruby ryan sam sarah sophie theo thomas tom william zoe
"""
_HELP = "Say a common first name, or Mum, Dad or Grandma. Or type any name. Say no to skip."


def ask_name(dialog: Dialog, seat: str) -> str:
    """Empty for none."""

    def interpret(item: Input) -> tuple[tuple[str, bool]] | None:
        if meaning(item) in ("no", "enter", *SEATS):
            return (("", False),)
        if isinstance(item, Said) and item.intent.name in (UNKNOWN, "label"):
            name = tidy_name(item.intent.text)
            return ((name, item.source == "voice"),) if name else None
        return None

    question = f"{seat.capitalize()}, what's your name?"
    while True:
        name, spoken = dialog.ask(
            question, interpret, _HELP, _HELP, dialog.with_words(_SPOKEN_NAMES.split())
        )
        if not spoken or dialog.yes_or_no(f"{name}?"):
            return name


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
