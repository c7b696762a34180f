"""Short pieces of mono sound: the game's own, and rendered speech."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import IO

import numpy as np
import soundfile
import soxr

from voicegame.base import paths
from voicegame.sound.tape import Samples


@dataclass(frozen=True, eq=False)
class Clip:
    samples: Samples
    rate: int

    @property
    def seconds(self) -> float:
        return len(self.samples) / self.rate

    def at_rate(self, rate: int) -> Samples:
        if rate == self.rate:
            return self.samples
        return np.asarray(soxr.resample(self.samples, self.rate, rate), np.float32)


def read_clip(file: Path | IO[bytes]) -> Clip | None:
    """None if the file is missing, empty or not sound."""
    try:
        samples, rate = soundfile.read(file, dtype="float32", always_2d=True)
    except (soundfile.SoundFileError, OSError):
        return None
    return Clip(samples.mean(axis=1), rate) if len(samples) else None


@cache
def game_sound(name: str) -> Clip | None:
    return read_clip(paths.shipped("audio") / f"{name}.wav")
