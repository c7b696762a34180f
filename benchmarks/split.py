"""Speakers, voices, rooms and noises are each used for fitting or for scoring, never for both."""

import csv
import zlib
from dataclasses import dataclass, replace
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
_WORD_LIST_READER = "art4apps"
"""The one real speaker of hundreds of different words, who is needed for training."""
_SCORED_HOUSE = "arroyo-house"
_SPARE_KINDS = {"word": "spare word", "room": "room", "order": "order"}


@dataclass(frozen=True)
class Part:
    name: str
    half: int
    natural_voices: tuple[str, ...]
    """Piper's, Kokoro's and Flite's, which are made from real people's recordings."""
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
        return (0 if name == _WORD_LIST_READER else zlib.crc32(name.encode()) % 2) == self.half

    def share_of(self, texts: tuple[str, ...]) -> tuple[str, ...]:
        return texts[self.half :: 2]


FITTING = Part(
    "fitting",
    0,
    ("en_US-ljspeech-medium", "en_US-john-medium", "awb", "kal16"),
    ("en-us", "en-us+m1", "en-us+m3", "en-us+m7", "en-us+f2", "en-us+f4", "en-gb+f2"),
)
WEIGHING = replace(
    FITTING,
    natural_voices=("en_US-ljspeech-medium", "en_US-john-medium", "af_jessica", "am_eric"),
    espeak_voices=("en-us+m5", "en-us+m6", "en-us+Andrea", "en-gb+Michael", "en-gb+belinda"),
)
"""For weighing the two passes. The second was trained on none of these but Piper's."""
SHOUTING = replace(
    FITTING,
    natural_voices=("af_jessica", "am_eric", "bf_isabella", "bm_george", "awb", "kal16"),
    espeak_voices=(*WEIGHING.espeak_voices, "en-us+anika", "en-gb+john", "en-us+klatt3"),
)
"""For learning how sure a race's reading is. The second pass was trained on none of these."""
SCORING = Part(
    "scoring",
    1,
    ("en_GB-cori-high", "slt", "rms"),
    ("en-us+m2", "en-us+m4", "en-us+f1", "en-us+f3", "en-us+f5", "en-gb"),
)


class Recordings:
    """One part of a folder with a manifest.tsv of path, kind, text and speaker.

    Of the `training` folder, it also holds what the second pass is not trained on.
    """

    def __init__(self, folder: Path, part: Part, training: Path | None = None) -> None:
        self.part = part
        self._folder = folder
        self.read = cache(self._read)
        self._rows = manifest(folder)
        self._scored = {row["speaker"] for row in self._rows if SCORING.owns(row["speaker"])}
        for row in manifest(training) if training else ():
            if training and row["kind"] in _SPARE_KINDS and not self.may_train_on(row):
                path = str(training.resolve() / row["path"])
                self._rows.append({**row, "kind": _SPARE_KINDS[row["kind"]], "path": path})

    def may_train_on(self, row: dict[str, str]) -> bool:
        """Not the orders, a scored speaker, one house's rooms, or a fifth of the word list."""
        if row["speaker"] == _WORD_LIST_READER:
            return zlib.crc32(row["text"].encode()) % 5 != 0
        return row["kind"] != "order" and row["speaker"] not in (*self._scored, _SCORED_HOUSE)

    def rows(self, kind: str) -> list[dict[str, str]]:
        return [row for row in self._rows if row["kind"] == kind]

    def speech(self, kind: str) -> list[dict[str, str]]:
        """The kind is "word", "spare word" or "chatter"."""
        return [row for row in self.rows(kind) if self.part.owns(row["speaker"])]

    def noises(self) -> list[str]:
        return [row["path"] for row in self.rows("noise")]

    def _read(self, path: str) -> Samples:
        return np.asarray(soundfile.read(self._folder / path, dtype="float32")[0])

    def noise(self, path: str = KITCHEN_NOISE) -> Samples:
        """This part's half of the recording."""
        return np.array_split(self.read(path), 2)[self.part.half]


def manifest(folder: Path) -> list[dict[str, str]]:
    with (folder / "manifest.tsv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))
