"""The fallback recogniser. Its model comes with its package."""

import weakref
from collections import Counter
from collections.abc import Mapping
from itertools import pairwise
from math import log
from pathlib import Path

from voicegame.base.errors import UserError
from voicegame.base.system import ascii_path
from voicegame.hearing import libraries
from voicegame.hearing.recognizers.interface import Decoder, Recognizer
from voicegame.hearing.results import Transcript, Word
from voicegame.sound.tape import Samples, pcm

_FRAMES_A_SECOND = 100
_GRAMMAR_WEIGHT = 5.0
_ANOTHER_SENTENCE = 1e-12
_SCALE = 55.0
"""From its own scores to those of `Transcript`."""
_SUPPOSED_DEPTH = 3.0
"""It gives no n-best list, so its readings are all taken to be middling clear."""


class Sphinx(Recognizer):
    name = "pocketsphinx"
    rejects_other_speech = False
    is_fallback = True

    def __init__(self) -> None:
        super().__init__()
        if complaint := libraries.POCKETSPHINX.complaint("only Vosk can hear"):
            raise UserError(complaint)
        pocketsphinx = libraries.POCKETSPHINX.loaded
        model = Path(ascii_path(Path(pocketsphinx.get_model_path("en-us"))))
        # Scores from two grammars can be compared only if every sound is scored in both.
        self._sphinx = pocketsphinx.Decoder(
            hmm=str(model / "en-us"),
            dict=str(model / "cmudict-en-us.dict"),
            lm=None,
            loglevel="FATAL",
            bestpath=False,
            compallsen=True,
        )
        self._searches = 0

    def knows(self, word: str) -> bool:
        return self._sphinx.lookup_word(word) is not None

    def _compile(self, sentences: Mapping[str, int]) -> Decoder:
        self._searches += 1
        name = str(self._searches)
        listed = list(map(str.split, Counter(sentences).elements()))
        self._sphinx.add_fsg(name, self._sphinx.create_fsg(name, 0, 1, _word_pairs(listed)))

        def decode(samples: Samples) -> Transcript:
            self._sphinx.activate_search(name)
            self._sphinx.start_utt()
            self._sphinx.process_raw(pcm(samples), full_utt=True)
            self._sphinx.end_utt()
            best = self._sphinx.hyp()
            if best is None or best.score <= 0:
                return Transcript((), -1e3)
            words = (
                Word(
                    part.word.partition("(")[0],
                    part.start_frame / _FRAMES_A_SECOND,
                    part.end_frame / _FRAMES_A_SECOND,
                )
                for part in self._sphinx.seg()
                if part.word[0].isalpha()
            )
            return Transcript(tuple(words), _SCALE * log(best.score), depth=_SUPPOSED_DEPTH)

        weakref.finalize(decode, self._sphinx.remove_search, name)
        return decode


def _word_pairs(sentences: list[list[str]]) -> list[tuple[object, ...]]:
    """Steps between states: 0 starts a sentence, 1 ends it, and the rest each follow one word."""
    states: dict[str, int] = {}
    counts: Counter[tuple[int, int, str]] = Counter()
    for words in sentences:
        path = [0, *(states.setdefault(word, len(states) + 2) for word in words[:-1]), 1]
        counts.update((*step, word) for step, word in zip(pairwise(path), words, strict=True))
    totals: Counter[int] = Counter()
    for (source, _, _), count in counts.items():
        totals[source] += count
    steps = [
        (a, b, (count / totals[a]) ** _GRAMMAR_WEIGHT, word)
        for (a, b, word), count in counts.items()
    ]
    return [*steps, (1, 0, _ANOTHER_SENTENCE)]
