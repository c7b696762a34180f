"""Opens the real speaker, microphone, earpiece, voice and recogniser that the settings name."""

import sys
from concurrent.futures import Future
from functools import partial

from voicegame.base import paths
from voicegame.base.background import in_background
from voicegame.base.clock import RealClock
from voicegame.base.errors import UserError
from voicegame.equipment.echo_reference import EchoReference
from voicegame.equipment.equipment import Equipment
from voicegame.equipment.microphone import Microphone
from voicegame.equipment.microphone_gate import MicrophoneGate
from voicegame.hearing.recognizers.choice import TOO_SLOW, NoModel, best_recognizer
from voicegame.hearing.recognizers.interface import Recognizer
from voicegame.sound.devices import Device, Speaker, why_unlisted
from voicegame.speech.natural_voice import NaturalVoice
from voicegame.speech.screen_reader import ScreenReader
from voicegame.speech.synthesis import Speech
from voicegame.speech.voice_files import find_voice
from voicegame.store import settings as options
from voicegame.store.settings import Settings

# macOS gives a program in a terminal neither the system's sound nor VoiceOver.
_IS_A_MAC = sys.platform == "darwin"


class RealEquipment(Equipment):
    is_real = True
    speaker: Speaker
    microphone: Microphone

    def __init__(self, clock: RealClock, settings: Settings, speaker: Speaker) -> None:
        """The speaker comes ready-made, as it greets the player before anything else loads."""
        self._clock, self._settings = clock, settings
        reference = EchoReference(None if _IS_A_MAC else partial(Device, "monitor"))
        gate = MicrophoneGate(settings)
        microphone = Microphone(clock, gate, self._input_device(), None, reference)
        super().__init__(speaker, None, microphone, Speech())
        self._loading: Future[tuple[Recognizer, list[str]]] | None = None
        named = any(map(settings.text, (options.SPEAKER, options.EARPIECE, options.MICROPHONE)))
        self._unsaid = [why] if named and (why := why_unlisted()) else []
        self.connect_reader()
        self.connect_earpiece()
        self.load_recognizer()
        self.load_natural_voice()

    @property
    def settled(self) -> bool:
        devices = [*self.outputs, self.microphone.device]
        looked_for = self.microphone.reference.settled and (not self.reader or self.reader.settled)
        opened = all(each.working or each.fault for each in devices)
        return self._loading is None and opened and looked_for

    def connect_speaker(self) -> None:
        self.speaker.close()
        self.speaker = Speaker("speaker", self._settings.text(options.SPEAKER))

    def connect_earpiece(self) -> None:
        if self.earpiece:
            self.earpiece.close()
        self.earpiece = None
        if name := self._settings.text(options.EARPIECE):
            self.earpiece = Speaker(
                "earpiece", name, terms="only", apart_from=lambda: self.speaker.identity
            )

    def connect_microphone(self, channels: int = 0) -> None:
        self.microphone.device.close()
        self.microphone.plug_in(self._input_device(channels))

    def connect_reader(self, to_try_it: bool = False) -> None:
        if self.reader:
            self.reader.close()
        wanted = (to_try_it or self._settings[options.SCREEN_READER]) and not _IS_A_MAC
        self.reader = ScreenReader(self._clock) if wanted else None

    def load_recognizer(self) -> None:
        chosen = self._settings.text(options.MODEL)
        self._loading = in_background(lambda: best_recognizer(chosen))

    def load_natural_voice(self) -> None:
        if self.natural_voice:
            self.natural_voice.close()
        model = find_voice()
        self.natural_voice = NaturalVoice(model, paths.speech_cache()) if model else None

    def update(self) -> list[str]:
        # Earphones become the system's default as they are plugged in, and are not for the table.
        self.speaker.follow_default(self.earpiece is None)
        if self._unsaid:
            return [self._unsaid.pop()]
        if self._loading is None or not self._loading.done():
            return []
        loading, self._loading = self._loading, None
        self.lacks_a_model = isinstance(loading.exception(), NoModel)
        try:
            recognizer, complaints = loading.result()
        except UserError as error:
            return [] if self.lacks_a_model else [f"{error} Keys and typing still work."]
        self.microphone.hear_with(recognizer)
        self.is_too_slow = TOO_SLOW in complaints
        return [complaint for complaint in complaints if complaint != TOO_SLOW]

    def close(self) -> None:
        for part in (*self.outputs, self.speech, self.natural_voice, self.reader, self.microphone):
            if part:
                part.close()

    def _input_device(self, channels: int = 0) -> Device:
        seats = options.channel_seats(self._settings.text(options.SEAT_MICROPHONES))
        # Two channels even for one table, as a two-clip kit puts each clip on its own.
        channels = max(2, channels or len(seats))
        return Device(
            "microphone", self._settings.text(options.MICROPHONE), channels, self._clock.wake
        )
