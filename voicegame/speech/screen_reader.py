"""The player's own screen reader: hands it lines, cuts them off, and knows when they end."""

import logging
import math
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from voicegame.base.child import GONE, Child, Message
from voicegame.base.clock import Clock

_PROCESS = "voicegame.speech.reader_process"
_FINDING_SECONDS = 8.0
_TAKING_SECONDS = 3.0
# A reader that never reports the end of a line must not hold the game for ever.
_SLOWEST_WORD, _SLOWEST_START = 1.0, 5.0
_LONGEST_HOLD, _AFTER_THE_VOICE = 5.0, 0.15
# Once may be a missed command. Twice in so many seconds is chatter, which it then talks through.
_WARY_SECONDS = 30.0

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Line:
    spoken: str
    written: str
    """For braille."""
    rate: int
    """Where the reader does not tell the end, it is reckoned from this."""
    faster: int
    """Words a minute above the reader's own speed, where that can be set."""
    gives_way: bool


class ScreenReader:
    def __init__(self, clock: Clock, start: Callable[[str], Child] = Child) -> None:
        self.name = ""
        """Empty while no reader answers."""
        self.tells_the_end = False
        self._clock, self._start = clock, start
        self._child = start(_PROCESS)
        self._settles_at = clock.now() + _FINDING_SECONDS
        self._line: Line | None = None
        self._number, self._ends_at, self._taken_by = 0, 0.0, math.inf
        self._held_since: float | None = None
        self._resumed_at = deque([-math.inf] * 2, maxlen=2)

    @property
    def settled(self) -> bool:
        """It has been found, or looked for in vain."""
        return self._clock.now() >= self._settles_at

    @property
    def is_saying(self) -> bool:
        going = self._held_since is not None or self._clock.now() < self._ends_at
        return bool(self.name) and going

    def say(self, line: Line) -> None:
        words, now = len(line.spoken.split()), self._clock.now()
        longest = _SLOWEST_START + _SLOWEST_WORD * words
        self._line, self._number, self._held_since = line, self._number + 1, None
        self._ends_at = now + (longest if self.tells_the_end else words * 60 / line.rate)
        self._taken_by = min(self._taken_by, now + _TAKING_SECONDS)
        self._child.send("say", self._number, line.spoken, line.written, line.faster)

    def stop(self) -> None:
        self._ends_at, self._held_since = 0.0, None
        self._child.send("stop")

    def update(self, player_talking: bool) -> None:
        for message in self._child.messages():
            self._note(message)
        if self._clock.now() > self._taken_by:
            self._note(GONE)
        if self._line and self._line.gives_way and self.is_saying:
            self._give_way(self._line, player_talking)

    def close(self) -> None:
        self._child.kill()

    def _give_way(self, line: Line, player_talking: bool) -> None:
        """It cannot be turned down under a voice. So it stops, and begins again if still wanted."""
        now = self._clock.now()
        is_wary = now < self._resumed_at[0] + _WARY_SECONDS
        if self._held_since is None and player_talking and not is_wary:
            self.stop()
            self._held_since = now
        if self._held_since is None:
            return
        if player_talking and now < self._held_since + _LONGEST_HOLD:
            self._ends_at = now + _AFTER_THE_VOICE
        elif now >= self._ends_at:
            self._resumed_at.append(now)
            self.say(line)

    def _note(self, message: Message) -> None:
        match message:
            case ("found", name, tells_the_end):
                self.name, self.tells_the_end, self._settles_at = name, tells_the_end, 0.0
            case ("taken",):
                self._taken_by = math.inf
            case ("ended", number):
                if number == self._number and self._held_since is None:
                    self._ends_at = 0.0
            case _:
                was_working = bool(self.name)
                self.name, self._settles_at, self._taken_by = "", 0.0, math.inf
                if was_working:
                    log.warning("The screen reader stopped answering: %s", message)
                if was_working and message == GONE:
                    self._child.kill()
                    self._child = self._start(_PROCESS)
