"""The best guess at a typed line that is no phrase. It is only ever offered, for a yes."""

from difflib import get_close_matches
from itertools import combinations

from voicegame.language.manners import DOUBTS
from voicegame.language.phrasebook import Intent, Phrasebook
from voicegame.language.words import words_of

_MOST_WORDS, _MOST_LEFT_OUT = 10, 3
_ALIKE = 0.8


def guess(book: Phrasebook, text: str) -> Intent | None:
    words = words_of(text, book.spellings)
    if len(words) > _MOST_WORDS or any(
        word in DOUBTS or f"{word[:-1]}'t" in DOUBTS for word in words
    ):
        return None
    respelt = [_respelt(book, word) for word in words]
    # In "Seriously, Sam" the unknown word is no verb.
    found = book.read(respelt) or book.read(words, unknown_words="," not in text)
    # Fewer than half of the words may be left out, or anything would hold some command.
    for count in range(1, min(_MOST_LEFT_OUT, (len(words) - 1) // 2) + 1):
        for kept in combinations(respelt, len(words) - count):
            if found is None or found.answer:
                found = book.read(kept)
    return None if found is None or found.answer else found


def _respelt(book: Phrasebook, word: str) -> str:
    if word in book.vocabulary:
        return word
    return next(iter(get_close_matches(word, sorted(book.vocabulary), 1, _ALIKE)), word)
