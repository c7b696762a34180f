"""Predicts the echo that the canceller leaves behind, and turns it down."""

from dataclasses import dataclass

import numpy as np

from voicegame.hearing.segments.activity import HOP, SILENCE, WINDOW, band_levels
from voicegame.sound.tape import Samples

_EDGES = np.array([0, 8, 12, 16, 22, 30, 38, 48, 62, 80, 102, 130, 164, 206])
_WIDTHS = np.diff([*_EDGES, HOP + 1])
_RUNG_OUT = 50
"""Frames, by when the ring has fallen over 80 dB."""
_REMEMBERED = 240


@dataclass(frozen=True)
class ResidueParams:
    ring: float = 0.68
    """The share of the power left after one frame: a reverberation time of 0.6 s."""
    spread: float = 0.01
    """The share that distortion smears over every pitch."""
    caution: float = 2.0
    """The predicted echo is taken away so many times over."""
    least_gain: float = 0.15


class ResidualSuppressor:
    def __init__(self, params: ResidueParams = ResidueParams()) -> None:
        self._params = params
        self.levels = (SILENCE, SILENCE)
        """In the low and high bands, in the latest frame."""
        self._cancelled = np.zeros(2 * HOP, np.float32)
        self._played = np.zeros(2 * HOP, np.float32)
        self._overlap = np.zeros(HOP)
        self._ringing = np.zeros(HOP + 1)
        self._power = np.zeros(HOP + 1)
        self._noise = np.ones(HOP + 1)
        self._loudest = 0.0
        self._ratios = np.zeros((_REMEMBERED, len(_EDGES)))
        self._leak = np.zeros(HOP + 1)
        self._count, self._silent_frames = 0, _RUNG_OUT

    def forget(self) -> None:
        self._count = 0

    def suppress(self, cancelled: Samples, played: Samples) -> Samples:
        """Returns the hop before this one."""
        self._cancelled = np.concatenate([self._cancelled[HOP:], cancelled])
        self._played = np.concatenate([self._played[HOP:], played])
        frame: np.ndarray = self._cancelled * WINDOW
        spectrum = np.fft.rfft(frame)
        power = np.abs(spectrum) ** 2 + 1e-14
        self._power += 0.5 * (power - self._power)
        self._noise = np.minimum(self._noise * 1.02, np.maximum(self._power, 1e-10))
        self._loudest *= 0.995
        self._silent_frames = 0 if played.any() else self._silent_frames + 1
        if self._silent_frames < _RUNG_OUT:
            frame = np.fft.irfft(spectrum * self._gain(power))
        hop, self._overlap = self._overlap + frame[:HOP], frame[HOP:]
        return np.asarray(hop, np.float32)

    def _gain(self, power: np.ndarray) -> np.ndarray:
        self._ringing = (
            self._params.ring * self._ringing + np.abs(np.fft.rfft(self._played * WINDOW)) ** 2
        )
        source = self._ringing + self._params.spread * self._ringing.sum() / (HOP + 1) + 1e-14
        self._learn(power, source)
        echo = self._leak * source
        self.levels = band_levels(echo)
        # Digging below the room's own noise would make that noise seem new afterwards.
        least = np.sqrt(4 * self._noise / self._power).clip(self._params.least_gain, 1)
        return np.asarray(
            np.maximum(1 - self._params.caution * echo / np.maximum(power, self._power), least)
        )

    def _learn(self, power: np.ndarray, source: np.ndarray) -> None:
        """The median, because players talk over less than half of the narration."""
        total = source.sum()
        self._loudest = max(self._loudest, total)
        if total < max(0.02 * self._loudest, 1e-4):
            return
        ratio = np.add.reduceat(power, _EDGES) / np.add.reduceat(source, _EDGES)
        self._ratios[self._count % _REMEMBERED] = ratio
        self._count += 1
        if self._count % 8 == 1:
            self._leak = np.repeat(np.median(self._ratios[: self._count], axis=0), _WIDTHS)
