"""The people and places that a listener most often fails, imitated with synthetic voices."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np
import soxr
from scipy.linalg import solve_toeplitz
from scipy.signal import butter, lfilter, sosfilt

from benchmarks import RATE, Samples
from benchmarks.hearing_scenes import GAMES, Scene, staged_in_a_kitchen
from benchmarks.kitchen import SINK, at_level, loudest, stretch_of
from benchmarks.split import Recordings
from benchmarks.voices import Voice, say

Luck = np.random.Generator
_FRAME, _ORDER = 400, 18
_TELEVISION_DECIBELS = -12


def _plain(voice: Voice, text: str, luck: Luck) -> Samples:
    return say(voice, f"{text}.")


def _high(voice: Voice, text: str, luck: Luck) -> Samples:
    return say(replace(voice, pitch=luck.uniform(1.3, 1.5)), f"{text}.")


def _stammered(voice: Voice, text: str, luck: Luck) -> Samples:
    """Its first sound, or its first word, comes two or three times."""
    whole = _plain(voice, text, luck)
    first = whole[: round(0.15 * RATE)] if luck.random() < 0.5 else say(voice, text.split()[0])
    return _with_gaps([*[first] * luck.integers(1, 3), whole], (0.08, 0.25), luck)


def _slow(voice: Voice, text: str, luck: Luck) -> Samples:
    words = [say(replace(voice, speed=0.8), word) for word in text.split()]
    return _with_gaps(words, (0.4, 0.8), luck)


def _whispered(voice: Voice, text: str, luck: Luck) -> Samples:
    """Noise through each frame's linear predictor. Training makes its whispers another way."""
    sound = np.pad(np.diff(_plain(voice, text, luck)), _FRAME)
    whisper, window = np.zeros_like(sound), np.hanning(_FRAME)
    for start in range(0, len(sound) - _FRAME, _FRAME // 2):
        frame = sound[start : start + _FRAME] * window + luck.normal(0, 1e-6, _FRAME)
        lags = np.correlate(frame, frame, "full")[_FRAME - 1 :][: _ORDER + 1]
        breath = lfilter([1], [1, *-solve_toeplitz(lags[:-1], lags[1:])], luck.normal(size=_FRAME))
        whisper[start : start + _FRAME] += breath * window * frame.std() / breath.std()
    return whisper[_FRAME:-_FRAME]


def _with_gaps(parts: list[Samples], seconds: tuple[float, float], luck: Luck) -> Samples:
    gapped = [np.pad(part, (0, round(luck.uniform(*seconds) * RATE))) for part in parts[:-1]]
    return np.concatenate([*gapped, parts[-1]])


def _through_a_headset(sound: Samples, recordings: Recordings, luck: Luck) -> Samples:
    narrow = sosfilt(butter(6, [300, 3400], "bandpass", fs=RATE, output="sos"), sound)
    return np.asarray(soxr.resample(soxr.resample(narrow, 2, 1), 1, 2), np.float32)


def _before_a_television(sound: Samples, recordings: Recordings, luck: Luck) -> Samples:
    rows = recordings.speech("chatter")
    talk = [at_level(recordings.read(rows[n]["path"]), -20) for n in luck.choice(len(rows), 4)]
    programme = stretch_of(np.concatenate(talk), len(sound), luck)
    behind = recordings.part.kitchen(int(luck.integers(99))).carry(programme, SINK)[: len(sound), 0]
    return sound + at_level(behind, _TELEVISION_DECIBELS) * np.float32(loudest(sound))


_Manner = Callable[[Voice, str, Luck], Samples]
_Place = Callable[[Samples, Recordings, Luck], Samples]
KINDS: dict[str, tuple[_Manner, _Place | None]] = {
    "A high young voice": (_high, None),
    "A stammer": (_stammered, None),
    "Slow speech with gaps": (_slow, None),
    "A whisper": (_whispered, None),
    "A narrow-band headset": (_plain, _through_a_headset),
    "A television behind": (_plain, _before_a_television),
}


def spoken_so(recordings: Recordings, kind: str, count: int) -> Iterator[Scene]:
    """The manual's short phrases at random, across a kitchen."""
    manner, place = KINDS[kind]
    for number in range(count):
        luck, book = np.random.default_rng([number, *kind.encode()]), [*GAMES.values()][number % 2]
        examples = [text for p in book.phrases if not (p.answer or p.shout) for text in p.examples]
        least = 2 if manner is _slow else 1
        text = str(luck.choice([text for text in examples if least <= len(text.split()) <= 4]))
        voice = Voice(str(luck.choice(recordings.part.natural_voices)))
        scene = staged_in_a_kitchen(recordings, book, manner(voice, text, luck), text, luck)
        sound = place(scene.sound, recordings, luck) if place else scene.sound
        yield replace(scene, name=f"{voice.name}: {text}", sound=sound)
