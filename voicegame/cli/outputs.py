"""Keeps an output option from overwriting an input, or one of the game's own files."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path

from voicegame import games
from voicegame.base import paths
from voicegame.base.errors import UserError
from voicegame.cli.startup import read_settings
from voicegame.store import savefile
from voicegame.store import settings as options


def check_output(output: Path, given_input: Path | None) -> None:
    """By any of its names: a link to a save is that save."""
    with contextlib.suppress(OSError, ValueError):  # Opening it will say what is wrong.
        target = Path(os.path.realpath(output))
        for what, place in _precious(given_input):
            own = [place, *place.rglob("*")] if target.is_file() else []
            if target.is_relative_to(os.path.realpath(place)) or any(
                file.is_file() and file.samefile(target) for file in own
            ):
                raise UserError(f"Writing {output} would overwrite {what}; choose another file.")
        if savefile.looks_like_a_save(target):
            raise UserError(f"Writing {output} would overwrite a saved game; choose another file.")


def _precious(given_input: Path | None) -> Iterator[tuple[str, Path]]:
    settings = read_settings()
    if given_input:
        yield "the save", given_input
    yield "a saved game", savefile.saves_folder()
    yield "the settings", paths.settings_file()
    yield "the family's records", paths.family_file()
    yield "the players' voices", paths.voices_file()
    yield "the log", paths.log_file()
    yield "a model", paths.data_folder() / "models"
    for named in filter(None, (os.environ.get("VOICEGAME_MODEL"), settings.text(options.MODEL))):
        yield "the model", Path(named).expanduser()
    for game in map(games.load, games.NAMES):
        for file in game.files(settings.house_rules(game.options)):
            yield f"a file that {game.title} reads", file
    for folder in (
        Path(games.__file__).parents[1],
        paths.shipped("audio"),
        paths.shipped("models"),
    ):
        yield "a part of the game", folder
