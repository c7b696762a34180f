"""What the microphone may overhear: all that the computer plays, or failing that our own sound."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from voicegame.sound import pulse
from voicegame.sound.devices import Block, Stream
from voicegame.sound.intake import Intake
from voicegame.sound.tape import RATE, Samples

_AUDIBLE, _LOUD = 1e-3, 0.05
# A low system volume can feed a loud speaker, and the canceller needs a reference near full scale.
_MOST_GAIN, _PEAK_AFTER_GAIN = 16.0, 0.35
# Seconds.
_OWN_SOUND_LINGERS = 0.3
_DEAF_AFTER = 0.5
_READER_FOUND_AFTER, _READER_MISSED_AFTER = 0.1, 3.0


class Played(NamedTuple):
    samples: Samples
    rate: int
    at: float

    @property
    def seconds(self) -> float:
        return len(self.samples) / self.rate

    @property
    def peak(self) -> float:
        return float(np.abs(self.samples).max(initial=0))


class EchoReference:
    def __init__(self, open_monitor: Callable[[str], Stream] | None = None) -> None:
        """`open_monitor` is given an output's identity. Without it there is only our own sound."""
        self._open_monitor = open_monitor
        self.monitor: Stream | None = None
        self._opened_for: tuple[str, int] | None = None
        self._intake: Intake | None = None
        self._own_sound_until, self._gain = 0.0, _MOST_GAIN
        self._deaf_for = self._reader_for = self._reader_missed_for = 0.0
        self._is_waiting = open_monitor is not None

    @property
    def is_whole(self) -> bool:
        """It holds other programs' sound too."""
        return self.monitor is not None and self.monitor.working and self._deaf_for < _DEAF_AFTER

    @property
    def settled(self) -> bool:
        monitor = self.monitor
        return bool(monitor.working or monitor.fault) if monitor else not self._is_waiting

    @property
    def holds_the_reader(self) -> bool | None:
        """None until that is known. A screen reader may speak through some other device."""
        if not self.is_whole:
            return False if self.settled else None
        if self._reader_for >= _READER_FOUND_AFTER:
            return True
        return False if self._reader_missed_for >= _READER_MISSED_AFTER else None

    def take(self, speaker: Stream | None, microphone: Stream, reading: bool) -> list[Played]:
        """What was played since the last call. `reading` says that a screen reader has a line."""
        if speaker is None:
            return []
        own = [
            Played(np.frombuffer(b.data, np.float32), speaker.rate, b.at) for b in speaker.blocks()
        ]
        self._follow(speaker, microphone)
        if (monitor := self.monitor) is None:
            return own
        whole = [self._converted(block, monitor) for block in monitor.blocks()]
        if monitor.working:
            self._compare(own, whole, reading)
        elif monitor.fault and not monitor.openings:
            self.close()  # This system has none, so there is no use in trying again.
        return [self._raised(played) for played in whole] if self.is_whole else own

    def close(self) -> None:
        if self.monitor:
            self.monitor.close()
        self.monitor, self._intake, self._deaf_for = None, None, 0.0
        self._gain = _MOST_GAIN

    def _follow(self, speaker: Stream, microphone: Stream) -> None:
        self._is_waiting &= not (speaker.working or speaker.fault)
        # If the microphone is that very monitor, cancelling it would leave nothing to hear.
        usable = speaker.working and microphone.identity != pulse.monitor_of(speaker.identity)
        wanted = (speaker.identity, speaker.openings) if usable and speaker.identity else None
        if wanted != self._opened_for and self._open_monitor:
            self.close()
            self._opened_for = wanted
            self.monitor = self._open_monitor(speaker.identity) if wanted else None

    def _converted(self, block: Block, monitor: Stream) -> Played:
        frames = np.frombuffer(block.data, np.float32).reshape(-1, monitor.channels)
        if self._intake is None or self._intake.rate != monitor.rate:
            self._intake = Intake(monitor.rate, 1)
        mono = self._intake.convert(frames[:, :2].mean(axis=1, keepdims=True))[:, 0]
        return Played(mono, RATE, block.at - len(frames) / monitor.rate)

    def _raised(self, played: Played) -> Played:
        """The gain only falls, and seldom, as each change must be learnt by the canceller."""
        if played.peak * self._gain > 1:
            self._gain = max(1.0, _PEAK_AFTER_GAIN / played.peak)
        return played._replace(samples=played.samples * np.float32(self._gain))

    def _compare(self, own: list[Played], whole: list[Played], reading: bool) -> None:
        """A monitor that misses our own sound is of no use. What it has beyond that is others'."""
        for played in own:
            self._deaf_for += played.seconds * (played.peak > _LOUD)
            if played.peak > _AUDIBLE:
                self._own_sound_until = played.at + _OWN_SOUND_LINGERS
        for played in whole:
            sounding = played.peak > _AUDIBLE
            self._deaf_for *= not sounding
            if reading and played.at > self._own_sound_until:
                self._reader_for += played.seconds * sounding
                self._reader_missed_for += played.seconds * (not sounding)
