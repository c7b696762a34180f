"""Reads an utterance as a phrase, and weighs that against reading it as everyday talk."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from math import inf
from operator import itemgetter

from voicegame.hearing.recognizers.backends import Recognizer
from voicegame.hearing.recognizers.usage import usage
from voicegame.hearing.results import UNKNOWN, Situation, Transcript, Word
from voicegame.hearing.segments.polish import polished
from voicegame.hearing.segments.utterances import Utterance
from voicegame.language.phrasebook import FILLERS, Intent, Phrasebook, words_of
from voicegame.sound.tape import Samples, Tape

# What the recognisers make of "um".
_HUMS = frozenset({"on", "am", "ah", "oh", "hmm", "mm", "huh", "aw", "all", "i'm", "and", "them"})
_DENIALS = frozenset({"don't", "not", "never", "can't", "won't", "didn't"})
_LONGEST_HUM = 0.35
_LEAD = 0.35
_NEARLY, _HARDLY = 1.5, 9.0
_HEAD_START = 1.5
"""For a common phrase."""
_DECOY_WEIGHT = 2
_MOST_STRAY_WORDS = 2


@dataclass(frozen=True)
class Reading:
    """How much better one thing fits than another is the log of a ratio of likelihoods."""

    words: tuple[Word, ...]
    intent: Intent | None
    doubt: float
    """How much better everyday words fit the sound. Below zero, they fit worse."""
    unexplained: float
    """Seconds of loud speech before and after the words."""
    may_be_a_start: bool = False
    """It sounded more like the beginning of a longer phrase."""
    evidence: float = 0.0
    """How much better the phrase fits than no words at all."""
    lead: float = 0.0
    """How much better it fits than any phrase with another meaning."""
    as_talk: tuple[Word, ...] = ()
    """The best reading when everyday words are allowed."""

    @property
    def seconds(self) -> float:
        return self.words[-1].end - self.words[0].start if self.words else 0.0

    @property
    def is_only_a_hum(self) -> bool:
        readings = (self.words, self.as_talk or self.words)
        return any(
            len(words) < 2 and text_of(words) in {"", *_HUMS, *FILLERS} for words in readings
        )

    @property
    def text(self) -> str:
        return text_of(self.words)


NOTHING = Reading((), None, 0.0, 0.0)


class Reader:
    def __init__(self, recognizer: Recognizer, book: Phrasebook) -> None:
        self.book = book
        sentences = usage(book)
        self._known = book.vocabulary | FILLERS
        decoys = [word for word in _everyday_words() if word not in self._known]
        self._as_anything = recognizer.decoder(sentences + decoys * _DECOY_WEIGHT)
        self._as_phrase = recognizer.decoder(sentences)
        # A word-pair grammar would offer "the" and "that" too, which steal words in noise.
        intents = [intent for word in sorted(book.vocabulary) if (intent := book.parse(word))]
        self._as_word = recognizer.decoder([intent.text for intent in intents])
        self._as_no_answer = recognizer.decoder([i.text for i in intents if not i.answer])
        self._as_nothing = recognizer.decoder([])

    def read(self, tape: Tape, utterance: Utterance, now: float, situation: Situation) -> Reading:
        start = max(utterance.onset - _LEAD, min(utterance.previous_end, utterance.onset - 0.05))
        sound = polished(tape, start, now)
        free = self._as_anything(sound)
        reading = self._bent(sound, free, start, utterance, insist=situation.racing)
        unasked = reading.intent and reading.intent.answer and not situation.question_open
        if unasked and len(reading.words) == 1:
            # "Roll" and "no" sound much alike, and nobody was asked anything.
            other = self._best(self._as_no_answer(sound), free.score, start, utterance)
            reading = other if other.intent and other.doubt <= _NEARLY else reading
        if reading.intent and not reading.intent.answer and self._is_a_denial(free.words):
            reading = replace(reading, intent=None, doubt=inf)
        if reading.intent and reading.doubt < _HARDLY:
            evidence = free.score - reading.doubt - self._as_nothing(sound).score
            doubt = max(reading.doubt, 0) - self._behind(free, start, utterance)
            reading = replace(reading, evidence=evidence, doubt=doubt)
        return replace(reading, as_talk=free.later_by(start).words)

    def may_change_a_meaning(self, word: str) -> bool:
        return word in _DENIALS or (word not in _HUMS | FILLERS and self.book.begins_phrase(word))

    def _is_a_denial(self, words: Sequence[Word]) -> bool:
        """So that "don't roll" is not bent into the roll that it plainly holds."""
        if not words or words[0].text not in _DENIALS or self._parse(words):
            return False
        return len(words) == 1 or self._parse(words[1:]) is not None

    def _behind(self, free: Transcript, start: float, utterance: Utterance) -> float:
        """How far behind the best reading is the first that is no phrase."""
        readings = (
            self._reading(t, free.score, start, utterance) for t in (free, *free.runners_up)
        )
        return next((reading.doubt for reading in readings if not reading.intent), free.depth)

    def _bent(
        self, sound: Samples, free: Transcript, start: float, utterance: Utterance, *, insist: bool
    ) -> Reading:
        """The nearest phrase. Unless we `insist`, plain talk is not worth bending."""
        reading = self._best(free, free.score, start, utterance)
        strays = sum(word.text not in self._known for word in reading.words)
        if reading.intent or (reading.words and not words_of(reading.text)):
            return reading
        if strays > _MOST_STRAY_WORDS and 2 * strays > len(reading.words) and not insist:
            return Reading(reading.words, None, inf, 0.0)
        if not reading.words and not utterance.strong_seconds(0, inf):
            return reading
        if insist or len(reading.words) > 1:
            reading = self._best(self._as_phrase(sound), free.score, start, utterance)
        if reading.intent or len(reading.words) > 1:
            return reading
        word = self._best(self._as_word(sound), free.score, start, utterance)
        starts = bool(reading.words) and self.book.begins_phrase(reading.text)
        if not word.intent or (starts and word.doubt > 3):
            return reading
        return replace(word, may_be_a_start=starts)

    def _best(self, found: Transcript, rival: float, start: float, utterance: Utterance) -> Reading:
        readings = [self._reading(t, rival, start, utterance) for t in (found, *found.runners_up)]
        costs = [
            (reading.doubt - _HEAD_START * self.book.phrase_of(reading.intent).common, reading)
            for reading in readings
            if reading.intent
        ]
        if not costs:
            return readings[0]
        cost, best = min(costs, key=itemgetter(0))
        others = [theirs - cost for theirs, other in costs if _meaning(other) != _meaning(best)]
        return replace(best, lead=min([*others, found.depth]))

    def _reading(
        self, transcript: Transcript, rival: float, start: float, utterance: Utterance
    ) -> Reading:
        words = self._trimmed(list(transcript.later_by(start).words), utterance)
        intent = self._parse(words)
        if not intent and words:
            clear = [w for w in words if not utterance.is_background(w.start, w.end - 0.05)]
            for fewer in (clear, words[1:] if words[0].text in _HUMS else []):
                if intent := self._parse(fewer):
                    words = fewer
                    break
        first, last = (words[0].start, words[-1].end) if words else (0.0, 0.0)
        outside = max(utterance.strong_seconds(0, first - 0.05) - _LONGEST_HUM, 0)
        outside += utterance.strong_seconds(last + 0.1, utterance.end)
        return Reading(tuple(words), intent, rival - transcript.score, outside)

    def _parse(self, words: Sequence[Word]) -> Intent | None:
        """Where "four" and "for" would mean the same, "for" was said."""
        intent = self.book.parse(text_of(words))
        for index in (index for index, word in enumerate(words) if word.text == "four"):
            respelt = [*words[:index], replace(words[index], text="for"), *words[index + 1 :]]
            other = self.book.parse(text_of(respelt))
            if intent and other and (other.name, other.slots) == (intent.name, intent.slots):
                intent, words = other, respelt
        return intent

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


def _meaning(reading: Reading) -> object:
    return reading.intent and (reading.intent.name, reading.intent.slots)


def text_of(words: Sequence[Word]) -> str:
    return " ".join(word.text for word in words)


@cache
def _everyday_words() -> list[str]:
    lines = files(__package__).joinpath("everyday_words.txt").read_text("utf-8").splitlines()
    return [word for line in lines if not line.startswith("#") for word in line.split()]
