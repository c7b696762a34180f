"""Learns how an overdriven loudspeaker bends its sound, which no linear filter can cancel."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voicegame.sound.tape import Samples

_KNOTS = np.array([-1, -0.6, -0.35, -0.18, -0.07, 0, 0.07, 0.18, 0.35, 0.6, 1])
_LENGTH = 4096
_WINDOW = np.hanning(_LENGTH).astype(np.float32)
_BINS = slice(40, 1300, 2)
_STIFFNESS = 1e-4


class Nonlinearity:
    """A line through a few points, from what is played to what the cone does."""

    def __init__(self) -> None:
        self._heights = _KNOTS.copy()
        self._fits = 0

    def distort(self, played: Samples) -> Samples:
        return np.asarray(np.interp(played, _KNOTS, self._heights), np.float32)

    def learn(self, played: Samples, heard: Samples) -> None:
        """Takes turns to fit the room given the curve, and the curve given the room."""
        shapes = np.eye(len(_KNOTS))[_KNOTS != 0]
        parts = np.stack([_spectra(np.interp(played, _KNOTS, shape)) for shape in shapes], axis=-1)
        target = _spectra(heard)
        heights = self._heights[_KNOTS != 0]
        before = parts @ heights.astype(np.float32)
        bent, weights = before, np.ones(target.shape, np.float32)
        kinks = np.diff(np.diff(shapes) / np.diff(_KNOTS))
        for _ in range(3):
            room = (weights * target * bent.conj()).sum(0) / (
                (weights * np.abs(bent) ** 2).sum(0) + 1e-12
            )
            # Where the fit is poor someone is probably talking, so it counts for less.
            error = np.abs(target - room * bent) ** 2 + 1e-12
            error /= (usual := error.mean(0))
            weights = 1 / (usual * np.maximum(error.mean(1, keepdims=True), 0.5))
            rows = (parts * (room * np.sqrt(weights))[..., None]).reshape(-1, len(heights))
            gram = (rows.conj().T @ rows).real.astype(float)
            if not (size := heights @ gram @ heights) > 0:
                return
            gram += _STIFFNESS * size * kinks @ kinks.T
            heights = np.linalg.solve(
                gram, (rows.conj().T @ (target * np.sqrt(weights)).ravel()).real
            )
            bent = parts @ heights.astype(np.float32)
        # The canceller has already learnt the loudness, so that must not change.
        heights *= np.vdot(bent, before).real / (np.vdot(bent, bent).real + 1e-20)
        self._fits += 1
        share = 1.0 if self._fits <= 4 else 0.3
        self._heights += share * (heights @ shapes - self._heights)
        self._heights = np.clip(self._heights, -1, 1)


def _spectra(sound: np.ndarray) -> np.ndarray:
    frames = sliding_window_view(sound.astype(np.float32), _LENGTH)[:: _LENGTH // 2]
    return np.fft.rfft(frames * _WINDOW)[:, _BINS].astype(np.complex64)
