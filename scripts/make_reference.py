"""Writes docs/phrases.md from the phrase tables and the key map. A test keeps it current."""

from collections.abc import Iterable
from pathlib import Path

from voicegame import games
from voicegame.language.common_phrases import ANYWHERE, IN_A_GAME
from voicegame.language.english import listed, sentence
from voicegame.language.phrasebook import FILLERS, Phrase
from voicegame.room.bindings import BINDINGS
from voicegame.room.menu_phrases import MENU_PHRASES

PAGE = Path(__file__).resolve().parents[1] / "docs" / "phrases.md"
_INTRODUCTION = f"""# Every phrase and key

Each phrase can be said or typed. Typing forgives case, spaces, punctuation and digits, and
`red: bake off` says who is typing. Saying a phrase several times over counts once. These words
are ignored: {listed(sorted(FILLERS))}.

The last section gives every accepted wording. `scripts/make_reference.py` writes this page."""
_KEYS = """Keys need no Enter, and are the same in both games and the menus. A letter begins a
typed command: Enter sends it and Escape clears it. A held key does not repeat.
Ctrl-C saves and leaves."""
_PATTERNS = """Square brackets hold optional words, a bar parts alternatives, and a star repeats
what it follows. Braces stand for one of a list, such as a colour or an ingredient."""


def _examples(phrases: Iterable[Phrase]) -> str:
    def quoted(phrase: Phrase) -> str:
        return listed((f'"{example}"' for example in phrase.examples), "or")

    return "\n".join(f"- {quoted(phrase)}: {phrase.meaning}" for phrase in phrases)


def page() -> str:
    groups = {
        "Anywhere": ANYWHERE,
        "In both games": IN_A_GAME[len(ANYWHERE) :],
        **{f"In {game.title}": game.phrases for game in map(games.load, games.NAMES)},
        "In menus": MENU_PHRASES[len(ANYWHERE) :],
    }
    keys = "\n".join(f"- {key.name}: {key.meaning}." for key in BINDINGS)
    parts = [_INTRODUCTION, "## Keys", _KEYS, keys]
    for title, phrases in groups.items():
        parts += [f"## {title}", _examples(phrases)]
    parts += ["## Every wording", _PATTERNS]
    for title, phrases in groups.items():
        parts += [f"### {sentence(title)}", "\n".join(f"- `{p.template}`" for p in phrases)]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
