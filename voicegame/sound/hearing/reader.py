"""Reads an utterance as a phrase, and weighs that against reading it as everyday talk."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np

from voicegame.phrases import FILLERS, Intent, Phrasebook
from voicegame.sound.hearing.recognizers import Recognizer, Transcript
from voicegame.sound.hearing.results import UNKNOWN, Word
from voicegame.sound.hearing.tape import RATE, Samples, Tape
from voicegame.sound.hearing.utterances import Utterance

SPOKEN_FILLERS = ("um", "uh", "okay", "please")
_LEAD = 0.3
_LEVEL = 0.1
_PHRASE_WEIGHT = 3
_MOST_STRAY_WORDS = 3


@dataclass(frozen=True)
class Reading:
    words: tuple[Word, ...]
    intent: Intent | None
    doubt: float
    """How much better everyday words fit the sound: the log of a ratio of likelihoods."""
    unexplained: float
    """Seconds of loud speech before and after the words."""

    @property
    def text(self) -> str:
        return text_of(self.words)


class Reader:
    def __init__(self, recognizer: Recognizer, book: Phrasebook) -> None:
        self.book = book
        sentences = [*book.sentences, *SPOKEN_FILLERS]
        self._known = book.vocabulary | FILLERS
        decoys = [word for word in _everyday_words() if word not in self._known]
        self._as_anything = recognizer.decoder(sentences * _PHRASE_WEIGHT + decoys)
        self._as_phrase = recognizer.decoder(sentences)

    def read(self, tape: Tape, utterance: Utterance, now: float, *, insist: bool) -> Reading:
        """`insist` bends even plain talk towards the phrases."""
        start = utterance.onset - _LEAD
        sound = _levelled(tape.read(round(start * RATE), round(now * RATE)))
        free = self._as_anything(sound)
        reading = self._best(free, free.score, start, utterance)
        strays = sum(word.text not in self._known for word in reading.words)
        if reading.intent:
            return reading
        if strays > _MOST_STRAY_WORDS and 2 * strays > len(reading.words) and not insist:
            return Reading(reading.words, None, float("inf"), 0.0)
        return self._best(self._as_phrase(sound), free.score, start, utterance)

    def _best(self, found: Transcript, rival: float, start: float, utterance: Utterance) -> Reading:
        readings = []
        for transcript in (found, *found.runners_up):
            timed = [Word(w.text, w.start + start, w.end + start) for w in transcript.words]
            words = self._trimmed(timed, utterance)
            first, last = (words[0].start, words[-1].end) if words else (0.0, 0.0)
            outside = utterance.strong_seconds(0, first - 0.05)
            outside += utterance.strong_seconds(last + 0.1, utterance.end)
            intent = self.book.parse(text_of(words))
            readings.append(Reading(tuple(words), intent, rival - transcript.score, outside))
        return next((reading for reading in readings if reading.intent), readings[0])

    def _trimmed(self, words: list[Word], utterance: Utterance) -> list[Word]:
        """Without what was made of the noises on either side."""

        def is_noise(word: Word) -> bool:
            outside = word.end < utterance.onset + 0.05 or word.start > utterance.end
            return word.text == UNKNOWN or (outside and word.text not in self._known)

        while words and is_noise(words[0]):
            words = words[1:]
        while words and is_noise(words[-1]):
            words = words[:-1]
        return words


def text_of(words: Sequence[Word]) -> str:
    return " ".join(word.text for word in words)


def _levelled(sound: Samples) -> Samples:
    sound = sound - sound.mean()
    blocks = sound[: len(sound) // 1024 * 1024].reshape(-1, 1024)
    loudest = np.sqrt(np.square(blocks).mean(axis=1).max())
    return sound * np.float32(_LEVEL / max(loudest, 1e-6))


@cache
def _everyday_words() -> list[str]:
    lines = files(__package__).joinpath("everyday_words.txt").read_text("utf-8").splitlines()
    return [word for line in lines if not line.startswith("#") for word in line.split()]
