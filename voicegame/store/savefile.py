"""Saved games: a header line, then a line for each move. The format is in docs/files.md."""

import contextlib
import json
import os
import time
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import IO, Any

import msgspec

from voicegame import games
from voicegame.base import paths, system
from voicegame.base.errors import UserError, reason
from voicegame.base.usertext import plain
from voicegame.engine.events import Event, Seat, Vocabulary, Written
from voicegame.engine.rules import Data, Match, Setup, Source
from voicegame.language.english import counted
from voicegame.store import save_index
from voicegame.store.lineup import Player

FORMAT = "voicegame-save"
VERSION = 1
MOST_BYTES = 50_000_000
_ENDING, _NEW_HANDS = b'"name":"game_over"', b'"name":"seat"'


@dataclass(frozen=True)
class Header:
    game: str
    mode: str
    setup: Setup
    names: Mapping[str, str] = field(default_factory=dict)
    hints: int = 2
    players: Mapping[str, Sequence[Player]] = field(default_factory=dict)
    """Who began in each seat. Guests are here only if they played the game before too."""


@dataclass(frozen=True)
class Entry:
    """A move, an undo, or only a note of the time."""

    at: float
    events: Sequence[Event] = ()
    source: Source = Source.CLOCK
    undo: bool = False

    def fold_into(self, match: Match[Any, Any]) -> None:
        if self.undo:
            match.undo()
        match.commit(self.events, self.source)


class _Line(msgspec.Struct, frozen=True, omit_defaults=True):
    """An entry as the file has it."""

    at: float
    number: int | None = None
    """Counts the entries from 1. The first release did not write it."""
    undo: bool = False
    by: Source | None = None
    events: list[Written] = []

    @classmethod
    def of(cls, entry: Entry, number: int) -> "_Line":
        events = [Written.of(event) for event in entry.events]
        return cls(entry.at, number, entry.undo, entry.source if events else None, events)

    def read(self, vocabulary: Vocabulary) -> Entry:
        events = [event.read(vocabulary) for event in self.events]
        return Entry(self.at, events, self.by or Source.CLOCK, self.undo)


@dataclass(frozen=True)
class Saved:
    path: Path
    header: Header
    entries: Sequence[Entry]
    match: Match[Any, Any]
    intact_bytes: int


def saves_folder() -> Path:
    return paths.data_folder() / "saves"


class SaveFile:
    """Appends to one save. What a full disk refuses is kept, and written when there is room."""

    def __init__(self, path: Path, durable: bool) -> None:
        self.path = path
        self.failure = ""
        """Why the latest write failed, if it did."""
        self._durable = durable
        self._file: IO[bytes] | None = None
        self._length = self._entries = 0
        self._unwritten = b""
        self._left_as: tuple[int, int] | None = None

    @classmethod
    def begin(cls, header: Header, durable: bool = True) -> "SaveFile":
        name = f"{time.strftime('%Y-%m-%d-%H%M%S')}-{header.game}-{os.urandom(3).hex()}.jsonl"
        save = cls(saves_folder() / name, durable)
        save._unwritten = signed_line({"format": FORMAT, "version": VERSION, **asdict(header)})
        return save

    @classmethod
    def reopen(cls, path: Path) -> "tuple[SaveFile, Saved]":
        """Claimed first and read second, so that no other copy can write in between."""
        save = cls(path, durable=True)
        with contextlib.suppress(OSError):
            save._file = path.open("r+b", buffering=0)
        try:
            if save._file and not system.lock(save._file):
                raise UserError(
                    f"The game {plain(path.name)} is open in another copy of voicegame."
                )
            saved = load(path)
        except UserError:
            save.close()
            raise
        save._length, save._entries = saved.intact_bytes, len(saved.entries)
        with contextlib.suppress(OSError), path.open("rb") as file:
            file.seek(save._length - 1)
            save._unwritten = b"" if file.read(1) == b"\n" else b"\n"
        return save, saved

    def add(self, entry: Entry) -> None:
        self._entries += 1
        self._unwritten += signed_line(msgspec.to_builtins(_Line.of(entry, self._entries)))
        self.flush()

    def flush(self) -> None:
        try:
            if self._unwritten:
                self._write()
            self.failure = ""
        except OSError as error:
            self.failure = reason(error)
            if self._file and not self._length:
                self._remove_stump()

    def close(self) -> None:
        """A later `flush` opens it again."""
        if self._file:
            with contextlib.suppress(OSError):
                self._file.close()
        self._file, self._left_as = None, self._on_disk()

    @property
    def is_as_left(self) -> bool:
        """Since it was closed, nobody has played on in it or thrown it away."""
        return self._left_as == self._on_disk()

    def _on_disk(self) -> tuple[int, int] | None:
        with contextlib.suppress(OSError):
            facts = self.path.stat()
            return facts.st_size, facts.st_mtime_ns
        return None

    def _remove_stump(self) -> None:
        """A file that never took its first move would later be taken for a damaged save."""
        self.close()
        with contextlib.suppress(OSError):
            self.path.unlink()

    def _write(self) -> None:
        if self._file is None:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            file = self.path.open("r+b" if self._length else "xb", buffering=0)
            if not system.lock(file) and self._length:
                file.close()
                raise OSError("another copy of voicegame has the file")
            self._file = file
        if self._file.seek(0, os.SEEK_END) != self._length:
            self._file.truncate(self._length)
            self._file.seek(self._length)
        if self._file.write(self._unwritten) != len(self._unwritten):
            raise OSError("the disk is full")
        if self._durable:
            os.fsync(self._file.fileno())
        self._length += len(self._unwritten)
        self._unwritten = b""


def load(path: Path) -> Saved:
    name = plain(path.name)
    try:
        if path.exists() and (not path.is_file() or path.stat().st_size > MOST_BYTES):
            raise UserError(f"{name} is not a save: a save is a file of 50 megabytes at most.")
        lines = path.read_bytes().splitlines(keepends=True)
    except (OSError, ValueError) as error:
        raise UserError(f"The save {name} cannot be read: {reason(error)}.") from None
    header = _header(lines[0] if lines else b"", name)
    match = Match(games.load(header.game).rules, header.setup)
    entries: list[Entry] = []
    intact = len(lines[0])
    for number, line in enumerate(lines[1:], 2):
        if not line.strip():
            intact += len(line)
            continue
        record = _checked(line)
        if record is None and number == len(lines):
            break  # Torn by a crash while it was written, so it was never announced.
        try:
            stored = msgspec.convert(record, _Line)
            entry = stored.read(match.rules.events)
            in_place = stored.number in (None, len(entries) + 1)
            entry.fold_into(match)
        except Exception:  # Besides msgspec's, whatever a wrong event makes `apply` raise.
            raise UserError(f"The save {name} is damaged at line {number}.") from None
        if not in_place:
            raise UserError(
                f"The save {name} is damaged at line {number}: a line is missing or out of place."
            )
        entries.append(entry)
        intact += len(line)
    if not any(entry.events for entry in entries):
        raise UserError(f"The save {name} ends before its game began.")
    return Saved(path, header, entries, match, intact)


def read_seating(path: Path) -> tuple[Header, list[Event]]:
    """And the moves in which a seat changed hands, without playing the game through."""
    try:
        with path.open("rb") as file:
            first, *lines = file.read(MOST_BYTES).splitlines() or [b""]
    except OSError as error:
        raise UserError(f"The save {plain(path.name)} cannot be read: {reason(error)}.") from None
    header, changes = _header(first, plain(path.name)), list[Event]()
    for line in lines:
        if _NEW_HANDS in line:
            with contextlib.suppress(msgspec.ValidationError):  # `load` names the damage.
                events = msgspec.convert(_checked(line), _Line).events
                changes += [each.read({"seat": Seat}) for each in events if each.name == "seat"]
    return header, changes


def is_finished(path: Path) -> bool:
    """By a look at the last line."""
    with contextlib.suppress(OSError, IndexError):
        if path.is_file():
            with path.open("rb") as file:
                file.seek(max(0, path.stat().st_size - 8192))
                last = file.read().splitlines()[-1]
            return _ENDING in last and _checked(last) is not None
    return False


def latest_unfinished(complaints: list[str]) -> tuple[SaveFile, Saved] | None:
    """Newer saves that cannot be opened are one of `complaints`, until a later game is played."""
    found, still_news, faults = None, True, []
    for path, finished in save_index.newest_first(saves_folder(), is_finished):
        try:
            if not finished:
                save, saved = SaveFile.reopen(path)
                if saved.match.result is None:
                    found = save, saved
                    break
                save.close()
            still_news = False
        except UserError as error:
            if still_news:
                faults.append(str(error))
    if len(faults) > 1:
        others = counted(len(faults) - 1, "other save")
        faults[0] = f"{faults[0].removesuffix('.')}, and {others} cannot be opened either."
    complaints += faults[:1]
    return found


def _checksum(record: Data) -> int:
    return zlib.crc32(json.dumps(record, sort_keys=True, separators=(",", ":")).encode())


def signed_line(record: Data) -> bytes:
    return json.dumps({**record, "crc": _checksum(record)}, separators=(",", ":")).encode() + b"\n"


def _parsed(line: bytes) -> dict[str, Any] | None:
    try:
        record = json.loads(line.decode("utf-8-sig"))
    except (ValueError, RecursionError):
        return None
    return record if isinstance(record, dict) else None


def _checked(line: bytes) -> dict[str, Any] | None:
    record = _parsed(line)
    return record if record and record.pop("crc", None) == _checksum(record) else None


def looks_like_a_save(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return f'"{FORMAT}"'.encode() in file.readline(100)


def _header(line: bytes, name: str) -> Header:
    claimed = _parsed(line) or {}
    if claimed.get("format") != FORMAT:
        raise UserError(f"{name} is not a voicegame save, or its first line is damaged.")
    newer = UserError(f"The save {name} is from a newer version of voicegame.")
    if isinstance(claimed.get("version"), int) and claimed["version"] > VERSION:
        raise newer
    try:
        header = msgspec.convert(_checked(line), Header)
    except msgspec.ValidationError:
        raise UserError(f"The save {name} is damaged at line 1.") from None
    if header.game not in games.NAMES:
        raise newer
    return header
