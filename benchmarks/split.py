"""Speakers, voices, rooms and noises are each used for fitting or for scoring, never for both."""

import csv
import zlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import soundfile

from benchmarks import Samples
from benchmarks.kitchen import Kitchen, kitchen
from benchmarks.voices import Voice

_KITCHENS = 8
_NATURAL_SHARE = 0.75
KITCHEN_NOISE = "noise/kitchen.flac"


@dataclass(frozen=True)
class Part:
    name: str
    half: int
    natural_voices: tuple[str, ...]
    """Piper's and Flite's, each made from a real person's recordings."""
    espeak_voices: tuple[str, ...]

    def kitchen(self, number: int) -> Kitchen:
        return kitchen(self.half * _KITCHENS + number % _KITCHENS)

    def cast(self, rng: np.random.Generator, count: int) -> list[Voice]:
        """Different people, mostly in the natural voices."""
        natural, espeak = self.natural_voices, self.espeak_voices
        chances = [_NATURAL_SHARE / len(natural)] * len(natural)
        chances += [(1 - _NATURAL_SHARE) / len(espeak)] * len(espeak)
        return [
            Voice(str(name), float(rng.uniform(0.8, 1.2)), float(rng.uniform(0.95, 1.15)))
            for name in rng.choice(natural + espeak, count, replace=False, p=chances)
        ]

    def owns(self, name: str) -> bool:
        return zlib.crc32(name.encode()) % 2 == self.half

    def share_of(self, texts: tuple[str, ...]) -> tuple[str, ...]:
        return texts[self.half :: 2]


FITTING = Part(
    "fitting",
    0,
    ("en_US-ljspeech-medium", "en_US-john-medium", "awb", "kal16"),
    ("en-us", "en-us+m1", "en-us+m3", "en-us+m7", "en-us+f2", "en-us+f4", "en-gb+f2"),
)
SCORING = Part(
    "scoring",
    1,
    ("en_GB-cori-high", "slt", "rms"),
    ("en-us+m2", "en-us+m4", "en-us+f1", "en-us+f3", "en-us+f5", "en-gb"),
)


class Recordings:
    """One part of a folder with a manifest.tsv of path, kind, text and speaker."""

    def __init__(self, folder: Path, part: Part) -> None:
        self.part = part
        self._folder = folder
        self.read = cache(self._read)
        with (folder / "manifest.tsv").open(encoding="utf-8") as file:
            self._rows = list(csv.DictReader(file, delimiter="\t"))

    def speech(self, kind: str) -> list[dict[str, str]]:
        """The kind is "word" or "chatter"."""
        return [row for row in self._rows if row["kind"] == kind and self.part.owns(row["speaker"])]

    def noises(self) -> list[str]:
        return [row["path"] for row in self._rows if row["kind"] == "noise"]

    def _read(self, path: str) -> Samples:
        return np.asarray(soundfile.read(self._folder / path, dtype="float32")[0])

    def noise(self, path: str = KITCHEN_NOISE) -> Samples:
        """This part's half of the recording."""
        return np.array_split(self.read(path), 2)[self.part.half]
