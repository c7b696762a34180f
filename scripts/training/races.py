"""Races to train on: voices that overlap, written in order of onset with a comma between."""

from functools import cache

import numpy as np

from benchmarks import RATE, Samples
from benchmarks.kitchen import add, at_level, loud_part
from benchmarks.race_scenes import CRY, cheers_of
from benchmarks.split import FITTING
from benchmarks.voices import Voice, say
from scripts.training import manners
from scripts.training.corpus import (
    Clip,
    Luck,
    RealSpeech,
    any_name,
    kokoro_blend,
    pick,
    quick_voice,
)
from voicegame.engine.rules import SEATS
from voicegame.menu.names import COMMON_NAMES

_KOKORO_SHOUTS, _KOKORO_CHEERS = 560, 80
_NOT_THE_CRY = (
    *("take off", "back off", "make up", "take it off", "bake it", "wake up", "cake", "break off"),
    *("roll", "roll", "roll", "keep", "roll again", "pause", "wrong claim", "bacon", "day off"),
)


def race(luck: Luck, real: RealSpeech) -> Clip:
    """One to three shouts, often with a cheer before or among them."""
    called = pick(luck, ("colour", "colour", "name", "name", "name", "nothing"))
    shouts = [_shout(luck, called) for _ in range(pick(luck, (1, 2, 2, 2, 2, 3)))]
    shouts = list(
        {clip.text if clip.text != CRY else n: clip for n, clip in enumerate(shouts)}.values()
    )
    leads = [luck.uniform(*pick(luck, ((0.04, 0.2), (0.1, 0.45), (0.3, 0.8)))) for _ in shouts]
    timed = list(zip(np.cumsum(leads) - leads[0], [_voiced(c, luck) for c in shouts], strict=True))
    if luck.random() < 0.4:
        cheer = _voiced(_cheer(luck, real), luck)
        before = luck.uniform(-0.3, 0.3) - len(cheer.sound) / RATE
        timed.append((min(before, -0.1) if luck.random() < 0.8 else luck.uniform(0.1, 0.8), cheer))
    timed.sort(key=lambda each: each[0])
    starts = np.array([onset - loud_part(clip.sound)[0] for onset, clip in timed])
    sound = np.zeros(10 * RATE, np.float32)
    for start, (_, clip) in zip(starts - starts.min(), timed, strict=True):
        add(sound, at_level(clip.sound, luck.uniform(-30, -20)), start)
    names = tuple(name for clip in shouts for name in clip.names)
    onsets = tuple(onset - starts.min() for onset, clip in timed if clip.text.endswith(CRY))
    return Clip(np.trim_zeros(sound, "b"), ", ".join(c.text for _, c in timed), names, onsets)


@cache
def kokoro_lines(called: str) -> list[tuple[Voice, str]]:
    """Kokoro is slow, so it has only so many. The same name is shouted by several voices."""
    luck = np.random.default_rng(len(called))
    words, count = {
        "colour": (SEATS, _KOKORO_SHOUTS * 0.35),
        "name": (COMMON_NAMES, _KOKORO_SHOUTS * 0.55),
        "nothing": (("",), _KOKORO_SHOUTS * 0.1),
        "cheer": (cheers_of(FITTING), _KOKORO_CHEERS),
    }[called]
    voices = [Voice(kokoro_blend(luck), pick(luck, (1.0, 1.2))) for _ in range(round(count))]
    chosen = [pick(luck, words) for _ in voices]
    texts = [word if called == "cheer" else _with_the_cry(word, luck) for word in chosen]
    return list(zip(voices, texts, strict=True))


def exclaim(voice: Voice, text: str) -> Samples:
    return say(voice, f"{text.capitalize()}!")


def _shout(luck: Luck, called: str) -> Clip:
    if luck.random() < 0.15:
        called = pick(luck, ("colour", "name", "nothing"))
    if luck.random() < 0.5:
        voice, text = pick(luck, kokoro_lines(called))
    else:
        name = pick(luck, (any_name(luck), pick(luck, COMMON_NAMES)))
        word = {"colour": pick(luck, SEATS), "name": name, "nothing": ""}[called]
        voice, text = quick_voice(luck), _with_the_cry(word, luck)
    written = text.replace(",", "")
    return Clip(
        exclaim(voice, text), written, tuple(written.split()[:1] if called == "name" else ())
    )


def _with_the_cry(word: str, luck: Luck) -> str:
    return f"{word}{pick(luck, (',', ''))} {CRY}" if word else CRY


def _cheer(luck: Luck, real: RealSpeech) -> Clip:
    """Any words at all may be a cheer, and real ones stand for those that no list has."""
    if (chance := luck.random()) < 0.35:
        return real.word(luck) if chance < 0.2 else real.scrap(luck)
    if chance < 0.6:
        voice, text = pick(luck, kokoro_lines("cheer"))
    else:
        voice, text = quick_voice(luck), pick(luck, (*cheers_of(FITTING), *_NOT_THE_CRY))
    return Clip(exclaim(voice, text), text)


def _voiced(clip: Clip, luck: Luck) -> Clip:
    manner = manners.shouted if luck.random() < 0.35 else manners.somebody
    return clip._replace(sound=manner(clip.sound, luck))
