"""Reads the first word in a heap of shouts, from the moments before rivals drown it."""

from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np

from voicegame.sound.hearing.results import Word
from voicegame.sound.hearing.tape import Samples
from voicegame.sound.shouts.onsets import STEP, peak_of
from voicegame.sound.shouts.spectrum import ratio, runs
from voicegame.sound.shouts.words import Clip, ShoutReader

# Seconds.
_FIRST_LOOK, _LAST_LOOK = 0.18, 0.33
_NEXT_LOOK, _STRIDE = 0.07, 0.1
_SHORTEST_SOUND = 0.05
_SAME_WORD, _AT_ONCE = 0.07, 0.14
_MOST_LOOKS = 7
_UNDER_PEAK = 24
# Votes. A reading that is certain gives one.
_SOMETHING, _ENOUGH = 0.3, 1.9

Vote = tuple[Word, float]


@dataclass(frozen=True)
class Opening:
    word: Word
    votes: float
    share: float
    """Of all the votes for any word at that moment."""
    at_once: float = 0.0
    """Its vote from the shortest beginning that held enough of it."""


def opening_of(
    clip: Clip, power: Samples, earliest: float, in_whole: Word, reader: ShoutReader
) -> Opening:
    """Ever longer beginnings of the sound are read, and vote along with the whole reading."""
    loud = runs(power > peak_of(power) / ratio(_UNDER_PEAK), 3)
    sounds = [
        (max(earliest, clip.start + start * STEP), clip.start + stop * STEP) for start, stop in loud
    ]
    sounds = [(start, end) for start, end in sounds if end - start >= _SHORTEST_SOUND]
    votes: list[Vote] = [(in_whole, 1.0)] if in_whole.text in reader.first_words else []
    opening = _tally(votes) or Opening(in_whole, 0.0, 0.0)
    until = -np.inf
    looks: list[tuple[float, list[Vote]]] = []
    for _ in range(_MOST_LOOKS):
        found = opening.word.start
        if until >= found + _FIRST_LOOK - _NEXT_LOOK:
            until += _NEXT_LOOK
        else:
            heard_from = until + _STRIDE - _FIRST_LOOK
            starts = [max(start, heard_from) for start, end in sounds if end > heard_from]
            until = min([*starts, found + 0.03]) + _FIRST_LOOK
        looks.append((until, reader.openings(clip.quietened, until)))
        votes += looks[-1][1]
        opening = _tally(votes) or opening
        if until > opening.word.start + _LAST_LOOK or opening.votes * opening.share >= _ENOUGH:
            break
    first = next((found for cut, found in looks if cut > opening.word.start + _AT_ONCE), [])
    return replace(opening, at_once=sum(v for word, v in first if word.text == opening.word.text))


def _tally(votes: list[Vote]) -> Opening | None:
    """The best word at the earliest moment where anything much was heard."""
    for moment in sorted({word.start for word, _ in votes}):
        near = [vote for vote in votes if 0 <= vote[0].start - moment <= _SAME_WORD]
        totals: dict[str, float] = defaultdict(float)
        for word, weight in near:
            totals[word.text] += weight
        best = max(totals, key=lambda text: totals[text])
        if totals[best] >= _SOMETHING:
            word = max((vote for vote in near if vote[0].text == best), key=lambda v: v[1])[0]
            return Opening(word, totals[best], totals[best] / sum(totals.values()))
    return None
