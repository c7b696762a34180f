"""Whose dice are complete, since when, and how soon after their bell each player shouts."""

from collections import defaultdict
from math import log
from statistics import NormalDist, fmean

from voicegame.hearing.results import Situation

# Assumed, not measured: the log of the seconds from a bell to its shout.
_USUAL = NormalDist(log(0.6), 0.5)
_SHOUTS_TO_OUTWEIGH_IT = 3
_SOONEST, _LATEST = 0.1, 2.5


class Bells:
    def __init__(self) -> None:
        self.racing = False
        self._rang: dict[str, float | None] = {}
        """None where nobody knows when, as with real dice."""
        self._reactions: dict[str, list[float]] = defaultdict(list)

    def follow(self, situation: Situation, now: float) -> None:
        rings = now if self.racing else None
        self._rang = {seat: self._rang.get(seat, rings) for seat in situation.racers}
        self.racing = situation.racing

    def complete_at(self, time: float) -> list[str]:
        return [seat for seat, rang in self._rang.items() if rang is None or rang <= time]

    def would_count(self, seat: str | None, time: float) -> bool:
        """Whether a shout by that seat would, or with None by anybody."""
        complete = self.complete_at(time)
        return not self.racing or (seat in complete if seat else bool(complete))

    def readiness(self, seat: str, time: float) -> float:
        """The log of how often a second they would shout just then, if they have not yet."""
        rang = self._rang.get(seat)
        if rang is None or rang > time:
            return 0.0
        own = fmean([*self._reactions[seat], *[_USUAL.mean] * _SHOUTS_TO_OUTWEIGH_IT])
        reaction, waited = NormalDist(own, _USUAL.stdev), min(max(time - rang, _SOONEST), _LATEST)
        return log(reaction.pdf(log(waited)) / waited / (1 - reaction.cdf(log(waited))) + 0.05)

    def note_shout(self, seat: str, time: float) -> None:
        rang = self._rang.get(seat)
        if rang is not None and _SOONEST < time - rang < _LATEST:
            self._reactions[seat].append(log(time - rang))
