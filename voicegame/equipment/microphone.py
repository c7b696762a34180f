"""Feeds the microphone to the listener, and puts what it hears on the game's clock."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from voicegame.base.clock import Clock
from voicegame.equipment.echo_reference import EchoReference
from voicegame.equipment.microphone_gate import MicrophoneGate
from voicegame.hearing.listener import Listener
from voicegame.hearing.recognizers.interface import Recognizer
from voicegame.hearing.results import Heard, Situation, Unclear
from voicegame.input.expecting import Expecting
from voicegame.language.phrasebook import Phrasebook
from voicegame.sound.devices import Block, Stream
from voicegame.sound.tape import Samples

STALE_SECONDS = 2.0
# A block can only ever arrive late, so the earliest of the last few tells the device's clock.
_BLOCKS_COMPARED = 50
# Windows never reports lost sound, which shows as so many blocks all being late by so much.
_LATE_BLOCKS, _LOST_SECONDS = 12, 0.03


def situation_of(expecting: Expecting, narration: str = "") -> Situation:
    asked, likely, racers = bool(expecting.question), expecting.likely, expecting.racers
    return Situation(asked, expecting.racing, narration, likely, racers, expecting.dictation)


class Microphone:
    def __init__(
        self,
        clock: Clock,
        gate: MicrophoneGate,
        device: Stream,
        recognizer: Recognizer | None,
        reference: EchoReference | None = None,
    ) -> None:
        self.reference = reference or EchoReference()
        self.gate, self.device, self.recognizer = gate, device, recognizer
        self.times_behind = self.gaps = 0
        """How often sound was too old to act on, and how often the device lost some."""
        self.dead_for = 0.0
        """Seconds of nothing but zeros, which no live microphone gives."""
        self.alive_for = 0.0
        self.level = 0.0
        """The room's recent loudness, where 1 is the most that the microphone can give."""
        self._clock = clock
        self._listener: Listener | None = None
        self._made_for: tuple[object, ...] = ()
        self._phrasebook: Phrasebook | None = None
        self._frames = 0
        self._voice_began_at = -math.inf
        self._origins: deque[float] = deque(maxlen=_BLOCKS_COMPARED)

    def plug_in(self, device: Stream) -> None:
        self.device = device

    def hear_with(self, recognizer: Recognizer) -> None:
        self.recognizer = recognizer

    def start_afresh(self) -> None:
        """After a stall, when all that it holds is stale."""
        self._listener = None

    @property
    def listening(self) -> bool:
        return self.gate.is_open and self.device.working and self.recognizer is not None

    @property
    def heard_until(self) -> float:
        """With no microphone to wait for, everything has been heard."""
        if self._listener is None or not self.listening:
            return math.inf
        return self._origin + self._listener.heard_until

    @property
    def speaking(self) -> bool:
        return self.listening and self._listener is not None and self._listener.speaking

    @property
    def attending(self) -> bool:
        """Someone is speaking, or has spoken and is not yet understood."""
        return self.speaking or self.heard_until < self._voice_began_at

    @property
    def last_sound(self) -> Samples:
        return self._listener.last_sound if self._listener else np.zeros((0, 1), np.float32)

    @property
    def echo_delay(self) -> float:
        return self._listener.echo_delay if self._listener else 0.0

    def seats(self, channels: Sequence[str | None]) -> Sequence[str | None]:
        """The seat of each channel, if the device that is plugged in has enough of them."""
        spare = self.device.channels - len(channels)
        usable = spare >= 0 and not self.device.stand_in
        return [*channels, *[None] * spare] if any(channels) and usable else ()

    def poll(
        self, speaker: Stream | None, expecting: Expecting, narration: str
    ) -> list[Heard | Unclear]:
        reading = bool(narration) and self.gate.reader_is_aloud
        if reading:
            self.gate.note_reading(self._clock.now())
        # In this order, so that the sound behind any echo is already in hand.
        recorded = self.device.blocks()
        played = self.reference.take(speaker, self.device, reading)
        self.gate.follow(expecting.racing, self.reference.holds_the_reader)
        for block in recorded:
            self._check_life(block, narrated=bool(narration))
        if not self.listening or self.recognizer is None:
            listener, self._listener = self._listener, None
            return self._on_clock(listener.finish()) if listener and not self.gate.is_open else []
        if not recorded and self._listener is None:
            return []
        if recorded and self._clock.now() - recorded[0].at > STALE_SECONDS:
            self.times_behind += self._listener is not None
            self._listener = None
            return []
        listener = self._listener_for(expecting, self.recognizer)
        listener.know(expecting.speakers.voices)
        listener.attend_to(situation_of(expecting, narration))
        sounds = [self._place(block) for block in recorded]
        for samples, rate, at in played:
            listener.played(samples, rate, at - self._origin)
        was_speaking = self.speaking
        results = self._on_clock([result for sound in sounds for result in listener.feed(sound)])
        if self.speaking and not was_speaking:
            self._voice_began_at = self._clock.now()
        return [result for result in results if not self.gate.may_be_the_reader(result.onset)]

    def close(self) -> None:
        self.device.close()
        self.reference.close()

    @property
    def _origin(self) -> float:
        """The clock's time at the listener's first sample."""
        return min(self._origins, default=self._clock.now())

    def _listener_for(self, expecting: Expecting, recognizer: Recognizer) -> Listener:
        device, seats = self.device, self.seats(expecting.speakers.channels)
        wanted, phrasebook = (device, device.openings, recognizer, *seats), expecting.phrasebook
        if self._listener is None or wanted != self._made_for:
            self._listener = Listener(
                recognizer, phrasebook, device.rate, device.channels, seats=seats
            )
            self._made_for, self._frames = wanted, 0
            self._origins.clear()
        elif phrasebook is not self._phrasebook:
            self._listener.use(phrasebook)
        self._phrasebook = phrasebook
        return self._listener

    def _place(self, block: Block) -> Samples:
        device = self.device
        frames = np.frombuffer(block.data, np.int16).reshape(-1, device.channels)
        if block.after_a_gap or self._has_fallen_late():
            # Counting samples now gives too early a time, so the count is tied to the clock again.
            self.gaps += 1
            self._origins.clear()
        self._frames += len(frames)
        self._origins.append(block.at - self._frames / device.rate)
        sound = frames.astype(np.float32) / np.float32(32768)
        self.level += 0.1 * (float(np.abs(sound).mean()) - self.level)
        return sound

    def _has_fallen_late(self) -> bool:
        latest = list(self._origins)[-_LATE_BLOCKS:]
        return bool(latest) and min(latest) - self._origin > _LOST_SECONDS

    def _check_life(self, block: Block, narrated: bool) -> None:
        seconds = len(block.data) / (2 * self.device.channels * self.device.rate)
        if block.data.count(0) == len(block.data):
            self.dead_for += seconds
            self.alive_for = 0.0
        else:
            self.dead_for = 0.0
            self.alive_for += 0 if narrated else seconds

    def _on_clock(self, results: list[Heard | Unclear]) -> list[Heard | Unclear]:
        origin = self._origin
        return [
            replace(r, onset=r.onset + origin, end=r.end + origin, decided=r.decided + origin)
            if isinstance(r, Heard)
            else replace(r, onset=r.onset + origin)
            for r in results
        ]
