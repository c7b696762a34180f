"""What can be said to a menu. Every choice also has a number."""

from voicegame.language.common_phrases import ANYWHERE, SEAT_WORDS
from voicegame.language.phrasebook import NUMBERS, Phrase, Phrasebook

_NUMBER_WORDS = {word: str(number) for number, word in enumerate(NUMBERS, 1)}
# Each question adds its own choices' names. Short ones stay out of here, as noise is heard as them.
_CHOICE_WORDS = {
    **SEAT_WORDS,
    "bake off": "bakeoff",
    "game of sugar": "sugar",
    "sugar": "sugar",
    "same as last time": "again",
    "play again": "again",
    "rematch": "again",
    "whole game": "full",
    "quick game": "quick",
    "tutorial": "tutorial",
    "practice": "practice",
    "challenge": "challenge",
    "records": "records",
    "start the game": "start",
    "young child": "child",
    "main menu": "menu",
}

MENU_PHRASES = (
    *ANYWHERE,
    Phrase(
        "number",
        "[number] {number}",
        "Choose by number, or answer how many.",
        NUMBERS,
        {"number": _NUMBER_WORDS},
        common=True,
    ),
    Phrase("back", "[go] back", "Return to the question before.", ("back", "go back")),
    Phrase(
        "choice",
        "{choice}",
        "Choose by name.",
        tuple(_CHOICE_WORDS),
        {"choice": _CHOICE_WORDS},
        spellings={"bakeoff": "bake off"},
    ),
)
MENU = Phrasebook(MENU_PHRASES)
