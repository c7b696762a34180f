"""Runs the adapted model: sound in, texts with scores out."""

import json
import os
import time
from collections import defaultdict
from collections.abc import Sequence
from math import exp, log
from pathlib import Path
from typing import Any

import numpy as np
import soxr
from numpy.lib.stride_tricks import sliding_window_view

from voicegame.base.errors import UserError
from voicegame.base.system import ascii_path
from voicegame.hearing import libraries
from voicegame.hearing.second.conversion import ONSETS, RACES
from voicegame.hearing.second.features import ONSET_BIAS, STATE_SECONDS, log_mel
from voicegame.hearing.second.tokens import SPACE, prompt
from voicegame.sound.pitch import is_a_high_voice
from voicegame.sound.tape import RATE, Samples

Texts = dict[str, float]
"""Lower-case words, each with the natural log of its chance, the likeliest first.

A comma parts voices that overlap. Noise alone is the empty text.
"""

_BEAMS, _BEAMS_OF_A_SENTENCE, _BEAMS_OF_A_RACE = 8, 4, 6
_THREADS_OF_A_RACE = min(os.cpu_count() or 1, 2)
"""Everybody is waiting for the verdict, so it may take a second core."""
_LONGEST_WORD = 1.6
_TOKENS_A_SECOND, _TOKENS_A_SECOND_OF_A_RACE = 7, 9
_SURE, _SLOWING, _LONGEST_SLOWED = log(0.5), 1.4, 2.5


def require_its_library() -> None:
    if complaint := libraries.CTRANSLATE.complaint("the second model is of no use"):
        raise UserError(complaint)


class Whisper:
    """Words and races each have a model, since one that has learnt races hears words worse."""

    def __init__(self, folder: Path) -> None:
        require_its_library()
        self._library = libraries.CTRANSLATE.loaded
        try:
            self._words, self._races = (
                self._library.models.Whisper(ascii_path(each), intra_threads=threads)
                for each, threads in ((folder, 1), (folder / RACES, _THREADS_OF_A_RACE))
            )
            self._vocabulary = set(json.loads((folder / "vocabulary.json").read_bytes()))
            self._onset_filter = np.load(folder / RACES / ONSETS)
        except (OSError, RuntimeError, ValueError, MemoryError) as error:
            mend = "To mend it, run: voicegame model --second."
            raise UserError(f"The second model in {folder} will not load. {mend}") from error

    def seconds_for_a_word(self) -> float:
        """Of processor time, so that a busy moment is not held against the machine."""
        began = time.process_time()
        self._read(np.random.default_rng(0).normal(0, 0.1, RATE).astype(np.float32), ())
        return time.process_time() - began

    def read(self, sound: Samples, names: Sequence[str] = ()) -> Texts:
        """`names` may be among the words."""
        texts = self._read(sound, names)
        in_doubt = max(texts.values()) < _SURE and len(sound) < _LONGEST_SLOWED * RATE
        if not (in_doubt and is_a_high_voice(sound)):
            return texts
        # Played more slowly, a small child sounds like the people that it has heard most.
        lower = self._read(soxr.resample(sound, 1, _SLOWING), names)
        return max(texts, lower, key=lambda each: max(each.values()))

    def read_race(self, sound: Samples, names: Sequence[str]) -> tuple[Texts, Samples]:
        """And for each of the encoder's states, the chance that a shout begins there."""
        encoded = self._encoded(self._races, sound)
        width = self._onset_filter.shape[1]
        states = np.pad(np.array(encoded)[0], ((width // 2, width // 2), (0, 0)))
        odds = np.einsum("tfw,fw->t", sliding_window_view(states, width, 0), self._onset_filter)
        texts = self._decoded(
            self._races, encoded, names, _BEAMS_OF_A_RACE, _TOKENS_A_SECOND_OF_A_RACE
        )
        return texts, 1 / (1 + np.exp(-odds - ONSET_BIAS))

    def _read(self, sound: Samples, names: Sequence[str]) -> Texts:
        beams = _BEAMS if len(sound) < _LONGEST_WORD * RATE else _BEAMS_OF_A_SENTENCE
        encoded = self._encoded(self._words, sound)
        return self._decoded(self._words, encoded, names, beams, _TOKENS_A_SECOND)

    def _encoded(self, model: Any, sound: Samples) -> Any:
        features = log_mel(sound)
        if features.shape[1] == 2 * len(features):
            # CTranslate2 would take as many states as there are bands for features.
            features = np.ascontiguousarray(features[:, :-2])
        return model.encode(self._library.StorageView.from_array(features[None]))

    def _decoded(
        self, model: Any, encoded: Any, names: Sequence[str], beams: int, pace: float
    ) -> Texts:
        seconds, given = encoded.shape[1] * STATE_SECONDS, prompt(names, self._vocabulary)
        (found,) = model.generate(
            encoded,
            [given],
            beam_size=beams,
            num_hypotheses=beams,
            length_penalty=0,
            # It writes at most half as many tokens as this.
            max_length=2 * (len(given) + round(pace * seconds)),
            return_scores=True,
            suppress_blank=False,
        )
        # The same text can be spelt in other tokens.
        chances: dict[str, float] = defaultdict(float)
        for tokens, score in zip(found.sequences, found.scores, strict=True):
            chances["".join(tokens).replace(SPACE, " ").strip()] += exp(max(score, -100))
        return {text: log(chances[text]) for text in sorted(chances, key=lambda t: -chances[t])}
