"""Races staged in simulated kitchens, each with the truth about who began when."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

import numpy as np
import soundfile
import soxr

from benchmarks import RATE, Samples
from benchmarks.hearing_scenes import speech_in
from benchmarks.kitchen import (
    LOUDSPEAKER,
    SINK,
    TABLE,
    Kitchen,
    add,
    at_level,
    loud_part,
    loudest,
    stretch_of,
    with_noise,
)
from benchmarks.split import Part, Recordings
from benchmarks.voices import say
from voicegame.base.paths import shipped
from voicegame.engine.rules import SEATS
from voicegame.hearing.shouts.voices import Voiceprints

CRY = "bake off"
_FIRST_ONSET = 1.5
_TAIL = 1.2
_SNR = (12, 24)
_REAL_CHEERS = ("yes", "no", "go")
_USUAL_CHEERS = ("yes", "oh no", "go go go", "come on", "ha ha ha", "yay")
# The parts take these in turn.
_OTHER_CHEERS = (
    *("go", "quick", "oh", "hurry", "nearly", "wow", "one more", "mine", "yeah", "aw"),
    *("ugh", "woo hoo", "hooray", "hee hee hee", "no no no", "yes yes", "got it", "so close"),
    *("let's go", "yippee", "not again", "oh dear", "ready", "really", "brilliant", "boo"),
    *("great", "hello", "argh", "at last", "super", "lovely", "rats", "drat", "bingo", "almost"),
)
_FAMILIES = (
    *("dad mum sam ada", "grandpa mummy tom lucy", "peter granny jack emma"),
    *("daddy mom oliver grace", "ben kate harry sophie", "david anna max ruby"),
)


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
    names: dict[str, str] = field(default_factory=dict)
    bells: dict[str, float] = field(default_factory=dict)
    """When each seat's dice were complete, if the scene knows."""

    @property
    def shouts(self) -> list[Utterance]:
        return [utterance for utterance in self.said if CRY in utterance.text]


class Stage:
    """One race's room, players and chance."""

    def __init__(self, recordings: Recordings, number: int) -> None:
        part = recordings.part
        self.rng = np.random.default_rng([part.half, number])
        self.room: Kitchen = part.kitchen(number)
        self.voices = part.cast(self.rng, len(SEATS))
        self.names: dict[str, str] = {}
        self._recordings, self._noise = recordings, recordings.noise()

    def scene(
        self,
        lines: Sequence[tuple[int, str, float]],
        microphones: Sequence[int] = (TABLE,),
        *,
        notes: bool = False,
        cheer_ends: tuple[float, float] | None = None,
        sounds: Sequence[tuple[str, float]] = (),
        first_onset: float = _FIRST_ONSET,
    ) -> Scene:
        """A line is a seat's number, its words and its lag. Lines are up to 10 dB apart.

        With `cheer_ends`, anybody cheers first, and stops at a lag within that range.
        The loudspeaker plays the game's `sounds` at their lags, or with `notes` makes some up.
        """
        takes = [(seat, text, lag, self.take(seat, text)) for seat, text, lag in lines]
        if cheer_ends:
            cheer = self._cheer(lines[0][0], self.rng.uniform(*cheer_ends))
            takes = [(seat, text, lag - cheer[2], dry) for seat, text, lag, dry in [cheer, *takes]]
            sounds = [(name, lag - cheer[2]) for name, lag in sounds]
        said = []
        track = np.zeros((12 * RATE, len(microphones)), np.float32)
        for seat, text, lag, dry in takes:
            begins, ends = loud_part(dry)
            start = first_onset + lag - begins
            sound = at_level(dry, self.rng.uniform(-34, -24))
            add(track, self.room.carry(sound, seat, microphones), start)
            said.append(Utterance(SEATS[seat], text, start + begins, start + ends))
        span = first_onset, max(utterance.end for utterance in said)
        track = track[: round((span[1] + _TAIL) * RATE)]
        playback = None
        if notes:
            sounds = list(self._notes(len(track) / RATE, [seat for seat, _, _ in lines]))
        if sounds:
            playback = np.zeros(len(track), np.float32)
            for name, lag in sounds:
                if first_onset + lag > 0:
                    add(playback, _shipped_sound(name), first_onset + lag)
            echo = self.room.carry(np.tanh(playback), LOUDSPEAKER, microphones)
            echo *= loudest(track) / loudest(echo) * 10 ** (self.rng.uniform(-12, -3) / 20)
            add(track, echo, self.rng.uniform(0.03, 0.15))
        noise = stretch_of(self._noise, len(track) + RATE, self.rng)
        noise = self.room.carry(noise, SINK, microphones)[RATE:][: len(track)]
        track = with_noise(track, noise, self.rng.uniform(*_SNR), span)
        seats = [SEATS[seat] for seat in microphones if seat != TABLE]
        return Scene(track, said, seats, playback=playback, names=self.names)

    def order(self, seats: Sequence[int], lead: tuple[float, float]) -> list[tuple[int, float]]:
        """Two shouters, or three in one race of four, with their lags."""
        lags = [0.0, float(self.rng.uniform(*lead))]
        if len(seats) > 2 and self.rng.random() < 0.25:
            lags.append(lags[1] + float(self.rng.uniform(0, 0.2)))
        return list(zip(self.rng.permutation(seats).tolist(), lags, strict=False))

    def name_the_players(self) -> None:
        family = self.rng.choice(self._recordings.part.share_of(_FAMILIES)).split()
        self.names = dict(zip(SEATS, family, strict=True))

    def with_colour(self, seat: int) -> str:
        """Or with the player's name, as most do who have one."""
        names = self.names if self.names and self.rng.random() < 0.7 else {}
        return f"{names.get(SEATS[seat], SEATS[seat])}{self.rng.choice([',', ''])} {CRY}"

    def remark(self) -> str:
        usual = self.rng.random() < 0.5
        others = self._recordings.part.share_of(_OTHER_CHEERS)
        return str(self.rng.choice(_USUAL_CHEERS if usual else others))

    def enrolment(self) -> dict[str, list[Samples]]:
        """Three practice shouts from each seat, none of them a take that a race uses."""
        takes: dict[str, list[Samples]] = {seat: [] for seat in SEATS}
        for number, seat in enumerate(SEATS):
            for take in (2, 3, 4):
                dry = self.take(number, CRY, take)
                sound = self.room.carry(np.pad(at_level(dry, -28), (RATE // 4, 0)), number)
                noise = stretch_of(self._noise, len(sound), self.rng)
                noise = self.room.carry(noise, SINK)[: len(sound)]
                span = 0.25, 0.25 + len(dry) / RATE
                sound = with_noise(sound, noise, self.rng.uniform(18, 30), span)
                takes[seat].append(sound[: round((span[1] + 0.1) * RATE)])
        return takes

    def take(self, seat: int, text: str, number: int | None = None) -> Samples:
        """Dry. Without a number, it is one of the two that races use."""
        voice = self.voices[seat].varied(self.rng)
        return say(voice, f"{text.capitalize()}!", number or int(self.rng.integers(2)))

    def _cheer(self, shouter: int, ends_at: float) -> tuple[int, str, float, Samples]:
        """One in five is a real person's. Nobody cheers over their own shout."""
        seats = [seat for seat in range(len(SEATS)) if seat != shouter or ends_at < -0.05]
        seat, text = int(self.rng.choice(seats)), self.remark()
        if self.rng.random() < 0.2:
            rows = [row for row in self._recordings.speech("word") if row["text"] in _REAL_CHEERS]
            row = rows[self.rng.integers(len(rows))]
            text, clip = row["text"], self._recordings.read(row["path"])
            dry = clip[slice(*(round(time * RATE) for time in speech_in(clip)))]
        else:
            dry = self.take(seat, text)
        begins, ends = loud_part(dry)
        return seat, text, min(ends_at - (ends - begins), -0.1), dry

    def _notes(self, seconds: float, finishers: Sequence[int]) -> Iterator[tuple[str, float]]:
        """Every seat rolls once a second, and each shouter's bell rings just before the shout."""
        for number, seat in enumerate(SEATS):
            bell = _FIRST_ONSET - self.rng.uniform(0.3, 0.7)
            for at in np.arange(bell % 1, seconds):
                if number in finishers and at > bell - 0.01:
                    yield f"bell-{seat}", at - _FIRST_ONSET
                    break
                hit = f"note-{seat}-{self.rng.integers(1, 4)}"
                yield hit if self.rng.random() < 0.5 else f"miss-{seat}", at - _FIRST_ONSET


def voiceprints(enrolment: dict[str, list[Samples]]) -> Voiceprints:
    voices = Voiceprints()
    for seat, takes in enrolment.items():
        voices.learn(seat, takes)
    return voices


def cheers_of(part: Part) -> tuple[str, ...]:
    return (*_USUAL_CHEERS, *part.share_of(_OTHER_CHEERS))


Script = Callable[[Stage], Scene]


def own_microphones(lead: tuple[float, float], *, notes: bool = False) -> Script:
    def script(stage: Stage) -> Scene:
        seats = _seated(stage)
        lines = [(seat, CRY, lag) for seat, lag in stage.order(seats, lead)]
        return stage.scene(lines, seats, notes=notes)

    return script


def lone_shouter(stage: Stage) -> Scene:
    seats = _seated(stage)
    return stage.scene([(int(stage.rng.choice(seats)), CRY, 0)], seats)


def one_weak_microphone(stage: Stage) -> Scene:
    """One microphone, which may be a shouter's, is turned down by 10 to 30 dB."""
    scene = own_microphones((0.03, 0.15))(stage)
    scene.sound[:, stage.rng.integers(len(scene.seats))] *= 10 ** -stage.rng.uniform(0.5, 1.5)
    return scene


def shout_among_rolls(stage: Stage) -> Scene:
    """One player shouts while another says "roll"."""
    seats = _seated(stage)
    (first, _), (second, lag) = stage.order(seats, (0, 0.3))[:2]
    texts = stage.rng.permutation([CRY, "roll"]).tolist()
    return stage.scene([(first, texts[0], 0), (second, texts[1], lag)], seats)


def shout_among_remarks(stage: Stage) -> Scene:
    """One player shouts while another, who may have begun first, exclaims something else."""
    seats = _seated(stage)
    (first, _), (second, lag) = stage.order(seats, (0, 0.3))[:2]
    texts = stage.rng.permutation([CRY, stage.remark()]).tolist()
    return stage.scene([(first, texts[0], 0), (second, texts[1], lag)], seats)


def only_remarks(stage: Stage) -> Scene:
    """Two players exclaim at once, and nobody shouts."""
    seats = _seated(stage)
    lines = [(seat, stage.remark(), lag) for seat, lag in stage.order(seats, (0, 0.3))[:2]]
    return stage.scene(lines, seats)


def colour_first(
    lead: tuple[float, float] | None,
    *,
    notes: bool = False,
    names: bool = False,
    cheer_ends: tuple[float, float] | None = None,
) -> Script:
    """With no `lead`, only one of the four shouts."""

    def script(stage: Stage) -> Scene:
        if names:
            stage.name_the_players()
        order = stage.order(range(len(SEATS)), lead or (0, 0))[: None if lead else 1]
        lines = [(seat, stage.with_colour(seat), lag) for seat, lag in order]
        return stage.scene(lines, notes=notes, cheer_ends=cheer_ends)

    return script


def after_a_remark(stage: Stage) -> Scene:
    """One player's excited word, and soon after it another's shout."""
    (talker, _), (shouter, lag) = stage.order(range(len(SEATS)), (0.5, 1.0))[:2]
    remark = stage.remark()
    return stage.scene([(talker, remark, 0), (shouter, stage.with_colour(shouter), lag)])


def bare_cries(lead: tuple[float, float] | None, *, notes: bool = False) -> Script:
    """With no `lead`, only one of the four shouts."""

    def script(stage: Stage) -> Scene:
        order = stage.order(range(len(SEATS)), lead or (0, 0))[: None if lead else 1]
        return stage.scene([(seat, CRY, lag) for seat, lag in order], notes=notes)

    return script


def enrolled(lead: tuple[float, float] | None = None, *, notes: bool = False) -> Script:
    def script(stage: Stage) -> Scene:
        return replace(bare_cries(lead, notes=notes)(stage), enrolment=stage.enrolment())

    return script


def _seated(stage: Stage) -> list[int]:
    """Two, three or four players, anywhere round the table."""
    return sorted(stage.rng.permutation(len(SEATS))[: stage.rng.integers(2, 5)].tolist())


@cache
def _shipped_sound(name: str) -> Samples:
    samples, rate = soundfile.read(shipped("audio") / f"{name}.wav", dtype="float32")
    return np.asarray(soxr.resample(samples, rate, RATE))
