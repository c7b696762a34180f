"""A room in which the narrator and synthetic players are heard, on a simulated clock."""

from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path

import numpy as np

from voicegame.base.clock import SimulatedClock
from voicegame.equipment.equipment import Equipment
from voicegame.equipment.microphone import Microphone
from voicegame.equipment.microphone_gate import MicrophoneGate
from voicegame.hearing.recognizers.interface import Recognizer
from voicegame.input.keyboard import NoKeyboard
from voicegame.loop.loop import STEP, Loop
from voicegame.narration.narrator import Narrator
from voicegame.narration.trace import Trace
from voicegame.narration.voicing import PANS
from voicegame.sound.clips import Clip
from voicegame.sound.devices import Block, Headset, Output
from voicegame.sound.mixer import Mixer
from voicegame.sound.tape import Samples
from voicegame.speech.natural_voice import NaturalVoice
from voicegame.speech.synthesis import Speech
from voicegame.store.settings import Settings

RATE = 16000
_FRAMES = round(STEP * RATE)
_ECHO, _ECHO_BLOCKS = 0.08, 3
_NEAR, _FAR = 0.5, 0.12
_HISS = 0.0008


class _Stream:
    def __init__(self, channels: int) -> None:
        self.rate, self.channels, self.latency = RATE, channels, 0.0
        self.openings, self.working, self.fault, self.stand_in = 1, True, "", False
        self.identity = self.news = ""
        self.headset: Headset = "none"
        self.pending: list[Block] = []

    def blocks(self) -> list[Block]:
        blocks, self.pending = self.pending, []
        return blocks

    def close(self) -> None:
        self.working = False


class RoomSpeaker(_Stream):
    def __init__(self, relay: Output | None = None) -> None:
        super().__init__(2)
        self.mixer = Mixer(RATE)
        self.relay = relay
        """A real speaker that plays the same."""

    def play(self, clip: Clip, pan: float, delay: float, narration: bool) -> None:
        for output in self._outputs():
            output.play(clip, pan, delay, narration)

    def hush(self) -> None:
        for output in self._outputs():
            output.hush()

    def set_levels(self, volume: float, ducked: bool) -> None:
        for output in self._outputs():
            output.set_levels(volume, ducked)

    def _outputs(self) -> list[Mixer | Output]:
        return [self.mixer, self.relay] if self.relay else [self.mixer]


class PromptSpeech(Speech):
    """Simulated time stands still while a sentence is rendered."""

    def render(self, text: str, rate: int, voice: str) -> Future[Clip | None]:
        words = super().render(text, rate, voice)
        words.result()
        return words


class PromptNaturalVoice(NaturalVoice):
    """Likewise, however slow the machine."""

    def __init__(self, model: Path, cache: Path) -> None:
        super().__init__(model, cache, patience=60.0)

    def render(self, sentence: str, rate: int, private: bool = False) -> Future[Clip | None]:
        words = super().render(sentence, rate, private)
        words.result()
        return words


class SimulatedRoom(SimulatedClock):
    """Each microphone hears every player and the speaker; a seat's own hears it best."""

    def __init__(
        self,
        recognizer: Recognizer,
        speech: Speech,
        settings: Settings,
        microphones: tuple[str, ...] = (),
        *,
        natural_voice: NaturalVoice | None = None,
        echo: Callable[[Samples], Samples] = lambda played: _ECHO * played,
        relay: Output | None = None,
        earpiece: Output | None = None,
        printer: Callable[[list[str]], None] = lambda lines: None,
    ) -> None:
        super().__init__()
        self.recognizer = recognizer
        self.speaker, self.microphone = RoomSpeaker(relay), _Stream(len(microphones) or 1)
        self.each_step: list[Callable[[Samples], None]] = []
        """Given the stereo sound at the table."""
        self._microphones, self._echo = microphones, echo
        self._voices: list[tuple[str, Samples]] = []
        self._on_its_way = [np.zeros(_FRAMES, np.float32)] * _ECHO_BLOCKS
        self._hiss = np.random.default_rng(0)
        trace = Trace()
        microphone = Microphone(self, MicrophoneGate(settings), self.microphone, recognizer)
        equipment = Equipment(self.speaker, earpiece, microphone, speech, natural_voice)
        narrator = Narrator(self, settings, trace, equipment, printer)
        self.loop = Loop(self, settings, trace, equipment, narrator, NoKeyboard())

    def is_speaking(self, seat: str | None = None) -> bool:
        return any(seat in (None, speaker) for speaker, _ in self._voices)

    def speak(self, seat: str, words: Clip) -> None:
        self._voices.append((seat, words.at_rate(RATE)))
        if self.speaker.relay:
            self.speaker.relay.play(words, PANS[seat], 0.0, False)

    def wait(self, seconds: float) -> None:
        for _ in range(max(1, round(seconds / STEP))):
            self._step()

    def _step(self) -> None:
        table = self.speaker.mixer.pull(_FRAMES)
        played = table.mean(axis=1)
        if self.speaker.working:
            self.speaker.pending.append(Block(self.now(), played.tobytes()))
        super().wait(STEP)
        self._on_its_way.append(played)
        picked_up = self._hiss.normal(0, _HISS, (_FRAMES, self.microphone.channels))
        picked_up += self._echo(self._on_its_way.pop(0))[:, None]
        for seat, samples in self._voices:
            part = samples[:_FRAMES, None]
            gains = [_NEAR if owner == seat else _FAR for owner in self._microphones] or [_NEAR]
            picked_up[: len(part)] += part * gains
            table[: len(part)] += part
        self._voices = [
            (seat, rest[_FRAMES:]) for seat, rest in self._voices if len(rest) > _FRAMES
        ]
        if self.microphone.working:
            data = (np.clip(picked_up, -1, 1) * 32767).astype(np.int16).tobytes()
            self.microphone.pending.append(Block(self.now(), data))
        for listener in self.each_step:
            listener(table)
