"""The registry. A game is a folder here whose `game.py` holds `GAME`."""

from collections.abc import Iterable
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from voicegame.contract.game import Game, Option
from voicegame.language.common_phrases import IN_A_GAME
from voicegame.language.phrasebook import Phrasebook

NAMES = ("bakeoff", "sugar")

AnyGame = Game[Any, Any]


def load(name: str) -> AnyGame:
    game: AnyGame = import_module(f"voicegame.games.{name}.game").GAME
    return game


def folder(name: str) -> Path:
    return Path(__file__).with_name(name)


def all_options(general: Iterable[Option]) -> list[Option]:
    return [*general, *(option for name in NAMES for option in load(name).options)]


@cache
def phrasebook(name: str) -> Phrasebook:
    """All that can be said during that game."""
    return Phrasebook([*IN_A_GAME, *load(name).phrases])
