"""Sound for the hearing benchmark, each scene with the truth about what was said in it."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import soxr
from scipy.signal import butter, sosfilt

from benchmarks import RATE, Samples
from benchmarks.kitchen import (
    LOUDSPEAKER,
    SINK,
    add,
    at_level,
    loudest,
    stretch_of,
    with_noise,
)
from benchmarks.split import Part, Recordings
from benchmarks.voices import Voice, say
from voicegame.engine.rules import SEATS
from voicegame.games import phrasebook
from voicegame.hearing.results import Situation
from voicegame.input.menu_phrases import MENU
from voicegame.language.phrasebook import NUMBERS, Phrasebook

GAMES = {"Bake-Off": phrasebook("bakeoff"), "Sugar": phrasebook("sugar")}
MOMENTS = {
    GAMES["Bake-Off"]: ("bake",),
    GAMES["Sugar"]: ("sugar", "sugar", "offer"),
    MENU: ("menu", "players", "yesno"),
}
"""When each phrasebook is in use, most often first, as benchmarks/wording_moments.py names them."""
_REAL_COMMANDS = ("yes", "no", "stop", *NUMBERS, *SEATS)
_LEAD, _TAIL = 1.5, 1.5
_NARRATION_SECONDS = 60
_CHATTER_PITCHES = (1.0, 1.0, 0.92, 1.08, 0.96)
_EXCITED = ("{0}!", "{0}, {0}, {0}!", "Um, {0}.", "{0}, please.", "{0}! {0}!", "Okay, {0}!")
# Model-written. The parts take them in turn.
_NEAR_WORDS = (
    *("sheep", "deep", "cheap", "heap", "leap", "keys", "jeep", "peep", "dime", "lime", "tide"),
    *("climb", "hole", "pole", "bowl", "coal", "rope", "road", "quick", "quilt", "kit", "quiz"),
    *("held", "kelp", "shelf", "wealth", "jaws", "claws", "pours", "cause", "store", "snore"),
    *("shop", "top", "dumb", "ton", "sandy", "handy", "wheels", "meals", "tools", "rulers"),
    *("defeat", "retreat", "undone", "onto", "grass", "path", "don't keep", "don't roll"),
    *("don't stop", "don't quit", "not yet", "never roll", "back off", "take off"),
)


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
    situation: Situation = field(default_factory=Situation)
    is_real: bool = False
    """A recording of a person speaks in it."""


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


def meaning(book: Phrasebook, text: str) -> object:
    """Who shouted is judged by the benchmark of races. "Double red" is "a double red"."""
    intent = book.parse(re.sub(r"\ba (single|double)\b", r"\1", text))
    return intent and (intent.name, () if intent.shout else intent.slots)


def real_words(
    recordings: Recordings, snr: float | None, kind: str = "word", *, across_a_room: bool = False
) -> Iterator[Scene]:
    """Each yes, no, stop, digit and colour, alone in a recording, at the menu."""
    for number, row in enumerate(recordings.speech(kind)):
        if row["text"] in _REAL_COMMANDS:
            yield _real_word(recordings, row, number, snr, MENU, across_a_room)


def other_real_words(
    recordings: Recordings, snr: float | None, book: Phrasebook
) -> Iterator[Scene]:
    """Each word that is no command in this book."""
    for number, row in enumerate([*recordings.speech("word"), *recordings.speech("spare word")]):
        if not book.parse(row["text"]):
            yield replace(_real_word(recordings, row, number, snr, book, False), said=())


def _real_word(
    recordings: Recordings,
    row: dict[str, str],
    number: int,
    snr: float | None,
    book: Phrasebook,
    across_a_room: bool,
) -> Scene:
    rng, clip = np.random.default_rng([number, round(snr or 0)]), recordings.read(row["path"])
    start, end = (_LEAD + time for time in speech_in(clip))
    sound = rng.normal(0, 3e-5, round((end + _TAIL) * RATE)).astype(np.float32)
    if across_a_room:
        clip = recordings.part.kitchen(number).carry(clip, number // 8 % 4)[:, 0]
    add(sound, clip, _LEAD)
    if snr is not None:
        sound = with_noise(
            sound, stretch_of(recordings.noise(), len(sound), rng), snr, (start, end)
        )
    said = (Said(row["text"], start, end),)
    name = f"{row['speaker']}: {row['text']}"
    return Scene(name, book, np.clip(sound, -1, 1), said, is_real=True)


def across_a_kitchen(
    recordings: Recordings, book: Phrasebook, text: str, meant: str | None, rng: np.random.Generator
) -> Scene:
    """Anybody says `text`."""
    voice = recordings.part.cast(rng, 1)[0]
    scene = staged_in_a_kitchen(recordings, book, say(voice, text), meant, rng)
    return replace(scene, name=f"{voice.name}: {text}")


def staged_in_a_kitchen(
    recordings: Recordings,
    book: Phrasebook,
    speech: Samples,
    meant: str | None,
    rng: np.random.Generator,
) -> Scene:
    """From any seat, with the sink 20 to 30 dB below."""
    room, seat = recordings.part.kitchen(int(rng.integers(99))), int(rng.integers(4))
    start = _LEAD + room.delay(seat)
    end = start + len(speech) / RATE
    sound = np.zeros(round((end + _TAIL) * RATE), np.float32)
    add(sound, at_level(room.carry(speech, seat)[:, 0], rng.uniform(-40, -15)), _LEAD)
    sink = room.carry(stretch_of(recordings.noise(), len(sound), rng), SINK)[: len(sound), 0]
    sound = with_noise(sound, sink, rng.uniform(20, 30), (start, end))
    return Scene("", book, sound, (Said(meant, start, end),) if meant else ())


def in_loud_noise(recordings: Recordings, scene: Scene, number: int) -> Scene:
    """With the kitchen 4 to 16 dB below its loudest moment."""
    rng = np.random.default_rng([number, 9])
    noise = stretch_of(recordings.noise(), len(scene.sound), rng)
    speech = _LEAD, len(scene.sound) / RATE - _TAIL
    return replace(scene, sound=with_noise(scene.sound, noise, rng.uniform(4, 16), speech))


def own_phrases(
    recordings: Recordings, book: Phrasebook, seed: int, step: int = 1
) -> Iterator[Scene]:
    """Every example of every phrase, plainly and excitedly."""
    examples = [example for phrase in book.phrases for example in phrase.examples]
    for number, example in list(enumerate(examples * 2))[::step]:
        rng = np.random.default_rng([seed, number])
        manners = _EXCITED if len(example.split()) <= 2 else ("{0}!", "Um, {0}.", "{0}, please.")
        text = (str(rng.choice(manners)) if number >= len(examples) else "{0}.").format(example)
        yield across_a_kitchen(recordings, book, text, example, rng)


def lone_words(recordings: Recordings, book: Phrasebook, word: str, times: int) -> Iterator[Scene]:
    """One word, said so many times. It is a command if the book has it."""
    for number in range(times):
        rng = np.random.default_rng([number, *word.encode()])
        text = word.capitalize() + ".!"[number % 2]
        yield across_a_kitchen(recordings, book, text, word if book.parse(word) else None, rng)


def sentences(
    recordings: Recordings, book: Phrasebook, texts: Sequence[str], count: int
) -> Iterator[Scene]:
    """Some of the short ones, at random. Each is a command if the book has it."""
    rng = np.random.default_rng(len(book.phrases))
    short = sorted({text for text in texts if len(text.split()) < 8})
    for text in map(str, rng.choice(short, count, replace=False)):
        yield across_a_kitchen(
            recordings, book, f"{text}.", text if book.parse(text) else None, rng
        )


def one_word_commands(book: Phrasebook) -> list[str]:
    """Those that the manual gives as examples."""
    return [text for phrase in book.phrases for text in phrase.examples if " " not in text]


def near_words(part: Part, book: Phrasebook) -> list[str]:
    return [text for text in part.share_of(_NEAR_WORDS) if not book.parse(text)]


def dry_phrases(part: Part, books: Iterable[Phrasebook], step: int = 1) -> Iterator[Scene]:
    """Close to the microphone, where the end of speech is beyond dispute."""
    rng = np.random.default_rng(3)
    for book in books:
        for example in [example for phrase in book.phrases for example in phrase.examples][::step]:
            speech = say(part.cast(rng, 1)[0], f"{example}.")
            end = _LEAD + len(speech) / RATE
            sound = rng.normal(0, 5e-4, round((end + _TAIL) * RATE)).astype(np.float32)
            add(sound, speech, _LEAD)
            yield Scene(example, book, sound, (Said(example, _LEAD, end),))


def chatter(recordings: Recordings, book: Phrasebook, rounds: int) -> Iterator[Scene]:
    """Each sentence after a silence, when it is most like a command.

    The first round is dry. The others cross kitchens, each round at another pitch and speed.
    """
    noise = recordings.noise()
    for round_, pitch in enumerate(_CHATTER_PITCHES[:rounds]):
        for number, row in enumerate(recordings.speech("chatter")):
            sound = np.pad(soxr.resample(recordings.read(row["path"]), RATE * pitch, RATE), RATE)
            if round_:
                room = recordings.part.kitchen(number + 3 * round_)
                sound = room.carry(sound, number // 8 % 4)[: len(sound), 0]
                sink = stretch_of(noise, len(sound), np.random.default_rng([number, round_]))
                sound += at_level(sink, -20) * np.float32(loudest(sound))
            name = f"{row['speaker']}: {row['text']}"
            yield Scene(name, book, np.clip(sound, -1, 1), is_real=True)


def unbroken_talk(recordings: Recordings, seconds: int) -> Samples:
    """One sentence after another, across a kitchen."""
    rows = recordings.speech("chatter")
    order = np.random.default_rng(0).permutation(len(rows))
    talk = np.concatenate([at_level(recordings.read(rows[n]["path"]), -20) for n in order])
    sound = recordings.part.kitchen(1).carry(talk[: seconds * RATE], 0)[: seconds * RATE, 0]
    return sound + at_level(
        stretch_of(recordings.noise(), len(sound), np.random.default_rng(0)), -45
    )


def noises(recordings: Recordings, book: Phrasebook) -> Iterator[Scene]:
    for path in recordings.noises():
        yield Scene(path, book, np.pad(recordings.noise(path), RATE))


def over_narration(
    recordings: Recordings, book: Phrasebook, seed: int, every: float | None
) -> Scene:
    """A minute of the narrator reading the help, with a command `every` so many seconds.

    The commands are as loud at the microphone as the narrator. The loudspeaker is small, late
    by 20 to 350 ms and up to 150 ppm off the microphone's clock; odd seeds overdrive it.
    """
    rng = np.random.default_rng([seed, 7])
    room, (narrator, *players) = recordings.part.kitchen(seed), recordings.part.cast(rng, 4)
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
    noise = stretch_of(recordings.noise(), len(sound), rng)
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
