"""The signs that a reading is what a player meant, and what they add up to."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from math import log, log1p

import numpy as np

from voicegame.hearing.commands.expectation import is_expected
from voicegame.hearing.commands.reader import Reading, Readings
from voicegame.hearing.fitted import Features, fitted
from voicegame.hearing.recognizers.grammars import Scope, near_words
from voicegame.hearing.results import Situation
from voicegame.hearing.segments.utterances import Utterance
from voicegame.language.manners import DOUBTS, FILLERS, SPOKEN_MANNERS
from voicegame.language.phrasebook import Intent, Phrasebook

# Decibels over the noise.
_FAINT, _CLEAR = 15.0, 35.0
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
            | _of_the_phrase(reading.intent, book, situation)
            | _of_the_wording(reading.intent, book),
        )
        for reading in readings.phrases
        if reading.intent and not _is_stretched(reading)
    ]


def likeliest(options: Sequence[Features]) -> tuple[int, float]:
    """Which it is, and its log odds against all the others and against no command at all."""
    odds = [fitted("command").log_odds(features) for features in options]
    best = odds.index(max(odds))
    return best, float(odds[best] - np.logaddexp.reduce([0.0, *odds[:best], *odds[best + 1 :]]))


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
    rivals = [other.talk_llr for other in readings.phrases if other is not reading]
    lead = min([*rivals, reading.talk_llr + 3]) - reading.talk_llr
    words, as_talk = len(reading.words), {word.text for word in readings.as_talk}
    rhymed = len(as_talk) == 1 and as_talk <= near_words()
    return {
        "behind talk": behind,
        "behind talk, in noise": behind * _noisiness(utterance),
        "ahead of talk": readings.lead_over_talk,
        "ahead of other phrases": max(lead, -6),
        "ahead of no words": log1p(min(max(readings.speech_llr - reading.talk_llr, 0), 60)),
        "far behind talk, in the clear": max(behind - 4, 0) * (1 - _noisiness(utterance)),
        "share of the readings": log(reading.share + 0.02),
        "beaten by a rhyme": min(behind, 3) * rhymed * (1 - _noisiness(utterance)),
        "beaten by a doubt": bool(behind and DOUBTS & as_talk - set(reading.text.split())),
        "beaten by no words": not as_talk,
        "found only among phrases": reading.scope is not Scope.ANY_TALK,
        "one word": words == 1,
        "words": min(words, 5),
        "behind more words": behind * (len(readings.as_talk) > words),
        "seconds": min(reading.seconds, 1.5),
        "seconds of a lone word": min(reading.seconds, 1) * (words == 1),
        "spare seconds": min(_spare(reading, utterance) + reading.unexplained, 0.6),
    }


def _of_the_phrase(intent: Intent, book: Phrasebook, situation: Situation) -> dict[str, float]:
    expected = is_expected(intent, situation.expected, book)
    phrase = book.phrase_of(intent)
    return {
        "common": phrase.common and intent.text in phrase.examples,
        "in the manual": intent.text in map(str.lower, phrase.examples),
        "untaught": book.is_untaught(intent),
        "letters": min(len(intent.text), 8),
        "expected": expected,
        # "Pause" and "help" are never expected, and never out of place.
        "unexpected choice": bool(situation.expected and intent.slots and not expected),
        "answers no question": intent.answer and not situation.question_open,
    }


def _of_the_wording(intent: Intent, book: Phrasebook) -> dict[str, float]:
    """The phrases allow much that nobody says, and talk is bent into just that."""
    words, natural = intent.text.split(), _natural_pairs(book)
    strange = sum(pair not in natural for pair in _pairs(words, book))
    return {
        "strange pairs of words": min(strange, 4),
        "share of manners, if strange": intent.manners / len(words) * bool(strange),
        "words that could be any": min(sum(word not in book.vocabulary for word in words), 3),
        "names something": bool(intent.slots) and len(words) > 1,
    }


@lru_cache(maxsize=8)
def _natural_pairs(book: Phrasebook) -> set[tuple[str, str]]:
    examples = [text for phrase in book.phrases for text in phrase.examples]
    polite = (manner.format(text) for manner in SPOKEN_MANNERS for text in examples)
    texts = {*examples, *polite, *book.overheard()}
    return {pair for text in texts for pair in _pairs(text.lower().replace(",", "").split(), book)}


def _pairs(words: Sequence[str], book: Phrasebook) -> Iterator[tuple[str, str]]:
    """With the two ends, and with every player alike."""
    said = ("{seat}" if word in book.seats else word for word in words if word not in FILLERS)
    return pairwise(["", *said, ""])


def _noisiness(utterance: Utterance) -> float:
    """From 0 for a clear voice to 1 for a faint one."""
    return min(max((_CLEAR - utterance.clarity) / (_CLEAR - _FAINT), 0), 1)


def _is_stretched(reading: Reading) -> bool:
    """Over something else, or between other words."""
    longest = max(word.end - word.start for word in reading.words)
    return reading.unexplained > _MOST_UNEXPLAINED or longest > _LONGEST_WORD


def _spare(reading: Reading, utterance: Utterance) -> float:
    return utterance.voiced_seconds_outside(reading.words[0].start, reading.words[-1].end)
