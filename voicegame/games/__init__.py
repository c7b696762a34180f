"""The registry. A game is a folder here whose `game.py` holds `GAME`."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from importlib import import_module
from pathlib import Path
from typing import Any

from voicegame.contract.game import Game, Option
from voicegame.contract.opponents import LADDER
from voicegame.language.english import listed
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
    names: Mapping[str, str | Sequence[str]] | None = None,
    family: Iterable[str] = (),
    sayings: Sayings | None = None,
) -> Phrasebook:
    """All that can be said during that game, by a line-up with one or two names for a seat."""
    latecomers = tuple(sorted(name for name in family if not name_clash(name)))
    each = {seat: [n] if isinstance(n, str) else n for seat, n in (names or {}).items()}
    seated = _usable([(name, seat) for seat in each for name in each[seat]])
    heard = for_the_ear(seated, sayings or {})
    pairs = tuple((both[0], both[1]) for both in each.values() if both[1:])
    seated |= {listed(both): seat for seat, both in each.items() if both[1:]}
    return _phrasebook(game, tuple(sorted(seated.items())), latecomers, tuple(heard.items()), pairs)


def name_clash(name: str, others: Iterable[str] = ()) -> str:
    """Why that name could not be told from something else, in any game. Empty if it can."""
    return clash(name, others, map(phrasebook, NAMES))


def _usable(seats: Sequence[tuple[str, str]]) -> dict[str, str]:
    """Each name's seat. Older line-ups may hold names that clash, whose players go by colour."""
    return dict(
        one for one in seats if not name_clash(one[0], (each[0] for each in seats if each != one))
    )


@lru_cache(maxsize=16)
def _phrasebook(
    game: str, names: _Pairs, family: tuple[str, ...], heard: _Pairs, pairs: _Pairs
) -> Phrasebook:
    define = asking_the_meaning(glossary(game), *load(game).glossary_examples)
    every = [*load(game).phrases, *IN_A_GAME, define]
    phrases = with_names(every, dict(names), family)
    return Phrasebook(phrases, f"{__name__}.{game}", dict(heard), pairs)
