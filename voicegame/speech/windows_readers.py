"""NVDA, JAWS and the other screen readers of Windows that have an interface, through Prism."""

import contextlib
import time
from typing import Any

import prism

# Not Prism's best, which would fall back on a system voice that is nobody's screen reader.
_READERS = (
    *("NVDA", "JAWS", "ZDSR", "ZOOM_TEXT", "BOY_PC_READER"),
    *("PC_TALKER", "SENSE_READER", "SYSTEM_ACCESS", "WINDOW_EYES"),
)
# A reader takes a line before it begins to say it.
_STARTING_SECONDS = 0.5


def running_reader() -> "PrismReader":
    context = prism.Context()
    for name in _READERS:
        with contextlib.suppress(prism.PrismError, ValueError):
            backend = context.create(prism.BackendId[name])
            if backend.features.is_supported_at_runtime:
                return PrismReader(context, backend)
    raise LookupError("no screen reader is running")


class PrismReader:
    def __init__(self, context: Any, backend: Any) -> None:
        self._backend, self._context = backend, context
        self.name = str(backend.name)
        self._begun_by = 0.0
        self.tells_the_end = False
        with contextlib.suppress(prism.PrismError):  # An older version may not know how.
            self.tells_the_end = backend.speaking is not None

    def say(self, spoken: str, written: str, faster: int) -> None:
        """The speed is the reader's own."""
        self._backend.speak(spoken)
        self._begun_by = time.monotonic() + _STARTING_SECONDS
        with contextlib.suppress(prism.PrismError):  # Few have a display.
            self._backend.braille(written)

    def stop(self) -> None:
        if self._backend.features.supports_stop:
            self._backend.stop()

    def is_speaking(self) -> bool:
        if self._backend.speaking:
            self._begun_by = 0.0
            return True
        return time.monotonic() < self._begun_by
