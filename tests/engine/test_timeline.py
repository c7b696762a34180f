import math

from voicegame.base.clock import Stopwatch
from voicegame.engine.rules import Command, Source
from voicegame.engine.timeline import Timeline

RING = Command("ring", at=10, source=Source.CLOCK)
TIME_UP = Command("time_up", at=10, source=Source.CLOCK, contested=True)


def test_an_ordinary_command_never_waits():
    timeline = Timeline()
    timeline.add(Command("roll", at=5))
    assert timeline.next(5, heard_until=0).name == "roll"


def test_the_timer_rings_on_time_but_a_command_begun_before_it_goes_first():
    timeline = Timeline()
    assert timeline.next(10, 9.8, [TIME_UP, RING]) == RING
    timeline.add(Command("after", at=10.1))
    assert timeline.next(10.2, 9.8, [TIME_UP]) is None
    timeline.add(Command("before", at=9.8))
    order = [timeline.next(10.5, 10.4, alarms).name for alarms in ([TIME_UP], [TIME_UP], [])]
    assert order == ["before", "time_up", "after"]


def test_a_contested_command_waits_three_seconds_at_the_very_most():
    assert Timeline().next(12.9, -math.inf, [TIME_UP]) is None
    assert Timeline().next(13, -math.inf, [TIME_UP]) == TIME_UP


def test_the_stopwatch_places_past_moments_round_its_stops():
    stopwatch = Stopwatch(at=100, reading=7)
    for running, at in [(True, 101), (False, 103), (True, 110)]:
        stopwatch.run(running, at)
    assert [stopwatch.reading(at) for at in (0, 102, 105, 111)] == [7, 8, 9, 10]
