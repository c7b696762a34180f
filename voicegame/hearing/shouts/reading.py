"""What the second pass made of shouts and cheers that ran into each other in one microphone."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from voicegame.hearing.recognizers.grammars import Shout
from voicegame.hearing.second.features import STATE_SECONDS
from voicegame.hearing.shouts.excerpt import Excerpt
from voicegame.sound.spectrum import TINY
from voicegame.sound.tape import Samples

# States of the encoder.
_APART = 3

Peak = tuple[float, float]
"""A moment at which a shout may begin, and the chance."""


@dataclass(frozen=True)
class Order:
    """One text, as the shouts in it."""

    seats: tuple[str | None, ...]
    """Earliest first. None is a bare cry."""
    words: int
    words_before: int
    """Of a cheer or of talk, before the first shout."""
    words_within: int
    """In the same breath as a shout, and no part of it."""
    chance: float
    twice: frozenset[str] = frozenset()
    """Seats written more than once, as when a later name is put in the place of a covered one."""


@dataclass(frozen=True)
class RaceReading:
    clip: Excerpt
    orders: tuple[Order, ...]
    """Those that were read to their end first, and then the likeliest."""
    beginnings: Samples
    """For each moment of the clip, the chance that a shout begins there."""

    def chance(self, holds: Callable[[Order], object] = bool) -> float:
        """Of the texts of which that holds, or of all that were found."""
        return sum(order.chance for order in self.orders if holds(order))

    @cached_property
    def likeliest(self) -> Order:
        """Of those that hold a shout, if any does."""
        return next((order for order in self.orders if order.seats), self.orders[0])

    @cached_property
    def peaks(self) -> list[Peak]:
        return peaks_in(self.clip, self.beginnings)


def peaks_in(clip: Excerpt, beginnings: Samples) -> list[Peak]:
    """The likeliest first."""
    found: list[int] = []
    padded = np.pad(beginnings, 1)
    before, after = padded[:-2], padded[2:]
    is_a_peak = (beginnings >= before) & (beginnings >= after)
    for state in np.argsort(-beginnings):
        if is_a_peak[state] and all(abs(state - other) >= _APART for other in found):
            found.append(int(state))
    # A peak leans towards its higher neighbour, which times it more finely than the states do.
    leans = (after - before) / (before + beginnings + after + TINY)
    times = clip.start + (np.arange(len(beginnings)) + leans) * STATE_SECONDS
    return [(float(times[state]), float(beginnings[state])) for state in found]


def orders_in(texts: Mapping[str, float], shout: Shout) -> tuple[Order, ...]:
    """`texts` have their chances."""
    return tuple(_order_of(text, chance, shout) for text, chance in texts.items())


def _order_of(text: str, chance: float, shout: Shout) -> Order:
    seats: list[str | None] = []
    before = within = 0
    voices = text.split(",") if shout.cry in text else []
    for voice in voices:
        *openings, rest = (part.split() for part in voice.split(shout.cry))
        if not openings and _are_names(rest, shout):
            # Their cries come later, or were drowned.
            seats += [shout.seats[word] for word in rest]
        elif not openings:
            before += 0 if seats else len(rest)
        for words in openings:
            named = list(dict.fromkeys(shout.seats[word] for word in words if word in shout.seats))
            seats += named or [None]
            within += sum(word not in shout.seats for word in words)
        within += len(rest) if openings else 0
    once = (seat for place, seat in enumerate(seats) if not seat or seat not in seats[:place])
    words = text.replace(",", "").split()
    twice = frozenset(seat for name, seat in shout.seats.items() if words.count(name) > 1)
    return Order(tuple(once), len(words), before, within, chance, twice)


def _are_names(words: Sequence[str], shout: Shout) -> bool:
    return all(word in shout.seats for word in words)
