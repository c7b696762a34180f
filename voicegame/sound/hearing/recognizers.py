"""Vosk, and PocketSphinx for when Vosk has no model, behind one interface."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from voicegame.errors import UserError
from voicegame.sound.hearing.results import UNKNOWN, Word
from voicegame.sound.hearing.tape import RATE, Samples, pcm
from voicegame.system import ascii_path


@dataclass(frozen=True)
class Transcript:
    words: tuple[Word, ...]
    score: float
    runners_up: tuple["Transcript", ...] = ()


Decoder = Callable[[Samples], Transcript]


class Recognizer(Protocol):
    name: str

    def knows(self, word: str) -> bool: ...

    def decoder(self, sentences: Sequence[str]) -> Decoder: ...


def load_recognizer(name: str | None, model: Path | None) -> Recognizer:
    if name == "pocketsphinx" or (name is None and model is None):
        return _Sphinx()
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


class _Sphinx:
    name = "pocketsphinx"

    def __init__(self) -> None:
        import pocketsphinx

        self._sphinx = pocketsphinx.Decoder(lm=None, loglevel="FATAL", bestpath=False)
        self._searches = 0

    def knows(self, word: str) -> bool:
        return self._sphinx.lookup_word(word) is not None

    def decoder(self, sentences: Sequence[str]) -> Decoder:
        self._searches += 1
        name = str(self._searches)
        known = [s for s in sentences if all(map(self.knows, s.split()))]
        self._sphinx.add_jsgf_string(
            name, f"#JSGF V1.0; grammar g; public <s> = {'|'.join(known)};"
        )

        def decode(samples: Samples) -> Transcript:
            self._sphinx.activate_search(name)
            self._sphinx.start_utt()
            self._sphinx.process_raw(pcm(samples), full_utt=True)
            self._sphinx.end_utt()
            words = (
                Word(part.word.partition("(")[0], part.start_frame / 100, part.end_frame / 100)
                for part in self._sphinx.seg() or ()
                if part.word[0].isalpha()
            )
            return Transcript(tuple(words), 0.0)

        return decode
