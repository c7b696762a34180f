import sys
import time

import pytest

from voicegame.base import system
from voicegame.base.clock import RealClock, Stall


@pytest.mark.parametrize(
    ("passed", "asleep", "working", "stall"),
    [
        (0.02, 0, 0.01, None),
        (9, 0, 8, None),
        (4, 0, 0, Stall(4, asleep=False)),
        (0.02, 600, 0, Stall(600, asleep=True)),
        (600, 599, 0, Stall(599, asleep=True)),
    ],
    ids=["running", "working", "overloaded", "asleep on Linux", "asleep on Windows"],
)
def test_sleep_is_told_from_load(monkeypatch, passed, asleep, working, stall):
    readings = iter([(0, 0, 0), *[(passed, asleep, working)] * 2])
    monkeypatch.setattr(RealClock, "_readings", lambda self: next(readings))
    real = RealClock()
    assert (real.stall(), real.stall()) == (stall, None)


@pytest.mark.skipif(sys.platform != "linux", reason="these are Linux's clocks")
def test_only_time_spent_suspended_counts_as_sleep(monkeypatch):
    def asleep(since_boot, awake):
        readings = {time.CLOCK_BOOTTIME: since_boot, time.CLOCK_MONOTONIC: awake}
        monkeypatch.setattr(time, "clock_gettime", readings.get)
        return system.seconds_asleep()

    assert [asleep(10, 10), asleep(70, 70), asleep(670, 70)] == [0, 0, 600]
