"""From a device's samples to commands, each with its seat and the moment it began."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from voicegame.phrases import Phrasebook
from voicegame.sound.hearing.ear import Ear, Report
from voicegame.sound.hearing.playback import Playback
from voicegame.sound.hearing.recognizers import Recognizer
from voicegame.sound.hearing.results import Heard, Shouting, Situation, Unclear
from voicegame.sound.hearing.tape import Samples
from voicegame.sound.shouts.intake import Downmix, Intake
from voicegame.sound.shouts.microphones import whose_microphone
from voicegame.sound.shouts.voices import Voices
from voicegame.sound.shouts.words import ShoutReader

BLOCK_SECONDS = 0.02


class Listener:
    def __init__(
        self,
        recognizer: Recognizer,
        phrasebook: Phrasebook,
        rate: int,
        channels: int = 1,
        *,
        seats: Sequence[str | None] = (),
        voices: Voices | None = None,
    ) -> None:
        self.voices = voices
        self.situation = Situation()
        self.last_sound: Samples = np.zeros((0, channels), np.float32)
        self._recognizer = recognizer
        self._rate, self._fed = rate, 0
        self._seats = {channel: seat for channel, seat in enumerate(seats) if seat}
        self._intake, self._downmix = Intake(rate, channels), Downmix(channels)
        self._playback = Playback()
        self._ears = [Ear(recognizer, phrasebook, self._playback) for _ in self._seats or [0]]
        self.use(phrasebook)

    @property
    def heard_until(self) -> float:
        return min(ear.heard_until for ear in self._ears)

    @property
    def speaking(self) -> bool:
        return any(ear.speaking for ear in self._ears)

    def use(self, phrasebook: Phrasebook) -> None:
        shouts = any(phrase.shout for phrase in phrasebook.phrases)
        self._reader = ShoutReader(self._recognizer, phrasebook) if shouts else None
        for ear in self._ears:
            ear.use(phrasebook)

    def played(self, samples: Samples, rate: int, at: float) -> None:
        self._playback.add(samples, rate, at)

    def feed(self, samples: Samples) -> list[Heard | Unclear]:
        self._fed += len(samples)
        sound = self._intake.convert(samples)
        feeds = [sound[:, channel] for channel in self._seats] or [self._downmix.mix(sound)]
        for ear in self._ears:
            ear.situation = self.situation
        return self._judged([ear.feed(x) for ear, x in zip(self._ears, feeds, strict=True)])

    def finish(self) -> list[Heard | Unclear]:
        return self._judged([ear.finish() for ear in self._ears])

    def _judged(self, reports: list[list[Report]]) -> list[Heard | Unclear]:
        results: list[Heard | Unclear] = []
        for index, found in enumerate(reports):
            for report in found:
                if isinstance(report, Unclear):
                    results.append(report)
                if not isinstance(report, Heard | Shouting):
                    continue
                sound = np.stack([e.recent(report.onset - 0.2, report.end) for e in self._ears], 1)
                if self._seats and whose_microphone(sound) != index:
                    continue
                seat = list(self._seats.values())[index] if self._seats else None
                if isinstance(report, Shouting):
                    if not self._reader or report.doubtful:
                        continue
                    seat = seat or self._reader.seats.get(report.words[0].text)
                    seat = seat or (self.voices.identify(sound[:, 0]) if self.voices else None)
                    report = Heard(self._reader.cry, report.onset, report.end, report.decided)
                self.last_sound = sound
                results.append(replace(report, seat=seat, decided=self._fed / self._rate))
        return results
