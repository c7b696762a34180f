import pytest

from voicegame.base import clock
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


def test_a_machine_that_is_awake_counts_no_sleep():
    before = clock.system.seconds_asleep()
    RealClock().wait(0.5)
    assert clock.system.seconds_asleep() == pytest.approx(before, abs=0.25)
