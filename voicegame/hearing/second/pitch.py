"""Finds how high a voice is."""

import numpy as np

from voicegame.sound.tape import RATE, Samples

_FRAME, _HOP = 512, 160
# Hertz.
_LOWEST, _HIGHEST = 70, 600
_VOICED = 0.6


def pitch_of(sound: Samples) -> float:
    """The median of its loud, voiced frames, by autocorrelation. Zero if it has none."""
    frames = np.lib.stride_tricks.sliding_window_view(np.pad(sound, _FRAME), _FRAME)[::_HOP]
    power = np.abs(np.fft.rfft(frames - frames.mean(axis=1, keepdims=True), 2 * _FRAME)) ** 2
    alike = np.fft.irfft(power)
    loud = alike[alike[:, 0] > alike[:, 0].max() / 10]
    lags = np.arange(RATE // _HIGHEST, RATE // _LOWEST)
    fits = loud[:, lags] / loud[:, :1]
    periods = lags[fits.argmax(axis=1)][fits.max(axis=1) > _VOICED]
    return RATE / float(np.median(periods)) if len(periods) > 3 else 0.0
