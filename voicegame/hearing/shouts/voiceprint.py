"""What a voice sounds like in one shout, and how far that is from another.

Saved profiles hold these numbers, so changing how they are made needs a new format version.
"""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voicegame.sound.spectrum import TINY, hann, noise_floor, ratio, runs
from voicegame.sound.tape import RATE, Samples

FRAME_SECONDS = 0.01
COLUMNS = 21
"""A frame's weight, then its mel cepstra 1 to 20."""
_WIDTH, _HOP, _BANDS = 512, 160, 40
_MOST_FRAMES = 200
_LONGEST_GAP = 30
_LOOSE_START, _LOOSE_END = 4, 8
# Decibels under the peak.
_LOUD, _DEPTH = 15, 30


def voiceprint(sound: Samples, onset: float | None = None) -> Samples:
    """The loud part of a sound, from `onset` if known, as (frames, `COLUMNS`). Silence has none."""
    frames = sliding_window_view(np.pad(sound, _WIDTH // 2), _WIDTH)[::_HOP]
    bands = np.abs(np.fft.rfft(frames * hann(_WIDTH))) ** 2 @ _mel_bands()
    bands = np.maximum(bands - 1.5 * noise_floor(bands[:, None]), 0.05 * bands)
    bands = bands[max(0, round((onset or 0) / FRAME_SECONDS)) :]
    power = bands.sum(axis=1)
    loud = runs(power > max(power.max(initial=0) / ratio(_LOUD), 100 * TINY), _LONGEST_GAP)
    if not loud:
        return np.zeros((0, COLUMNS), np.float32)
    start, stop = max(loud, key=lambda run: power[run[0] : run[1]].sum())
    kept = slice(start if onset is None else 0, stop)
    levels = np.log(bands[kept] / bands[kept].max() + 1 / ratio(_DEPTH))
    orders = np.arange(1, COLUMNS)
    cosines = np.cos(np.outer(np.arange(_BANDS) + 0.5, orders) * np.pi / _BANDS) * orders**0.25
    weights = (power[kept] / power.max()) ** 0.25 + 0.01
    return np.column_stack([weights, levels @ cosines / _BANDS]).astype(np.float32)[:_MOST_FRAMES]


def distance(one: Samples, other: Samples) -> float:
    """The mean distance between two whole shouts, along their best alignment in time."""
    there, back = _aligned(one, other)[-1], _aligned(other, one)[-1]
    return float(there[-_LOOSE_END:].min() + back[-_LOOSE_END:].min()) / 2


def opening_distances(heard: Samples, known: Samples) -> Samples:
    """The same for each beginning of `heard`: its first frame, its first two, and so on."""
    return np.asarray(_aligned(heard, known).min(axis=1))


def _aligned(heard: Samples, known: Samples) -> Samples:
    """The mean cost of the best path to each pair of frames (dynamic time warping)."""
    weights = heard[:, :1]
    costs = weights * np.linalg.norm(heard[:, None, 1:] - known[None, :, 1:], axis=2)
    # A very hurried shout may skip frames; none may be out of reach.
    totals = np.full(len(known) + 3, 1e3, np.float32)
    totals[3 : 3 + _LOOSE_START] = 0
    for row in costs:
        skipping = totals[:-3] + row
        row += np.minimum.reduce([totals[3:], totals[2:-1], totals[1:-2], skipping])
        totals[3:] = row
    return np.asarray(costs / np.cumsum(weights, axis=0))


@cache
def _mel_bands() -> Samples:
    mels = np.log1p(np.fft.rfftfreq(_WIDTH, 1 / RATE) / 700)
    centres = np.linspace(np.log1p(100 / 700), np.log1p(7000 / 700), _BANDS)
    weights = 1 - np.abs(mels[:, None] - centres) / (centres[1] - centres[0])
    return np.asarray(np.maximum(weights, 0), np.float32)
