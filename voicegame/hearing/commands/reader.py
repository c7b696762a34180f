"""Reads an utterance: first as the manual's phrases, and then, if asked, as any words at all."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher, get_close_matches
from math import exp

from voicegame.hearing.recognizers.grammars import Scope, documented
from voicegame.hearing.recognizers.interface import Recognizer
from voicegame.hearing.results import DICTATION, UNKNOWN, Situation, Transcript, Word
from voicegame.hearing.segments.enhancement import enhanced, normalised
from voicegame.hearing.segments.utterances import Utterance
from voicegame.language.guessing import Moment, guess
from voicegame.language.phrasebook import Intent, Phrasebook
from voicegame.sound.tape import RATE, Samples, Tape

# Seconds.
_LEAD = 0.25
_LONGEST_TAIL = 0.3
_LONGEST_COMPARED = 1.5
# A share of the letters.
_SAME_NAME = 0.86
_TEXTS_SPELT_OUT = 3
# Chances.
_LEAST_SURE_READING, _HALF_HEARD = 0.1, 0.5


@dataclass(frozen=True)
class Reading:
    words: tuple[Word, ...]
    intent: Intent | None
    score: float
    """A natural log: of the first pass's likelihood beside its best, or of the second's chance."""

    @property
    def text(self) -> str:
        return text_of(self.words)


NOTHING = Reading((), None, 0.0)


@dataclass(frozen=True)
class Agreement:
    """How alike two texts are, in letters. "Two people" is nearly "two purple"."""

    alike: int
    unlike: int

    @property
    def share(self) -> float:
        return self.alike / max(self.alike + self.unlike, 1)


@dataclass(frozen=True)
class Readings:
    """All that was made of one utterance by each pass, best first."""

    first: tuple[Reading, ...] = (NOTHING,)
    depth: float = 0.0
    """Whatever the first pass left out fits at least this much worse than its best."""
    second: tuple[Reading, ...] = ()
    """Empty until the second pass has been asked."""
    compared: Mapping[str, float] = field(default_factory=dict)
    """Of a short word, how the first pass fits each phrase and each of the second's other words."""

    @property
    def best(self) -> Reading:
        return (self.second or self.first)[0]

    def agreement_with(self, reading: Reading) -> Agreement:
        """Of whichever of the second pass's likeliest texts is most like it."""
        own = reading.text.replace(" ", "")
        others = (each.text.replace(" ", "") for each in self.second[:_TEXTS_SPELT_OUT])
        return max((_agreement(own, other) for other in others), key=lambda each: each.share)


class Reader:
    def __init__(self, recognizer: Recognizer, book: Phrasebook, tape: Tape) -> None:
        self.book, self._recognizer, self._tape = book, recognizer, tape
        recognizer.prepare(book, Scope.COMMAND)

    @property
    def has_a_second_pass(self) -> bool:
        return self._recognizer.second is not None

    def first(self, utterance: Utterance, now: float) -> Readings:
        start = _start_of(utterance)
        sound = enhanced(self._tape, start, now)
        best = self._recognizer.read(sound, self.book, Scope.COMMAND).later_by(start)
        found = (self._timed(each, best.score, utterance) for each in (best, *best.n_best))
        return Readings(tuple(found), best.depth)

    def second(self, readings: Readings, utterance: Utterance, now: float) -> Readings:
        """With the second pass's added. It gives no times, so its words share the utterance."""
        assert self._recognizer.second
        start, end = _start_of(utterance), min(now, utterance.end + _LONGEST_TAIL)
        sound = self._tape.read(round(start * RATE), round(end * RATE))
        texts = self._recognizer.second.read(sound, list(self.book.names))
        spelt = ((self._with_names_spelt(text), score) for text, score in texts.items())
        found = (Reading(_spread(t, utterance), self.book.parse(t), score) for t, score in spelt)
        return self.with_rivals_compared(replace(readings, second=tuple(found)), sound)

    def with_rivals_compared(self, readings: Readings, sound: Samples) -> Readings:
        """The first pass has no word for "sheep", and can tell it from "keep" only once told."""
        phrases = [each.text for each in (*readings.first, *readings.second) if each.intent]
        rivals = [each.text for each in readings.second if each.words and not each.intent]
        if not (phrases and rivals) or len(sound) > _LONGEST_COMPARED * RATE:
            return readings
        texts = dict.fromkeys([*phrases, *rivals])
        return replace(readings, compared=self._recognizer.compare(normalised(sound), texts))

    def guessed(self, readings: Readings, situation: Situation, before: str) -> Intent | None:
        """What a sentence that is no phrase was meant as. A word or two are a phrase or nothing."""
        total = sum(exp(reading.score) for reading in readings.second)
        texts: dict[str, float] = defaultdict(float)
        for reading in (each for each in readings.second if each.words):
            if (text := f"{before} {reading.text}".strip()).count(" ") > 1:
                texts[text] += exp(reading.score) / total  # Some differed only by a comma.
        moment = Moment(situation.question_open, situation.expected)
        meant = guess(self.book, texts, moment) if texts else None
        # What came before may have been somebody else's words.
        is_doubtful = before or total < _LEAST_SURE_READING
        return self.half_heard(meant) if meant and is_doubtful else meant

    def half_heard(self, intent: Intent) -> Intent:
        """To be offered. The words that were read may be nonsense round a phrase."""
        is_plain = intent.is_a_guess or intent.slots or intent.text in documented(self.book)
        offered = intent if is_plain else self.book.intent(intent.name) or intent
        return replace(offered, chance=min(intent.chance, _HALF_HEARD))

    def dictated(self, utterance: Utterance, now: float) -> Intent | None:
        """In any words at all. Each slot holds a reading, best first."""
        best = self._recognizer.transcribe(enhanced(self._tape, _start_of(utterance), now))
        texts = [text_of([w for w in r.words if w.text != UNKNOWN]) for r in (best, *best.n_best)]
        if self.has_a_second_pass:
            others = [reading.text for reading in self.second(Readings(), utterance, now).second]
            texts = [texts[0], others[0], *texts[1:], *others[1:]]
        slots = tuple(("words", text) for text in dict.fromkeys(texts) if text)
        return Intent(DICTATION, slots[0][1], slots) if slots else None

    def _with_names_spelt(self, text: str) -> str:
        """A strange word that is within a letter of one player's name, and no other's, is it."""
        words = text.split()
        for place, word in enumerate(words):
            near = get_close_matches(word, self.book.names, cutoff=_SAME_NAME)
            words[place] = near[0] if len(near) == 1 and word not in self.book.vocabulary else word
        return " ".join(words)

    def _timed(self, transcript: Transcript, best: float, utterance: Utterance) -> Reading:
        """Without what was made of the noises on either side."""
        inside = [
            place
            for place, word in enumerate(transcript.words)
            if word.text != UNKNOWN and word.end > utterance.onset and word.start < utterance.end
        ]
        words = transcript.words[inside[0] : inside[-1] + 1] if inside else ()
        intent = self.book.parse(text_of(words))
        clear = tuple(w for w in words if not utterance.is_background(w.start, w.end - 0.05))
        if not intent and (intent := self.book.parse(text_of(clear))):
            words = clear
        return Reading(words, intent, transcript.score - best)


def _agreement(one: str, other: str) -> Agreement:
    alike = sum(run.size for run in SequenceMatcher(None, one, other).get_matching_blocks())
    return Agreement(alike, max(len(one), len(other)) - alike)


def _start_of(utterance: Utterance) -> float:
    return max(utterance.onset - _LEAD, min(utterance.previous_end, utterance.onset - 0.05))


def _spread(text: str, utterance: Utterance) -> tuple[Word, ...]:
    words = text.replace(",", " ").split()
    step = utterance.seconds / max(len(words), 1)
    starts = (utterance.onset + place * step for place in range(len(words)))
    return tuple(Word(word, at, at + step) for word, at in zip(words, starts, strict=True))


def meaning_of(intent: Intent | None) -> object:
    return intent and (intent.name, intent.slots)


def text_of(words: Sequence[Word]) -> str:
    return " ".join(word.text for word in words)
