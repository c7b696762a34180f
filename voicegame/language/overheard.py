"""Whole sentences that families say at the table, to the game or to each other.

Templates say what can be said. Only sentences show a recogniser which of that is natural.
Each package keeps its own in an overheard.txt, where {0} to {3} stand for players.
"""

import re
from collections.abc import Iterator, Mapping

from voicegame.engine.rules import SEATS
from voicegame.language.names import said_as

FILE = "overheard.txt"
_A_SEAT = re.compile(rf"\b({'|'.join(SEATS)})(?=s?\b)|\{{(\d)\}}")


def overheard(package: str, names: Mapping[str, str]) -> list[str]:
    """Those of any table, and the package's own. Each is about every seat in turn."""
    called = [said_as(names.get(seat, seat)) for seat in SEATS]
    lines = (line for each in (__package__, package) for line in _lines_of(each))
    return [_moved_round(line, called, places) for line, count in lines for places in range(count)]


def _lines_of(package: str) -> Iterator[tuple[str, int]]:
    from importlib.resources import files  # Slow to load, and not needed for the first sound.

    file = files(package).joinpath(FILE)
    for line in file.read_text("utf-8").splitlines() if file.is_file() else ():
        if not line.startswith("#"):
            count, _, sentence = line.partition(" ")
            yield sentence, int(count)


def _moved_round(line: str, called: list[str], places: int) -> str:
    def other(seat: re.Match[str]) -> str:
        if seat[1]:
            return SEATS[(SEATS.index(seat[1]) + places) % len(SEATS)]
        return called[(int(seat[2]) + places) % len(SEATS)]

    return _A_SEAT.sub(other, line)
