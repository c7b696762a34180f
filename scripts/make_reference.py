"""Writes docs/phrases.md from the phrase tables and the key map. A test keeps it current."""

from collections.abc import Iterable
from pathlib import Path

from voicegame import games
from voicegame.input.bindings import BINDINGS
from voicegame.input.menu_phrases import GLOSSARY, MENU_PHRASES
from voicegame.language.common_phrases import ANYWHERE
from voicegame.language.english import listed
from voicegame.language.phrasebook import Phrase
from voicegame.language.question_phrases import asking_the_meaning
from voicegame.language.table_phrases import IN_A_GAME

PAGE = Path(__file__).resolve().parents[1] / "docs" / "phrases.md"
_INTRODUCTION = """# Phrases and keys

You should not need this page: say what you want in your own words. These are examples, and the
game understands many other wordings of each.

- Manners are welcome: "can I roll, please", "let's attack blue".
- A player's name works wherever their colour names them: "attack Mum", "Ada accepts".
- The same words follow the moment. "Go" rolls, or ends a pause. "Deal" takes an open offer.
- "Cancel" leaves a half-made move. While a move is read back, "no, green" changes its target,
  and "with one purple" its cards.
- "Don't roll", "if I attack blue" and talk to each other get no reaction.
- At other words the game guesses. A sure question is answered, and a move is offered with "Did you
  mean", for a yes. Spoken, that needs [the second speech model](hearing.md).
- Typing forgives case, spaces, punctuation, digits and slips.
  `red: bake off` says who is typing.

`scripts/make_reference.py` writes this page."""
_KEYS = """Keys need no Enter, and are the same in both games and the menus. A letter begins a
typed command: Enter sends it and Escape clears it. A held key does not repeat.
Ctrl-C saves and leaves."""


def _examples(phrases: Iterable[Phrase]) -> str:
    def quoted(phrase: Phrase) -> str:
        return listed((f'"{example}"' for example in phrase.examples), "or")

    return "\n".join(
        f"- {quoted(phrase)}: {phrase.meaning}" for phrase in phrases if phrase.examples
    )


def page() -> str:
    groups = {
        "Anywhere": [*ANYWHERE, asking_the_meaning(GLOSSARY)],
        "In both games": IN_A_GAME[len(ANYWHERE) :],
        **{f"In {game.title}": game.phrases for game in map(games.load, games.NAMES)},
        "In menus": [p for p in MENU_PHRASES[len(ANYWHERE) :] if p.intent != "define"],
    }
    keys = "\n".join(f"- {key.name}: {key.meaning}." for key in BINDINGS)
    parts = [_INTRODUCTION, "## Keys", _KEYS, keys]
    for title, phrases in groups.items():
        parts += [f"## {title}", _examples(phrases)]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
