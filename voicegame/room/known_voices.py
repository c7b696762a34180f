"""The players' voiceprints: those that were stored, or else those learnt for today only."""

from voicegame.base import paths
from voicegame.base.errors import UserError
from voicegame.base.files import changing
from voicegame.hearing.shouts.voices import Voiceprints


class KnownVoices:
    def __init__(self) -> None:
        self._voices: Voiceprints | None = None
        self.are_stored = True

    def get(self) -> tuple[Voiceprints, str]:
        """And a complaint, the first time that the file cannot be read."""
        complaint = ""
        if self._voices is None:
            try:
                self._voices = Voiceprints.load(paths.voices_file())
            except UserError as error:
                self._voices, complaint = Voiceprints(), str(error)
        return self._voices, complaint

    def use(self, voices: Voiceprints) -> None:
        self._voices, self.are_stored = voices, False

    def store(self) -> None:
        """Other seats keep theirs, which another copy of the game may just have stored."""
        with changing(file := paths.voices_file()):
            Voiceprints.load(file).updated_by(self.get()[0]).save(file)
        self.are_stored = True

    def forget(self) -> None:
        self._voices = Voiceprints()
        paths.voices_file().unlink(missing_ok=True)
