"""Whose dice are complete, since when, and how soon after their bell each player shouts."""

from collections import defaultdict
from math import inf, log
from statistics import NormalDist, fmean

from voicegame.hearing.results import Situation

# Assumed, not measured: the log of the seconds from a bell to its shout.
_USUAL = NormalDist(log(0.6), 0.5)
_SHOUTS_TO_OUTWEIGH_IT = 3
# Seconds.
_SOONEST, _QUICKEST_THAT_COUNTS, _LATEST = 0.1, 0.15, 2.5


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
        complete = self.complete_at(time - _QUICKEST_THAT_COUNTS)
        return not self.racing or (seat in complete if seat else bool(complete))

    def first_bell(self) -> float:
        return min((rang for rang in self._rang.values() if rang is not None), default=inf)

    def readiness(self, seat: str, time: float) -> float:
        """The log of how often a second they would shout just then, if they have not yet."""
        if (waited := self._waited(seat, time)) is None:
            return 0.0
        reaction = self._reaction(seat)
        return log(reaction.pdf(log(waited)) / waited / (1 - reaction.cdf(log(waited))) + 0.05)

    def overdue(self, seat: str, time: float) -> float:
        """The chance that they would have begun to shout by then."""
        waited = self._waited(seat, time)
        return 0.0 if waited is None else self._reaction(seat).cdf(log(waited))

    def note_shout(self, seat: str, time: float) -> None:
        rang = self._rang.get(seat)
        if rang is not None and _SOONEST < time - rang < _LATEST:
            self._reactions[seat].append(log(time - rang))

    def _waited(self, seat: str, time: float) -> float | None:
        rang = self._rang.get(seat)
        return None if rang is None or rang > time else min(max(time - rang, _SOONEST), _LATEST)

    def _reaction(self, seat: str) -> NormalDist:
        own = fmean([*self._reactions[seat], *[_USUAL.mean] * _SHOUTS_TO_OUTWEIGH_IT])
        return NormalDist(own, _USUAL.stdev)
