"""The players' voiceprints: those that were stored, and those learnt for today only."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from voicegame.base import paths
from voicegame.base.errors import UserError
from voicegame.base.files import changing

if TYPE_CHECKING:
    from voicegame.hearing.shouts.voices import Voiceprints

Change = Callable[["Voiceprints"], "Voiceprints"]


def _voiceprints() -> type[Voiceprints]:
    """The class, imported only when needed, as text play loads no hearing."""
    from voicegame.hearing.shouts.voices import Voiceprints

    return Voiceprints


class KnownVoices:
    """A voice is under its person's name, or under the colour of a player who gave none."""

    def __init__(self) -> None:
        self._stored: Voiceprints | None = None
        self._missed: list[Change] = []
        """Changes that the file has still to take."""

    @cached_property
    def _todays(self) -> Voiceprints:
        return _voiceprints()()

    @property
    def are_stored(self) -> bool:
        return not self._todays.seats

    def get(self) -> tuple[Voiceprints, str]:
        """The voices, and a complaint the first time that the file cannot be read."""
        complaint = ""
        if self._stored is None:
            try:
                self._stored = _voiceprints().load(paths.voices_file())
            except UserError as error:
                self._stored, complaint = _voiceprints()(), str(error)
        return self._changed(self._stored).updated_by(self._todays), complaint

    def use(self, voices: Voiceprints) -> None:
        self._todays = voices

    def store(self) -> None:
        """Add today's to the file as it now stands, which another copy may just have written."""
        with changing(file := paths.voices_file()):
            self._changed(_voiceprints().load(file)).updated_by(self._todays).save(file)
        self._stored, self._todays, self._missed = None, _voiceprints()(), []

    def change(self, change: Change) -> None:
        """Change today's and the stored alike. If it raises, `catch_up` can try again."""
        self._todays = change(self._todays)
        self._missed.append(change)
        self.catch_up()

    def catch_up(self) -> None:
        """Make the changes that the file has missed. It stores none of today's voices."""
        if self._missed and (file := paths.voices_file()).exists():
            with changing(file):
                after, changed = _voiceprints().load(file), False
                # A step at a time, since a swap of two names leaves the same names.
                for change in self._missed:
                    before, after = after, change(after)
                    changed |= after.seats != before.seats
                if changed:
                    after.save(file)
            self._stored = after
        self._missed = []

    def forget(self) -> None:
        self._stored, self._todays = _voiceprints()(), _voiceprints()()
        paths.voices_file().unlink(missing_ok=True)

    def _changed(self, voices: Voiceprints) -> Voiceprints:
        for change in self._missed:
            voices = change(voices)
        return voices
