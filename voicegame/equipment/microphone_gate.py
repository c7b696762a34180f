"""Decides whether the microphone is open, and when it may be hearing a screen reader."""

from collections import deque

from voicegame.store import settings as options
from voicegame.store.settings import Settings

_READER_RINGS = 0.3


class MicrophoneGate:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._cancels_reader: bool | None = False
        self._readings: deque[tuple[float, float]] = deque(maxlen=16)
        self._situation = (self.needs_key, False)
        self._open, self._held = not self.needs_key, False

    @property
    def reader_is_aloud(self) -> bool:
        settings = self._settings
        return bool(settings[options.SCREEN_READER] and not settings[options.HEADPHONES])

    @property
    def overhears_reader(self) -> bool:
        return self.reader_is_aloud and not self._cancels_reader

    @property
    def needs_key(self) -> bool:
        return self.overhears_reader or bool(self._settings[options.MICROPHONE_KEY])

    @property
    def will_need_key(self) -> bool:
        """It is not merely waiting to learn whether the reader's echo can be cancelled."""
        undecided = self._cancels_reader is None and not self._settings[options.MICROPHONE_KEY]
        return self.needs_key and not undecided

    @property
    def is_open(self) -> bool:
        return self._open or self._held

    def follow(self, racing: bool, cancels_reader: bool | None) -> None:
        """Nobody has time for a key before a shout, so a race opens it."""
        self._cancels_reader = cancels_reader
        keyed = self.needs_key
        if self._situation != (keyed, keyed and racing):
            self._situation, self._open = (keyed, keyed and racing), racing or not keyed

    def note_reading(self, now: float) -> None:
        """The screen reader is saying a line of ours."""
        goes_on = self._readings and now <= self._readings[-1][1]
        self._readings.append((self._readings.pop()[0] if goes_on else now, now + _READER_RINGS))

    def may_be_the_reader(self, onset: float) -> bool:
        """Only in a race. At other times the key has cut the reader off."""
        guarded = self.overhears_reader and self._situation[1]
        return guarded and any(start <= onset <= end for start, end in self._readings)

    def toggle(self) -> None:
        self._open = not self._open

    def heard_a_command(self) -> None:
        """The key is good for one."""
        keyed, racing = self._situation
        if keyed and not racing:
            self._open = False

    def hold_open(self) -> None:
        self._held = True
