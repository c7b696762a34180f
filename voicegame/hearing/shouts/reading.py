"""What the second pass made of shouts and cheers that ran into each other in one microphone."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import exp

import numpy as np

from voicegame.hearing.recognizers.grammars import Shout
from voicegame.hearing.second.features import STATE_SECONDS
from voicegame.hearing.shouts.excerpt import Excerpt
from voicegame.sound.tape import Samples

# States of the encoder.
_APART = 3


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


@dataclass(frozen=True)
class RaceReading:
    clip: Excerpt
    orders: tuple[Order, ...]
    """The likeliest first."""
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
    def peaks(self) -> list[tuple[float, float]]:
        """The time and the chance of each likely beginning, the likeliest first."""
        found: list[int] = []
        padded = np.pad(self.beginnings, 1)
        is_a_peak = (padded[1:-1] >= padded[:-2]) & (padded[1:-1] >= padded[2:])
        for state in np.argsort(-self.beginnings):
            if is_a_peak[state] and all(abs(state - other) >= _APART for other in found):
                found.append(int(state))
        return [(self.clip.start + n * STATE_SECONDS, float(self.beginnings[n])) for n in found]


def orders_in(texts: Mapping[str, float], shout: Shout) -> tuple[Order, ...]:
    """`texts` have the logs of their chances."""
    return tuple(_order_of(text, exp(score), shout) for text, score in texts.items())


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
    return Order(tuple(once), len(text.split()), before, within, chance)


def _are_names(words: Sequence[str], shout: Shout) -> bool:
    return all(word in shout.seats for word in words)
