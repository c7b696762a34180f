"""Tells which microphones were spoken into, as against merely hearing a neighbour."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from voicegame.hearing.channels.arrivals import Arrival, Arrivals
from voicegame.hearing.channels.balance import Balance
from voicegame.hearing.channels.separation import RING_DECIBELS_A_SECOND
from voicegame.hearing.fitted import Features, fitted
from voicegame.hearing.shouts.onsets import HOP, STEP, WIDTH, onset_in, peak_of
from voicegame.sound.spectrum import (
    TINY,
    loudest_other,
    noise_floor,
    peak_hold,
    ratio,
    runs,
    smoothed,
    speech_power,
)
from voicegame.sound.tape import RATE, Samples

# Decibels.
_OVER_NOISE = 7
_UNDER_LOUDEST = 22
_MOST_HIDDEN = 6
_NEAR_AT_ONSET = 3.5
_OWN_SHARE, _NEAR_SHARE = 0.15, 0.45
_CLEAR_SECONDS, _CLEAR_LEAD = 0.08, 3
_LONGEST_CLICK = 0.03


@dataclass(frozen=True)
class _Lens:
    width: int
    hop: int
    frames_averaged: int
    over_neighbours: float
    """Decibels."""


# Long frames tell two voices' harmonics apart; short ones time them.
_WHO, _WHEN = _Lens(512, 64, 3, 5), _Lens(WIDTH, HOP, 5, 3)
_WHO_STEP = _WHO.hop / RATE


class Nearness:
    """How much of each channel's sound was made close to it. Times are on the listener's clock."""

    def __init__(self, sound: Samples, start: float, gains: Samples) -> None:
        self._sound, self._start, self._gains = sound, start, gains
        self._who = self._powers(_WHO)

    def seconds(self, start: float, end: float, beside: float | None = None) -> list[float]:
        """For how long each channel had a sound of its own between two times.

        Sounds far fainter than the loudest do not count. That is sought until `beside`, or `end`.
        """
        flags = self._is_own(start, max(end, beside or end))
        frames = self._frames(start, end, _WHO_STEP)
        return [int(n) * _WHO_STEP for n in flags[: frames.stop - frames.start].sum(axis=0)]

    def spoke(self, start: float, end: float) -> list[float]:
        """For each channel, the log odds that its own player spoke between two times."""
        return [fitted("spoke").log_odds(each) for each in self.spoke_features(start, end)]

    def spoke_features(self, start: float, end: float) -> list[Features]:
        own, everything = (p[self._frames(start, end, _WHO_STEP)].sum(axis=0) for p in self._who)
        loudest = int(own.argmax())
        shares, levels = (
            10 * np.log10(own / (whole + TINY) + least)
            for whole, least in ((everything, 0.003), (own[loudest], 0.001))
        )
        span = start - self._start, end - self._start
        arrivals = [
            Arrival(0, 0) if channel == loudest else self._arrivals.of(channel, loudest, *span)
            for channel in range(len(own))
        ]
        return [
            {
                "own share of the microphone": share,
                "level beside the loudest": level,
                "arrives here first": min(arrival.strength, 15),
                "did so before, as noise would": arrival.strength_before,
            }
            for share, level, arrival in zip(shares, levels, arrivals, strict=True)
        ]

    def speech_of(self, channel: int) -> tuple[float, float]:
        """From a channel's first sound of its own to its last, without clicks."""
        found = self._sounds(channel, self._start, self._start + len(self._sound) / RATE)
        return (found[0][0], found[-1][1]) if found else (self._start, self._start)

    def first_sound(self, channel: int, start: float, end: float) -> float | None:
        """Roughly when a channel first had more than a click of its own."""
        return next((began for began, _ in self._sounds(channel, start, end)), None)

    def onset(self, channel: int, word_start: float, end: float, fainter: float = 0) -> float:
        """Where a channel's own speech began, given where the recogniser put its first word.

        With `fainter`, sound that is so many decibels too weak counts too.
        """
        frames = self._frames(word_start, end, STEP)
        own, everything = (power[:, channel] for power in self._when)
        # A loud neighbour hides part of a quiet voice, whose peak is then higher than it seems.
        peak = max(peak_of(own[frames]), peak_of(everything[frames]) / ratio(_MOST_HIDDEN))
        return self._start + onset_in(own, word_start - self._start, peak / ratio(fainter))

    def is_near(self, channel: int, onset: float, end: float) -> bool:
        """A room's echoes can favour one microphone by chance, but not much, nor from the start."""
        own, everything = (p[self._frames(onset, end, _WHO_STEP), channel] for p in self._who)
        opening = self._when[1][self._frames(onset - 0.01, onset + 0.03, STEP)].sum(axis=0)
        ahead = opening[channel] > peak_of(np.delete(opening, channel)) * ratio(_NEAR_AT_ONSET)
        return bool(ahead or own.sum() > _NEAR_SHARE * everything.sum())

    @cached_property
    def _arrivals(self) -> Arrivals:
        return Arrivals(self._sound, self._gains)

    @cached_property
    def _when(self) -> tuple[Samples, Samples]:
        return self._powers(_WHEN)

    def _powers(self, lens: _Lens) -> tuple[Samples, Samples]:
        """Each channel's own power and all its power, as (frames, channels)."""
        power = speech_power(self._sound, lens.width, lens.hop) * self._gains[:, None]
        steady = smoothed(smoothed(power, lens.frames_averaged), 3, axis=2)
        others = loudest_other(peak_hold(steady, RING_DECIBELS_A_SECOND * lens.hop / RATE))
        least = np.maximum(
            others * ratio(lens.over_neighbours), noise_floor(steady) * ratio(_OVER_NOISE)
        )
        own = smoothed((power * (steady > least)).sum(axis=2), lens.frames_averaged)
        return own, smoothed(power.sum(axis=2), lens.frames_averaged)

    def _sounds(self, channel: int, start: float, end: float) -> list[tuple[float, float]]:
        frames = np.array(runs(self._is_own(start, end)[:, channel], 2)).reshape(-1, 2)
        times = (max(start, self._start) + frames * _WHO_STEP).tolist()
        return [(began, ended) for began, ended in times if ended - began > _LONGEST_CLICK]

    def _is_own(self, start: float, end: float) -> NDArray[np.bool_]:
        own, everything = (power[self._frames(start, end, _WHO_STEP)] for power in self._who)
        faintest = peak_of(everything) / ratio(_UNDER_LOUDEST)
        return np.asarray(own > np.maximum(everything * _OWN_SHARE, faintest))

    def _frames(self, start: float, end: float, step: float) -> slice:
        return slice(*(max(0, round((time - self._start) / step)) for time in (start, end)))


def whose_microphone(sound: Samples) -> int | None:
    """The channel nearest to the one speaker in `sound` (frames, channels), if that is clear."""
    if not sound.size:
        return None
    balance = Balance(sound.shape[1])
    balance.learn(sound)
    seconds = Nearness(sound, 0, balance.gains).seconds(0, len(sound) / RATE)
    best, runner_up = sorted([*seconds, 0.0], reverse=True)[:2]
    return seconds.index(best) if best > max(_CLEAR_SECONDS, _CLEAR_LEAD * runner_up) else None
