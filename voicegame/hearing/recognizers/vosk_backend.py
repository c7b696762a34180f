"""The recogniser of choice. It needs a model, which `vosk_model` finds or fetches."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from voicegame.base.errors import UserError
from voicegame.base.system import ascii_path, native_errors_hidden
from voicegame.hearing import libraries
from voicegame.hearing.recognizers.interface import Decoder, Recognizer
from voicegame.hearing.recognizers.vosk_options import DEPTH, with_our_options
from voicegame.hearing.results import UNKNOWN, Transcript, Word
from voicegame.sound.tape import RATE, Samples, pcm

OTHER_SPEECH = "[unk]"
_MOST_READINGS = 20
_WEIGHT_BESIDE_OTHER_SPEECH = 10
# Digital silence is like nothing that the model was taught.
_DITHER = np.random.default_rng(0).normal(0, 2**-15, RATE).astype(np.float32)


class Vosk(Recognizer):
    name = "vosk"
    rejects_other_speech = True
    is_fallback = False

    def __init__(self, folder: Path) -> None:
        super().__init__()
        if complaint := libraries.VOSK.complaint("its model is of no use"):
            raise UserError(complaint)
        self._vosk = vosk = libraries.VOSK.loaded
        vosk.SetLogLevel(-2)
        try:
            with with_our_options(folder) as twin, native_errors_hidden():
                self._model = vosk.Model(ascii_path(twin))
        except Exception as error:
            raise UserError(f"{folder} is not a Vosk model that can be loaded.") from error

    def knows(self, word: str) -> bool:
        return bool(self._model.vosk_model_find_word(word) >= 0)

    def _compile(self, sentences: Mapping[str, int]) -> Decoder:
        # It counts bigrams in a list, so a weight is a number of repeats.
        listed = [*Counter(sentences).elements(), OTHER_SPEECH]
        return self._decoder_of(self._vosk.KaldiRecognizer(self._model, RATE, json.dumps(listed)))

    def compare(self, sound: Samples, texts: Iterable[str]) -> dict[str, float]:
        known = [text for text in texts if all(map(self.knows, text.split()))]
        best = self._compile(dict.fromkeys(known, _WEIGHT_BESIDE_OTHER_SPEECH))(sound)
        fits = dict.fromkeys(known, -best.depth)
        for each in reversed((best, *best.n_best)):
            text = " ".join(word.text for word in each.words if word.text != UNKNOWN)
            fits |= {text: each.score - best.score} if text in fits else {}
        return fits

    def transcribe(self, sound: Samples) -> Transcript:
        # Not kept, as its graph grows with every sound and is seldom wanted.
        return self._decoder_of(self._vosk.KaldiRecognizer(self._model, RATE))(sound)

    def _decoder_of(self, kaldi: Any) -> Decoder:
        kaldi.SetWords(True)
        kaldi.SetMaxAlternatives(_MOST_READINGS)
        fed = 0

        def decode(samples: Samples) -> Transcript:
            nonlocal fed
            start, fed = fed / RATE, fed + len(samples)
            kaldi.AcceptWaveform(pcm(samples + np.resize(_DITHER, len(samples))))
            result = json.loads(kaldi.FinalResult())
            best, *others = (
                Transcript(
                    tuple(
                        Word(
                            word["word"].replace(OTHER_SPEECH, UNKNOWN),
                            word["start"] - start,
                            word["end"] - start,
                        )
                        for word in reading.get("result", ())
                    ),
                    reading.get("confidence", 0.0),
                )
                for reading in result.get("alternatives") or [{}]
            )
            full = len(others) + 1 == _MOST_READINGS
            depth = best.score - others[-1].score if full else DEPTH
            return Transcript(best.words, best.score, tuple(others), depth)

        return decode
