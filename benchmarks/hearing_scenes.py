"""Sound for the hearing benchmark, each scene with the truth about what was said in it."""

import csv
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile
import soxr
from scipy.signal import butter, sosfilt

from benchmarks import RATE, Samples
from benchmarks.kitchen import (
    LOUDSPEAKER,
    SINK,
    add,
    at_level,
    kitchen,
    loudest,
    stretch_of,
    with_noise,
)
from benchmarks.voices import Voice, cast, say
from voicegame.language.phrasebook import Phrasebook
from voicegame.room.menu_phrases import MENU

_LEAD, _TAIL = 1.5, 1.5
_NARRATION_SECONDS = 60
_EXCITED = ("{0}!", "{0}, {0}, {0}!", "Um, {0}.", "{0}, please.", "{0}! {0}!", "Okay, {0}!")


@dataclass(frozen=True)
class Said:
    text: str
    start: float
    end: float


@dataclass(frozen=True)
class Scene:
    name: str
    book: Phrasebook
    sound: Samples
    said: tuple[Said, ...] = ()
    playback: Samples | None = None
    echo_of: Callable[[Samples], Samples] | None = None
    """What the microphone would get of another playback, so that the narrator can duck."""


class Recordings:
    """A folder with a manifest.tsv of path, kind (word, chatter or noise), text and speaker."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        with (folder / "manifest.tsv").open(encoding="utf-8") as file:
            self._rows = list(csv.DictReader(file, delimiter="\t"))

    def rows(self, kind: str) -> list[dict[str, str]]:
        return [row for row in self._rows if row["kind"] == kind]

    def read(self, path: str) -> Samples:
        return np.asarray(soundfile.read(self._folder / path, dtype="float32")[0])


def speech_in(clip: Samples) -> tuple[float, float]:
    """From the first to the last 10 ms within 25 dB of the loudest, and clear of the hiss."""
    frames = clip[: len(clip) // 160 * 160].reshape(-1, 160)
    power = frames.var(axis=1)
    least = min(max(power.max() / 10**2.5, 4 * np.percentile(power, 10)), power.max() / 10)
    loud = np.flatnonzero(power > least)
    # A click well apart from the word is not part of it.
    runs = np.split(loud, np.flatnonzero(np.diff(loud) > 20) + 1)
    word = max(runs, key=lambda run: power[run].sum())
    return word[0] / 100, (word[-1] + 1) / 100


def real_words(
    recordings: Recordings, snr: float | None, noise: str = "kitchen", *, commands: bool = True
) -> Iterator[Scene]:
    """Each word that the menu knows (or each that it does not), alone in a recording."""
    background = recordings.read(f"noise/{noise}.flac")
    for number, row in enumerate(recordings.rows("word")):
        if bool(MENU.parse(row["text"])) != commands:
            continue
        rng = np.random.default_rng([number, round(snr or 0)])
        clip = recordings.read(row["path"])
        start, end = (_LEAD + time for time in speech_in(clip))
        sound = rng.normal(0, 3e-5, round((end + _TAIL) * RATE)).astype(np.float32)
        add(sound, clip, _LEAD)
        if snr is not None:
            sound = with_noise(sound, stretch_of(background, len(sound), rng), snr, (start, end))
        said = (Said(row["text"], start, end),) if commands else ()
        yield Scene(row["speaker"], MENU, np.clip(sound, -1, 1), said)


def own_phrases(recordings: Recordings, book: Phrasebook, seed: int) -> Iterator[Scene]:
    """Every example of every phrase, plainly and excitedly, with the sink 20 to 30 dB below."""
    noise = recordings.read("noise/kitchen.flac")
    examples = [example for phrase in book.phrases for example in phrase.examples]
    for number, example in enumerate(examples * 2):
        rng = np.random.default_rng([seed, number])
        room, voice = kitchen(int(rng.integers(4))), cast(rng, 1)[0]
        manners = _EXCITED if len(example.split()) <= 2 else ("{0}!", "Um, {0}.", "{0}, please.")
        text = (str(rng.choice(manners)) if number >= len(examples) else "{0}.").format(example)
        speech, seat = say(voice, text), int(rng.integers(4))
        start = _LEAD + room.delay(seat)
        end = start + len(speech) / RATE
        sound = np.zeros(round((end + _TAIL) * RATE), np.float32)
        add(sound, at_level(room.carry(speech, seat)[:, 0], rng.uniform(-40, -15)), _LEAD)
        sink = room.carry(stretch_of(noise, len(sound), rng), SINK)[: len(sound), 0]
        sound = with_noise(sound, sink, rng.uniform(20, 30), (start, end))
        yield Scene(f"{voice.name}: {text}", book, sound, (Said(example, start, end),))


def dry_phrases(books: Iterable[Phrasebook]) -> Iterator[Scene]:
    """Close to the microphone, where the end of speech is beyond dispute."""
    rng = np.random.default_rng(3)
    for book in books:
        for example in (example for phrase in book.phrases for example in phrase.examples):
            speech = say(cast(rng, 1)[0], f"{example}.")
            end = _LEAD + len(speech) / RATE
            sound = rng.normal(0, 5e-4, round((end + _TAIL) * RATE)).astype(np.float32)
            add(sound, speech, _LEAD)
            yield Scene(example, book, sound, (Said(example, _LEAD, end),))


def chatter(recordings: Recordings, book: Phrasebook) -> Iterator[Scene]:
    """Each sentence after a silence, when it is most like a command: dry, then across a kitchen."""
    noise = recordings.read("noise/kitchen.flac")
    for in_kitchen in (False, True):
        for number, row in enumerate(recordings.rows("chatter")):
            sound = np.pad(recordings.read(row["path"]), RATE)
            if in_kitchen:
                sound = kitchen(number % 4).carry(sound, number // 4 % 4)[: len(sound), 0]
                sink = stretch_of(noise, len(sound), np.random.default_rng(number))
                sound += at_level(sink, -20) * np.float32(loudest(sound))
            yield Scene(f"{row['speaker']}: {row['text']}", book, np.clip(sound, -1, 1))


def noises(recordings: Recordings, book: Phrasebook) -> Iterator[Scene]:
    for row in recordings.rows("noise"):
        yield Scene(row["path"], book, np.pad(recordings.read(row["path"]), RATE))


def over_narration(
    recordings: Recordings, book: Phrasebook, seed: int, every: float | None
) -> Scene:
    """A minute of the narrator reading the help, with a command `every` so many seconds.

    The commands are as loud at the microphone as the narrator. The loudspeaker is small, late
    by 20 to 350 ms and up to 150 ppm off the microphone's clock; odd seeds overdrive it.
    """
    rng = np.random.default_rng([seed, 7])
    room, (narrator, *players) = kitchen(seed % 4), cast(rng, 4)
    examples = [e for phrase in book.phrases if not phrase.answer for e in phrase.examples]
    playback = np.zeros(_NARRATION_SECONDS * RATE, np.float32)
    at = 0.0
    while at < _NARRATION_SECONDS:
        phrase = book.phrases[rng.integers(len(book.phrases))]
        lines = [f"Say {phrase.examples[0]}.", phrase.meaning, f"{phrase.examples[-1]}."]
        for line in lines[: 2 if every else 3]:
            speech = say(Voice(narrator.name), line)
            add(playback, speech * np.float32(1.6), at)
            at += len(speech) / RATE + (0.25 if every else rng.choice([0.25, 0.7, 1.5]))
    drift, delay = rng.uniform(-150e-6, 150e-6), rng.uniform(0.02, 0.35)

    def echo_of(played: Samples) -> Samples:
        sound = _loudspeaker(played, drift, delay, overdriven=seed % 2 == 1)
        return room.carry(sound, LOUDSPEAKER)[: len(played), 0]

    sound = echo_of(playback)
    gain = np.float32(0.1 / loudest(sound))
    sound *= gain
    level = np.median([loudest(part) for part in np.split(sound, _NARRATION_SECONDS // 2)])
    said = []
    for start in np.arange(3, _NARRATION_SECONDS - 3, every) if every else ():
        seat = int(rng.integers(3))
        text = str(rng.choice([e for e in examples if len(e.split()) <= 3]))
        speech = say(players[seat], f"{text}.")
        add(sound, at_level(room.carry(speech, seat)[:, 0], 20 * np.log10(level)), start)
        said.append(Said(text, start, start + len(speech) / RATE))
    noise = stretch_of(recordings.read("noise/kitchen.flac"), len(sound), rng)
    sound += at_level(noise, -65 if seed % 3 == 0 else -45)
    return Scene(
        f"{narrator.name}, room {seed}",
        book,
        sound,
        tuple(said),
        playback,
        lambda played: gain * echo_of(played),
    )


def _loudspeaker(sound: Samples, drift: float, delay: float, *, overdriven: bool) -> Samples:
    drive = 3.0 if overdriven else 1.0
    # Distortion before and after the filter, as no one curve describes a real cone.
    bent = np.tanh(drive * (sound + 0.05 * drive * sound**2))
    thin = sosfilt(butter(2, 300 if overdriven else 150, "highpass", fs=RATE, output="sos"), bent)
    clipped = np.clip(thin, -0.9, 0.9)
    drifted = soxr.resample(clipped, RATE, RATE * (1 + drift))
    return np.pad(drifted, (round(delay * RATE), 0)).astype(np.float32)
