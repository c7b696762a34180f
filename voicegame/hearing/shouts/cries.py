"""Reads the words of a shout: its cry, and the seats named before it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from voicegame.hearing.recognizers.grammars import Scope, Shout
from voicegame.hearing.recognizers.interface import Recognizer
from voicegame.hearing.results import Ignored, Shouting, Transcript, Word
from voicegame.hearing.segments.enhancement import normalised
from voicegame.hearing.shouts.endings import is_open, texts_of
from voicegame.hearing.shouts.excerpt import Excerpt
from voicegame.hearing.shouts.onsets import STEP, loudness, peak_of
from voicegame.hearing.shouts.reading import Peak, RaceReading, orders_in, peaks_in
from voicegame.language.phrasebook import Phrasebook
from voicegame.sound.spectrum import ratio, runs
from voicegame.sound.tape import Samples

_SCOPES = (Scope.SHOUT, Scope.SHOUT_OR_CHEER)
_N_BEST_BEAM = 2.0
"""A reading that fits only this much worse than the best may well be the true one."""
_WORST_FIT = -7.0
_FAINTEST_TAKE, _TAKES_APART = 25, round(0.25 / STEP)
# Seconds.
_SHORTEST_SHOUTING, LONGEST_SHOUTING = 0.15, 3.5
_BEFORE_TAKE, _AFTER_TAKE = 0.25, 0.1
_LONGEST_CRY, _LONGEST_BREAK = 1.8, 0.4
_LONGEST_PAUSE = 0.8
_MOST_OTHER_SPEECH, _MOST_DROWNED = 0.5, 0.9


@dataclass(frozen=True)
class Cry:
    """One whole shout among recognised words, with any seat named before it."""

    start: float
    end: float


class ShoutReader(Shout):
    def __init__(self, recognizer: Recognizer, phrasebook: Phrasebook) -> None:
        super().__init__(phrasebook)
        self._recognizer, self._phrasebook = recognizer, phrasebook
        self.can_refuse = recognizer.rejects_other_speech
        # One that cannot refuse would make a shout of any sound, unless it has words to prefer.
        self.in_a_race = Scope.SHOUT if self.can_refuse else Scope.CRY_OR_WORD
        self.outside_a_race = Scope.SHOUT if self.can_refuse else None
        recognizer.prepare(phrasebook, self.in_a_race, *_SCOPES)

    def read(self, clip: Excerpt) -> Transcript:
        """Hears a shout where a detector may not, but leaves other speech unknown."""
        return self.read_as(Scope.SHOUT, clip) if self.can_refuse else Transcript((), 0.0)

    def drowned_cry(self, whole: Transcript) -> Cry | None:
        """In a voice under a rival's. Something was said, so a reading with no words is wrong."""
        worded = [reading for reading in (whole, *whole.n_best) if reading.words]
        readings = likely(replace(worded[0], n_best=tuple(worded[1:]))) if worded else []
        return next((cry for reading in readings for cry in self.cries(reading.words)), None)

    def read_race(self, clip: Excerpt) -> RaceReading | None:
        """Shouts and cheers in one microphone, in order. None if there is no second pass."""
        if self._recognizer.second is None:
            return None
        found, beginnings = self._recognizer.second.read_race(
            clip.sound, [*self._phrasebook.names], lambda branch: is_open(branch, self)
        )
        return RaceReading(clip, orders_in(texts_of(found, self), self), beginnings)

    def beginnings_in(self, clip: Excerpt) -> list[Peak]:
        """Where shouts may begin, without reading them. Empty if there is no second pass."""
        second = self._recognizer.second
        return peaks_in(clip, second.beginnings(clip.sound)) if second else []

    def is_shouted(self, word: Word) -> bool:
        return word.text in self.seats or word.text in self.cry_words

    def cries(self, words: Sequence[Word]) -> list[Cry]:
        cries = []
        for index, first in enumerate(words):
            cry = words[index : index + len(self.cry_words)]
            if [word.text for word in cry] != self.cry_words:
                continue
            broken = any(b.start - a.end > _LONGEST_BREAK for a, b in pairwise(cry))
            if broken or cry[-1].end - first.start > _LONGEST_CRY:
                continue
            before = words[max(0, index - 1)]
            named = before.text in self.seats and first.start - before.end < _LONGEST_PAUSE
            start = before.start if named else first.start
            cries.append(Cry(start, cry[-1].end))
        return cries

    def is_only_shouting(self, words: Sequence[Word]) -> bool:
        """False of a sentence that merely holds the cry."""
        others = sum(word.end - word.start for word in words if not self.is_shouted(word))
        texts = [word.text for word in words]
        # Rivals drown parts of each other's shouts, so a seat's name and one end will do.
        if len(texts) > 1 and texts[0] in self.seats:
            one_end = texts[1] == self.cry_words[0] or texts[-1] == self.cry_words[-1]
            if one_end and others <= _MOST_DROWNED:
                return True
        return bool(self.cries(words)) and others <= _MOST_OTHER_SPEECH

    def could_be_shouting(self, report: Shouting | Ignored) -> bool:
        """Whether speech that the detector doubted is worth reading again."""
        if report.over_narration or (isinstance(report, Ignored) and not report.may_be_shouts):
            return False
        return _SHORTEST_SHOUTING <= report.end - report.onset <= LONGEST_SHOUTING

    def is_backed(self, report: Shouting, racing: bool) -> bool:
        """Whether the detector's shout stands, when no second reading found any of it."""
        if not any(map(self.is_shouted, report.words)):
            return False
        if not report.doubtful or (racing and self.cries(report.words)):
            return True
        return not self.can_refuse and self.is_only_shouting(report.words)

    def takes(self, sound: Samples) -> list[Samples]:
        """Each cry in a recording of one player, without any seat named before it."""
        whole, takes = Excerpt(sound, 0.0), []
        power = loudness(sound)
        for start, stop in runs(power > peak_of(power) / ratio(_FAINTEST_TAKE), _TAKES_APART):
            part = whole.cut(start * STEP - _BEFORE_TAKE, stop * STEP + _BEFORE_TAKE)
            words = self.read_as(Scope.SHOUT, part).words if stop - start > _TAKES_APART else ()
            free_from = part.start
            for cry in self.cries([word for word in words if word.text not in self.seats]):
                free_from = max([free_from] + [w.end for w in words if w.end <= cry.start])
                takes.append(
                    whole.cut(max(cry.start - _BEFORE_TAKE, free_from), cry.end + _AFTER_TAKE)
                )
        return [take.sound for take in takes]

    def read_as(self, scope: Scope, clip: Excerpt) -> Transcript:
        if np.abs(clip.sound).max(initial=0) < 1e-9:
            return Transcript((), 0.0)
        found = self._recognizer.read(normalised(clip.sound), self._phrasebook, scope)
        return found.later_by(clip.start)


def likely(best: Transcript) -> list[Transcript]:
    return [other for other in (best, *best.n_best) if best.score - other.score < _N_BEST_BEAM]


def best_fit(best: Transcript, holds: Callable[[Sequence[Word]], bool]) -> float:
    """How much worse than the best is the first reading of which that holds."""
    fits = [other.score - best.score for other in (best, *best.n_best) if holds(other.words)]
    return max(_WORST_FIT, -best.depth - 1, *fits)
