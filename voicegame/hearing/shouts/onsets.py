"""A shout begins where it comes within 15 dB of its own peak.

That is fair to quiet voices, and ignores the hum before a "b". A recogniser's word times are too
coarse to judge by, but they say where to look, which keeps a clatter from counting.
"""

import numpy as np

from voicegame.hearing.shouts.excerpt import Excerpt
from voicegame.sound.spectrum import noise_floor, ratio, runs, smoothed, speech_power
from voicegame.sound.tape import RATE, Samples

WIDTH, HOP = 256, 32
STEP = HOP / RATE
_WITHIN_PEAK, _STRONG, _FAINTEST = 15, 11, 20
_OVER_NOISE = 7
# Seconds.
_EARLIEST, _LATEST = -0.05, 0.25
_SHORTEST, _BRIDGE = 0.024, 0.01
WORD_TIMES_RUN_EARLY = 0.035
_FIRST_WORD, _SAME_ONSET = 0.28, 0.05


def loudness(sound: Samples) -> Samples:
    """The power of mono sound at every `STEP`, without the steady noise."""
    power = speech_power(sound[:, None], WIDTH, HOP)
    steady = smoothed(smoothed(power, 5), 3, axis=2)
    audible = steady > noise_floor(steady) * ratio(_OVER_NOISE)
    return smoothed((power * audible).sum(axis=(1, 2)), 5)


def peak_of(power: Samples) -> float:
    return float(power.max(initial=0))


def first_sound(clip: Excerpt) -> float:
    """When anything first came near the loudest."""
    power = loudness(clip.sound)
    return clip.start + STEP * int(np.argmax(power > peak_of(power) / ratio(_FAINTEST)))


def onset_near(clip: Excerpt, time: float, *, rough: bool = False) -> float:
    """Of the shout that begins about then. Only a `rough` time, a word's, may be far out."""
    power, offset = loudness(clip.sound), max(time - clip.start, 0)
    peak = peak_of(power[round(offset / STEP) : round((offset + _FIRST_WORD) / STEP)])
    onset = clip.start + onset_in(power, offset, peak)
    # Under another voice the level shows little.
    return onset if rough or abs(onset - time) < _SAME_ONSET else time


def onset_in(power: Samples, word_start: float, peak: float) -> float:
    """`power` has a value at every `STEP`. Times are seconds into it."""
    first = max(0, round((word_start + _EARLIEST) / STEP))
    power = power[first : first + round(2 * _LATEST / STEP)]
    for start, stop in runs(power > peak / ratio(_WITHIN_PEAK), round(_BRIDGE / STEP)):
        strong = peak_of(power[start:stop]) > peak / ratio(_STRONG)
        if strong and (stop - start) * STEP >= _SHORTEST and start * STEP < _LATEST:
            if start or not first:
                return (first + start) * STEP
            # Something else was sounding already: the shout is the steepest rise over it.
            rise = np.log(power[10:] + peak / 100) - np.log(power[:-10] + peak / 100)
            return (first + 5 + int(np.argmax(rise[: round(0.15 / STEP)]))) * STEP
    return word_start + WORD_TIMES_RUN_EARLY
