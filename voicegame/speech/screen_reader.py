"""The player's own screen reader: hands it lines, cuts them off, and knows when they end."""

import logging
import math
from collections.abc import Callable

from voicegame.base.child import GONE, Child, Message
from voicegame.base.clock import Clock

_PROCESS = "voicegame.speech.reader_process"
_FINDING_SECONDS = 8.0
_TAKING_SECONDS = 3.0
# A reader that never reports the end of a line must not hold the game for ever.
_SLOWEST_WORD, _SLOWEST_START = 1.0, 5.0

log = logging.getLogger(__name__)


class ScreenReader:
    def __init__(self, clock: Clock, start: Callable[[str], Child] = Child) -> None:
        self.name = ""
        """Empty while no reader answers."""
        self.tells_the_end = False
        self._clock, self._start = clock, start
        self._child = start(_PROCESS)
        self._settles_at = clock.now() + _FINDING_SECONDS
        self._line, self._ends_at, self._taken_by = 0, 0.0, math.inf

    @property
    def settled(self) -> bool:
        """It has been found, or looked for in vain."""
        return self._clock.now() >= self._settles_at

    @property
    def is_saying(self) -> bool:
        return bool(self.name) and self._clock.now() < self._ends_at

    def say(self, spoken: str, written: str, rate: int, usual_rate: int) -> None:
        """`written` is for braille. Where the end is not told, it is reckoned from `rate`."""
        words, now = len(spoken.split()), self._clock.now()
        longest = _SLOWEST_START + _SLOWEST_WORD * words
        self._line += 1
        self._ends_at = now + (longest if self.tells_the_end else words * 60 / rate)
        self._taken_by = min(self._taken_by, now + _TAKING_SECONDS)
        self._child.send("say", self._line, spoken, written, rate - usual_rate)

    def stop(self) -> None:
        self._ends_at = 0.0
        self._child.send("stop")

    def update(self) -> None:
        for message in self._child.messages():
            self._note(message)
        if self._clock.now() > self._taken_by:
            self._note(GONE)

    def close(self) -> None:
        self._child.kill()

    def _note(self, message: Message) -> None:
        match message:
            case ("found", name, tells_the_end):
                self.name, self.tells_the_end, self._settles_at = name, tells_the_end, 0.0
            case ("taken",):
                self._taken_by = math.inf
            case ("ended", line):
                self._ends_at = 0.0 if line == self._line else self._ends_at
            case _:
                was_working = bool(self.name)
                self.name, self._settles_at, self._taken_by = "", 0.0, math.inf
                if was_working:
                    log.warning("The screen reader stopped answering: %s", message)
                if was_working and message == GONE:
                    self._child.kill()
                    self._child = self._start(_PROCESS)
