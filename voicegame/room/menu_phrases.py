"""What can be said to a menu. Every choice also has a number."""

from voicegame import games
from voicegame.language.common_phrases import ANYWHERE, SEAT_WORDS
from voicegame.language.phrasebook import NUMBERS, Phrase, Phrasebook

_GAMES = [games.load(name) for name in games.NAMES]
_USUAL_MODES = ("full", "quick", "tutorial", "demo")
_NUMBER_WORDS = {word: str(number) for number, word in enumerate(NUMBERS, 1)}
# Each question adds its own choices' names. Short ones stay out of here, as noise is heard as them.
_CHOICE_WORDS = {
    **SEAT_WORDS,
    **{words: game.name for game in _GAMES for words in game.called},
    "same as last time": "again",
    "play again": "again",
    "rematch": "again",
    "whole game": "full",
    "quick game": "quick",
    "tutorial": "tutorial",
    **{m.name: m.name for game in _GAMES for m in game.modes if m.name not in _USUAL_MODES},
    "records": "records",
    "start the game": "start",
    "young child": "child",
    "main menu": "menu",
}
_SPELLINGS = {
    typed: meant
    for game in _GAMES
    for phrase in game.phrases
    for typed, meant in phrase.spellings.items()
    if meant in _CHOICE_WORDS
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
        spellings=_SPELLINGS,
    ),
)
MENU = Phrasebook(MENU_PHRASES)
