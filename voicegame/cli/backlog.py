"""Saves, records and voices that a full disk has refused. They are written once there is room."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from voicegame.contract.cue import Lasts
from voicegame.input.items import Leave
from voicegame.loop.loop import Loop
from voicegame.menu import voices
from voicegame.store.family import Family
from voicegame.store.savefile import SaveFile

_WARNING_SECONDS = 15.0


class Backlog:
    def __init__(self, loop: Loop, family: Family) -> None:
        self._loop, self._family = loop, family
        self._narrator, self._controls = loop.narrator, loop.controls
        self._voices = loop.equipment.known_voices
        self._saves: dict[Path, SaveFile] = {}

    def keep(self, save: SaveFile | None) -> None:
        """Hold the save of a game that has been left, if any of it is unwritten."""
        if save and save.failure:
            self._saves[save.path] = save

    def drop(self, save: SaveFile) -> None:
        """Play goes on from what the file has."""
        if self._saves.pop(save.path, None):
            self._tell("The last moves of this game were never saved.", "fault")

    def catch_up(self) -> list[str]:
        """Returns a warning for each thing that is still unwritten."""
        warnings = []
        for path, save in list(self._saves.items()):
            if save.is_as_left:
                save.flush()
                save.close()
                if save.failure:
                    warnings.append(f"A game is not saved: {save.failure}.")
                    continue
                self._tell("The game is saved now, and no move is lost.")
            del self._saves[path]
        self._controls.note_saving(next((s.failure for s in self._saves.values()), ""))
        self._tell(self._family.catch_up())
        if self._family.failure:
            warnings.append(f"The latest records are not saved: {self._family.failure}.")
        return list(filter(None, dict.fromkeys([*warnings, voices.catch_up(self._voices)])))

    @contextmanager
    def last_chance(self) -> Iterator[None]:
        """However the evening ends, what is about to be lost is said."""
        try:
            yield
        except Leave as leaving:
            if not (warnings := self.catch_up()):
                raise
            if not leaving.said_goodbye:
                self._narrator.cut(Lasts.UNTIL_SAID)
                warnings.append("Goodbye.")
            self._tell(" ".join(warnings), "fault")
            self._loop.let_narrator_finish(_WARNING_SECONDS)
            raise Leave(said_goodbye=True) from None
        except Exception:
            with suppress(Exception):  # The first fault is the one to report.
                self.catch_up()
            raise
        self._tell(" ".join(self.catch_up()), "fault")

    def _tell(self, news: str, sound: str = "") -> None:
        if news:
            self._narrator.tell(news, sound, Lasts.UNTIL_SAID)
