"""The wordings and the table talk that each package keeps for training."""

import csv
from importlib.resources import files

from voicegame import games, language
from voicegame.engine.rules import SEATS
from voicegame.input.menu_phrases import MENU
from voicegame.language.phrasebook import Phrasebook

NAMES = dict(zip(SEATS, ("Dad", "Mum", "Ada", "Sam"), strict=True))
SPEAKER = SEATS[0]
"""Every wording is said by this seat's player, at a table with those names."""


def books() -> list[Phrasebook]:
    return [*(games.phrasebook(name, NAMES) for name in games.NAMES), MENU]


def wordings_for(book: Phrasebook) -> list[tuple[str, str]]:
    """What was meant, with braces round the words that are picked, and what was said.

    A blank is for words that must not be guessed at, such as a list of people to be counted.
    """
    rows: list[dict[str, str]] = []
    for package in (language.__name__, book.package):
        if (file := files(package).joinpath("wordings.tsv")).is_file():
            lines = file.read_text("utf-8-sig").splitlines()
            rows += csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
    return [(row["meant"], row["said"]) for row in rows]


def table_talk() -> list[str]:
    return files(language).joinpath("table_talk.txt").read_text("utf-8-sig").splitlines()
