"""What a reading amounts to, and how long a silence must last before that is final."""

from dataclasses import dataclass
from enum import Enum, auto

from voicegame.phrases import Phrasebook
from voicegame.sound.hearing.reader import NOTHING, Reading
from voicegame.sound.hearing.utterances import Utterance

# Seconds of silence.
SHORTEST_WAIT = 0.15
_SHOUT_WAIT = 0.25
_MAY_GO_ON_WAIT = 0.36
_TALK_WAIT = 0.5
_UNFINISHED_WAIT = 1.1

# Limits on `Reading.doubt`.
_CERTAIN = 0.5
_SURE = 2.0
_LIKELY, _LIKELY_IN_NOISE = 2.7, 3.5
_POSSIBLE = 5.5

_FAINT = 12.0
_MOST_UNEXPLAINED = 0.1
_SHORTEST_WORD, _LONGEST_WORD = 0.08, 1.4


class Kind(Enum):
    COMMAND = auto()
    UNCLEAR = auto()
    TALK = auto()
    NOISE = auto()


@dataclass(frozen=True)
class Verdict:
    kind: Kind
    wait: float
    reading: Reading

    @property
    def is_certain(self) -> bool:
        return self.kind is Kind.COMMAND and self.reading.doubt <= _CERTAIN

    def is_meant(self, utterance: Utterance) -> bool:
        if self.kind is Kind.COMMAND:
            return True
        return self.kind is not Kind.TALK and not utterance.noisy


ONLY_NOISE = Verdict(Kind.NOISE, _MAY_GO_ON_WAIT, NOTHING)


def judge_unread(utterance: Utterance) -> Verdict | None:
    """Spares the recogniser whatever could not be a command, whatever its words."""
    brief = utterance.end - utterance.onset < _SHORTEST_WORD
    faint = utterance.clarity < 10 and not utterance.strong_seconds(0, utterance.end)
    if brief or faint:
        return ONLY_NOISE
    if utterance.noisy and utterance.follows_talk:
        return Verdict(Kind.TALK, _TALK_WAIT, NOTHING)
    return None


def judge(reading: Reading, utterance: Utterance, book: Phrasebook) -> Verdict:
    intent, doubt = reading.intent, reading.doubt
    strong = utterance.strong_seconds(0, utterance.end)
    noisy = utterance.noisy
    whole = reading.unexplained <= _MOST_UNEXPLAINED * (2.5 if noisy else 1)
    whole &= all(word.end - word.start < _LONGEST_WORD for word in reading.words)
    if noisy and reading.evidence < _least_evidence(reading, utterance):
        return Verdict(Kind.NOISE, _MAY_GO_ON_WAIT, reading)
    wary = utterance.follows_talk or not strong
    if intent and whole and doubt <= (_CERTAIN if wary else _LIKELY_IN_NOISE if noisy else _LIKELY):
        wait = _SHOUT_WAIT if intent.shout else _wait_after(intent.text, utterance, book)
        if utterance.follows_talk or doubt > _SURE or reading.may_be_a_start:
            wait = max(wait, _TALK_WAIT)
        return Verdict(Kind.COMMAND, wait, reading)
    if strong < 0.1 or (reading.is_only_a_hum and strong < 0.5):
        return Verdict(Kind.NOISE, _MAY_GO_ON_WAIT, reading)
    if whole and not utterance.follows_talk:
        if intent and doubt <= _POSSIBLE:
            return Verdict(Kind.UNCLEAR, _TALK_WAIT, reading)
        if not intent and doubt <= _SURE and book.begins_phrase(reading.text):
            return Verdict(Kind.UNCLEAR, _UNFINISHED_WAIT, reading)
        if len(reading.words) > 1 and doubt <= 0:
            return Verdict(Kind.UNCLEAR, _TALK_WAIT, reading)
    return Verdict(Kind.TALK, _TALK_WAIT, reading)


def _least_evidence(reading: Reading, utterance: Utterance) -> float:
    """In noise something always fits, so a faint sound or a long fit must beat no words at all."""
    drawn_out = bool(reading.words) and reading.words[-1].end - reading.words[0].start > 0.8
    return (_FAINT - utterance.clarity) / 2 + 4 * drawn_out


def _wait_after(text: str, utterance: Utterance, book: Phrasebook) -> float:
    if not book.can_go_on(text):
        return SHORTEST_WAIT
    if " " not in text and not any(text in phrase.examples for phrase in book.phrases):
        # A bare "attack" is allowed, but is far more often a child choosing whom.
        return _UNFINISHED_WAIT
    # Someone who has paused once in this phrase will pause as long again.
    return min(max(_MAY_GO_ON_WAIT, 1.3 * utterance.longest_pause), _UNFINISHED_WAIT)
