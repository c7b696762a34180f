"""What an utterance amounts to, and how long a silence must last before that is final."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from math import inf

import numpy as np

from voicegame.hearing.commands.confidence import ranked
from voicegame.hearing.commands.expectation import is_expected
from voicegame.hearing.commands.reader import NOTHING, Reading, Readings, meaning_of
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
    """Of an expected command, for the first pass to settle it alone."""
    certain: float = 2.0
    clear: float = 1.5
    sure: float = 0.5
    likely: float = -0.6
    possible: float = -1.75
    conceivable: float = -5.0
    """By the first pass, for the second to be asked at once."""
    after_talk: float = -2.5
    """Added for speech that is under `clear_of_talk` decibels louder than the talk before it."""
    clear_of_talk: float = 15.0
    clear_of_opposite: float = 2.5
    """How much likelier than its opposite a phrase must be."""
    waits: Waits = Waits()


_SHORTEST_WORD, _SHORTEST_IN_NOISE = 0.08, 0.03
_FAINTEST = 8.0
_MUCH_ALIKE = 0.75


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
    readings: Readings = field(default_factory=Readings)
    settled: bool = False
    """The second pass need not be asked."""
    begun: bool = False
    """It is the start of a phrase."""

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
        brief = utterance.seconds < (_SHORTEST_IN_NOISE if utterance.noisy else _SHORTEST_WORD)
        faint = utterance.clarity < _FAINTEST and not utterance.strong_seconds(0, utterance.end)
        if brief or faint:
            return self.only_noise
        if utterance.noisy and utterance.follows_talk:
            return Decision(Kind.TALK, self.waits.talk, NOTHING)
        return None

    def is_lost_in_talk(self, utterance: Utterance) -> bool:
        return utterance.peak < utterance.talk_before + self.params.clear_of_talk

    def decide(
        self, readings: Readings, utterance: Utterance, book: Phrasebook, situation: Situation
    ) -> Decision:
        reading, best, sure = readings.best, readings.best, -inf
        if found := ranked(readings, utterance, book, situation):
            (reading, odds), *rivals = found
            sure = odds - float(np.logaddexp.reduce([0.0, *(each for _, each in rivals)]))
            if self.is_lost_in_talk(utterance):
                sure += self.params.after_talk
            if self._is_too_close_to_call(found, readings, book):
                sure = min(sure, self.params.possible)
        begun = _is_begun(best, book) or _is_begun_by_both(readings, book)
        if reading.intent and sure >= self.params.likely:
            intent, wait = reading.intent, self._wait_after(reading.intent, utterance, book)
            # "Yes" and "no" begin many sentences, and a shout may have rivals.
            is_a_move = not (intent.answer or intent.shout)
            obvious = sure >= self.params.obvious and is_expected(intent, situation.expected, book)
            if wait == self.waits.shortest and obvious and is_a_move:
                wait = self.waits.obvious
            # A piece of a sentence is soon followed by the rest, so waiting tells the two apart.
            if sure < self.params.certain:
                wait = max(wait, self.waits.wary)
            if sure < self.params.sure or utterance.follows_talk or begun:
                wait = max(wait, self.waits.talk)
            return Decision(Kind.COMMAND, wait, reading, sure, readings, obvious and is_a_move)
        strong, kind = utterance.strong_seconds(0, utterance.end), Kind.TALK
        is_weak = strong < 0.1 or (not words_of(best.text) and strong < 0.5)
        # A brisk word has little vowel, but a clatter is seldom both clear and nearly a command.
        if is_weak and (utterance.noisy or sure < self.params.possible):
            kind = Kind.NOISE
        elif not utterance.follows_talk and (begun or sure >= self.params.possible):
            kind = Kind.UNCLEAR
        wait = self.waits.may_go_on if kind is Kind.NOISE else self.waits.talk
        if kind is Kind.UNCLEAR and begun:
            wait = self.waits.unfinished
        reading = reading if kind is Kind.UNCLEAR and not begun else best
        return Decision(kind, wait, reading, sure, readings, begun=begun)

    def _is_too_close_to_call(
        self, found: Sequence[tuple[Reading, float]], readings: Readings, book: Phrasebook
    ) -> bool:
        """The likeliest may be its opposite, or a name that only the first pass has bent it to."""
        (reading, odds), *rivals = found
        assert reading.intent
        seconded = [meaning_of(each.intent) for each in readings.second]
        named = {word.text for word in reading.words if word.text in book.seats}
        is_bent = not named.issubset(readings.best.text.split())
        if seconded and is_bent and meaning_of(reading.intent) not in seconded:
            return True
        opposite = book.phrase_of(reading.intent).opposite
        lead_by_both = odds - _best_for(opposite, rivals)
        second = [(each, each.score) for each in readings.second]
        lead_by_second = _best_for(reading.intent.name, second) - _best_for(opposite, second)
        # With neither among its readings, the second pass's lead is no number, and no objection.
        return any(lead < self.params.clear_of_opposite for lead in (lead_by_both, lead_by_second))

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


def _is_begun(reading: Reading, book: Phrasebook) -> bool:
    """Whether it is the start of a phrase, or a word such as "attack" that seldom stands alone."""
    if reading.intent:
        return book.is_untaught(reading.intent) and book.can_go_on(reading.text)
    return bool(words_of(reading.text)) and book.begins_phrase(reading.text)


def _is_begun_by_both(readings: Readings, book: Phrasebook) -> bool:
    """The first pass read the start of a phrase, and the second spelt something much like it."""
    first = readings.first[0]
    if not readings.second or readings.best.intent or not _is_begun(first, book):
        return False
    return readings.agreement_with(first).share >= _MUCH_ALIKE


def _best_for(name: str, scored: Sequence[tuple[Reading, float]]) -> float:
    return max((score for r, score in scored if r.intent and r.intent.name == name), default=-inf)
