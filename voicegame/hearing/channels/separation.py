"""Turns the neighbours down in each seat's microphone."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voicegame.sound.spectrum import TINY, hann, loudest_other, peak_hold, smoothed
from voicegame.sound.tape import RATE, Samples

RING_DECIBELS_A_SECOND = 300
LEAK = 0.05
"""The least part of a neighbour that is left in. With none, words sound hollow."""
_WIDTH, _HOP = 512, 128
_OVERLAPS = _WIDTH // _HOP
_WINDOW = hann(_WIDTH)
_WINDOW_SUM = 1.5
_NEIGHBOUR_WEIGHT = 1.5


class Separator:
    """Voices seldom share a pitch and a moment, so each goes to the microphone where it is loudest.

    The output keeps the input's timing, but up to 32 ms of it wait for the next call.
    """

    def __init__(self, channels: int, leak: float = LEAK) -> None:
        self._leak = leak
        self._waiting = np.zeros((_WIDTH - _HOP, channels), np.float32)
        self._unfinished = np.zeros_like(self._waiting)
        self._lead_in = len(self._waiting)
        self._last_power = self._ring = np.zeros((channels, _WIDTH // 2 + 1), np.float32)

    def separate(self, sound: Samples, gains: Samples) -> Samples:
        """`sound` is (frames, channels). `gains` make the channels' powers comparable."""
        joined = np.concatenate([self._waiting, sound])
        count = (len(joined) - _WIDTH) // _HOP + 1
        self._waiting = joined[count * _HOP :]
        if count == 0:
            return sound[:0]
        spectra = np.fft.rfft(sliding_window_view(joined, _WIDTH, axis=0)[::_HOP] * _WINDOW)
        masks = self._masks(np.abs(spectra) ** 2 * gains[:, None])
        frames = (np.fft.irfft(spectra * masks) * _WINDOW / _WINDOW_SUM).swapaxes(1, 2)
        output = np.concatenate([self._unfinished, np.zeros_like(joined[: count * _HOP])])
        for index, frame in enumerate(frames):
            output[index * _HOP : index * _HOP + _WIDTH] += frame
        self._unfinished = output[count * _HOP :]
        skipped = min(self._lead_in, count * _HOP)
        self._lead_in -= skipped
        return output[skipped : count * _HOP]

    def flush(self, gains: Samples) -> Samples:
        """What is still waiting, when the sound has ended."""
        owed = len(self._waiting) - self._lead_in
        return self.separate(np.zeros((_WIDTH, len(gains)), np.float32), gains)[:owed]

    def _masks(self, power: Samples) -> Samples:
        power = smoothed(power, 3, axis=2)
        steady = power + np.concatenate([self._last_power[None], power[:-1]])
        ring = peak_hold(steady, RING_DECIBELS_A_SECOND * _HOP / RATE, self._ring)
        self._last_power, self._ring = power[-1], ring[-1]
        share = steady / (steady + _NEIGHBOUR_WEIGHT * loudest_other(ring) + TINY)
        return np.asarray(np.maximum(share, self._leak))


def separated(sound: Samples, gains: Samples, leak: float = LEAK) -> Samples:
    separator = Separator(len(gains), leak)
    return np.concatenate([separator.separate(sound, gains), separator.flush(gains)])
