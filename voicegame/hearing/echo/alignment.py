"""Finds how late the loudspeaker's sound reaches the microphone, and follows it as clocks drift."""

from collections import deque

import numpy as np
from numpy.typing import NDArray

from voicegame.sound.tape import RATE, Samples, Tape

# Samples.
_WINDOW = RATE
_SPAN = 32768
_LATER = 10240
_RESPONSE_LEAD, _RESPONSE_LENGTH = 64, 1024
_BLOCK = 256
_SINC = np.arange(-15, 17)
_FRACTIONS = 512
_OFFSETS = _SINC - np.linspace(0, 1, _FRACTIONS + 1)[:, None]
_KERNELS = (np.sinc(_OFFSETS) * np.cos(np.pi * _OFFSETS / len(_SINC)) ** 2).astype(np.float32)
"""Each delays sound by a fraction of a sample."""

# Heights of a peak, in standard deviations of the rest.
_FOUND, _FOLLOWED, _JUMPED = 15.0, 9.0, 15.0
_MOST_DRIFT = 1e-3
_HERTZ = np.fft.rfftfreq(_SPAN, 1 / RATE)
_BAND = (_HERTZ > 200) & (_HERTZ < 6000)

Spectrum = NDArray[np.complex128]


class Aligner:
    def __init__(self, played: Tape) -> None:
        self._played = played
        self._delay = self._drift = self._anchor = 0.0
        self._points: deque[tuple[float, float]] = deque(maxlen=40)
        self._response: Spectrum | None = None
        """The room's pattern of reflections, which pins the delay better than any one of them."""
        self._misses = 0

    @property
    def found(self) -> bool:
        return self._response is not None

    def delay(self, position: float) -> float:
        return self._delay + self._drift * (position - self._anchor)

    def reference(self, start: int, stop: int) -> Samples:
        """What was played, as it reached the microphone between two of its positions."""
        blocks = []
        for first in range(start, stop, _BLOCK):
            count = min(_BLOCK, stop - first)
            whole, fraction = divmod(first - self.delay(first + count / 2), 1)
            played = self._played.read(int(whole) + _SINC[0], int(whole) + count + _SINC[-1])
            blocks.append(np.correlate(played, _KERNELS[round(fraction * _FRACTIONS)]))
        return np.concatenate(blocks)

    def update(self, microphone: Tape) -> bool:
        """Looks at the last second. True if the echo is a new one, to be learnt afresh."""
        start = microphone.end - _WINDOW
        reference = self.reference(start - _LATER, start - _LATER + _SPAN)
        heard = np.zeros(_SPAN)
        heard[_LATER : _LATER + _WINDOW] = microphone.read(start, microphone.end) * _TAPER
        cross = np.fft.rfft(heard) * np.fft.rfft(reference).conj()
        cross *= _BAND / (np.abs(cross) ** 0.8 + 1e-12)
        energy = np.square(reference[_LATER : _LATER + _WINDOW] * _TAPER) + 1e-12
        moment = start + float(np.average(np.arange(_WINDOW), weights=energy))
        if self._response is not None and self._follow(cross, self._response, moment):
            self._misses = 0
            return False
        offset, height = _peak(cross)
        if height < _FOUND:
            return False
        self._misses += 1
        if len(self._points) > 3 and self._misses < 3:
            return False
        self._response, self._misses = _impulse_response(cross, offset), 0
        self._points = deque([(moment, self.delay(moment) + offset)], self._points.maxlen)
        self._anchor, self._delay = self._points[0]
        return True

    def _follow(self, cross: Spectrum, known: Spectrum, moment: float) -> bool:
        offset, height = _peak(cross * known.conj())
        jumped = abs(offset) > 1.5 + 3e-4 * min(abs(moment - self._anchor), 2 * RATE)
        if height < (_JUMPED if jumped else _FOLLOWED):
            return False
        if jumped:
            # Samples were lost somewhere. The room and the clocks are as they were.
            shifted = ((when, delay + offset) for when, delay in self._points)
            self._points = deque(shifted, self._points.maxlen)
        self._response = 0.9 * known + 0.1 * _impulse_response(cross, offset)
        self._points.append((moment, self.delay(moment) + offset))
        moments, delays = np.array(self._points).T
        apart = moments[:, None] - moments
        if (far := apart > max(0.3 * apart.max(), 0.3 * RATE)).any():
            slope = np.median((delays[:, None] - delays)[far] / apart[far])
            self._drift = float(np.clip(slope, -_MOST_DRIFT, _MOST_DRIFT))
        self._anchor = moment
        self._delay = float(np.median((delays + self._drift * (moment - moments))[-5:]))
        return True


_TAPER = np.minimum(1, 8 * np.hanning(_WINDOW))


def _peak(cross: Spectrum) -> tuple[float, float]:
    """Where the correlation is highest, to a fraction of a sample, and how much it stands out."""
    correlation = np.abs(np.roll(np.fft.irfft(cross), _LATER)[: 2 * _LATER])
    best = int(correlation.argmax())
    near = correlation[max(best - 1000, 0) : best + 1000]
    height = float(correlation[best] / (1.5 * np.median(near) + 1e-20))
    offset = float(best - _LATER)
    turn = 2 * np.pi * _HERTZ / RATE
    for _ in range(2):
        turned = cross * np.exp(1j * turn * offset)
        bend = float(turned.real @ turn**2) or 1.0
        offset -= min(max(float(turned.imag @ turn) / bend, -0.5), 0.5)
    return offset, height


def _impulse_response(cross: Spectrum, offset: float) -> Spectrum:
    response = np.fft.irfft(cross * np.exp(2j * np.pi * _HERTZ / RATE * offset))
    response[_RESPONSE_LENGTH:-_RESPONSE_LEAD] = 0
    return np.fft.rfft(response / (np.linalg.norm(response) + 1e-20))
