"""The last few seconds of a stream, addressed by position since its start."""

import numpy as np
from numpy.typing import NDArray

RATE = 16000
Samples = NDArray[np.float32]


def pcm(samples: Samples) -> bytes:
    return (np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes()


class Tape:
    def __init__(self, length: int) -> None:
        self._length = length
        self._values = np.zeros(2 * length, np.float32)
        self._first = 0
        self.end = 0

    def append(self, values: Samples) -> None:
        if self.end + len(values) - self._first > len(self._values):
            self.skip_to(self.end + len(values))
            values = values[-self._length :]
        else:
            self.end += len(values)
        stop = self.end - self._first
        self._values[stop - len(values) : stop] = values

    def skip_to(self, end: int) -> None:
        """Moves the end: forwards over silence, or backwards to record over what was there."""
        kept = self.read(end - self._length, end)
        self._values[: self._length] = kept
        self._first, self.end = end - self._length, end

    def read(self, start: int, stop: int) -> Samples:
        """A copy, with zeros for whatever is forgotten or still to come."""
        values = np.zeros(max(stop - start, 0), np.float32)
        low, high = max(start, self._first), min(stop, self.end)
        if low < high:
            values[low - start : high - start] = self._values[
                low - self._first : high - self._first
            ]
        return values
