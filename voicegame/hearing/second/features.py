"""Whisper's log-mel features, of a clip at its own length."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from voicegame.sound.tape import RATE

_WINDOW, _HOP, _BANDS = 400, 160, 80
_PEAK = 0.5
_DECADES = 8
STATE_SECONDS = 2 * _HOP / RATE
"""The encoder has one state for each pair of frames."""
ONSET_BIAS = -4.0
"""The log odds that a shout begins at a state, before the state is looked at."""


def log_mel(samples: NDArray[np.float32]) -> NDArray[np.float32]:
    """As (band, frame), at a standard loudness. The frames are even: the encoder pairs them."""
    levelled = samples * (_PEAK / max(float(np.abs(samples).max()), 1e-6))
    padded = np.pad(levelled, _WINDOW // 2, "reflect")
    count = len(samples) // (2 * _HOP) * 2
    frames = np.lib.stride_tricks.sliding_window_view(padded, _WINDOW)[::_HOP][:count]
    power = np.abs(np.fft.rfft(frames * np.hanning(_WINDOW + 1)[:-1])) ** 2
    decades = np.log10(np.maximum(_mel_filters() @ power.T, 1e-10))
    floored = np.maximum(decades, decades.max() - _DECADES)
    return np.ascontiguousarray((floored + 4) / 4, dtype=np.float32)


@cache
def _mel_filters() -> NDArray[np.float64]:
    """Slaney's: triangles of equal area, evenly spaced up to 1 kHz and by ratio above it."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2000) / step, _BANDS + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp(step * (mels - 15)))[:, None]
    hertz = np.fft.rfftfreq(_WINDOW, 1 / RATE)
    low, middle, high = edges[:-2], edges[1:-1], edges[2:]
    triangles = np.minimum((hertz - low) / (middle - low), (high - hertz) / (high - middle))
    return np.asarray(np.maximum(triangles, 0) * 2 / (high - low))
