"""What a reading amounts to, and how long a silence must last before that is final."""

from dataclasses import dataclass
from enum import Enum, auto

from voicegame.phrases import Phrasebook, words_of
from voicegame.sound.hearing.reader import Reading
from voicegame.sound.hearing.utterances import Utterance

# Seconds of silence.
SHORTEST_WAIT = 0.15
_SHOUT_WAIT = 0.25
_MAY_GO_ON_WAIT = 0.36
_TALK_WAIT = 0.5
_UNFINISHED_WAIT = 1.1

# Limits on `Reading.doubt`.
_SURE = 0.5
_LIKELY = 3.0
_POSSIBLE = 6.0

_MOST_UNEXPLAINED = 0.1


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


def judge(reading: Reading, utterance: Utterance, book: Phrasebook) -> Verdict:
    intent, words = reading.intent, words_of(reading.text)
    whole = reading.unexplained <= _MOST_UNEXPLAINED
    if intent and whole and reading.doubt <= (_SURE if utterance.follows_talk else _LIKELY):
        wait = _SHOUT_WAIT if intent.shout else _wait_after(intent.text, utterance, book)
        if utterance.follows_talk or reading.doubt > _SURE:
            wait = max(wait, _TALK_WAIT)
        return Verdict(Kind.COMMAND, wait, reading)
    if utterance.strong_seconds(0, utterance.end) < 0.1 or (not words and utterance.clarity < 20):
        return Verdict(Kind.NOISE, _MAY_GO_ON_WAIT, reading)
    if whole and not utterance.follows_talk:
        if reading.words and not words and reading.doubt <= _LIKELY:
            return Verdict(Kind.NOISE, _TALK_WAIT, reading)
        if intent and reading.doubt <= _POSSIBLE:
            return Verdict(Kind.UNCLEAR, _TALK_WAIT, reading)
        if book.begins_phrase(reading.text) and reading.doubt <= _LIKELY:
            return Verdict(Kind.UNCLEAR, _UNFINISHED_WAIT, reading)
    return Verdict(Kind.TALK, _TALK_WAIT, reading)


def _wait_after(text: str, utterance: Utterance, book: Phrasebook) -> float:
    if not book.can_go_on(text):
        return SHORTEST_WAIT
    return _MAY_GO_ON_WAIT
