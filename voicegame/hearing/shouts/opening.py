"""Reads the first word in a heap of shouts, from the moments before rivals drown it.

The weights are rounded from logistic regressions on staged races: see docs/races.md.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from math import exp, log

import numpy as np

from voicegame.hearing.results import Transcript, Word
from voicegame.hearing.segments.activity import speech_probabilities
from voicegame.hearing.segments.enhancement import normalised
from voicegame.hearing.shouts.cries import Excerpt, ShoutReader
from voicegame.hearing.shouts.syllables import Syllable, syllables_in

# Seconds from a syllable's start.
_LEAD_IN, _GLIMPSE, _WHOLE_WORD = 0.3, 0.14, 0.33
_SAME_WORD = 0.12
_EARLIEST, _LATEST = -1.1, 0.3
"""Beside the first word that was read in the whole."""
_NEGLIGIBLE = 0.03
_BARE_IF_ENROLLED = 1.5
# Chances. A loud opening may be two voices, and then a wrong word is likelier than it seems.
_SURE, _SURE_IF_LOUD = 0.45, 0.65
_LOUD = -4.0

# What each sign adds to the log odds of a shout: against a noise, and against a remark.
_WEIGHTS = {
    "at first": (0.2, 1.8),
    "read as a word": (0.13, 0.4),
    "as one word only": (0.29, 0.0),
    "read in the whole": (-0.13, 0.14),
    "level": (0.3, -0.14),
    "rise": (0.33, 0.09),
    "swell": (-0.43, -0.09),
    "pitched": (2.4, -0.8),
    "voice": (0.8, -0.27),
    "silence after": (-6.0, -7.0),
    "before the whole's words": (-2.0, 1.55),
    "long before a colour": (-2.1, -3.8),
}

Fits = Mapping[str | None, float]
"""How much worse than the best reading each first word fits. None stands for no such word."""


@dataclass(frozen=True)
class Opening:
    start: float
    word: str
    sure: bool


def opening_of(
    clip: Excerpt, whole: Transcript, earliest: float, reader: ShoutReader, *, enrolled: bool
) -> Opening:
    """Each syllable may be the first shout's, if none before it was, and then names its word."""
    words = list(filter(reader.is_shouted, whole.words))
    chances: dict[str, float] = defaultdict(float)
    firsts: dict[Syllable, float] = {}
    none_yet = 1.0
    for syllable in _syllables(clip, earliest, words[0]):
        start = syllable.start
        read = _fits(reader.opening(clip, start - _LEAD_IN, start + _WHOLE_WORD), start, reader)
        in_whole = _fits(whole, start, reader)
        chance = none_yet * _chance_of_a_shout(clip, syllable, read, in_whole, words[0], reader)
        none_yet, firsts[syllable] = none_yet - chance, chance
        if chance > _NEGLIGIBLE or start > words[0].start - _SAME_WORD:
            glimpse = reader.opening(clip, start - _LEAD_IN, start + _GLIMPSE)
            odds = _word_odds(syllable, _fits(glimpse, start, reader), read, in_whole)
            odds[reader.cry_words[0]] += _bare(start, words, reader) + _BARE_IF_ENROLLED * enrolled
            total = sum(map(exp, odds.values()))
            for word, odd in odds.items():
                chances[word] += chance * exp(odd) / total
        if none_yet < _NEGLIGIBLE:
            break
    word = max(chances, key=chances.__getitem__)
    first = max(firsts, key=firsts.__getitem__)
    needed = _SURE_IF_LOUD if first.level > _LOUD else _SURE
    return Opening(first.start, word, chances[word] > needed * sum(firsts.values()))


def _syllables(clip: Excerpt, earliest: float, first: Word) -> Iterator[Syllable]:
    """At least one, for a recording may begin in mid-shout."""
    found = [replace(s, start=s.start + clip.start) for s in syllables_in(clip.sound)]
    since = max(earliest, first.start + _EARLIEST)
    found = [s for s in found if since <= s.start <= first.start + _LATEST]
    yield from found
    if not any(syllable.start > first.start - _SAME_WORD for syllable in found):
        yield Syllable(first.start, rise=10.0, level=-5.0, swell=0.0, pitched=0.5, alone_for=0.0)


def _fits(transcript: Transcript, start: float, reader: ShoutReader) -> Fits:
    fits = dict.fromkeys([*reader.first_words, None], -min(transcript.depth, 6.0) - 1)
    for reading in reversed((transcript, *transcript.n_best)):
        there = (
            word.text
            for word in reading.words
            if word.text in fits and word.end > start + 0.06 and word.start < start + 0.14
        )
        fits[next(there, None)] = reading.score - transcript.score
    return fits


def _chance_of_a_shout(
    clip: Excerpt, syllable: Syllable, read: Fits, in_whole: Fits, first: Word, reader: ShoutReader
) -> float:
    """As against a noise, and against a remark that no cry follows."""
    best, second = sorted((fit for word, fit in read.items() if word), reverse=True)[:2]
    early = first.start - syllable.start
    unread = early > _SAME_WORD
    voice = _voice(clip, syllable.start)
    signs = {
        "at first": 1,
        "read as a word": best - read[None],
        "as one word only": best - second,
        "read in the whole": max(fit for word, fit in in_whole.items() if word) - in_whole[None],
        "level": syllable.level,
        "rise": min(syllable.rise, 20),
        "swell": syllable.swell,
        "pitched": syllable.pitched,
        "voice": log((voice + 0.02) / (1.02 - voice)),
        "silence after": min(max(syllable.alone_for - 0.3, 0), 0.5),
        "before the whole's words": unread,
        "long before a colour": unread * min(early, 1) * (first.text in reader.seats),
    }
    odds = np.array(list(signs.values())) @ np.array([_WEIGHTS[sign] for sign in signs])
    return float(1 / (1 + np.exp(-odds).sum()))


def _voice(clip: Excerpt, start: float) -> float:
    sound = clip.denoised.cut(start - 0.16, start + 0.29).sound
    chances = speech_probabilities(normalised(sound) * np.float32(0.5))[6:] if len(sound) else []
    return sum(chances) / len(chances) if chances else 0.5


def _word_odds(syllable: Syllable, glimpse: Fits, read: Fits, in_whole: Fits) -> dict[str, float]:
    """The glimpse counts most. If the syllable stays quiet, no loud rival has spoilt the rest."""
    trust = 0.07 + 0.06 * min(-syllable.level, 12)
    return {
        word: 0.94 * fit + trust * read[word] + 0.15 * in_whole[word]
        for word, fit in glimpse.items()
        if word
    }


def _bare(start: float, words: Sequence[Word], reader: ShoutReader) -> float:
    """The odds that there is no colour, from what comes after the opening."""
    later = {word.text for word in words if word.start > start + _SAME_WORD}
    too_long = min(max(words[-1].end - start - 0.8, 0), 0.6)
    named = not later.isdisjoint(reader.seats)
    return 0.7 - 1.2 * named - 3 * (reader.cry_words[0] in later) - 2 * too_long
