"""Vosk, and PocketSphinx for when Vosk has no model, behind one interface."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from voicegame.errors import UserError
from voicegame.sound.hearing.results import UNKNOWN, Decoder, Transcript, Word
from voicegame.sound.hearing.tape import RATE, Samples, pcm
from voicegame.system import ascii_path


class Recognizer(Protocol):
    name: str

    def __hash__(self) -> int: ...

    def knows(self, word: str) -> bool: ...

    def decoder(self, sentences: Sequence[str]) -> Decoder:
        """It favours these sentences, but may also give any mixture of their word pairs."""


def load_recognizer(name: str | None, model: Path | None) -> Recognizer:
    if name == "pocketsphinx" or (name is None and model is None):
        from voicegame.sound.hearing.sphinx import Sphinx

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
            self._model = vosk.Model(ascii_path(folder))
        except Exception as error:
            raise UserError(f"{folder} is not a Vosk model that can be loaded.") from error

    def knows(self, word: str) -> bool:
        return bool(self._model.vosk_model_find_word(word) >= 0)

    def decoder(self, sentences: Sequence[str]) -> Decoder:
        import vosk

        kaldi = vosk.KaldiRecognizer(self._model, RATE, json.dumps([*sentences, UNKNOWN]))
        kaldi.SetWords(True)
        kaldi.SetMaxAlternatives(6)
        fed = 0

        def decode(samples: Samples) -> Transcript:
            nonlocal fed
            start, fed = fed / RATE, fed + len(samples)
            kaldi.AcceptWaveform(pcm(samples))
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
            return Transcript(best.words, best.score, tuple(others))

        return decode
