"""What a reading amounts to, and how long a silence must last before that is final."""

from dataclasses import dataclass
from enum import Enum, auto
from math import inf

from voicegame.hearing.commands.confidence import confidence, is_whole
from voicegame.hearing.commands.reader import NOTHING, Reading
from voicegame.hearing.segments.utterances import Utterance
from voicegame.language.phrasebook import Intent, Phrasebook

# Seconds of silence.
FIRST_DECODE = 0.15
_SHORTEST_WAIT = 0.18
SHOUT_WAIT = 0.18
_WARY_WAIT = 0.28
_MAY_GO_ON_WAIT = 0.38
_ONE_WORD_WAIT = 0.41
_TALK_WAIT = 0.5
_UNFINISHED_WAIT = 1.1

# Limits on `confidence`.
_CERTAIN, _SURE, _LIKELY, _POSSIBLE = 6.0, 1.0, -0.5, -6.0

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

    @property
    def is_certain(self) -> bool:
        return self.kind is Kind.COMMAND and self.confidence >= _CERTAIN

    @property
    def is_clear(self) -> bool:
        return self.kind is Kind.COMMAND and self.confidence >= 3 * _SURE

    def is_surer_than(self, other: "Decision") -> bool:
        return self.confidence > other.confidence

    def is_meant(self, utterance: Utterance) -> bool:
        if self.kind is Kind.COMMAND:
            return True
        return self.kind is not Kind.TALK and not utterance.noisy


ONLY_NOISE = Decision(Kind.NOISE, _MAY_GO_ON_WAIT, NOTHING)


def judge_unread(utterance: Utterance) -> Decision | None:
    """Spares the recogniser whatever could not be a command, whatever its words."""
    brief = utterance.end - utterance.onset < _SHORTEST_WORD
    faint = utterance.clarity < 10 and not utterance.strong_seconds(0, utterance.end)
    if brief or faint:
        return ONLY_NOISE
    if utterance.noisy and utterance.follows_talk:
        return Decision(Kind.TALK, _TALK_WAIT, NOTHING)
    return None


def judge(reading: Reading, utterance: Utterance, book: Phrasebook) -> Decision:
    intent, sure = reading.intent, confidence(reading, utterance, book)
    if intent and sure >= _LIKELY:
        wait = SHOUT_WAIT if intent.shout else _wait_after(intent, utterance, book)
        # A piece of a sentence is soon followed by the rest, so waiting tells the two apart.
        if sure < _CERTAIN:
            wait = max(wait, _WARY_WAIT)
        if sure < _SURE or utterance.follows_talk or reading.may_be_a_start:
            wait = max(wait, _TALK_WAIT)
        return Decision(Kind.COMMAND, wait, reading, sure)
    strong = utterance.strong_seconds(0, utterance.end)
    if strong < 0.1 or (reading.is_only_a_hum and strong < 0.5):
        return Decision(Kind.NOISE, _MAY_GO_ON_WAIT, reading)
    if is_whole(reading, utterance) and not utterance.follows_talk:
        if intent and sure >= _POSSIBLE:
            wait = max(_TALK_WAIT, _wait_after(intent, utterance, book))
            return Decision(Kind.UNCLEAR, wait, reading)
        if not intent and reading.talk_llr <= _MOST_TALK_LLR_OF_A_START:
            if book.begins_phrase(reading.text):
                return Decision(Kind.UNCLEAR, _UNFINISHED_WAIT, reading)
            if len(reading.words) > 1 and reading.talk_llr <= 0:
                return Decision(Kind.UNCLEAR, _TALK_WAIT, reading)
    return Decision(Kind.TALK, _TALK_WAIT, reading)


def _wait_after(intent: Intent, utterance: Utterance, book: Phrasebook) -> float:
    if not book.can_go_on(intent.text):
        return _SHORTEST_WAIT
    least = _MAY_GO_ON_WAIT if " " in intent.text else _ONE_WORD_WAIT
    if book.is_untaught(intent):
        # A bare "attack" is allowed, but is far more often a child choosing whom.
        least = _UNFINISHED_WAIT
    # Someone who has paused once in this phrase will pause as long again.
    return min(max(least, 1.3 * utterance.longest_pause), _UNFINISHED_WAIT)
