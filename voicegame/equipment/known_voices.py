"""The players' voiceprints: those that were stored, and those learnt for today only."""

from collections.abc import Callable

from voicegame.base import paths
from voicegame.base.errors import UserError
from voicegame.base.files import changing
from voicegame.hearing.shouts.voices import Voiceprints

Change = Callable[[Voiceprints], Voiceprints]


class KnownVoices:
    """A voice is under its person's name, or under the colour of a player who gave none."""

    def __init__(self) -> None:
        self._stored: Voiceprints | None = None
        self._todays = Voiceprints()
        self._missed: list[Change] = []
        """Changes that the file has still to take."""

    @property
    def are_stored(self) -> bool:
        return not self._todays.seats

    def get(self) -> tuple[Voiceprints, str]:
        """And a complaint, the first time that the file cannot be read."""
        complaint = ""
        if self._stored is None:
            try:
                self._stored = Voiceprints.load(paths.voices_file())
            except UserError as error:
                self._stored, complaint = Voiceprints(), str(error)
        return self._changed(self._stored).updated_by(self._todays), complaint

    def use(self, voices: Voiceprints) -> None:
        self._todays = voices

    def store(self) -> None:
        """Other players keep theirs, which another copy of the game may just have stored."""
        with changing(file := paths.voices_file()):
            self._changed(Voiceprints.load(file)).updated_by(self._todays).save(file)
        self._stored, self._todays, self._missed = None, Voiceprints(), []

    def change(self, change: Change) -> None:
        """Today's and the stored alike. If it raises, `catch_up` can try again."""
        self._todays = change(self._todays)
        self._missed.append(change)
        self.catch_up()

    def catch_up(self) -> None:
        """It stores none of today's."""
        if self._missed and (file := paths.voices_file()).exists():
            with changing(file):
                before = Voiceprints.load(file)
                if (after := self._changed(before)).seats != before.seats:
                    after.save(file)
            self._stored = after
        self._missed = []

    def forget(self) -> None:
        self._stored, self._todays = Voiceprints(), Voiceprints()
        paths.voices_file().unlink(missing_ok=True)

    def _changed(self, voices: Voiceprints) -> Voiceprints:
        for change in self._missed:
            voices = change(voices)
        return voices
