from collections import Counter

import pytest

from tests.hearing.sounds import BAKEOFF, SUGAR
from voicegame.engine.rules import SEATS
from voicegame.language.usage import usage
from voicegame.room.menu_phrases import MENU

BOOKS = pytest.mark.parametrize("book", [MENU, BAKEOFF, SUGAR], ids=["menu", "bakeoff", "sugar"])


@BOOKS
def test_every_word_can_be_heard(book):
    assert book.vocabulary <= set(" ".join(usage(book)).split())


@BOOKS
def test_no_phrase_is_far_rarer_than_the_others(book):
    counts = Counter(intent.name for intent in map(book.parse, usage(book)) if intent)
    assert set(counts) == {phrase.intent for phrase in book.phrases if phrase.examples}
    assert max(counts.values()) < 20 * min(counts.values())


@BOOKS
def test_no_seat_is_favoured(book):
    counts = Counter(" ".join(usage(book)).split())
    seats = [counts[seat] for seat in SEATS if seat in book.vocabulary]
    assert max(seats) < 1.5 * min(seats)
