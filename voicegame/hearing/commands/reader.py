"""Reads an utterance as a phrase, and weighs that against reading it as everyday talk."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf
from operator import itemgetter

from voicegame.hearing.recognizers.grammars import Scope
from voicegame.hearing.recognizers.interface import Recognizer
from voicegame.hearing.results import UNKNOWN, Situation, Transcript, Word
from voicegame.hearing.segments.enhancement import enhanced
from voicegame.hearing.segments.utterances import Utterance
from voicegame.language.phrasebook import FILLERS, Intent, Phrasebook, words_of
from voicegame.sound.tape import Samples, Tape

# What the recognisers make of "um".
_HUMS = frozenset({"on", "am", "ah", "oh", "hmm", "mm", "huh", "aw", "all", "i'm", "and", "them"})
_DENIALS = frozenset({"don't", "not", "never", "can't", "won't", "didn't"})
_LONGEST_HUM = 0.35
_LEAD = 0.35
_MOST_LLR_OVER_AN_ANSWER, _MOST_TALK_LLR = 1.5, 9.0
_HEAD_START = 1.5
"""For a common phrase."""
_SCOPES = (Scope.ANY_TALK, Scope.PHRASE, Scope.WORD, Scope.WORD_BUT_NO_ANSWER, Scope.NO_WORDS)
_MOST_STRAY_WORDS = 2


@dataclass(frozen=True)
class Reading:
    """Each `llr` and the `margin` is a log-likelihood ratio."""

    words: tuple[Word, ...]
    intent: Intent | None
    talk_llr: float
    """How much better everyday words fit the sound. Below zero, they fit worse."""
    unexplained: float
    """Seconds of loud speech before and after the words."""
    may_be_a_start: bool = False
    """It sounded more like the beginning of a longer phrase."""
    speech_llr: float = 0.0
    """How much better the phrase fits than no words at all."""
    margin: float = 0.0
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
        self._recognizer = recognizer
        self._known = book.vocabulary | FILLERS
        recognizer.prepare(book, *_SCOPES)

    def read(self, tape: Tape, utterance: Utterance, now: float, situation: Situation) -> Reading:
        start = max(utterance.onset - _LEAD, min(utterance.previous_end, utterance.onset - 0.05))
        sound = enhanced(tape, start, now)
        free = self._decode(sound, Scope.ANY_TALK)
        reading = self._nearest_phrase(sound, free, start, utterance, insist=situation.racing)
        unasked = reading.intent and reading.intent.answer and not situation.question_open
        if unasked and len(reading.words) == 1:
            # "Roll" and "no" sound much alike, and nobody was asked anything.
            other = self._best(
                self._decode(sound, Scope.WORD_BUT_NO_ANSWER), free.score, start, utterance
            )
            reading = (
                other if other.intent and other.talk_llr <= _MOST_LLR_OVER_AN_ANSWER else reading
            )
        if reading.intent and not reading.intent.answer and self._is_a_denial(free.words):
            reading = replace(reading, intent=None, talk_llr=inf)
        if reading.intent and reading.talk_llr < _MOST_TALK_LLR:
            speech_llr = free.score - reading.talk_llr - self._decode(sound, Scope.NO_WORDS).score
            talk_llr = max(reading.talk_llr, 0) - self._margin_over_talk(free, start, utterance)
            reading = replace(reading, speech_llr=speech_llr, talk_llr=talk_llr)
        return replace(reading, as_talk=free.later_by(start).words)

    def may_change_a_meaning(self, word: str) -> bool:
        return word in _DENIALS or (word not in _HUMS | FILLERS and self.book.begins_phrase(word))

    def _decode(self, sound: Samples, scope: Scope) -> Transcript:
        return self._recognizer.read(sound, self.book, scope)

    def _is_a_denial(self, words: Sequence[Word]) -> bool:
        """So that "don't roll" is not bent into the roll that it plainly holds."""
        if not words or words[0].text not in _DENIALS or self._parse(words):
            return False
        return len(words) == 1 or self._parse(words[1:]) is not None

    def _margin_over_talk(self, free: Transcript, start: float, utterance: Utterance) -> float:
        """How far behind the best reading is the first that is no phrase."""
        readings = (self._reading(t, free.score, start, utterance) for t in (free, *free.n_best))
        return next((reading.talk_llr for reading in readings if not reading.intent), free.depth)

    def _nearest_phrase(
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
            reading = self._best(self._decode(sound, Scope.PHRASE), free.score, start, utterance)
        if reading.intent or len(reading.words) > 1:
            return reading
        word = self._best(self._decode(sound, Scope.WORD), free.score, start, utterance)
        starts = bool(reading.words) and self.book.begins_phrase(reading.text)
        if not word.intent or (starts and word.talk_llr > 3):
            return reading
        return replace(word, may_be_a_start=starts)

    def _best(self, found: Transcript, rival: float, start: float, utterance: Utterance) -> Reading:
        readings = [self._reading(t, rival, start, utterance) for t in (found, *found.n_best)]
        costs = [
            (reading.talk_llr - _HEAD_START * self.book.phrase_of(reading.intent).common, reading)
            for reading in readings
            if reading.intent
        ]
        if not costs:
            return readings[0]
        cost, best = min(costs, key=itemgetter(0))
        others = [theirs - cost for theirs, other in costs if _meaning(other) != _meaning(best)]
        return replace(best, margin=min([*others, found.depth]))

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
