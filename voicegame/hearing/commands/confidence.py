"""The signs that a reading is what a player meant, and what they add up to."""

from collections.abc import Sequence
from math import log, log1p

import numpy as np

from voicegame.hearing.commands.expectation import is_expected
from voicegame.hearing.commands.familiarity import wording_features
from voicegame.hearing.commands.reader import Reading, Readings
from voicegame.hearing.fitted import Features, fitted
from voicegame.hearing.recognizers.grammars import Scope
from voicegame.hearing.results import Situation
from voicegame.hearing.segments.utterances import Utterance
from voicegame.language.manners import DOUBTS
from voicegame.language.phrasebook import Intent, Phrasebook

# Decibels over the noise.
_FAINT, _CLEAR = 15.0, 35.0
_PLAIN_LEAD = 6.0
# Seconds.
_MOST_SPARE = 0.12
_MOST_UNEXPLAINED = 0.25
_LONGEST_WORD = 1.4


def candidates(
    readings: Readings, utterance: Utterance, book: Phrasebook, situation: Situation
) -> list[tuple[Reading, Features]]:
    """Each phrase that may have been meant."""
    shared = _of_the_utterance(utterance)
    return [
        (
            reading,
            shared
            | _of_the_fit(reading, readings, utterance)
            | _of_the_phrase(reading.intent, book, situation, _lead_of(reading, readings))
            | wording_features(reading.intent, book),
        )
        for reading in readings.phrases
        if reading.intent and reading.is_plausible and not _is_stretched(reading)
    ]


def likeliest(options: Sequence[Features]) -> tuple[int, float]:
    """Which it is, and its log odds against all the others and against no command at all."""
    odds = [fitted("command").log_odds(features) for features in options]
    best = odds.index(max(odds))
    return best, float(odds[best] - np.logaddexp.reduce([0.0, *odds[:best], *odds[best + 1 :]]))


def is_unfamiliar(features: Features) -> bool:
    return not (features["one word"] or features["in the manual"] or features["overheard before"])


def is_whole(reading: Reading, utterance: Utterance) -> bool:
    """Whether the words are all that was said."""
    if not reading.words or _is_stretched(reading):
        return False
    return utterance.noisy or _spare(reading, utterance) < _MOST_SPARE


def _of_the_utterance(utterance: Utterance) -> dict[str, float]:
    return {
        "no strong voice": not utterance.strong_seconds(0, utterance.end),
        "decibels too faint": max(_FAINT - utterance.clarity, 0),
        "noisiness": _noisiness(utterance),
    }


def _of_the_fit(reading: Reading, readings: Readings, utterance: Utterance) -> dict[str, float]:
    behind = max(reading.talk_llr, 0)
    words = len(reading.intent.text.split()) if reading.intent else 0
    as_talk = {word.text for word in readings.as_talk}
    # Commands are taught as far likelier than their rhymes, so one that comes close fits better.
    rhyme = min(max(behind - readings.rhyme_llr + 3, 0), 5)
    return {
        "behind talk, in noise": behind * _noisiness(utterance),
        "ahead of talk": readings.lead_over_talk,
        "ahead of other phrases": max(_lead_of(reading, readings), -6),
        "ahead of no words": log1p(min(max(readings.speech_llr - reading.talk_llr, 0), 60)),
        "share of the readings": log(reading.share + 0.02),
        "a rhyme fits, in the clear": rhyme * (1 - _noisiness(utterance)),
        "beaten by a doubt": bool(behind and DOUBTS & as_talk - set(reading.text.split())),
        "beaten by no words": not as_talk,
        "found only among phrases": reading.scope is not Scope.ANY_TALK,
        "one word": words == 1,
        "words": min(words, 5),
        "words that add nothing": len(reading.words) > words,
        "behind more words": behind * (len(readings.as_talk) > len(reading.words)),
        "seconds": min(reading.seconds, 1.5),
        "seconds of a lone word": min(reading.seconds, 1) * (words == 1),
        "spare seconds": min(_spare(reading, utterance) + reading.unexplained, 0.6),
    }


def _of_the_phrase(
    intent: Intent, book: Phrasebook, situation: Situation, lead: float
) -> dict[str, float]:
    expected = is_expected(intent, situation.expected, book)
    phrase = book.phrase_of(intent)
    return {
        "common": phrase.common and intent.text in phrase.examples,
        "untaught": book.is_untaught(intent),
        "letters": min(len(intent.text), 8),
        # It settles a close call, but never overrules another phrase that was plainly said.
        "expected": expected * min(max(1 + lead / _PLAIN_LEAD, 0), 1),
        # "Pause" and "help" are never expected, and never out of place.
        "unexpected choice": bool(situation.expected and intent.slots and not expected),
        "answers no question": intent.answer and not situation.question_open,
    }


def _lead_of(reading: Reading, readings: Readings) -> float:
    """Over the best of the other phrases."""
    rivals = [other.talk_llr for other in readings.phrases if other is not reading]
    return min([*rivals, reading.talk_llr + 3]) - reading.talk_llr


def _noisiness(utterance: Utterance) -> float:
    """From 0 for a clear voice to 1 for a faint one."""
    return min(max((_CLEAR - utterance.clarity) / (_CLEAR - _FAINT), 0), 1)


def _is_stretched(reading: Reading) -> bool:
    """Over something else, or between other words."""
    longest = max(word.end - word.start for word in reading.words)
    return reading.unexplained > _MOST_UNEXPLAINED or longest > _LONGEST_WORD


def _spare(reading: Reading, utterance: Utterance) -> float:
    return utterance.voiced_seconds_outside(reading.words[0].start, reading.words[-1].end)
