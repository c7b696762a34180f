"""What a voice sounds like in one shout, and how far that is from another."""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voicegame.sound.hearing.tape import RATE, Samples

CEPSTRA = 20
_WINDOW, _HOP, _BANDS = 400, 160, 40


def voiceprint(sound: Samples) -> Samples:
    """Mel cepstra of the loud part of a sound, as (10 ms frames, `CEPSTRA`). Empty for silence."""
    frames = sliding_window_view(np.pad(sound, _WINDOW // 2 + 1), _WINDOW)[::_HOP]
    bands = np.abs(np.fft.rfft(frames * np.hanning(_WINDOW), 512)) ** 2 @ _mel_bands()
    power = bands.sum(axis=1)
    loud = np.flatnonzero(power > max(power.max() / 10**1.5, 1e-12))
    if not len(loud):
        return np.zeros((0, CEPSTRA), np.float32)
    bands = bands[loud[0] : loud[-1] + 1] / power.max()
    cosines = np.cos(np.outer(np.arange(_BANDS) + 0.5, np.arange(1, CEPSTRA + 1)) * np.pi / _BANDS)
    return np.asarray(np.log(bands + 1e-4) @ cosines / _BANDS, np.float32)


def distance(heard: Samples, known: Samples) -> float:
    """Mean distance along the best alignment in time."""
    costs = np.linalg.norm(heard[:, None] - known[None], axis=2)
    total = np.full(len(known) + 2, np.inf)
    total[2] = 0
    for row in costs:
        total[2:] = row + np.minimum(np.minimum(total[2:], total[1:-1]), total[:-2])
    return float(total[-1] / len(heard))


@cache
def _mel_bands() -> Samples:
    mels = np.log1p(np.fft.rfftfreq(512, 1 / RATE) / 700)
    centres = np.linspace(np.log1p(100 / 700), np.log1p(7000 / 700), _BANDS)
    weights = 1 - np.abs(mels[:, None] - centres) / (centres[1] - centres[0])
    return np.asarray(np.maximum(weights, 0), np.float32)
