"""Weighs what a sentence can mean at this moment against table talk, and picks its slots."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from importlib.resources import files
from itertools import product
from math import prod

import numpy as np
from numpy.typing import NDArray

from voicegame.language.meaning.features import NOBODY, ONESELF, Sentence
from voicegame.language.phrasebook import Intent, Phrasebook

FILE = "meaning.npz"
HOLE = re.compile(r"\{(\w+)\}")
_MOST_OPTIONS = 4


@dataclass(frozen=True)
class Meaning:
    """Something that can be asked for."""

    intent: str
    frames: Sequence[str]
    """The manual's words for it, with holes: "attack {target}", "attack {target} with {colour}"."""

    @property
    def slots(self) -> list[str]:
        return sorted({slot for frame in self.frames for slot in HOLE.findall(frame)})


@dataclass(frozen=True)
class Model:
    meanings: Sequence[Meaning]
    signs: Mapping[str, int]
    """The row of each in `weights`."""
    weights: NDArray[np.float32]
    """As (sign, meaning), with a last column for table talk."""
    slot_weights: Mapping[str, float]

    @cached_property
    def slots(self) -> list[str]:
        return sorted({slot for meaning in self.meanings for slot in meaning.slots})

    def guess(self, book: Phrasebook, text: str, priors: Mapping[str, float]) -> Intent | None:
        """The likeliest meaning and its chance, given the log odds that the moment adds to each."""
        sentence = Sentence(text, book, self.slots)
        signs = sentence.signs()
        rows = [self.signs[sign] for sign in signs if sign in self.signs]
        scores = self.weights[rows].sum(axis=0) / len(signs) ** 0.5 + self.weights[-1]
        scores[:-1] += [priors.get(meaning.intent, -np.inf) for meaning in self.meanings]
        chances = _softmax(scores)
        best = int(chances[:-1].argmax())
        intent = self._filled(self.meanings[best], sentence, book)
        return intent and replace(intent, chance=intent.chance * float(chances[best]))

    def _filled(self, meaning: Meaning, sentence: Sentence, book: Phrasebook) -> Intent | None:
        """With the likeliest word in each slot. What is not found is left for the game to ask."""
        if reader := next(p.reader for p in book.phrases if p.intent == meaning.intent):
            read = book.parse(reader(sentence.words, book.seats) or "")
            meant = read and read.meaning(meaning.intent)
            return meant and replace(meant, others=())
        slots = meaning.slots
        chances = [self._chances(slot, meaning.intent, sentence, book) for slot in slots]
        frames = {frozenset(HOLE.findall(frame)): frame for frame in meaning.frames}
        frames.setdefault(frozenset(), meaning.frames[0].partition("{")[0])
        ways = []
        for places in product(*chances):
            filled = {s: place for s, place in zip(slots, places, strict=True) if place != NOBODY}
            if frozenset(filled) in frames and len(set(filled.values())) == len(filled):
                chance = prod(each[place] for each, place in zip(chances, places, strict=True))
                ways.append((chance, frames[frozenset(filled)], filled))
        found: dict[Intent, float] = {}
        for chance, frame, filled in ways:
            if intent := _in_the_manuals_words(frame, filled, meaning, sentence, book):
                found[intent] = found.get(intent, 0) + chance
        best = max(found, key=found.__getitem__, default=None)
        return best and replace(best, chance=found[best] / sum(way[0] for way in ways))

    def _chances(
        self, slot: str, intent: str, sentence: Sentence, book: Phrasebook
    ) -> dict[int, float]:
        options = sentence.options(slot, intent, book.words_for(slot))
        scores = [sum(self.slot_weights.get(sign, 0) for sign in o) for o in options.values()]
        ranked = sorted(zip(_softmax(np.array(scores)).tolist(), options, strict=True))
        return {place: chance for chance, place in ranked[-_MOST_OPTIONS:]}


def _in_the_manuals_words(
    frame: str, filled: Mapping[str, int], meaning: Meaning, sentence: Sentence, book: Phrasebook
) -> Intent | None:
    def wordings(slot: str, place: int) -> list[str]:
        values = book.words_for(slot)
        said = "me" if place == ONESELF else sentence.words[place].removesuffix("'s")
        value = "me" if place == ONESELF else values[sentence.words[place]]
        return [said] * (said in book.seats) + [word for word in values if values[word] == value]

    for words in product(*(wordings(slot, place)[:4] for slot, place in filled.items())):
        intent = book.parse(frame.format(**dict(zip(filled, words, strict=True))))
        if intent and (meant := intent.meaning(meaning.intent)):
            return replace(meant, others=())
    return None


def _softmax(scores: NDArray[np.floating]) -> NDArray[np.floating]:
    odds = np.exp(scores - scores.max())
    return np.asarray(odds / odds.sum())


@cache
def model_in(package: str) -> Model | None:
    """None for a package that has no wordings to learn from."""
    file = files(package).joinpath(FILE)
    if not file.is_file():
        return None
    with file.open("rb") as stream, np.load(stream) as stored:
        about = json.loads(stored["about"].tobytes())
        weights = stored["weights"] * np.float32(about["step"])
    meanings = [Meaning(*meaning) for meaning in about["meanings"]]
    signs = {sign: row for row, sign in enumerate(about["signs"])}
    return Model(meanings, signs, weights, about["slot_weights"])
