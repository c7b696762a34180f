"""What a reading amounts to, and how long a silence must last before that is final."""

from dataclasses import dataclass
from enum import Enum, auto

from voicegame.phrases import Phrasebook
from voicegame.sound.hearing.reader import NOTHING, Reading
from voicegame.sound.hearing.utterances import Utterance

# Seconds of silence.
FIRST_LOOK = 0.15
_SHORTEST_WAIT = 0.18
SHOUT_WAIT = 0.25
_WARY_WAIT = 0.33
_MAY_GO_ON_WAIT = 0.38
_ONE_WORD_WAIT = 0.41
_TALK_WAIT = 0.5
_UNFINISHED_WAIT = 1.1

# Limits on `Reading.doubt`.
_CERTAIN = 0.5
_SURE = 2.0
_LIKELY, _PLAUSIBLE = 2.7, 3.5
_POSSIBLE = 5.5

# Limits on `Reading.evidence`, for each second of words.
_POOR_FIT, _GOOD_FIT = 5.0, 10.0
# And in all.
_AMPLE_EVIDENCE = 20.0

# Decibels of clarity.
_FAINT = 12.0

# Seconds.
_MOST_SPARE = 0.12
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
    # In noise something always fits, so the fainter a sound, the more it must beat no words at all.
    if utterance.noisy and reading.evidence < (_FAINT - utterance.clarity) / 2:
        return Verdict(Kind.NOISE, _MAY_GO_ON_WAIT, reading)
    whole = _accounts_for(reading, utterance)
    if intent and whole and doubt <= _most_doubt(reading, utterance):
        wait = SHOUT_WAIT if intent.shout else _wait_after(intent.text, utterance, book)
        if doubt > _CERTAIN and not _fits_well(reading):
            wait = max(wait, _WARY_WAIT)
        if utterance.follows_talk or doubt > _SURE or reading.may_be_a_start:
            wait = max(wait, _TALK_WAIT)
        return Verdict(Kind.COMMAND, wait, reading)
    strong = utterance.strong_seconds(0, utterance.end)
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


def _accounts_for(reading: Reading, utterance: Utterance) -> bool:
    """Whether the words are all that was said, and were not stretched over something else."""
    if reading.unexplained > _MOST_UNEXPLAINED * (2.5 if utterance.noisy else 1):
        return False
    if any(word.end - word.start > _LONGEST_WORD for word in reading.words):
        return False
    long = len(reading.words) > 1 or (utterance.noisy and reading.seconds > 0.8)
    if long and reading.evidence < _POOR_FIT * reading.seconds:
        return False
    spare = (
        utterance.voiced_seconds_outside(reading.words[0].start, reading.words[-1].end)
        if reading.words
        else 0
    )
    tight = utterance.noisy or spare < _MOST_SPARE
    if _fits_well(reading):
        return tight or reading.doubt <= _CERTAIN
    return tight and not utterance.follows_talk


def _fits_well(reading: Reading) -> bool:
    return reading.evidence >= _GOOD_FIT * reading.seconds


def _most_doubt(reading: Reading, utterance: Utterance) -> float:
    if utterance.follows_talk or not utterance.strong_seconds(0, utterance.end):
        return _CERTAIN
    if utterance.noisy:
        return _PLAUSIBLE
    if reading.evidence > _AMPLE_EVIDENCE:
        return _PLAUSIBLE
    return _LIKELY if len(reading.words) == 1 or _fits_well(reading) else 2 * _CERTAIN


def _wait_after(text: str, utterance: Utterance, book: Phrasebook) -> float:
    if not book.can_go_on(text):
        return _SHORTEST_WAIT
    least = _MAY_GO_ON_WAIT if " " in text else _ONE_WORD_WAIT
    if " " not in text and not any(text in phrase.examples for phrase in book.phrases):
        # A bare "attack" is allowed, but is far more often a child choosing whom.
        least = _UNFINISHED_WAIT
    # Someone who has paused once in this phrase will pause as long again.
    return min(max(least, 1.3 * utterance.longest_pause), _UNFINISHED_WAIT)
