import numpy as np
import pytest

from tests.hearing.shouts.stage import START, line, recording
from voicegame.hearing.channels.arrivals import Arrivals
from voicegame.hearing.channels.nearness import Nearness

TWO, EVEN = ("red", "blue"), np.ones(2, np.float32)


@pytest.mark.parametrize("blue_shouts", [True, False])
def test_a_quiet_voice_is_told_from_a_loud_neighbours_echoes(blue_shouts):
    lines = [line("red", peak=0.5)] + [line("blue", lag=0.05, peak=0.12)] * blue_shouts
    sound = recording(lines, TWO, ring=0.02)
    arrival = Arrivals(sound, EVEN).of(1, 0, START, START + 0.6)
    assert (arrival.strength > 5) == blue_shouts
    red, blue = Nearness(sound, 0, EVEN).spoke(START, START + 0.6)
    assert red > 0
    assert (blue > 0) == blue_shouts
