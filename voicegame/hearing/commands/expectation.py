"""Whether a phrase is one that the game is waiting for."""

from collections.abc import Sequence

from voicegame.language.phrasebook import Intent, Phrasebook, words_of


def is_expected(intent: Intent, expected: Sequence[str], book: Phrasebook) -> bool:
    """It begins like one of them, or means as much in other words."""
    words = words_of(intent.text)
    for beginning in expected:
        start, meant = words_of(beginning), book.parse(beginning)
        if start and words[: len(start)] == start:
            return True
        if meant and meant.name == intent.name and set(meant.slots) <= set(intent.slots):
            return True
    return False
