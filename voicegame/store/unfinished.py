"""The games that were left before their end."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from voicegame.base import system
from voicegame.base.errors import UserError, reason
from voicegame.store import save_index, savefile
from voicegame.store.family_format import Records
from voicegame.store.roster import Roster


@dataclass(frozen=True)
class Unfinished:
    path: Path
    roster: Roster
    left: datetime


def unfinished_games(records: Records) -> Iterator[Unfinished]:
    """The newest first. They are only skimmed, so one may yet prove to be damaged."""
    for path, finished in save_index.newest_first(savefile.saves_folder(), savefile.is_finished):
        with contextlib.suppress(UserError, OSError, ValueError, OverflowError):
            if not finished and path.is_file():
                left = datetime.fromtimestamp(path.stat().st_mtime)
                yield Unfinished(path, Roster.of(*savefile.read_seating(path), records), left)


def throw_away(game: Unfinished) -> None:
    try:
        with game.path.open("r+b") as file:
            if not system.lock(file):
                raise UserError("That game is open in another copy of voicegame.")
        game.path.unlink()
    except FileNotFoundError:
        pass
    except OSError as error:
        raise UserError(f"I can't throw it away: {reason(error)}.") from None
