"""Lists the common words that are one sound away from a one-word command.

A word that the recogniser is not taught is bent into one that it is: "sheep" into "keep".
"""

import textwrap
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import pocketsphinx

from benchmarks.hearing_scenes import GAMES, one_word_commands
from voicegame.hearing.recognizers import grammars
from voicegame.language.phrasebook import Phrasebook

NEAR_WORDS = Path(grammars.__file__).with_name("near_words.txt")
_COMMONEST = 9000
_HEADING = (
    "# Written by benchmarks/fit_hearing.py, from PocketSphinx's US English model (CMU, BSD).\n"
    "# Common words that are one sound away from a one-word command.\n"
)

Sounds = tuple[str, ...]


def write_near_words() -> None:
    model = Path(pocketsphinx.get_model_path("en-us"))
    spoken: dict[str, list[Sounds]] = defaultdict(list)
    for word, *sounds in map(str.split, (model / "cmudict-en-us.dict").read_text().splitlines()):
        spoken[word.partition("(")[0]].append(tuple(sounds))
    counts = pocketsphinx.NGramModel.readfile(str(model / "en-us.lm.bin"))
    common = sorted(filter(str.isalpha, spoken), key=lambda word: -counts.prob([word]))[:_COMMONEST]
    books = GAMES.values()
    commands = [s for book in books for word in _guarded(book) for s in spoken[word]]
    taken = {s for book in books for word in book.vocabulary for s in spoken[word]}
    near = [w for w in common if taken.isdisjoint(spoken[w]) and is_near(spoken[w][0], commands)]
    NEAR_WORDS.write_text(_HEADING + textwrap.fill(" ".join(sorted(near)), 100) + "\n", "utf-8")


def _guarded(book: Phrasebook) -> list[str]:
    """Not the answers, which do no harm unless a question is open."""
    intents = filter(None, map(book.parse, one_word_commands(book)))
    return [intent.text for intent in intents if not intent.answer]


def is_near(word: Sounds, commands: Iterable[Sounds]) -> bool:
    """One sound is changed. Added ones do not count: "rolls" and "helped" are near enough."""
    changes = (
        sum(ours != theirs for ours, theirs in zip(word, command, strict=True))
        for command in commands
        if len(command) == len(word)
    )
    return min(changes, default=0) == 1
