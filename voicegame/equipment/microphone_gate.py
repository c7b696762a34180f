"""Decides whether the microphone is open."""

from voicegame.store import settings as options
from voicegame.store.settings import Settings


class MicrophoneGate:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._situation = (self.needs_key, False)
        self._open, self._held = not self.needs_key, False

    @property
    def needs_key(self) -> bool:
        """We cannot cancel a screen reader's echo, as we never have its sound."""
        settings = self._settings
        overheard = settings[options.SCREEN_READER] and not settings[options.HEADPHONES]
        return bool(overheard or settings[options.MICROPHONE_KEY])

    @property
    def is_open(self) -> bool:
        return self._open or self._held

    def follow(self, racing: bool) -> None:
        """Nobody has time for a key before a shout, so a race opens it."""
        keyed = self.needs_key
        if self._situation != (keyed, keyed and racing):
            self._situation, self._open = (keyed, keyed and racing), racing or not keyed

    def toggle(self) -> None:
        self._open = not self._open

    def heard_a_command(self) -> None:
        """The key is good for one."""
        keyed, racing = self._situation
        if keyed and not racing:
            self._open = False

    def hold_open(self) -> None:
        self._held = True
