"""Runs the adapted model: sound in, texts with scores out."""

import json
import os
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from math import exp, log
from pathlib import Path
from typing import Any

import numpy as np
import soxr
from numpy.lib.stride_tricks import sliding_window_view

from voicegame.base.errors import UserError
from voicegame.base.system import ascii_path
from voicegame.hearing import libraries
from voicegame.hearing.second.branches import Branch, branches
from voicegame.hearing.second.conversion import ONSETS, RACES
from voicegame.hearing.second.features import ONSET_BIAS, STATE_SECONDS, log_mel
from voicegame.hearing.second.tokens import prompt, text_of
from voicegame.sound.pitch import is_a_high_voice
from voicegame.sound.tape import RATE, Samples

Texts = dict[str, float]
"""Lower-case words, each with the natural log of its chance, the likeliest first.

A comma parts voices that overlap. Noise alone is the empty text.
"""

_BEAMS, _BEAMS_OF_A_SENTENCE = 8, 4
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
            self._vocabulary = json.loads((folder / "vocabulary.json").read_bytes())
            self._known = set(self._vocabulary)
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

    def read_race(
        self, sound: Samples, names: Sequence[str], is_open: Callable[[Branch], bool]
    ) -> tuple[list[Branch], Samples]:
        """With its `beginnings`."""
        encoded, given = self._encoded(self._races, sound), prompt(names, self._known)

        def write(begun: Sequence[str]) -> tuple[list[str], list[Samples]]:
            (found,) = self._races.generate(
                encoded,
                [[*given, *begun]],
                beam_size=1,
                max_length=_room_for(encoded, given, _TOKENS_A_SECOND_OF_A_RACE),
                return_logits_vocab=True,
                suppress_blank=False,
            )
            return found.sequences[0], [np.array(step).ravel() for step in found.logits[0]]

        return branches(write, self._vocabulary, is_open), self._beginnings_in(encoded)

    def beginnings(self, sound: Samples) -> Samples:
        """For each of the encoder's states, the chance that a shout begins there."""
        return self._beginnings_in(self._encoded(self._races, sound))

    def _beginnings_in(self, encoded: Any) -> Samples:
        width = self._onset_filter.shape[1]
        states = np.pad(np.array(encoded)[0], ((width // 2, width // 2), (0, 0)))
        odds = np.einsum("tfw,fw->t", sliding_window_view(states, width, 0), self._onset_filter)
        return np.asarray(1 / (1 + np.exp(-odds - ONSET_BIAS)))

    def _read(self, sound: Samples, names: Sequence[str]) -> Texts:
        beams = _BEAMS if len(sound) < _LONGEST_WORD * RATE else _BEAMS_OF_A_SENTENCE
        encoded, given = self._encoded(self._words, sound), prompt(names, self._known)
        (found,) = self._words.generate(
            encoded,
            [given],
            beam_size=beams,
            num_hypotheses=beams,
            length_penalty=0,
            max_length=_room_for(encoded, given, _TOKENS_A_SECOND),
            return_scores=True,
            suppress_blank=False,
        )
        # The same text can be spelt in other tokens.
        chances: dict[str, float] = defaultdict(float)
        for tokens, score in zip(found.sequences, found.scores, strict=True):
            chances[text_of(tokens)] += exp(max(score, -100))
        return {text: log(chances[text]) for text in sorted(chances, key=lambda t: -chances[t])}

    def _encoded(self, model: Any, sound: Samples) -> Any:
        features = log_mel(sound)
        if features.shape[1] == 2 * len(features):
            # CTranslate2 would take as many states as there are bands for features.
            features = np.ascontiguousarray(features[:, :-2])
        return model.encode(self._library.StorageView.from_array(features[None]))


def _room_for(encoded: Any, given: Sequence[str], tokens_a_second: float) -> int:
    """CTranslate2 writes at most half as many tokens as it is given room for."""
    return 2 * (len(given) + round(tokens_a_second * float(encoded.shape[1]) * STATE_SECONDS))
