"""What an utterance amounts to, and how long a silence must last before that is final."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from math import inf

from voicegame.hearing.commands.confidence import candidates, is_unfamiliar, is_whole, likeliest
from voicegame.hearing.commands.expectation import is_expected
from voicegame.hearing.commands.reader import NOTHING, Reading, Readings
from voicegame.hearing.fitted import Features
from voicegame.hearing.results import Situation
from voicegame.hearing.segments.utterances import Utterance
from voicegame.language.phrasebook import FILLERS, Intent, Phrasebook, words_of


@dataclass(frozen=True)
class Waits:
    """Seconds of silence."""

    obvious: float = 0.09
    shortest: float = 0.18
    shout: float = 0.18
    wary: float = 0.28
    may_go_on: float = 0.38
    one_word_may_go_on: float = 0.41
    talk: float = 0.5
    unfinished: float = 1.1


@dataclass(frozen=True)
class JudgeParams:
    """Limits on a command's log odds, from the highest down."""

    obvious: float = 4.0
    """Of an expected command, for it to be taken at once."""
    certain: float = 2.5
    clear: float = 1.5
    sure: float = 0.5
    likely: float = -0.75
    possible: float = -1.75
    unfamiliar: float = -1.0
    """Added for a wording that was never taught, which can be offered for a yes instead."""
    after_talk: float = -2.5
    """Added for speech that is under `clear_of_talk` decibels louder than the talk before it."""
    clear_of_talk: float = 15.0
    clear_of_opposite: float = 3.0
    """How much better than its opposite a phrase must fit."""
    waits: Waits = Waits()


_MOST_TALK_LLR_OF_A_START = 2.0
_SHORTEST_WORD = 0.08


class Kind(Enum):
    COMMAND = auto()
    UNCLEAR = auto()
    TALK = auto()
    NOISE = auto()


@dataclass(frozen=True)
class Decision:
    kind: Kind
    wait: float
    reading: Reading
    confidence: float = -inf
    """The log odds of a command."""

    def is_meant(self, utterance: Utterance) -> bool:
        if self.kind is Kind.COMMAND:
            return True
        return self.kind is not Kind.TALK and not utterance.noisy


class Judge:
    def __init__(self, params: JudgeParams = JudgeParams()) -> None:
        self.params, self.waits = params, params.waits
        self.only_noise = Decision(Kind.NOISE, self.waits.may_go_on, NOTHING)

    def unread(self, utterance: Utterance) -> Decision | None:
        """Spares the recogniser whatever could not be a command, whatever its words."""
        brief = utterance.seconds < _SHORTEST_WORD
        faint = utterance.clarity < 10 and not utterance.strong_seconds(0, utterance.end)
        if brief or faint:
            return self.only_noise
        if utterance.noisy and utterance.follows_talk:
            return Decision(Kind.TALK, self.waits.talk, NOTHING)
        return None

    def decide(
        self, readings: Readings, utterance: Utterance, book: Phrasebook, situation: Situation
    ) -> Decision:
        reading, sure = readings.nearest, -inf
        if found := candidates(readings, utterance, book, situation):
            reading, sure = self.weigh(found, utterance)
            if utterance.peak < utterance.talk_before + self.params.clear_of_talk:
                sure += self.params.after_talk
            if self._may_be_the_opposite(reading, readings, book):
                sure = min(sure, self.params.possible)
        near = readings.nearest
        # A lone word is always bent into some phrase, though it may be the start of a longer one.
        unfinished = bool(words_of(near.text)) and not near.intent and book.begins_phrase(near.text)
        if reading.intent and sure >= self.params.likely:
            wait = self._wait_after(reading.intent, utterance, book)
            if wait == self.waits.shortest and sure >= self.params.obvious:
                wait = self._wait_if_obvious(reading.intent, book, situation)
            # A piece of a sentence is soon followed by the rest, so waiting tells the two apart.
            if sure < self.params.certain:
                wait = max(wait, self.waits.wary)
            if sure < self.params.sure or utterance.follows_talk or unfinished:
                wait = max(wait, self.waits.talk)
            return Decision(Kind.COMMAND, wait, reading, sure)
        if sure < self.params.possible:
            reading = near
        strong = utterance.strong_seconds(0, utterance.end)
        if strong < 0.1 or (readings.is_only_a_hum and strong < 0.5):
            return Decision(Kind.NOISE, self.waits.may_go_on, reading)
        if utterance.follows_talk:
            return Decision(Kind.TALK, self.waits.talk, reading)
        if near.intent and book.is_untaught(near.intent):
            unfinished = book.can_go_on(near.text)
        if unfinished and near.talk_llr <= _MOST_TALK_LLR_OF_A_START and is_whole(near, utterance):
            return Decision(Kind.UNCLEAR, self.waits.unfinished, near)
        if reading.intent and sure >= self.params.possible and is_whole(reading, utterance):
            wait = max(self.waits.talk, self._wait_after(reading.intent, utterance, book))
            return Decision(Kind.UNCLEAR, wait, reading)
        return Decision(Kind.TALK, self.waits.talk, reading)

    def weigh(
        self, found: Sequence[tuple[Reading, Features]], utterance: Utterance
    ) -> tuple[Reading, float]:
        """The likeliest phrase and its log odds. Fitting listens in here."""
        best, log_odds = likeliest([features for _, features in found])
        reading, features = found[best]
        return reading, log_odds + self.params.unfamiliar * is_unfamiliar(features)

    def _wait_if_obvious(self, intent: Intent, book: Phrasebook, situation: Situation) -> float:
        # "Yes" and "no" begin many sentences, and a shout may have rivals.
        if intent.answer or intent.shout or not is_expected(intent, situation.expected, book):
            return self.waits.shortest
        return self.waits.obvious

    def _may_be_the_opposite(self, reading: Reading, readings: Readings, book: Phrasebook) -> bool:
        opposite = reading.intent and book.phrase_of(reading.intent).opposite
        close = reading.talk_llr + self.params.clear_of_opposite
        return any(
            other.intent and other.intent.name == opposite and other.talk_llr < close
            for other in readings.phrases
        )

    def _wait_after(self, intent: Intent, utterance: Utterance, book: Phrasebook) -> float:
        waits = self.waits
        if intent.shout:
            return waits.shout
        if intent.text in FILLERS:
            return waits.talk  # "Okay" is a yes, but as often the start of something else.
        if not book.can_go_on(intent.text):
            return waits.shortest
        least = waits.may_go_on if " " in intent.text else waits.one_word_may_go_on
        if book.is_untaught(intent):
            # A bare "attack" is allowed, but is far more often a child choosing whom.
            least = waits.unfinished
        # Someone who has paused once in this phrase will pause as long again.
        return min(max(least, 1.3 * utterance.longest_pause), waits.unfinished)
