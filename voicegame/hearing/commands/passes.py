"""Decides on an utterance by the first pass, and asks the second only when that is worth it."""

from dataclasses import dataclass, replace

from voicegame.hearing.commands.confidence import chance_of
from voicegame.hearing.commands.judge import Decision, Judge, Kind
from voicegame.hearing.commands.reader import Reader, Reading, Readings
from voicegame.hearing.recognizers.grammars import cry_words
from voicegame.hearing.results import Situation
from voicegame.hearing.segments.utterances import Utterance


@dataclass(frozen=True)
class Pauses:
    """When an utterance is read. In seconds of silence, unless said."""

    eager: float = 0.09
    """After a short word, while the game is waiting for something. By the first pass alone."""
    first: float = 0.15
    second: float = 0.35
    """For what was no command at first: a sentence, or a word with a soft ending."""
    lulls: tuple[float, ...] = (0.36, 0.6)
    """Without a strong voice, after which noise that goes on is read all the same."""
    breath: float = 1.2
    """The longest between two halves of one sentence."""


# Seconds of speech.
_LONGEST_BLIP, LONGEST_WORD, _LONGEST_IN_THE_MANUAL = 0.2, 1.0, 5.0
_LEAST_CHANCE_OF_A_CRY = 0.01


class Passes:
    def __init__(self, reader: Reader, judge: Judge, pauses: Pauses) -> None:
        self._reader, self._judge, self._pauses = reader, judge, pauses
        self._cry = cry_words(reader.book)
        self._first_half = "", 0.0
        """The latest words, if they came to nothing and followed no talk, and when they ended."""

    def decide(self, utterance: Utterance, now: float, situation: Situation) -> Decision:
        decision = self._weighed(utterance, now, situation)
        words = decision.reading.words
        shouted = self.holds_shout(decision.reading, situation) and words[-1].text != self._cry[0]
        if shouted or (situation.racing and decision.kind is Kind.TALK):
            return replace(decision, wait=self._judge.waits.shout)
        return decision

    def with_a_guess(
        self, decision: Decision, utterance: Utterance, situation: Situation
    ) -> Decision:
        """At a sentence that was no phrase. It may hold a breath, but not be part of other talk."""
        best, (earlier, ended) = decision.readings.best, self._first_half
        self._first_half = "", 0.0
        is_taken = decision.kind is Kind.COMMAND or self.holds_shout(decision.reading, situation)
        if is_taken or situation.racing or situation.dictation:
            return decision
        before = ""
        if self._judge.is_lost_in_talk(utterance):
            if not earlier or utterance.onset - ended >= self._pauses.breath:
                return decision
            before = earlier
        elif best.intent:
            return decision
        if not (guess := self._reader.guessed(decision.readings, situation, before)):
            if decision.kind is Kind.TALK and decision.readings.second and not before:
                self._first_half = best.text, utterance.end
            return decision
        kind = Kind.COMMAND if guess.is_sure else Kind.UNCLEAR
        return replace(decision, kind=kind, reading=replace(best, intent=guess))

    def is_put_off(self, decision: Decision) -> bool:
        """Whether the second pass has yet to be asked."""
        return self._reader.has_a_second_pass and not decision.readings.second

    def holds_shout(self, reading: Reading, situation: Situation) -> bool:
        words = [word.text for word in reading.words]
        found = [word in words for word in self._cry]
        return any(found) and (situation.racing or all(found))

    def may_be_shouts(self, readings: Readings) -> bool:
        """False if the second pass plainly read other words."""
        cries = (r for r in readings.second if any(word.text in self._cry for word in r.words))
        return not readings.second or chance_of(cries) > _LEAST_CHANCE_OF_A_CRY

    def _weighed(self, utterance: Utterance, now: float, situation: Situation) -> Decision:
        reader, judge = self._reader, self._judge
        is_short = utterance.seconds < _LONGEST_IN_THE_MANUAL or utterance.may_be_a_phrase
        readings = reader.first(utterance, now) if is_short else Readings()
        first, is_shouted = readings.best, self.holds_shout(readings.best, situation)
        is_a_blip = utterance.seconds < _LONGEST_BLIP and not utterance.strong_seconds(0, now)
        if is_a_blip and not first.words:
            return judge.only_noise  # The second pass would find a word in it, such as "no".
        undecided = Decision(Kind.TALK, judge.waits.talk, first)
        if situation.racing and is_shouted:
            return undecided  # The race's own readers take it, and the verdict should not wait.
        decision = judge.decide(readings, utterance, reader.book, situation)
        if decision.settled or not reader.has_a_second_pass:
            return decision
        is_likely = decision.confidence > judge.params.conceivable or is_shouted or situation.racing
        if not self._is_time_for_the_second(utterance, now, is_likely=is_likely):
            return undecided
        readings = reader.second(readings, utterance, now)
        decision = judge.decide(readings, utterance, reader.book, situation)
        if is_shouted and self.may_be_shouts(readings) and decision.kind is not Kind.COMMAND:
            return replace(decision, reading=first)
        return decision

    def _is_time_for_the_second(self, utterance: Utterance, now: float, *, is_likely: bool) -> bool:
        """It is costly, and most of talk's pauses are short."""
        pauses, quiet, lull = self._pauses, now - utterance.end, now - utterance.last_strong
        if is_likely or utterance.seconds < LONGEST_WORD:
            return quiet >= pauses.first or (quiet < pauses.eager and lull >= pauses.lulls[0])
        return quiet >= pauses.second or lull >= pauses.lulls[-1]
