import numpy as np
import pytest

from tests.hearing.shouts.stage import RATE, START, line, recording
from voicegame.hearing.channels.arrivals import Arrivals
from voicegame.hearing.channels.nearness import Nearness
from voicegame.hearing.shouts.syllables import syllables_in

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


def test_a_knock_is_not_a_syllable():
    knock = np.random.default_rng(2).standard_normal(800) * np.exp(-np.arange(800) / 100)
    sound = recording([("sink", knock, -0.3, 0.5), line("red")], ring=0.002)[:, 0]
    assert syllables_in(sound)[0].start == pytest.approx(START, abs=0.03)
    assert syllables_in(np.zeros(RATE, np.float32)) == []


def test_a_voice_may_begin_anywhere_under_a_held_cheer_but_not_in_the_quiet_after_it():
    held = np.sin(2 * np.pi * 220 * np.arange(RATE) / RATE)
    sound = recording([("sink", held, 0, 0.5)], seconds=3, ring=0.002)[:, 0]
    first, *under = syllables_in(sound)
    assert not first.hidden
    assert all(syllable.hidden for syllable in under)
    starts = [first.start, *(syllable.start for syllable in under)]
    assert np.diff(starts).max() < 0.15
    assert starts[-1] == pytest.approx(START + 1, abs=0.15)
