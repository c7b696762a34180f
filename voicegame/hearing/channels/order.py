"""Puts the shouts in the seats' microphones in order, and marks those that cannot be."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from voicegame.hearing.channels.nearness import Nearness
from voicegame.hearing.results import Heard
from voicegame.hearing.shouts.cries import ShoutReader
from voicegame.hearing.shouts.excerpt import Excerpt


@dataclass(frozen=True)
class OrderParams:
    """In seconds, unless said."""

    too_close: float = 0.02
    """Shouts that begin within this of each other cannot be ordered."""
    close: float = 0.2
    """Levels alone can put shouts that are so close in the wrong order."""
    soft_start: float = 6.0
    """Decibels. Shouts tie if they would change places when sound this much fainter counted."""
    plain_beginning: float = 0.3
    """The chance from which the second pass's beginning is taken in place of the level's."""


# Seconds.
_LEAD, _LATEST, _TAIL = 0.4, 0.3, 0.8
_BEFORE, _MOVED = 0.08, 0.1


class Ordering:
    def __init__(
        self,
        nearness: Nearness,
        clip_of: Callable[[int], Excerpt],
        seats: Sequence[str],
        reader: ShoutReader,
        params: OrderParams = OrderParams(),
    ) -> None:
        """`clip_of` gives a channel's own share of the sound."""
        self._nearness, self._clip_of, self._seats = nearness, clip_of, seats
        self._reader, self._params = reader, params
        self._plain: dict[Heard, float] = {}
        """Those that the second pass has timed, each with the earliest that it may have begun."""

    def of(self, shouts: Sequence[Heard], hidden: Sequence[int]) -> list[Heard]:
        """Earliest first. One that comes as a tie may be no shout, and matters only if first.

        The players of the `hidden` channels may have shouted, though the levels do not show when.
        """
        first, params = self._first_of(shouts), self._params
        close = [shout for shout in shouts if shout.onset < first.onset + params.close]
        if len(close) > 1 or hidden:
            shouts = [self._timed(s, first) if s in close else s for s in shouts]
            first = self._first_of(shouts)
        maybes = (replace(first, seat=self._seats[channel], tie=True) for channel in hidden)
        timed = (self._timed(maybe, first) for maybe in maybes)
        # What begins along with the first shout may be only that, leaking in.
        earlier = [maybe for maybe in timed if maybe.onset < first.onset - params.too_close]
        kept = (s for s in shouts if not s.tie or s.onset < first.onset + params.too_close)
        ordered = sorted([*earlier, *kept], key=lambda shout: shout.onset)
        tied = [self._is_too_close(shout, first) for shout in ordered]
        return [replace(s, tie=t and sum(tied) > 1) for s, t in zip(ordered, tied, strict=True)]

    def _first_of(self, shouts: Sequence[Heard]) -> Heard:
        sure = sorted((shout for shout in shouts if not shout.tie), key=lambda shout: shout.onset)
        return next(filter(self._has_a_sound, sure), sure[0])

    def _timed(self, shout: Heard, first: Heard) -> Heard:
        """A rival's voice hides the rise of a quiet one, and a clatter can pass for it."""
        early, late = sorted((shout.onset, first.onset))
        clip = self._clip_of(self._channel_of(shout)).cut(early - _LEAD, late + _TAIL)
        peaks = [
            time
            for time, chance in self._reader.beginnings_in(clip)
            if chance >= self._params.plain_beginning and time < late + _LATEST
        ]
        if not peaks:
            return shout
        near = [time for time in peaks if abs(time - shout.onset) < self._params.close] or peaks
        timed = replace(shout, onset=near[0], end=max(shout.end, near[0]))
        self._plain[timed] = min(near)
        return timed

    def _is_too_close(self, shout: Heard, first: Heard) -> bool:
        lag = shout.onset - first.onset
        if lag < self._params.too_close:
            return True
        return lag < self._params.close and self._stirred(shout) < self._stirred(first)

    def _stirred(self, shout: Heard) -> float:
        """The earliest that it may have begun, as with a hum before the "b"."""
        if shout in self._plain:
            return self._plain[shout]
        channel, fainter = self._channel_of(shout), self._params.soft_start
        return self._nearness.onset(channel, shout.onset - _BEFORE, shout.end, fainter)

    def _has_a_sound(self, shout: Heard) -> bool:
        """False if it was timed by a noise that came before its player's voice."""
        if shout in self._plain:
            return True
        began, _ = self._nearness.speech_of(self._channel_of(shout))
        # Had it been alone for so long, the second pass would have heard it begin.
        plainly = min((each.onset for each in self._plain), default=began)
        return shout.onset > max(began, plainly) - _MOVED

    def _channel_of(self, shout: Heard) -> int:
        return self._seats.index(str(shout.seat))
