import numpy as np
import pytest
import soxr

from tests.hearing.sounds import clatter, in_a_room, running_tap, say, track
from voicegame.hearing.segments.activity import FRAME, HOP, ActivityDetector
from voicegame.sound.tape import RATE

pytestmark = pytest.mark.slow


def seconds_of_speech(sound):
    sound = in_a_room(track(1, sound, 0.5, hiss=0), ring=0.05)
    sound += running_tap(len(sound) / RATE, sound.max() / 40)
    detector = ActivityDetector()
    hops = np.split(sound[: len(sound) // HOP * HOP], len(sound) // HOP)
    return FRAME * sum(detector.measure(hop).speech > 0.3 for hop in hops)


@pytest.mark.parametrize("text", ["roll", "mummy bake off"])
def test_a_very_high_voice_across_a_room_is_speech(text):
    high = soxr.resample(say(text, "en-us+f3", 120), 1.8, 1)
    assert seconds_of_speech(high) > 0.7 * len(high) / RATE


def test_clatter_is_not():
    assert seconds_of_speech(clatter(3)) < 0.3
