"""Feeds the microphone to the listener, and puts what it hears on the game's clock."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from voicegame.base.clock import Clock
from voicegame.hearing.listener import Listener
from voicegame.hearing.recognizers.interface import Recognizer
from voicegame.hearing.results import Heard, Situation, Unclear
from voicegame.hearing.shouts.voices import Voices
from voicegame.language.phrasebook import Phrasebook
from voicegame.sound.devices import Block, Stream
from voicegame.sound.tape import Samples

STALE_SECONDS = 2.0
# A block can only ever arrive late, so the earliest of the last few tells the device's clock.
_BLOCKS_COMPARED = 50


class Ears:
    def __init__(self, clock: Clock, microphone: Stream, recognizer: Recognizer | None) -> None:
        self.microphone = microphone
        self.recognizer = recognizer
        self.open = True
        self.fell_behind = False
        self.dead_for = 0.0
        """Seconds of nothing but zeros, which no live microphone gives."""
        self.alive_for = 0.0
        self.level = 0.0
        """The room's recent loudness, where 1 is the most that the microphone can give."""
        self._clock = clock
        self._phrasebook: Phrasebook | None = None
        self._seats: Sequence[str | None] = ()
        self._voices: Voices | None = None
        self._listener: Listener | None = None
        self._made_for: tuple[object, ...] = ()
        self._frames = 0
        self._origins: deque[float] = deque(maxlen=_BLOCKS_COMPARED)

    @property
    def listening(self) -> bool:
        return self.open and self.microphone.working and self.recognizer is not None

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
    def last_sound(self) -> Samples:
        return self._listener.last_sound if self._listener else np.zeros((0, 1), np.float32)

    @property
    def seats(self) -> Sequence[str | None]:
        """The seat of each channel, if the device that is plugged in has enough of them."""
        spare = self.microphone.channels - len(self._seats)
        usable = spare >= 0 and not self.microphone.stand_in
        return [*self._seats, *[None] * spare] if any(self._seats) and usable else ()

    def use(
        self, phrasebook: Phrasebook, seats: Sequence[str | None] = (), voices: Voices | None = None
    ) -> None:
        changed = phrasebook is not self._phrasebook
        self._phrasebook, self._seats, self._voices = phrasebook, seats, voices
        if self._listener:
            self._listener.voices = voices
            if changed:
                self._listener.use(phrasebook)

    def poll(self, speaker: Stream | None, situation: Situation) -> list[Heard | Unclear]:
        # In this order, so that the sound behind any echo is already in hand.
        recorded = self.microphone.blocks()
        played = speaker.blocks() if speaker else []
        for block in recorded:
            self._check_life(block, narrated=bool(situation.narration))
        if not self.listening:
            listener, self._listener = self._listener, None
            return self._on_clock(listener.finish()) if listener and not self.open else []
        if not recorded and self._listener is None:
            return []
        if recorded and self._clock.now() - recorded[0].at > STALE_SECONDS:
            self.fell_behind, self._listener = self._listener is not None, None
            return []
        listener = self._current_listener()
        if listener is None:
            return []
        listener.situation = situation
        sounds = [self._place(block) for block in recorded]
        for block in played if speaker else ():
            rate = speaker.rate if speaker else 0
            listener.played(np.frombuffer(block.data, np.float32), rate, block.at - self._origin)
        return self._on_clock([result for sound in sounds for result in listener.feed(sound)])

    @property
    def _origin(self) -> float:
        """The clock's time at the listener's first sample."""
        return min(self._origins, default=self._clock.now())

    def _current_listener(self) -> Listener | None:
        device, seats = self.microphone, self.seats
        wanted = (device, device.openings, self.recognizer, *seats)
        if self._listener is None or wanted != self._made_for:
            if self.recognizer is None or self._phrasebook is None:
                return None
            self._listener = Listener(
                self.recognizer,
                self._phrasebook,
                device.rate,
                device.channels,
                seats=seats,
                voices=self._voices,
            )
            self._made_for, self._frames = wanted, 0
            self._origins.clear()
        return self._listener

    def _place(self, block: Block) -> Samples:
        device = self.microphone
        frames = np.frombuffer(block.data, np.int16).reshape(-1, device.channels)
        self._frames += len(frames)
        self._origins.append(block.at - self._frames / device.rate)
        sound = frames.astype(np.float32) / np.float32(32768)
        self.level += 0.1 * (float(np.abs(sound).mean()) - self.level)
        return sound

    def _check_life(self, block: Block, narrated: bool) -> None:
        seconds = len(block.data) / (2 * self.microphone.channels * self.microphone.rate)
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
