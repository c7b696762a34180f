"""The one clock, real or simulated, and the game's stopwatch on top of it."""

import threading
import time
from collections import deque
from typing import Protocol

# Shared with child processes, and unlike `monotonic` finer than 15 ms on Windows.
now = time.perf_counter


class Clock(Protocol):
    def now(self) -> float: ...

    def wait(self, seconds: float) -> None:
        """Let up to this much time pass."""

    def slept(self) -> bool:
        """Whether the machine stood still since this was last asked."""


class RealClock:
    _LONGEST_HICCUP = 3.0

    def __init__(self) -> None:
        self._woken = threading.Event()
        self._seen = self._readings()

    def now(self) -> float:
        return now()

    def wait(self, seconds: float) -> None:
        self._woken.wait(seconds)
        self._woken.clear()

    def wake(self) -> None:
        self._woken.set()

    def slept(self) -> bool:
        before, self._seen = self._seen, self._readings()
        steady, calendar, working = (b - a for a, b in zip(before, self._seen, strict=True))
        # On Linux and macOS only the calendar clock runs on while a laptop is shut.
        return max(steady, calendar) - working > self._LONGEST_HICCUP

    @staticmethod
    def _readings() -> tuple[float, float, float]:
        return now(), time.time(), time.process_time()


class SimulatedClock:
    def __init__(self) -> None:
        self._now = 0.0

    def now(self) -> float:
        return self._now

    def wait(self, seconds: float) -> None:
        self._now += max(0.0, seconds)

    def slept(self) -> bool:
        return False


class Stopwatch:
    """Game time. It remembers recent stops, since speech is placed after the fact."""

    def __init__(self, at: float, reading: float = 0.0) -> None:
        self._changes = deque([(at, reading, False)], maxlen=64)

    @property
    def running(self) -> bool:
        return self._changes[-1][2]

    def run(self, running: bool, at: float) -> None:
        if running != self.running:
            at = max(at, self._changes[-1][0])
            self._changes.append((at, self.reading(at), running))

    def reading(self, at: float) -> float:
        for changed_at, reading, running in reversed(self._changes):
            if changed_at <= at:
                return reading + (at - changed_at if running else 0.0)
        return self._changes[0][1]
