"""The signs that a shout opens at a syllable, and with which word."""

from collections.abc import Iterator, Mapping
from itertools import zip_longest
from math import log

import numpy as np

from voicegame.engine.rules import SEATS
from voicegame.hearing.fitted import Features
from voicegame.hearing.recognizers.grammars import Scope
from voicegame.hearing.results import Transcript
from voicegame.hearing.segments.activity import speech_probabilities
from voicegame.hearing.segments.enhancement import normalised
from voicegame.hearing.shouts.cries import ShoutReader
from voicegame.hearing.shouts.heap import SAME_WORD, Heap
from voicegame.hearing.shouts.syllables import Syllable

# Seconds from the syllable's start. The glimpse ends before a close rival drowns the word.
_WINDOWS = {
    "glimpse": (Scope.SHOUT_OPENING, -0.2, 0.14),
    "word": (Scope.SHOUT_OPENING, -0.16, 0.31),
    "long": (Scope.SHOUT_OR_CHEER, -0.13, 0.8),
}
_WORST_FIT = -9.0
_CHEER, _NOTHING = "<cheer>", "<nothing>"


def opening_features(heap: Heap, syllable: Syllable) -> dict[str, Features]:
    """For each word that can open a shout."""
    reader, start = heap.reader, syllable.start
    readings = {
        name: reader.read_as(scope, heap.clip.denoised.cut(start + before, start + after))
        for name, (scope, before, after) in _WINDOWS.items()
    } | {"whole": heap.whole}
    found = {word: _of_the_word(heap, word, start) for word in reader.first_words}
    shared = _of_the_syllable(heap, syllable)
    for name, reading in readings.items():
        fits, with_cry = _fits(reading, start, reader)
        best = max(fits[word] for word in found)
        shared[f"{name}: fit of the best word"] = best
        shared[f"{name}: fit of the cry"] = fits[reader.cry_words[0]]
        shared[f"{name}: fit of a cheer"] = fits[_CHEER]
        shared[f"{name}: fit of no word"] = fits[_NOTHING]
        for word, features in found.items():
            rival = max((fits[other] for other in found if other != word), default=_WORST_FIT)
            features[f"{name}: behind the best word"] = behind = best - fits[word]
            features[f"{name}: behind, where it is quiet"] = behind * min(-syllable.level, 12) / 12
            features[f"{name}: behind, for a bare cry"] = behind * features["bare cry"]
            features[f"{name}: ahead of the next word"] = max(fits[word] - rival, 0)
            features[f"{name}: fit with a cry of its own"] = with_cry[word]
            # A louder voice on its heels takes over the later windows.
            features[f"{name}: best, where it swells"] = (not behind) * min(syllable.swell, 12) / 12
    return {word: shared | features for word, features in found.items()}


def glimpsed(words: Mapping[str, Features], heap: Heap) -> set[str]:
    """The seats, or the bare cry, that best fit a syllable's first moments."""
    best = (word for word, signs in words.items() if not signs["glimpse: behind the best word"])
    return {heap.reader.seats.get(word, word) for word in best}


def without_racers(features: Features) -> Features:
    """As if any seat might shout."""
    everyone = log(len(SEATS)) * (not features["bare cry"])
    return {**features, "seat may not shout": 0, "log of the seats that may shout": everyone}


def _fits(
    transcript: Transcript, start: float, reader: ShoutReader
) -> tuple[dict[str, float], dict[str, float]]:
    """How much worse than the best reading each word fits here: at all, and with the cry next."""
    worst = max(-transcript.depth - 1, _WORST_FIT)
    fits = dict.fromkeys([*reader.first_words, _CHEER, _NOTHING], worst)
    with_cry = dict(fits)
    for reading in reversed((transcript, *transcript.n_best)):
        fit = max(reading.score - transcript.score, _WORST_FIT)
        for word, cry_follows in set(_words_at(reading, start, reader)) or [(_NOTHING, False)]:
            fits[word] = fit
            if cry_follows:
                with_cry[word] = fit
    return fits, with_cry


def _words_at(reading: Transcript, start: float, reader: ShoutReader) -> Iterator[tuple[str, bool]]:
    for word, after in zip_longest(reading.words, reading.words[1:]):
        if word.end > start + 0.06 and word.start < start + 0.14:
            if word.text in reader.first_words:
                yield word.text, bool(after and after.text in reader.cry_words)
            elif word.text in reader.cheer_words:
                yield _CHEER, False


def _of_the_word(heap: Heap, word: str, start: float) -> dict[str, float]:
    seat = heap.reader.seats.get(word)
    later = [other.text for other in heap.shouted if other.start > start + SAME_WORD]
    seats = set(heap.reader.seats.values())
    named = heap.reader.seats.__contains__
    has_names = len(heap.reader.seats) > len(seats)
    return {
        "bare cry": seat is None,
        "bare cry, and voices are enrolled": seat is None and heap.enrolled,
        "a colour, where players have names": has_names and word == seat,
        "seat may not shout": bool(seat and heap.racers and seat not in heap.racers),
        "log of the seats that may shout": log(len(heap.racers or seats) or 1) * bool(seat),
        "the same word comes later": word in later,
        "bare cry, and a name comes later": seat is None and any(map(named, later)),
        "the first name in the whole": [word]
        == [w.text for w in heap.shouted if named(w.text)][:1],
    }


def _of_the_syllable(heap: Heap, syllable: Syllable) -> dict[str, float]:
    start, reader = syllable.start, heap.reader
    earlier = [other for other in heap.syllables if other.start < start]
    later = [word for word in heap.shouted if word.start > start + SAME_WORD]
    cry = next((word.start for word in later if word.text == reader.cry_words[0]), None)
    name = next((word.start for word in later if word.text in reader.seats), None)
    return {
        "level": syllable.level,
        "rise": min(syllable.rise, 20),
        "swell": syllable.swell,
        "pitched": syllable.pitched,
        "voice": _voice(heap, start),
        "seconds to the next syllable": min(syllable.alone_for, 0.8),
        "seconds since a syllable": min(start - earlier[-1].start, 0.5) if earlier else 0.5,
        "seconds to the end": min(heap.end - start, 2.2),
        "seconds to the first shouted word": float(np.clip(heap.shouted[0].start - start, -0.3, 1)),
        "seconds to a later cry": min(cry - start, 1.2) if cry else 0,
        "a cry comes later": cry is not None,
        "seconds to a later name": min(name - start, 1.2) if name else 0,
        "a name comes later": name is not None,
    }


def _voice(heap: Heap, start: float) -> float:
    """The log odds that it is a voice at all."""
    sound = heap.clip.denoised.cut(start - 0.16, start + 0.29).sound
    chances = speech_probabilities(normalised(sound) * np.float32(0.5))[6:] if len(sound) else []
    chance = sum(chances) / len(chances) if chances else 0.5
    return log((chance + 0.02) / (1.02 - chance))
