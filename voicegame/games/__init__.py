"""The registry. A game is a folder here whose `game.py` holds `GAME`."""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from importlib import import_module
from pathlib import Path
from typing import Any

from voicegame.contract.game import Game, Option
from voicegame.contract.opponents import LADDER
from voicegame.language.glossary import EVERYWHERE, Glossary
from voicegame.language.names import clash, with_names
from voicegame.language.phrasebook import Phrasebook
from voicegame.language.question_phrases import asking_the_meaning
from voicegame.language.sayings import Sayings, for_the_ear
from voicegame.language.table_phrases import IN_A_GAME

NAMES = ("bakeoff", "sugar")

AnyGame = Game[Any, Any]
_Pairs = tuple[tuple[str, str], ...]


def load(name: str) -> AnyGame:
    game: AnyGame = import_module(f"voicegame.games.{name}.game").GAME
    return game


def folder(name: str) -> Path:
    return Path(__file__).with_name(name)


def all_options(general: Iterable[Option]) -> list[Option]:
    return [*general, *(option for name in NAMES for option in load(name).options)]


@cache
def glossary(*names: str) -> Glossary:
    """The words of these games, and of the menus."""
    bots = {bot.name: f"{bot.name} is a {bot.strength} bot, {bot.about}." for bot in LADDER}
    return Glossary(*(load(name).glossary for name in names), EVERYWHERE, bots)


def phrasebook(
    game: str,
    names: Mapping[str, str] | None = None,
    family: Iterable[str] = (),
    sayings: Sayings | None = None,
) -> Phrasebook:
    """All that can be said during that game, by a line-up with these names for its seats."""
    latecomers = tuple(sorted(name for name in family if not name_clash(name)))
    seated = usable_names(names or {})
    heard = for_the_ear(seated.values(), sayings or {})
    return _phrasebook(game, tuple(sorted(seated.items())), latecomers, tuple(heard.items()))


def name_clash(name: str, others: Iterable[str] = ()) -> str:
    """Why that name could not be told from something else, in any game. Empty if it can."""
    return clash(name, others, map(phrasebook, NAMES))


def usable_names(names: Mapping[str, str]) -> dict[str, str]:
    """Older line-ups may hold names that clash. Their players are called by colour."""
    return {
        seat: name
        for seat, name in names.items()
        if not name_clash(name, [other for each, other in names.items() if each != seat])
    }


@lru_cache(maxsize=16)
def _phrasebook(game: str, names: _Pairs, family: tuple[str, ...], heard: _Pairs) -> Phrasebook:
    every = [*load(game).phrases, *IN_A_GAME, asking_the_meaning(glossary(game))]
    phrases = with_names(every, dict(names), family)
    return Phrasebook(phrases, f"{__name__}.{game}", dict(heard))
