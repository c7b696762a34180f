"""Weighs all the signs that a reading is what a player meant, and adds them up.

The weights are rounded from a logistic regression on commands and chatter: see docs/hearing.md.
"""

from math import inf

from voicegame.hearing.commands.reader import Reading
from voicegame.hearing.segments.utterances import Utterance
from voicegame.language.phrasebook import Phrasebook

_AT_FIRST = -2.4
_COMMON, _UNTAUGHT = 5.0, -2.5
_AFTER_TALK, _OVER_TALK, _NO_STRONG_VOICE = -4.0, -2.0, -3.5
# For each unit of a measure, and the most of it that counts.
_SPEECH_LLR, _MOST_SPEECH_LLR = 0.35, 40.0
_MARGIN, _MOST_MARGIN = 0.8, 3.0
_A_SECOND, _MOST_SECONDS = -2.0, 1.5
_A_SPARE_SECOND = -13.0
_A_DECIBEL_TOO_FAINT, _FAINT = -0.7, 15.0

# Seconds.
_MOST_SPARE = 0.12
_MOST_UNEXPLAINED = 0.25
_LONGEST_WORD = 1.4


def confidence(reading: Reading, utterance: Utterance, book: Phrasebook) -> float:
    """Above zero, a command is likelier than not. The unit is that of `Reading.talk_llr`."""
    intent = reading.intent
    if not intent or _is_stretched(reading):
        return -inf
    spare = _spare(reading, utterance) + reading.unexplained
    return sum(
        (
            _AT_FIRST - reading.talk_llr,
            _UNTAUGHT if book.is_untaught(intent) else _COMMON * book.phrase_of(intent).common,
            _AFTER_TALK * utterance.follows_talk,
            _OVER_TALK * (utterance.peak < utterance.talk_before + _FAINT),
            _NO_STRONG_VOICE * (not utterance.strong_seconds(0, utterance.end)),
            _SPEECH_LLR * min(reading.speech_llr, _MOST_SPEECH_LLR),
            _MARGIN * min(reading.margin, _MOST_MARGIN),
            _A_SECOND * min(reading.seconds, _MOST_SECONDS),
            _A_SPARE_SECOND * spare,
            _A_DECIBEL_TOO_FAINT * max(_FAINT - utterance.clarity, 0),
        )
    )


def is_whole(reading: Reading, utterance: Utterance) -> bool:
    """Whether the words are all that was said."""
    if not reading.words or _is_stretched(reading):
        return False
    return utterance.noisy or _spare(reading, utterance) < _MOST_SPARE


def _is_stretched(reading: Reading) -> bool:
    """Over something else, or between other words."""
    longest = max(word.end - word.start for word in reading.words)
    return reading.unexplained > _MOST_UNEXPLAINED or longest > _LONGEST_WORD


def _spare(reading: Reading, utterance: Utterance) -> float:
    return utterance.voiced_seconds_outside(reading.words[0].start, reading.words[-1].end)
