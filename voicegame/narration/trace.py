"""The trace: one JSON line for all that is heard, said and played, for outside programs."""

import contextlib
import json
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from voicegame.base.errors import UserError, reason
from voicegame.engine.events import Event, Written
from voicegame.engine.rules import Data
from voicegame.language.phrasebook import Intent

if TYPE_CHECKING:
    from voicegame.hearing.results import Heard


def heard_fields(heard: "Heard", origin: float = 0.0) -> dict[str, Any]:
    """A spoken command, as the trace and `hear` both print it."""
    times = [time - origin for time in (heard.onset, heard.end, heard.decided)]
    return _fields(heard.intent, times, heard.seat, heard.tie)


def typed_fields(intent: Intent, seat: str | None, at: float) -> dict[str, Any]:
    return _fields(intent, (at, at, at), seat, tie=False)


def _fields(intent: Intent, times: Sequence[float], seat: str | None, tie: bool) -> dict[str, Any]:
    # Rounded down, so that no time lies past the end of a recording.
    onset, end, decided = (math.floor(time * 1000 + 1e-3) / 1000 for time in times)
    fields = {"text": intent.text, "onset": onset, "end": end, "decided": decided, "seat": seat}
    marks = {"tie": tie, "guess": intent.is_a_guess}
    return fields | {name: True for name, marked in marks.items() if marked}


class Trace:
    def __init__(self, path: Path | None = None, origin: float | None = None) -> None:
        self.origin = origin
        """The clock's time when the game began. Until it has, every line is at zero."""
        self.followers: list[Callable[[Data], None]] = []
        self._file: IO[str] | None = None
        if path is None:
            return
        try:
            self._file = path.open("w", encoding="utf-8", buffering=1)
        except (OSError, ValueError) as error:
            raise UserError(f"The trace {path} cannot be written: {reason(error)}.") from None

    def begin(self, now: float, game_time: float = 0.0) -> None:
        """Its time begins once: with the menu, or with a game and its time so far."""
        if self.origin is None:
            self.origin = now - game_time
            self.write(now, "ready")

    def write(self, time: float, kind: str, **fields: Any) -> None:
        at = 0.0 if self.origin is None else round(time - self.origin, 3)
        record = {"at": at, "kind": kind, **fields}
        for follower in self.followers:
            follower(record)
        if self._file:
            with contextlib.suppress(OSError):  # A full disk must not end the game.
                self._file.write(json.dumps(record) + "\n")

    def events(
        self, time: float, events: Iterable[Event], promised: Mapping[str, Sequence[str]]
    ) -> None:
        for event in events:
            if event.name in promised:
                public = Written.of(event).data
                fields = {field: public[field] for field in promised[event.name]}
                self.write(time, "event", name=event.name, **fields)

    def close(self) -> None:
        if self._file:
            with contextlib.suppress(OSError):
                self._file.close()
