"""Finds whether a voice is as high as a small child's, by autocorrelation."""

import numpy as np
from numpy.typing import NDArray

from voicegame.sound.tape import RATE, Samples

_FRAME, _HOP = 512, 160
# Hertz.
_LOWEST, _HIGH, _HIGHEST = 70, 240, 600
_VOICED = 0.6


def is_a_high_voice(sound: Samples) -> bool:
    """By the median of its loud, voiced frames."""
    frames = np.lib.stride_tricks.sliding_window_view(np.pad(sound, _FRAME), _FRAME)[::_HOP]
    periods = _periods(frames)
    return len(periods) > 3 and RATE / float(np.median(periods)) > _HIGH


def is_a_high_note(frame: Samples) -> bool:
    """Of 32 ms."""
    return bool((RATE / _periods(frame[None]) > _HIGH).any())


def _periods(frames: Samples) -> NDArray[np.int_]:
    power = np.abs(np.fft.rfft(frames - frames.mean(axis=1, keepdims=True), 2 * _FRAME)) ** 2
    alike = np.fft.irfft(power)
    loud = alike[alike[:, 0] > alike[:, 0].max() / 10]
    lags = np.arange(RATE // _HIGHEST, RATE // _LOWEST)
    fits = loud[:, lags] / loud[:, :1]
    return np.asarray(lags[fits.argmax(axis=1)][fits.max(axis=1) > _VOICED])
