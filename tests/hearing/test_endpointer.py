import pytest

from voicegame.hearing.segments.activity import FRAME, Frame
from voicegame.hearing.segments.utterances import Endpointer, EndpointerParams

FLOOR = -60


def utterance_in(*stretches, **params):
    """Each stretch is seconds, a level and a chance of speech."""
    endpointer, now = Endpointer(EndpointerParams(**params)), 0.0
    for seconds, level, chance in stretches:
        for _ in range(round(seconds / FRAME)):
            now += FRAME
            endpointer.add(Frame(now, level, FLOOR, FLOOR, FLOOR, FLOOR, chance))
    return endpointer.current


def silence(seconds):
    return seconds, FLOOR, 0


def test_speech_is_bounded_by_its_first_and_last_frames():
    found = utterance_in(silence(1), (0.4, -20, 0.9), silence(0.3))
    assert (found.onset, found.end) == pytest.approx((1, 1.4), abs=2.5 * FRAME)


def test_a_loud_sound_that_is_no_voice_begins_nothing():
    bang = silence(1), (0.4, -20, 0.2)
    assert utterance_in(*bang) is None
    assert utterance_in(*bang, opens=0.1) is not None


def test_a_soft_beginning_belongs_to_the_word():
    word = silence(1), (0.16, -35, 0.1), (0.3, -20, 0.9)
    assert utterance_in(*word).onset == pytest.approx(1, abs=2 * FRAME)
    assert utterance_in(*word, lead_in=0.03).onset > 1.1
