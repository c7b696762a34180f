"""The signs that a phrase is what a player meant, and what they add up to."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import exp, inf, log

from voicegame.hearing.commands.expectation import is_expected
from voicegame.hearing.commands.reader import Agreement, Reading, Readings, meaning_of
from voicegame.hearing.fitted import Features, fitted
from voicegame.hearing.recognizers.grammars import documented
from voicegame.hearing.results import Situation
from voicegame.hearing.segments.utterances import Utterance
from voicegame.language.manners import DOUBTS
from voicegame.language.phrasebook import Intent, Phrasebook

# Decibels over the noise.
_FAINT, _CLEAR = 15.0, 35.0
# Natural logs, past which more says nothing.
_PLAIN_LEAD, _LEAST_CHANCE = 6.0, -10.0
_REMOTE = log(0.01)
_URGENCY = 1.5
"""Chosen log odds, for a word that costs far more to miss than to take by mistake."""
_LONGEST_HUM = 0.35
_LEAST_AGREEMENT = 0.5
_PRODUCTS = (
    ("behind its best", "noisiness"),
    ("common", "noisiness"),
    ("missed by the first pass", "in the manual"),
    ("missed by the second pass", "noisiness"),
    ("log chance", "noisiness"),
    ("behind its best", "chance"),
    ("behind rival words", "noisiness"),
    ("ahead of them by both", "noisiness"),
    ("log letters spelt alike", "chance left out"),
)
"""Signs that count for more or less beside another."""


@dataclass(frozen=True)
class Candidate:
    """A phrase that may have been meant."""

    reading: Reading
    features: Features


def candidates(
    readings: Readings, utterance: Utterance, book: Phrasebook, situation: Situation
) -> list[Candidate]:
    """One for each meaning that either pass found."""
    firsts, seconds = _best_of_each(readings.first), _best_of_each(readings.second)
    found = []
    for meaning in seconds | firsts:
        first, second = firsts.get(meaning), seconds.get(meaning)
        # The second pass has the truer words, and the first has their times.
        reading = second if second and (not first or first.text != second.text) else first
        assert reading and reading.intent
        agreement = readings.agreement_with(reading) if readings.second and not second else None
        is_unlike = agreement and agreement.share < _LEAST_AGREEMENT
        if is_unlike and reading.intent.text not in documented(book):
            continue  # The first pass has strung the manual's words together over other speech.
        features = _of_the_utterance(utterance) | _of_the_phrase(reading.intent, book, situation)
        features |= _of_the_first_pass(first, readings, utterance)
        if readings.second:
            features |= _of_the_second_pass(reading.intent, readings.second)
            features |= _of_the_comparison(meaning, readings) | _of_the_spelling(agreement)
        found.append(Candidate(reading, features | _products_of(features)))
    return found


def ranked(
    readings: Readings, utterance: Utterance, book: Phrasebook, situation: Situation
) -> list[tuple[Reading, float]]:
    """Each phrase with its log odds against no command at all, the likeliest first."""
    model = fitted("both_passes" if readings.second else "first_pass")
    every = candidates(readings, utterance, book, situation)
    found = [each for each in every if not _is_far_fetched(each, readings)]
    urgent = {phrase.examples[0] for phrase in book.phrases if phrase.urgent}
    odds = (model.log_odds(c.features) + _URGENCY * (c.reading.text in urgent) for c in found)
    return sorted(zip((c.reading for c in found), odds, strict=True), key=lambda each: -each[1])


def chance_of(readings: Iterable[Reading]) -> float:
    return sum(exp(reading.score) for reading in readings)


def _is_far_fetched(candidate: Candidate, readings: Readings) -> bool:
    """The second pass's last runners-up are phrases that it knows, not words that it heard."""
    is_remote = candidate.reading.score < readings.best.score + _REMOTE
    return is_remote and bool(candidate.features["missed by the first pass"])


def _best_of_each(readings: Sequence[Reading]) -> dict[object, Reading]:
    return {meaning_of(each.intent): each for each in reversed(readings) if each.intent}


def _of_the_utterance(utterance: Utterance) -> dict[str, float]:
    return {
        "no strong voice": not utterance.strong_seconds(0, utterance.end),
        "decibels too faint": max(_FAINT - utterance.clarity, 0),
        "noisiness": _noisiness(utterance),
    }


def _of_the_phrase(intent: Intent, book: Phrasebook, situation: Situation) -> dict[str, float]:
    expected = is_expected(intent, situation.expected, book)
    words, phrase = intent.text.split(), book.phrase_of(intent)
    return {
        "common": phrase.common and intent.text in phrase.examples,
        "in the manual": intent.text in documented(book),
        "untaught": book.is_untaught(intent),
        "words": min(len(words), 4),
        "one word": len(words) == 1,
        "share of manners": intent.manners / len(words),
        "expected": expected,
        # "Pause" and "help" are never expected, and never out of place.
        "unexpected choice": bool(situation.expected and intent.slots and not expected),
        "answers no question": intent.answer and not situation.question_open,
    }


def _of_the_first_pass(
    reading: Reading | None, readings: Readings, utterance: Utterance
) -> dict[str, float]:
    meaning = reading and meaning_of(reading.intent)
    score = reading.score if reading else -_PLAIN_LEAD
    rivals = [
        each for each in readings.first if not (reading and meaning_of(each.intent) == meaning)
    ]

    def lead_over(others: Iterable[Reading]) -> float:
        best = max((each.score for each in others), default=-readings.depth)
        return min(max(score - best, -_PLAIN_LEAD), _PLAIN_LEAD)

    words = reading.words if reading else ()
    start, end = (words[0].start, words[-1].end) if words else (0.0, inf)
    unexplained = max(utterance.strong_seconds(0, start - 0.05) - _LONGEST_HUM, 0)
    unexplained += utterance.strong_seconds(end + 0.1, utterance.end)
    voiced = utterance.voiced_seconds_outside(0, 0) - utterance.voiced_seconds_outside(start, end)
    pace = voiced / sum(len(word.text) + 2 for word in words) if words else 0
    return {
        "missed by the first pass": not reading,
        "behind its best": -score,
        "ahead of other phrases": lead_over(each for each in rivals if each.intent),
        "ahead of other words": lead_over(e for e in rivals if e.words and not e.intent),
        "ahead of no words": lead_over(each for each in rivals if not each.words),
        "spare seconds": min(utterance.voiced_seconds_outside(start, end) + unexplained, 0.6),
        "stretched": min(max(pace - 0.08, 0), 0.1),
    }


def _of_the_second_pass(intent: Intent, readings: Sequence[Reading]) -> dict[str, float]:
    own = chance_of(each for each in readings if meaning_of(each.intent) == meaning_of(intent))
    # What it left out is less likely than its last.
    chance = max(log(own) if own else readings[-1].score - 1, _LEAST_CHANCE)
    talk = chance_of(each for each in readings if each.words and not each.intent)
    best = readings[0].text
    return {
        "missed by the second pass": not own,
        "log chance": chance,
        "chance": own,
        "log chance of anything else": log(max(1 - own, 0.01)),
        "chance of talk": talk,
        "chance of no words": chance_of(each for each in readings if not each.words),
        "beaten by a doubt": bool(DOUBTS & set(best.split()) - set(intent.text.split())),
        "chance left out": max(1 - chance_of(readings), 0),
    }


def _of_the_comparison(meaning: object, readings: Readings) -> dict[str, float]:
    fits, every = readings.compared, (*readings.first, *readings.second)
    own = [fits[r.text] for r in every if r.text in fits and meaning_of(r.intent) == meaning]
    rivals = [r for r in readings.second if r.text in fits and not r.intent]
    lead = max(own) - max(fits[r.text] for r in rivals) if own and rivals else 0
    # Each pass's favourite may be a word that the other thinks poorly of.
    by_both = max((fits[r.text] + r.score for r in rivals), default=0)
    chance = log(chance_of(r for r in readings.second if meaning_of(r.intent) == meaning) + 0.002)
    return {
        "ahead of rival words": max(lead, 0),
        "behind rival words": max(-lead, 0),
        "ahead of them by both": max(own) + chance - by_both if own and rivals else 0,
    }


def _of_the_spelling(agreement: Agreement | None) -> dict[str, float]:
    """Of a phrase that only the first pass found. The second often misspells a long one."""
    return {
        "share spelt otherwise": 1 - agreement.share if agreement else 0,
        "log letters spelt alike": log(1 + agreement.alike) if agreement else 0,
        "log letters spelt otherwise": log(1 + agreement.unlike) if agreement else 0,
    }


def _products_of(features: Features) -> dict[str, float]:
    return {
        f"{a}, by {b}": features[a] * features[b] for a, b in _PRODUCTS if {a, b} <= {*features}
    }


def _noisiness(utterance: Utterance) -> float:
    """From 0 for a clear voice to 1 for a faint one."""
    return min(max((_CLEAR - utterance.clarity) / (_CLEAR - _FAINT), 0), 1)
