"""The ways from a mouth to a microphone: none, a simulated kitchen, or a measured room."""

import numpy as np
import soxr
from scipy.signal import fftconvolve

from benchmarks import RATE, Samples
from benchmarks.kitchen import TABLE
from benchmarks.split import FITTING
from scripts.training.corpus import Luck, RealSpeech, pick

_DRY = np.ones(1, np.float32)
_SEATS = 4


class Rooms:
    def __init__(self, real: RealSpeech) -> None:
        self._measured = [real.read(row) for row in real.rows("room")]

    def any(self, luck: Luck) -> Samples:
        """An impulse response."""
        if (chance := luck.random()) < 0.3:
            return _DRY
        if chance < 0.6:
            return _resized(_kitchen(luck)[luck.integers(_SEATS)], luck)
        return _resized(_nearer(pick(luck, self._measured), luck), luck)

    def round_a_table(self, luck: Luck) -> list[Samples]:
        """One for each seat."""
        if (chance := luck.random()) < 0.1:
            return [_DRY] * _SEATS
        if chance < 0.65:
            seats = list(luck.permutation(_kitchen(luck)))
        else:
            room = pick(luck, self._measured)
            seats = [_nearer(room, luck) for _ in range(_SEATS)]
        return [_resized(seat, luck) for seat in seats]


def carried(sound: Samples, response: Samples) -> Samples:
    return np.asarray(fftconvolve(sound, response), np.float32)


def _kitchen(luck: Luck) -> Samples:
    return FITTING.kitchen(int(luck.integers(99))).responses[:_SEATS, TABLE]


def _resized(response: Samples, luck: Luck) -> Samples:
    """There are few rooms, so each is made larger or smaller."""
    resized = soxr.resample(response, 1, luck.uniform(0.85, 1.1))
    return np.asarray(resized / np.linalg.norm(resized))


def _nearer(measured: Samples, luck: Luck) -> Samples:
    """The rooms were measured from further off than across a table."""
    response = measured.copy()
    response[RATE // 400 :] *= luck.uniform(0.15, 1)
    return response
