"""A voice reaches its own microphone a few milliseconds before the others, however quiet it is.

A neighbour's echoes can be loud in the wrong microphone, but they never come with such a lead.
"""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voicegame.sound.spectrum import TINY, hann, loudest_other, noise_floor, ratio, smoothed
from voicegame.sound.tape import RATE, Samples

_WIDTH, _HOP = 512, 128
_BINS = slice(4, 160)
_LEADS = slice(-110, -8)
"""In samples, backwards: a path from 17 cm to 2.4 m shorter."""
_OVER_NOISE = 5
_BEFORE = 0.36


@dataclass(frozen=True)
class Arrival:
    strength: float
    """How far the likeliest lead stands above chance. Chance alone gives about 3."""
    strength_before: float
    """Of the same lead just before, when it can only have been a noise's."""


class Arrivals:
    def __init__(self, sound: Samples, gains: Samples) -> None:
        padded = np.pad(sound, ((_WIDTH // 2, _WIDTH // 2), (0, 0)))
        frames = sliding_window_view(padded, _WIDTH, axis=0)[::_HOP]
        self._spectra = np.fft.rfft(frames * hann(_WIDTH))[..., _BINS]
        power = (np.abs(self._spectra) ** 2 * gains[:, None]).astype(np.float32)
        steady = smoothed(smoothed(power, 3), 3, axis=2)
        audible = power > noise_floor(power) * ratio(_OVER_NOISE)
        self._loudest_here = audible & (steady > loudest_other(steady))

    def of(self, channel: int, other: int, start: float, end: float) -> Arrival:
        """Between two times, in seconds into the sound."""
        during = self._agreement(channel, other, start, end)
        before = self._agreement(channel, other, start - _BEFORE, start)
        return Arrival(float(during.max()), float(before[during.argmax()]))

    def _agreement(self, channel: int, other: int, start: float, end: float) -> np.ndarray:
        """For each lead, of the phases where the channel is loudest (GCC-PHAT)."""
        frames = slice(*(max(0, round(time * RATE / _HOP)) for time in (start, end)))
        counted = self._loudest_here[frames, channel]
        cross = self._spectra[frames, channel] * self._spectra[frames, other].conj()
        phases = np.zeros(_WIDTH // 2 + 1, complex)
        phases[_BINS] = (counted * cross / (np.abs(cross) + TINY)).sum(axis=0)
        return np.asarray(np.fft.irfft(phases)[_LEADS] * _WIDTH / 2 / np.sqrt(counted.sum() + 1))
