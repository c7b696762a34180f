"""Vosk, and PocketSphinx for when Vosk has no model, behind one interface."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

import numpy as np

from voicegame.base.errors import UserError
from voicegame.base.system import ascii_path
from voicegame.hearing.recognizers.vosk_options import DEPTH, with_our_options
from voicegame.hearing.results import UNKNOWN, Decoder, Transcript, Word
from voicegame.sound.tape import RATE, Samples, pcm

_MOST_READINGS = 12
# Digital silence is like nothing that the model was taught.
_DITHER = np.random.default_rng(0).normal(0, 2**-15, RATE).astype(np.float32)


class Recognizer(Protocol):
    name: str

    def __hash__(self) -> int: ...

    def knows(self, word: str) -> bool: ...

    def decoder(self, sentences: Sequence[str]) -> Decoder:
        """It favours these sentences, but may also give any mixture of their word pairs."""


def load_recognizer(name: str | None, model: Path | None) -> Recognizer:
    if name == "pocketsphinx" or (name is None and model is None):
        from voicegame.hearing.recognizers.sphinx import Sphinx

        return Sphinx()
    if model is None:
        raise UserError("Vosk has no model yet; run voicegame doctor to get one.")
    return _Vosk(model)


class _Vosk:
    name = "vosk"

    def __init__(self, folder: Path) -> None:
        import vosk

        vosk.SetLogLevel(-2)
        try:
            with with_our_options(folder) as twin:
                self._model = vosk.Model(ascii_path(twin))
        except Exception as error:
            raise UserError(f"{folder} is not a Vosk model that can be loaded.") from error

    def knows(self, word: str) -> bool:
        return bool(self._model.vosk_model_find_word(word) >= 0)

    def decoder(self, sentences: Sequence[str]) -> Decoder:
        import vosk

        kaldi = vosk.KaldiRecognizer(self._model, RATE, json.dumps([*sentences, UNKNOWN]))
        kaldi.SetWords(True)
        kaldi.SetMaxAlternatives(_MOST_READINGS)
        fed = 0

        def decode(samples: Samples) -> Transcript:
            nonlocal fed
            start, fed = fed / RATE, fed + len(samples)
            kaldi.AcceptWaveform(pcm(samples + np.resize(_DITHER, len(samples))))
            best, *others = (
                Transcript(
                    tuple(
                        Word(word["word"], word["start"] - start, word["end"] - start)
                        for word in reading.get("result", ())
                    ),
                    reading.get("confidence", 0.0),
                )
                for reading in json.loads(kaldi.FinalResult()).get("alternatives") or [{}]
            )
            full = len(others) + 1 == _MOST_READINGS
            depth = best.score - others[-1].score if full else DEPTH
            return Transcript(best.words, best.score, tuple(others), depth)

        return decode
