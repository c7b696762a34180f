"""Owns the speaker, the earpiece, the microphone and the voices. Text play has none."""

from __future__ import annotations

from typing import TYPE_CHECKING

from voicegame.equipment.known_voices import KnownVoices

if TYPE_CHECKING:
    from voicegame.equipment.microphone import Microphone
    from voicegame.sound.devices import Output
    from voicegame.speech.natural_voice import NaturalVoice
    from voicegame.speech.screen_reader import ScreenReader
    from voicegame.speech.synthesis import Speech


class Equipment:
    is_too_slow = False
    """The machine cannot keep up with the second pass of hearing."""
    lacks_a_model = False
    """Nothing can hear until one is fetched."""
    is_real = False
    """Its devices and models are those that the settings name, and can be changed."""

    def __init__(
        self,
        speaker: Output | None = None,
        earpiece: Output | None = None,
        microphone: Microphone | None = None,
        speech: Speech | None = None,
        natural_voice: NaturalVoice | None = None,
    ) -> None:
        self.speaker, self.earpiece = speaker, earpiece
        self.microphone, self.speech = microphone, speech
        self.natural_voice = natural_voice
        self.reader: ScreenReader | None = None
        self.known_voices = KnownVoices()
        self._levels: tuple[object, ...] = ()

    @property
    def outputs(self) -> list[Output]:
        return list(filter(None, (self.speaker, self.earpiece)))

    @property
    def has_devices(self) -> bool:
        return bool(self.speaker or self.microphone)

    @property
    def settled(self) -> bool:
        """Everything is either working or known to be missing."""
        return True

    def connect_speaker(self) -> None:
        """This and the five below follow a change of settings, if the equipment is real."""

    def connect_earpiece(self) -> None: ...

    def connect_microphone(self, channels: int = 0) -> None: ...

    def connect_reader(self, to_try_it: bool = False) -> None: ...

    def load_recognizer(self) -> None: ...

    def load_natural_voice(self) -> None: ...

    def update(self) -> list[str]:
        """Returns any complaints."""
        return []

    def set_levels(self, volume: float) -> None:
        """Set the volume. The narrator ducks while a player speaks."""
        ducked = self.microphone is not None and self.microphone.speaking
        levels = (volume, ducked, *((output, output.openings) for output in self.outputs))
        if levels != self._levels:
            self._levels = levels
            for output in self.outputs:
                output.set_levels(volume, ducked and output is self.speaker)

    def close(self) -> None:
        """These were handed in, and are their maker's to close."""
