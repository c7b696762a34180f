"""From a device's samples to commands, each with its seat and the moment it began."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from voicegame.hearing.channels.one_microphone import OneMicrophone
from voicegame.hearing.channels.seat_microphones import SeatMicrophones
from voicegame.hearing.commands.detector import CommandDetector
from voicegame.hearing.echo.playback import Playback
from voicegame.hearing.recognizers.interface import Recognizer
from voicegame.hearing.results import Heard, Situation, Unclear
from voicegame.hearing.shouts.cries import ShoutReader
from voicegame.hearing.shouts.voices import Voiceprints
from voicegame.language.phrasebook import Phrasebook
from voicegame.sound.intake import Downmix, Intake
from voicegame.sound.tape import RATE, Samples, Tape

BLOCK_SECONDS = 0.02
"""Live play and `hear` are both heard in blocks this long."""

_KEPT_SECONDS = 10
_MARGIN_SECONDS = 0.3
# A shout's onset, once looked for closely, may lie a little before the detector's.
_ONSET_SLACK = 0.06


class Listener:
    """Times are seconds of sound fed. See docs/developers/races.md."""

    def __init__(
        self,
        recognizer: Recognizer,
        phrasebook: Phrasebook,
        rate: int,
        channels: int = 1,
        *,
        seats: Sequence[str | None] = (),
        voices: Voiceprints | None = None,
    ) -> None:
        """`seats` has each channel's seat, or None if unused. With none, channels are mixed."""
        if len(seats) > channels:
            raise ValueError(f"{len(seats)} seats for {channels} channels")
        self.heard_until = 0.0
        """Nothing heard from now on will have an onset before this."""
        self.last_sound: Samples = np.zeros((0, channels), np.float32)
        """Of the latest command or shout, as (frames, channels) at 16 kHz."""
        self._recognizer = recognizer
        self._rate, self._fed = rate, 0
        self._intake, self._downmix = Intake(rate, channels), Downmix(channels)
        self._tapes = [Tape(_KEPT_SECONDS * RATE) for _ in range(channels)]
        self._playback = Playback()
        self._seated = [channel for channel, seat in enumerate(seats) if seat]
        detectors = [
            CommandDetector(recognizer, phrasebook, self._playback) for _ in self._seated or [0]
        ]
        self._microphones = (
            SeatMicrophones(detectors, [seat for seat in seats if seat])
            if self._seated
            else OneMicrophone(detectors[0])
        )
        self.use(phrasebook)
        self.know(voices)

    @property
    def speaking(self) -> bool:
        """A person is talking now."""
        return any(detector.speaking for detector in self._microphones.detectors)

    @property
    def echo_delay(self) -> float:
        """Seconds from playing a sound to hearing it. Zero until an echo has been found."""
        return self._microphones.detectors[0].echo_delay

    def use(self, phrasebook: Phrasebook) -> None:
        shouts = any(phrase.shout for phrase in phrasebook.phrases)
        self._microphones.use(ShoutReader(self._recognizer, phrasebook) if shouts else None)
        for detector in self._microphones.detectors:
            detector.use(phrasebook)

    def know(self, voices: Voiceprints | None) -> None:
        self._microphones.know(voices)

    def attend_to(self, situation: Situation) -> None:
        for detector in self._microphones.detectors:
            detector.attend_to(situation)

    def played(self, samples: Samples, rate: int, at: float) -> None:
        """Mono sound that was sent to the loudspeaker at about this time."""
        self._playback.add(np.nan_to_num(samples, posinf=0, neginf=0), rate, at)

    def feed(self, samples: Samples) -> list[Heard | Unclear]:
        """Takes (frames, channels), of any length."""
        results = []
        step = round(BLOCK_SECONDS * self._rate)
        for start in range(0, len(samples), step):
            block = samples[start : start + step]
            self._fed += len(block)
            sound = self._intake.convert(block)
            for tape, channel in zip(self._tapes, sound.T, strict=True):
                tape.append(channel)
            sound = sound[:, self._seated] if self._seated else self._downmix.mix(sound)[:, None]
            results += self._handed_over(self._microphones.feed(sound))
        return results

    def finish(self) -> list[Heard | Unclear]:
        """The recording has ended: decide on whatever is still open."""
        return self._handed_over(self._microphones.finish())

    def _handed_over(self, results: list[Heard | Unclear]) -> list[Heard | Unclear]:
        now = self._fed / self._rate
        heard = [result for result in results if isinstance(result, Heard)]
        shouts = [result for result in heard if result.intent.shout]
        # Moving every shout by as much keeps the promise of `heard_until`, and their order too.
        late = max([0.0] + [self.heard_until - shout.onset for shout in shouts])
        results = [
            self._timed(found, late if found in shouts else 0, now)
            if isinstance(found, Heard)
            else found
            for found in results
        ]
        if heard:
            self.last_sound = self._sound_of(heard[-1], now)
        self.heard_until = max(self.heard_until, self._microphones.heard_until - _ONSET_SLACK)
        return results

    def _sound_of(self, heard: Heard, now: float) -> Samples:
        start = max(0.0, heard.onset - _MARGIN_SECONDS)
        end = min(now, heard.end + _MARGIN_SECONDS)
        if len(self._tapes) == 1 and not self._seated:
            return self._microphones.detectors[0].recent(start, end)[:, None]
        return np.stack([t.read(round(start * RATE), round(end * RATE)) for t in self._tapes], 1)

    def _timed(self, heard: Heard, late: float, now: float) -> Heard:
        onset = min(max(heard.onset + late, self.heard_until), now)
        return replace(heard, onset=onset, end=min(max(heard.end, onset), now), decided=now)
