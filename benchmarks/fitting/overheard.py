"""Writes the sentences that the recogniser is taught, each in the package that it belongs to."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

from benchmarks import wording_files
from benchmarks.wording_moments import NAMES, expecting_at
from voicegame import games
from voicegame.language.overheard import FILE
from voicegame.language.phrasebook import Phrasebook
from voicegame.language.table_phrases import IN_A_GAME

_ANY_TABLE, _MENU = "voicegame.language", "voicegame.room"
# Once for each seat, and more often than any one remark.
_TIMES_FOR_A_REQUEST = 4
_PLAYERS = {name.lower(): f"{{{n}}}" for n, name in enumerate(NAMES.values())} | {"mom": "{1}"}
_NOTE = (
    "# Written by benchmarks/fit_hearing.py, from model-written sentences. See overheard.py.\n"
    "# Each line is how many times it counts, and a sentence.\n"
)


def write_overheard() -> None:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for package, sentence, times in _sentences():
        counts[package][sentence] = times
    for package, sentences in counts.items():
        lines = (f"{times} {sentence}\n" for sentence, times in sorted(sentences.items()))
        Path(str(files(package)), FILE).write_text(_NOTE + "".join(lines), "utf-8")


def _sentences() -> Iterator[tuple[str, str, int]]:
    anywhere = Phrasebook(IN_A_GAME)
    for name in wording_files.TAUGHT:
        for row in wording_files.wordings(name):
            book, words = expecting_at(row["situation"]).phrasebook, _spoken(row["said"])
            if intent := book.parse(words):
                owner = _ANY_TABLE if anywhere.intent(intent.name) else _owner_of(book)
                yield owner, _for_any_players(words), _TIMES_FOR_A_REQUEST
        for remark in wording_files.remarks(name):
            yield _concerned_in(_spoken(remark)), _for_any_players(_spoken(remark)), 1


def _spoken(text: str) -> str:
    return " ".join(re.findall(r"[a-z]+(?:'[a-z]+)?", text.lower().replace("reroll", "re roll")))


def _for_any_players(words: str) -> str:
    return re.sub(r"[a-z]+", lambda word: _PLAYERS.get(word[0], word[0]), words)


def _owner_of(book: Phrasebook) -> str:
    game = next((name for name in games.NAMES if book is games.phrasebook(name, NAMES)), None)
    return f"voicegame.games.{game}" if game else _MENU


def _concerned_in(remark: str) -> str:
    """The game whose things or moves it names, if only one's."""
    concerned = [name for name in games.NAMES if not _own_words(name).isdisjoint(remark.split())]
    return f"voicegame.games.{concerned[0]}" if len(concerned) == 1 else _ANY_TABLE


def _own_words(game: str) -> set[str]:
    phrases = games.load(game).phrases
    things = {word for phrase in phrases for word in phrase.lists.get(phrase.things, ())}
    return things | {phrase.intent for phrase in phrases if phrase.personal or phrase.common}
