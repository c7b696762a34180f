"""What the game remembers of a family: their last table, their wins and their best score."""

import json
import os
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import msgspec

from voicegame import games
from voicegame.base.errors import UserError, reason
from voicegame.base.files import changing, write_whole
from voicegame.base.usertext import read_lines
from voicegame.engine.events import GameOver
from voicegame.engine.rules import SEATS, STRENGTHS
from voicegame.language.english import counted, listed, sentence

_MOST_BYTES = 1_000_000


@dataclass
class Lineup:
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


class Records(msgspec.Struct):
    """All that family.json holds. Counts are by game, and then by name."""

    version: Literal[1]
    last: Lineup | None
    finished: dict[str, int]
    wins: dict[str, dict[str, int]]
    best: dict[str, dict[str, int]]
    asked: list[str]
    """Questions that are put only once."""

    def __post_init__(self) -> None:
        if self.last and not _is_playable(self.last):
            raise ValueError("the last table cannot be played")


class Family:
    """Each `note_` method returns any news or complaint that is worth saying."""

    def __init__(self, file: Path | None) -> None:
        """A file that cannot be read is named in `complaint`, and never written over."""
        self._file = file
        self._records = Records(1, None, {}, {}, {}, [])
        self.complaint = self._read()

    @property
    def last(self) -> Lineup | None:
        return self._records.last

    @property
    def has_finished_a_game(self) -> bool:
        return bool(self._records.finished)

    def was_asked(self, question: str) -> bool:
        return question in self._records.asked

    def hints(self, game: str) -> int:
        """Hints fade as games are finished."""
        return max(0, 2 - self._records.finished.get(game, 0) // 2)

    def note_asked(self, question: str) -> str:
        def change(records: Records) -> None:
            if question not in records.asked:
                records.asked.append(question)

        return self._change(change)

    def note_lineup(self, lineup: Lineup) -> str:
        def change(records: Records) -> None:
            records.last = lineup

        return self._change(change)

    def note_result(self, lineup: Lineup, result: GameOver) -> str:
        if not lineup.people or lineup.mode == "tutorial":
            return ""
        return self._change(lambda records: _count(records, lineup, result))

    def records(self) -> list[str]:
        def ranked(title: str, counts: Mapping[str, int] | None) -> list[str]:
            leaders = sorted((counts or {}).items(), key=lambda entry: -entry[1])[:5]
            names = listed(f"{name} {count}" for name, count in leaders)
            return [f"{title}: {names}."] if leaders else []

        lines, records = [], self._records
        for game in map(games.load, games.NAMES):
            if finished := records.finished.get(game.name):
                lines.append(f"{game.title}: {counted(finished, 'game')}.")
                lines += ranked("Wins", records.wins.get(game.name))
                if scored := next((mode for mode in game.modes if mode.score), None):
                    lines += ranked(sentence(scored.name), records.best.get(game.name))
        return lines or ["No game has been finished yet."]

    def _change(self, change: Callable[[Records], str | None]) -> str:
        """Made to the file as it now stands, since another copy of the game may have written."""
        with ExitStack() as stack:
            complaint = ""
            try:
                if self._file:
                    stack.enter_context(changing(self._file))
                    complaint = self._read()
            except OSError as error:
                complaint = self._give_up(error)
            news = change(self._records) or ""
            complaint = complaint or self._write()
        return f"{news} {complaint}".strip()

    def _read(self) -> str:
        try:
            if self._file and os.path.exists(self._file):
                text = "".join(read_lines(self._file, "records file", _MOST_BYTES))
                self._records = msgspec.json.decode(text, type=Records, strict=False)
        except (UserError, msgspec.DecodeError, RecursionError):
            self._file = None
            return "The file family.json is damaged or too new, so records are off."
        return ""

    def _write(self) -> str:
        try:
            if self._file:
                text = json.dumps(msgspec.to_builtins(self._records), indent=1)
                write_whole(self._file, text + "\n")
        except OSError as error:
            return self._give_up(error)
        return ""

    def _give_up(self, error: OSError) -> str:
        self._file = None
        return f"I can't keep records: {reason(error)}."


def _count(records: Records, lineup: Lineup, result: GameOver) -> str:
    """Returns any news."""
    records.finished[lineup.game] = records.finished.get(lineup.game, 0) + 1
    mode, winner = games.load(lineup.game).mode(lineup.mode), result.winner
    if winner and mode and mode.score:
        best = records.best.setdefault(lineup.game, {})
        score, record = mode.score(result), max(best.values(), default=0)
        best[lineup.name(winner)] = max(score, best.get(lineup.name(winner), 0))
        if score > record:
            return "A new family record!"
        return f"The record is {record}." if record else ""
    if winner and len(lineup.seats) > 1:
        wins = records.wins.setdefault(lineup.game, {})
        name = lineup.name(winner) if winner in lineup.people else "The bots"
        wins[name] = wins.get(name, 0) + 1
        return f"That's {wins[name]} wins for {name}." if wins[name] > 1 else ""
    return ""


def _is_playable(lineup: Lineup) -> bool:
    mode = games.load(lineup.game).mode(lineup.mode) if lineup.game in games.NAMES else None
    return (
        mode is not None
        and mode.fewest <= len(lineup.seats) == len(lineup.people) + len(lineup.bots) <= mode.most
        and lineup.first in lineup.seats
        and set(lineup.bots.values()) <= set(STRENGTHS)
        and set(lineup.children) <= set(lineup.people)
    )
