"""Races to train on: voices that overlap, written briefly in order of onset."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from benchmarks import RATE, Samples
from benchmarks.kitchen import add, at_level, loud_part
from benchmarks.race_scenes import CRY
from scripts.training import manners, shouts
from scripts.training.corpus import Clip, Luck, RealSpeech, pick
from scripts.training.rooms import Rooms, carried
from voicegame.hearing.shouts.endings import ANY_CHEER

_LEADS = ((0.04, 0.2), (0.04, 0.2), (0.1, 0.45), (0.3, 0.8), (0.3, 0.6))
_DAWDLING, _BREATH = 0.25, (0.15, 0.9)
_TAIL = round(0.1 * RATE)


def race(luck: Luck, real: RealSpeech, rooms: Rooms) -> Clip:
    """Up to three shouts from round a table, often with a cheer before or among them."""
    called = _shouts(luck, real)
    leads = [luck.uniform(*pick(luck, _LEADS)) for _ in called]
    timed = [(sum(leads[:n]), _voiced(clip.sound, luck)) for n, clip in enumerate(called)]
    for _ in range(int(luck.random() < 0.4) if called else 2):
        cheer = _voiced(shouts.cheer(luck, real).sound, luck)
        before = min(luck.uniform(-0.3, 0.3) - len(cheer) / RATE, -0.1)
        timed.append((before if luck.random() < 0.8 else luck.uniform(0.1, 0.8), cheer))
    starts = np.array([onset - loud_part(dry)[0] for onset, dry in timed])
    sound = np.zeros(10 * RATE, np.float32)
    for start, (_, dry), seat in zip(starts, timed, rooms.round_a_table(luck), strict=False):
        voice = carried(at_level(dry, luck.uniform(-30, -20)), seat)[: len(dry) + _TAIL]
        add(sound, voice, start - starts.min())
    is_cheered = not called or min(onset for onset, _ in timed) < 0
    return Clip(
        np.trim_zeros(sound, "b"),
        written([clip.text for clip in called], is_cheered=is_cheered),
        tuple(name for clip in called for name in clip.names),
        tuple(onset - starts.min() for onset, _ in timed[: len(called)]),
        is_in_a_room=True,
    )


def written(names: Sequence[str], *, is_cheered: bool) -> str:
    """As in "oh, red green bake off". An empty name is a bare cry.

    With one spelling of each order, the runners-up are other orders, and are soon written.
    """
    parts = [ANY_CHEER] * is_cheered
    for is_named, run in groupby(names, bool):
        own = list(run)
        parts += [" ".join([*own, CRY])] if is_named else [CRY] * len(own)
    return ", ".join(parts)


def _shouts(luck: Luck, real: RealSpeech) -> list[Clip]:
    def any_kind() -> str:
        return str(luck.choice(("colour", "name", "nothing"), p=(0.37, 0.53, 0.1)))

    usual, count = any_kind(), luck.choice(4, p=(0.03, 0.1, 0.66, 0.21))
    called = [any_kind() if luck.random() < 0.25 else usual for _ in range(count)]
    dawdles = luck.random() < _DAWDLING
    breaths = [luck.uniform(*_BREATH) * (dawdles and luck.random() < 0.7) for _ in called]
    drawn = [shouts.shout(luck, k, real, b) for k, b in zip(called, breaths, strict=True)]
    return list({clip.text or number: clip for number, clip in enumerate(drawn)}.values())


def _voiced(sound: Samples, luck: Luck) -> Samples:
    return (manners.shouted if luck.random() < 0.35 else manners.somebody)(sound, luck)
