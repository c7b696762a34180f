"""Finds the first shout in a heap of shouts and cheers, and reads its first word."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, partial
from math import exp

from voicegame.hearing.fitted import Features, fitted
from voicegame.hearing.shouts.heap import Heap
from voicegame.hearing.shouts.opening_features import opening_features, without_racers


@dataclass(frozen=True)
class OpeningParams:
    sure: float = 0.6
    """The chance that a word needs. Under it, the race is rolled off."""
    plain: float = 0.9
    """The chance from which a name stands, though that seat's dice are not complete."""
    negligible: float = 0.04
    """Syllables are read until the chance that the first shout is still to come is this small."""


@dataclass(frozen=True)
class Opening:
    start: float
    word: str
    sure: bool


def opening_of(heap: Heap, params: OpeningParams = OpeningParams()) -> Opening:
    """Whose dice are complete settles a doubt, but a plain shout from any seat stands."""
    features_at = cache(partial(opening_features, heap))

    def opening(known: Callable[[Features], Features], sure: float) -> Opening:
        syllables = (
            (each.start, by_seat(_chances(features_at(each), known), heap.reader.seats))
            for each in heap.syllables
        )
        return likeliest_opening(syllables, replace(params, sure=sure))

    unaided = opening(without_racers, params.plain)
    is_plain = unaided.sure and unaided.word in heap.reader.seats
    return unaided if is_plain else opening(dict, params.sure)


def likeliest_opening(
    syllables: Iterator[tuple[float, dict[str, float]]], params: OpeningParams
) -> Opening:
    """From each syllable's start, and each word's chance of opening there if none did before."""
    chances: dict[str, dict[float, float]] = defaultdict(dict)
    none_yet = 1.0
    for start, words in syllables:
        for word, chance in words.items():
            chances[word][start] = none_yet * chance
        none_yet *= 1 - sum(words.values())
        if none_yet < params.negligible:
            break
    totals = {word: sum(starts.values()) for word, starts in chances.items()}
    word = max(totals, key=totals.__getitem__)
    start = max(chances[word], key=chances[word].__getitem__)
    return Opening(start, word, totals[word] > params.sure * (1 - none_yet))


def by_seat(chances: Mapping[str, float], seats: Mapping[str, str]) -> dict[str, float]:
    """A doubt between "mum", "mummy" and her colour is no doubt about who shouted."""
    summed: dict[str, float] = defaultdict(float)
    for word, chance in chances.items():
        summed[seats.get(word, word)] += chance
    return summed


def _chances(
    words: Mapping[str, Features], known: Callable[[Features], Features]
) -> dict[str, float]:
    odds = {word: exp(fitted("opening").log_odds(known(each))) for word, each in words.items()}
    return {word: each / (1 + sum(odds.values())) for word, each in odds.items()}
