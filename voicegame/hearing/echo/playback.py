"""What the loudspeaker was given, laid out on the microphone's clock."""

import numpy as np
import soxr

from voicegame.sound.tape import RATE, Samples, Tape

_KEPT_SECONDS = 16
_BREAK_SECONDS = 0.2


class Playback:
    """Shared by all the detectors in a room."""

    def __init__(self) -> None:
        self.tape = Tape(_KEPT_SECONDS * RATE)
        self._rate = 0
        self._next_at = 0.0
        self._resampler: soxr.ResampleStream | None = None

    def add(self, samples: Samples, rate: int, at: float) -> None:
        """Blocks are laid end to end whatever the jitter in `at`, until it shows a real break."""
        if rate != self._rate or abs(at - self._next_at) > _BREAK_SECONDS:
            self._rate, self._next_at = rate, at
            self._resampler = soxr.ResampleStream(rate, RATE, 1) if rate != RATE else None
            self.tape.skip_to(round(at * RATE))
        self._next_at += len(samples) / rate
        samples = np.ascontiguousarray(samples, np.float32)
        self.tape.append(self._resampler.resample_chunk(samples) if self._resampler else samples)
