"""Races staged in simulated kitchens, each with the truth about who began when."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import soundfile
import soxr

from benchmarks import RATE, Samples
from benchmarks.kitchen import (
    LOUDSPEAKER,
    SINK,
    TABLE,
    Kitchen,
    add,
    at_level,
    kitchen,
    loudest,
    stretch_of,
    with_noise,
)
from benchmarks.voices import Voice, cast, say
from voicegame.base.paths import shipped
from voicegame.engine.rules import SEATS

_KITCHENS = 12
_FIRST_ONSET = 1.5
_TAIL = 1.2
_SNR = (12, 24)
_REMARKS = ("come on", "go", "oh", "nearly", "quick", "wow", "hurry", "one more", "yay", "mine")


@dataclass(frozen=True)
class Utterance:
    seat: str
    text: str
    onset: float
    """Where the dry sound first comes within 15 dB of its own peak."""
    end: float


@dataclass
class Scene:
    sound: Samples
    said: list[Utterance]
    """Earliest first."""
    seats: Sequence[str] = ()
    """The seat of each channel, with a microphone per seat."""
    enrolment: dict[str, list[Samples]] = field(default_factory=dict)
    playback: Samples | None = None


class Stage:
    """One race's room, players and chance. Each `series` has its own kitchens."""

    def __init__(self, noise: Samples, series: int, number: int) -> None:
        self.rng = np.random.default_rng([series, number])
        self.room: Kitchen = kitchen(series * _KITCHENS + number % _KITCHENS)
        self.voices = cast(self.rng, len(SEATS))
        self._noise = noise

    def scene(
        self,
        lines: Sequence[tuple[int, str, float]],
        microphones: Sequence[int] = (TABLE,),
        *,
        notes: bool = False,
    ) -> Scene:
        """A line is a seat's number, its words and its lag. Lines are up to 10 dB apart."""
        dry = [
            at_level(self._take(self.voices[seat], text), self.rng.uniform(-34, -24))
            for seat, text, _ in lines
        ]
        said = []
        track = np.zeros((6 * RATE, len(microphones)), np.float32)
        for (seat, text, lag), sound in zip(lines, dry, strict=True):
            begins, ends = _loud_part(sound)
            start = _FIRST_ONSET + lag - begins
            add(track, self.room.carry(sound, seat, microphones), start)
            said.append(Utterance(SEATS[seat], text, start + begins, start + ends))
        span = _FIRST_ONSET, max(utterance.end for utterance in said)
        track = track[: round((span[1] + _TAIL) * RATE)]
        playback = None
        if notes:
            playback = self._notes(len(track), [seat for seat, _, _ in lines])
            echo = self.room.carry(np.tanh(playback), LOUDSPEAKER, microphones)
            echo *= loudest(track) / loudest(echo) * 10 ** (self.rng.uniform(-12, -3) / 20)
            add(track, echo, self.rng.uniform(0.03, 0.15))
        noise = stretch_of(self._noise, len(track) + RATE, self.rng)
        noise = self.room.carry(noise, SINK, microphones)[RATE:][: len(track)]
        track = with_noise(track, noise, self.rng.uniform(*_SNR), span)
        seats = [SEATS[seat] for seat in microphones if seat != TABLE]
        return Scene(track, said, seats, playback=playback)

    def order(self, seats: Sequence[int], lead: tuple[float, float]) -> list[tuple[int, float]]:
        """Two shouters, or three in one race of four, with their lags."""
        lags = [0.0, float(self.rng.uniform(*lead))]
        if len(seats) > 2 and self.rng.random() < 0.25:
            lags.append(lags[1] + float(self.rng.uniform(0, 0.2)))
        return list(zip(self.rng.permutation(seats).tolist(), lags, strict=False))

    def with_colour(self, seat: int) -> str:
        return f"{SEATS[seat]}{self.rng.choice([',', ''])} bake off"

    def enrolment(self) -> dict[str, list[Samples]]:
        """Three practice shouts from each seat, none of them a take that a race uses."""
        takes: dict[str, list[Samples]] = {seat: [] for seat in SEATS}
        for number, seat in enumerate(SEATS):
            for take in (2, 3, 4):
                dry = say(self.voices[number].varied(self.rng), "Bake off!", take)
                sound = self.room.carry(np.pad(at_level(dry, -28), (RATE // 4, 0)), number)
                noise = stretch_of(self._noise, len(sound), self.rng)
                noise = self.room.carry(noise, SINK)[: len(sound)]
                span = 0.25, 0.25 + len(dry) / RATE
                sound = with_noise(sound, noise, self.rng.uniform(18, 30), span)
                takes[seat].append(sound[: round((span[1] + 0.1) * RATE)])
        return takes

    def _take(self, voice: Voice, text: str) -> Samples:
        return say(voice.varied(self.rng), f"{text.capitalize()}!", int(self.rng.integers(2)))

    def _notes(self, frames: int, finishers: Sequence[int]) -> Samples:
        """Every seat rolls once a second, and each shouter's bell rings just before the shout."""
        track = np.zeros(frames, np.float32)
        for number, seat in enumerate(SEATS):
            bell = _FIRST_ONSET - self.rng.uniform(0.3, 0.7)
            for at in np.arange(bell % 1, frames / RATE):
                if number in finishers and at > bell - 0.01:
                    add(track, _shipped_sound(f"bell-{seat}"), at)
                    break
                hit = f"note-{seat}-{self.rng.integers(1, 4)}"
                add(track, _shipped_sound(hit if self.rng.random() < 0.5 else f"miss-{seat}"), at)
        return track


Script = Callable[[Stage], Scene]


def own_microphones(lead: tuple[float, float], *, notes: bool = False) -> Script:
    def script(stage: Stage) -> Scene:
        seats = _seated(stage)
        lines = [(seat, "bake off", lag) for seat, lag in stage.order(seats, lead)]
        return stage.scene(lines, seats, notes=notes)

    return script


def lone_shouter(stage: Stage) -> Scene:
    seats = _seated(stage)
    return stage.scene([(int(stage.rng.choice(seats)), "bake off", 0)], seats)


def one_weak_microphone(stage: Stage) -> Scene:
    """One microphone, which may be a shouter's, is turned down by 10 to 30 dB."""
    scene = own_microphones((0.03, 0.15))(stage)
    scene.sound[:, stage.rng.integers(len(scene.seats))] *= 10 ** -stage.rng.uniform(0.5, 1.5)
    return scene


def shout_among_rolls(stage: Stage) -> Scene:
    """One player shouts while another says "roll"."""
    seats = _seated(stage)
    (first, _), (second, lag) = stage.order(seats, (0, 0.3))[:2]
    texts = stage.rng.permutation(["bake off", "roll"]).tolist()
    return stage.scene([(first, texts[0], 0), (second, texts[1], lag)], seats)


def shout_among_remarks(stage: Stage) -> Scene:
    """One player shouts while another, who may have begun first, exclaims something else."""
    seats = _seated(stage)
    (first, _), (second, lag) = stage.order(seats, (0, 0.3))[:2]
    texts = stage.rng.permutation(["bake off", str(stage.rng.choice(_REMARKS))]).tolist()
    return stage.scene([(first, texts[0], 0), (second, texts[1], lag)], seats)


def colour_first(lead: tuple[float, float], *, notes: bool = False) -> Script:
    def script(stage: Stage) -> Scene:
        order = stage.order(range(len(SEATS)), lead)
        return stage.scene([(s, stage.with_colour(s), lag) for s, lag in order], notes=notes)

    return script


def after_a_remark(stage: Stage) -> Scene:
    """One player's excited word, and soon after it another's shout."""
    (talker, _), (shouter, lag) = stage.order(range(len(SEATS)), (0.5, 1.0))[:2]
    remark = str(stage.rng.choice(_REMARKS))
    return stage.scene([(talker, remark, 0), (shouter, stage.with_colour(shouter), lag)])


def enrolled(lead: tuple[float, float] | None = None, *, notes: bool = False) -> Script:
    """With no `lead`, only one of the four shouts."""

    def script(stage: Stage) -> Scene:
        order = stage.order(range(len(SEATS)), lead or (0, 0))[: None if lead else 1]
        scene = stage.scene([(seat, "bake off", lag) for seat, lag in order], notes=notes)
        scene.enrolment = stage.enrolment()
        return scene

    return script


def kitchen_noise(recordings: Path) -> Samples:
    return np.asarray(soundfile.read(recordings / "noise" / "kitchen.flac", dtype="float32")[0])


def _seated(stage: Stage) -> list[int]:
    """Two, three or four players, anywhere round the table."""
    return sorted(stage.rng.permutation(len(SEATS))[: stage.rng.integers(2, 5)].tolist())


def _loud_part(dry: Samples) -> tuple[float, float]:
    """From within 15 dB of the peak to the last moment within 30 dB, in 10 ms windows."""
    power = np.convolve(dry**2, np.ones(RATE // 100), "same")
    begins = np.argmax(power > power.max() / 10**1.5)
    ends = np.flatnonzero(power > power.max() / 10**3)[-1]
    return int(begins) / RATE, int(ends) / RATE


def _shipped_sound(name: str) -> Samples:
    samples, rate = soundfile.read(shipped("audio") / f"{name}.wav", dtype="float32")
    return np.asarray(soxr.resample(samples, rate, RATE))
