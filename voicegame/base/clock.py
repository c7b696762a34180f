"""The one clock, real or simulated, and the game's stopwatch on top of it."""

import threading
import time
from collections import deque
from dataclasses import dataclass
from typing import Protocol

from voicegame.base import system

# Shared with child processes, and unlike `monotonic` finer than 15 ms on Windows.
now = time.perf_counter


@dataclass(frozen=True)
class Stall:
    seconds: float
    asleep: bool
    """The machine was suspended. Otherwise it was overloaded, or we were stopped."""


class Clock(Protocol):
    def now(self) -> float: ...

    def wait(self, seconds: float) -> None:
        """Let up to this much time pass."""

    def stall(self) -> Stall | None:
        """Whether this program stood still since that was last asked."""


class RealClock:
    _LONGEST_HICCUP, _SHORTEST_SLEEP = 3.0, 1.0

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

    def stall(self) -> Stall | None:
        before, self._seen = self._seen, self._readings()
        passed, asleep, working = (b - a for a, b in zip(before, self._seen, strict=True))
        if asleep > self._SHORTEST_SLEEP:
            return Stall(asleep, asleep=True)
        return Stall(passed, asleep=False) if passed - working > self._LONGEST_HICCUP else None

    @staticmethod
    def _readings() -> tuple[float, float, float]:
        return now(), system.seconds_asleep(), time.process_time()


class SimulatedClock:
    def __init__(self) -> None:
        self._now = 0.0

    def now(self) -> float:
        return self._now

    def wait(self, seconds: float) -> None:
        self._now += max(0.0, seconds)

    def stall(self) -> Stall | None:
        return None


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
