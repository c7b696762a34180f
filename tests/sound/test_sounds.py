from itertools import combinations, pairwise

import numpy as np
import pytest
import soundfile

from scripts.make_sounds import RATE, loudness, make_sounds
from voicegame.base import paths
from voicegame.engine.rules import SEATS

SOUNDS = {file.stem: soundfile.read(file)[0] for file in paths.shipped("audio").glob("*.wav")}


def spectrum(name):
    return np.abs(np.fft.rfft(SOUNDS[name], 2 * RATE)) ** 2, np.fft.rfftfreq(2 * RATE, 1 / RATE)


def pitch_of(name):
    power, hertz = spectrum(name)
    return hertz[np.argmax(power > power.max() / 8)]


def notes(seat):
    return [f"note-{seat}-{step}" for step in range(1, 5)]


def test_the_files_are_what_the_script_makes():
    made = make_sounds()
    assert made.keys() == SOUNDS.keys()
    for name, samples in made.items():
        np.testing.assert_allclose(SOUNDS[name] * 32768, samples, atol=2, err_msg=name)


def test_every_sound_starts_at_once_and_has_no_click_or_clipping():
    for name, sound in SOUNDS.items():
        peak = np.abs(sound).max()
        assert np.abs(sound[: RATE // 200]).max() > peak / 30, name
        assert max(abs(sound[0]), abs(sound[-1])) < 0.002, name
        assert peak <= 0.7, name


def test_every_sound_suits_a_tiny_speaker_and_is_not_shrill():
    for name in SOUNDS:
        power, hertz = spectrum(name)
        assert power[hertz > 400].sum() > 0.4 * power.sum(), name
        assert power[hertz > 5000].sum() < 0.1 * power.sum(), name


@pytest.mark.parametrize("seat", SEATS)
def test_a_seats_notes_rise_and_its_bell_stands_out_from_them(seat):
    assert all(high > 1.1 * low for low, high in pairwise(map(pitch_of, notes(seat))))
    bell = SOUNDS[f"bell-{seat}"]
    for name in notes(seat):
        assert len(bell) > 2.5 * len(SOUNDS[name])
        assert loudness(bell) > loudness(SOUNDS[name]) + 4
        assert loudness(SOUNDS[f"miss-{seat}"]) < loudness(SOUNDS[name]) - 15


def test_seats_are_far_apart_in_pitch_and_no_bell_is_louder_than_another():
    for one, other in combinations(SEATS, 2):
        for mine, theirs in zip(notes(one), notes(other), strict=True):
            assert abs(np.log2(pitch_of(mine) / pitch_of(theirs))) > 0.55, (mine, theirs)
    assert np.ptp([loudness(SOUNDS[f"bell-{seat}"]) for seat in SEATS]) < 0.5
