"""The best guess at words that are no phrase, with its chance."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from math import inf

from voicegame.language.phrasebook import Intent, Phrase, Phrasebook
from voicegame.language.words import NUMBERS, words_of

_MOST_WORDS = 25
_ALIKE = 0.8
# Chances.
_LEAST, _OF_A_SLIP, _LIKELY, _MOST = 0.4, 0.6, 0.7, 0.99
_AWAITED = 2.0
"""Log odds in favour of whatever the game has just asked for."""


@dataclass(frozen=True)
class Moment:
    """What the game is waiting for."""

    asked: bool
    expected: Sequence[str]


def guess(book: Phrasebook, texts: Mapping[str, float], moment: Moment) -> Intent | None:
    """From readings of the same words, each with its chance. None for table talk."""
    # It needs numpy, which typed play otherwise does without.
    from voicegame.language.meaning.model import model_in

    model = model_in(book.package) if book.package else None
    expected = [intent for intent in map(book.parse, moment.expected) if intent]
    priors = {phrase.intent: _prior(phrase, moment, expected) for phrase in book.phrases}
    chances: dict[Intent, float] = defaultdict(float)
    for text, chance in texts.items():
        fits = 0 < len(words_of(text)) <= _MOST_WORDS
        if model and fits and (intent := model.guess(book, text, priors)):
            chances[intent] += chance * intent.chance
    best = max(chances, key=chances.__getitem__, default=None)
    if best is None or chances[best] < _LEAST:
        return None
    return replace(best, chance=min(chances[best], _MOST))


def meaning_of_line(book: Phrasebook, text: str, moment: Moment) -> Intent | None:
    """A typist may also punctuate, slip, or use a name or a verb that no phrase has."""
    words, phrase = words_of(text, book.spellings), book.parse_typed(text)
    if len(words) > _MOST_WORDS or book.parse(text) or book.read(words, typed=True):
        return phrase
    if phrase:
        # It is only one clause of the line, and the rest may correct it or show it to be talk.
        meant = guess(book, {text: 1.0}, moment)
        if meant and _overrules(meant, phrase, book, moment):
            return meant
        left_out = set(words) - set(phrase.text.split())
        may_differ = book.phrase_of(phrase).personal and left_out & {*NUMBERS, *book.seats}
        return replace(phrase, chance=_OF_A_SLIP) if may_differ else phrase
    # In "Seriously, Sam" the unknown word is no verb.
    slip = book.read([_respelt(book, word) for word in words])
    open_ended = None if slip or "," in text else book.read(words, unknown_words=True)
    if open_ended and not moment.asked:
        return open_ended  # It leads only to a question.
    meant = guess(book, {text: 1.0}, moment)
    if slip and not slip.answer and not (meant and meant.is_sure and meant.name != slip.name):
        return replace(slip, chance=_OF_A_SLIP)
    return meant


def _overrules(whole: Intent, clause: Intent, book: Phrasebook, moment: Moment) -> bool:
    """Whether the guess at a whole line is better than the phrase in one clause of it."""
    found_elsewhere = {value for _, value in whole.slots} - {value for _, value in clause.slots}
    if found_elsewhere and (book.phrase_of(whole).personal or whole.name == clause.name):
        return True  # "Purple on Ada, two of them", and "There's the flour, keep it"
    is_unasked = clause.answer and not moment.asked
    is_better = whole.chance >= _LIKELY or is_unasked or book.phrase_of(whole).reader
    return bool(is_better) and not clause.meaning(whole.name)


def _prior(phrase: Phrase, moment: Moment, expected: Sequence[Intent]) -> float:
    """Log odds, beside those that the model learnt."""
    is_expected = any(intent.name == phrase.intent for intent in expected)
    if phrase.answer:
        return -inf if not moment.asked else _AWAITED * any(each.answer for each in expected)
    if phrase.cued:
        return _AWAITED if is_expected else -inf
    return _AWAITED * (moment.asked and is_expected)


def _respelt(book: Phrasebook, word: str) -> str:
    if word in book.vocabulary:
        return word
    return next(iter(get_close_matches(word, sorted(book.vocabulary), 1, _ALIKE)), word)
