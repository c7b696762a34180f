"""The signs that a shout opens at a syllable, and with which word."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import zip_longest
from math import log

import numpy as np

from voicegame.engine.rules import SEATS
from voicegame.hearing.fitted import Features
from voicegame.hearing.recognizers.grammars import Scope
from voicegame.hearing.results import Transcript, Word
from voicegame.hearing.segments.activity import speech_probabilities
from voicegame.hearing.segments.enhancement import normalised
from voicegame.hearing.shouts.cries import ShoutReader
from voicegame.hearing.shouts.heap import SAME_WORD, Heap
from voicegame.hearing.shouts.onsets import WORD_TIMES_RUN_EARLY
from voicegame.hearing.shouts.syllables import Syllable

# Seconds from the syllable's start. The glimpse ends before a close rival drowns the word.
_WINDOWS = {
    "glimpse": (Scope.SHOUT_OPENING, -0.3, 0.15),
    "word": (Scope.SHOUT_OPENING, -0.14, 0.33),
    "long": (Scope.NAMED_SHOUT, -0.14, 0.55),
}
_WORST_FIT = -9.0
_CHEER, _NOTHING = "<cheer>", "<nothing>"
_LOUD = -12.0


@dataclass(frozen=True)
class _Fit:
    """Of a word at one place: how much worse than the best reading it is, and so on."""

    at_all: float
    with_a_cry: float
    seconds_astray: float = 0.0
    seconds: float = 0.0


def opening_features(heap: Heap, syllable: Syllable) -> dict[str, Features]:
    """For each word that can open a shout."""
    reader, start = heap.reader, syllable.start
    windows = [
        (scope, heap.clip.denoised.cut(start + before, start + after))
        for scope, before, after in _WINDOWS.values()
    ]
    readings = dict(zip(_WINDOWS, reader.read_each(windows), strict=True), whole=heap.whole)
    found = {word: _of_the_word(heap, word, start) for word in reader.first_words}
    shared = _of_the_syllable(heap, syllable)
    for name, reading in readings.items():
        fits = _fits(reading, start, reader)
        best = max(fits[word].at_all for word in found)
        shared[f"{name}: fit of the best word"] = best
        shared[f"{name}: fit of the cry"] = fits[reader.cry_words[0]].at_all
        shared[f"{name}: fit of no word"] = fits[_NOTHING].at_all
        if name == "whole":
            shared["whole: fit of a cheer"] = fits[_CHEER].at_all
        for word, features in found.items():
            fit = fits[word]
            rival = max((fits[o].at_all for o in found if o != word), default=_WORST_FIT)
            features[f"{name}: behind the best word"] = behind = best - fit.at_all
            features[f"{name}: behind, for a bare cry"] = behind * features["bare cry"]
            features[f"{name}: ahead of the next word"] = max(fit.at_all - rival, 0)
            # A louder voice on its heels takes over the later windows.
            features[f"{name}: best, where it swells"] = (not behind) * min(syllable.swell, 12) / 12
            if name in ("long", "whole"):
                features[f"{name}: fit with a cry of its own"] = fit.with_a_cry
            if name in ("word", "long"):
                features[f"{name}: seconds astray"] = min(fit.seconds_astray, 0.2)
                features[f"{name}: seconds"] = min(fit.seconds, 0.45)
    return {word: shared | features for word, features in found.items()}


def without_racers(features: Features) -> Features:
    """As if any seat might shout."""
    everyone = log(len(SEATS)) * (not features["bare cry"])
    return {**features, "seat may not shout": 0, "log of the seats that may shout": everyone}


def _fits(transcript: Transcript, start: float, reader: ShoutReader) -> dict[str, _Fit]:
    worst = max(-transcript.depth - 1, _WORST_FIT)
    fits = dict.fromkeys([*reader.first_words, _CHEER, _NOTHING], _Fit(worst, worst))
    for reading in reversed((transcript, *transcript.n_best)):
        fit = max(reading.score - transcript.score, _WORST_FIT)
        here = list(_words_at(reading, start, reader))
        for word, cry_follows in here or [(Word(_NOTHING, start, start), False)]:
            with_a_cry = fit if cry_follows else fits[word.text].with_a_cry
            astray = abs(word.start + WORD_TIMES_RUN_EARLY - start)
            fits[word.text] = _Fit(fit, with_a_cry, astray, word.end - word.start)
    return fits


def _words_at(
    reading: Transcript, start: float, reader: ShoutReader
) -> Iterator[tuple[Word, bool]]:
    """Each with whether the cry comes next."""
    for word, after in zip_longest(reading.words, reading.words[1:]):
        if word.end > start + 0.06 and word.start < start + 0.14:
            if word.text in reader.first_words:
                yield word, bool(after and after.text in reader.cry_words)
            elif word.text in reader.cheer_words:
                yield replace(word, text=_CHEER), False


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
        "letters of a name": len(word) * bool(seat),
        "seat may not shout": bool(seat and heap.racers and seat not in heap.racers),
        "log of the seats that may shout": log(len(heap.racers or seats) or 1) * bool(seat),
        "the same word comes later": word in later,
        "bare cry, and a name comes later": seat is None and any(map(named, later)),
        "the first name in the whole": [word]
        == [w.text for w in heap.shouted if named(w.text)][:1],
    }


def _of_the_syllable(heap: Heap, syllable: Syllable) -> dict[str, float]:
    start, reader = syllable.start, heap.reader
    earlier = [other for other in heap.syllables if other.start < start and not other.hidden]
    loud = next((other.start for other in heap.syllables if other.level > _LOUD), start)
    later = [word for word in heap.shouted if word.start > start + SAME_WORD]
    cry = next((word.start for word in later if word.text == reader.cry_words[0]), None)
    name = next((word.start for word in later if word.text in reader.seats), None)
    return {
        "level": syllable.level,
        "rise": min(syllable.rise, 20),
        "swell": syllable.swell,
        "pitched": syllable.pitched,
        "voice": _voice(heap, start),
        "hidden": syllable.hidden,
        "level before": max(syllable.before, -25),
        "the first loud one": start == loud,
        "seconds since the first loud one": float(np.clip(start - loud, -0.3, 1)),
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
