"""What the game remembers of a family: their last table, their wins and their best score."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from voicegame import games
from voicegame.base.errors import UserError, reason
from voicegame.base.files import write_whole
from voicegame.base.usertext import read_lines
from voicegame.engine.rules import SEATS, STRENGTHS, Data
from voicegame.language.english import counted, listed

VERSION = 1
_MOST_BYTES = 1_000_000


@dataclass
class Table:
    """Who plays what."""

    game: str = ""
    mode: str = "full"
    people: list[str] = field(default_factory=list)
    bots: dict[str, str] = field(default_factory=dict)
    first: str = ""
    names: dict[str, str] = field(default_factory=dict)
    children: list[str] = field(default_factory=list)

    @property
    def seats(self) -> tuple[str, ...]:
        return tuple(seat for seat in SEATS if seat in self.people or seat in self.bots)

    def name(self, seat: str) -> str:
        return self.names.get(seat) or seat.capitalize()


class Family:
    def __init__(self, file: Path | None) -> None:
        """A file that cannot be read is named in `complaint`, and never written over."""
        self.last: Table | None = None
        self.finished: dict[str, int] = {}
        self.wins: dict[str, dict[str, int]] = {}
        self.best: dict[str, dict[str, int]] = {}
        self.asked: list[str] = []
        """Questions that are put only once."""
        self.complaint = ""
        self._file = file
        try:
            if file and file.exists():
                self._read(json.loads("".join(read_lines(file, "records file", _MOST_BYTES))))
        except (
            UserError,
            OSError,
            ValueError,
            LookupError,
            TypeError,
            AttributeError,
            RecursionError,
        ):
            self._file = None
            self.complaint = "The file family.json is damaged or too new, so records are off."

    def hints(self, game: str) -> int:
        """Hints fade as games are finished."""
        return max(0, 2 - self.finished.get(game, 0) // 2)

    def note_result(self, table: Table, result: Data) -> str:
        """Returns any news worth saying."""
        if not table.people or table.mode == "tutorial":
            return ""
        self.finished[table.game] = self.finished.get(table.game, 0) + 1
        winner, news = result["winner"], ""
        if table.mode == "challenge":
            best = self.best.setdefault(table.game, {})
            score, record = result["scores"][winner], max(best.values(), default=0)
            news = "A new family record!" if score > record else ""
            news = news or (f"The record is {record}." if record else "")
            best[table.name(winner)] = max(score, best.get(table.name(winner), 0))
        elif winner and len(table.seats) > 1:
            wins = self.wins.setdefault(table.game, {})
            name = table.name(winner) if winner in table.people else "The bots"
            wins[name] = wins.get(name, 0) + 1
            news = f"That's {wins[name]} wins for {name}." if wins[name] > 1 else ""
        return f"{news} {self.store()}".strip()

    def records(self) -> list[str]:
        def ranked(counts: Mapping[str, int]) -> str:
            leaders = sorted(counts.items(), key=lambda entry: -entry[1])[:5]
            return listed(f"{name} {count}" for name, count in leaders)

        lines = []
        for name in games.NAMES:
            if self.finished.get(name):
                lines.append(f"{games.load(name).title}: {counted(self.finished[name], 'game')}.")
                lines += [f"Wins: {ranked(self.wins[name])}."] if self.wins.get(name) else []
                lines += [f"Challenge: {ranked(self.best[name])}."] if self.best.get(name) else []
        return lines or ["No game has been finished yet."]

    def store(self) -> str:
        """Returns why it could not, if so."""
        if self._file is None:
            return ""
        last = self.last and asdict(self.last)
        counts = {"finished": self.finished, "wins": self.wins, "best": self.best}
        record = {"version": VERSION, "last": last, **counts, "asked": self.asked}
        try:
            write_whole(self._file, json.dumps(record, indent=1) + "\n")
        except OSError as error:
            self._file = None
            return f"I can't keep records: {reason(error)}."
        return ""

    def _read(self, record: Any) -> None:
        def counts(mapping: Any) -> dict[str, int]:
            return {str(name): int(count) for name, count in mapping.items()}

        last = Table(**record["last"]) if record["last"] else None
        if record["version"] != VERSION or (last and not _is_playable(last)):
            raise ValueError
        self.finished, self.wins, self.best, self.asked, self.last = (
            counts(record["finished"]),
            {game: counts(wins) for game, wins in record["wins"].items()},
            {game: counts(best) for game, best in record["best"].items()},
            list(record["asked"]),
            last,
        )


def _is_playable(table: Table) -> bool:
    mode = games.load(table.game).mode(table.mode) if table.game in games.NAMES else None
    return (
        mode is not None
        and mode.fewest <= len(table.seats) == len(table.people) + len(table.bots) <= mode.most
        and table.first in table.seats
        and set(table.bots.values()) <= set(STRENGTHS)
        and set(table.children) <= set(table.people)
        and all(isinstance(name, str) for name in table.names.values())
    )
