"""Learns how sensitive each microphone is, so that loudest can mean nearest."""

from itertools import combinations

import numpy as np

from voicegame.sound.spectrum import TINY, noise_floor, peak_hold, ratio, smoothed, speech_power
from voicegame.sound.tape import RATE, Samples

_WIDTH, _HOP = 512, 256
_MEMORY = 0.6
_FEWEST_BINS = 30
# Decibels.
_FALLEN, _FALL_A_SECOND = 8, 40
_OVER_NOISE = 5
_LOUD = 15
_LEAST_SCATTER = 0.8
_BEYOND_CHANCE = 7
_SLACK = 0.7
_MOST_ADDED_NOISE = 6


class Balance:
    """A room's ring is equally loud at every seat, whoever spoke, so it shows the differences."""

    def __init__(self, channels: int) -> None:
        self.gains = np.ones(channels, np.float32)
        """What to multiply each channel's power by."""
        self._weights = np.zeros((channels, channels))
        self._differences = np.zeros((channels, channels))

    def learn(self, sound: Samples) -> None:
        """From some speech and the moments round it, as (frames, channels)."""
        power = speech_power(sound, _WIDTH, _HOP) + np.float32(TINY)
        steady = smoothed(power, 5, axis=2)
        floor = noise_floor(steady)
        fallen = peak_hold(steady, _FALL_A_SECOND * _HOP / RATE) > steady * ratio(_FALLEN)
        ringing = fallen & (steady > floor * ratio(_OVER_NOISE))
        levels = 10 * np.log10(power)
        self._weights *= _MEMORY
        self._differences *= _MEMORY
        for one, other in combinations(range(len(self.gains)), 2):
            both = ringing[:, one] & ringing[:, other]
            if (count := both.sum()) < _FEWEST_BINS:
                continue
            ring = float(np.median((levels[:, one] - levels[:, other])[both]))
            noise = float(np.median(10 * np.log10(floor[one] / floor[other])))
            pair = levels[:, [one, other] if ring > 0 else [other, one]]
            if abs(ring) < _BEYOND_CHANCE or not _only_gain_explains(pair):
                # A voice's own fading skews the ring, and a tap skews the noise.
                ring = float(np.median([ring, noise, 0]))
            self._weights[[one, other], [other, one]] += count
            self._differences[[one, other], [other, one]] += [count * ring, -count * ring]
        self._settle(floor.sum(axis=1))

    def _settle(self, floors: Samples) -> None:
        links = np.diag(self._weights.sum(axis=1) + 1) - self._weights
        sensitivity = np.linalg.solve(links, self._differences.sum(axis=1))
        linked = self._weights.sum(axis=1) > 1
        if linked.any():
            sensitivity[linked] -= np.sort(sensitivity[linked])[linked.sum() // 2]
        sensitivity -= np.clip(sensitivity, -_SLACK, _SLACK)
        gains = 10 ** (-sensitivity / 10)
        # A weak microphone's hiss, once turned up, must not drown the others.
        hiss = np.where(gains <= 1, floors * gains, 0).max() * ratio(_MOST_ADDED_NOISE)
        self.gains = np.minimum(gains, np.maximum(1, hiss / floors)).astype(np.float32)


def _only_gain_explains(levels: Samples) -> bool:
    """Why the second of two channels rings less. It might instead be far from the only voice."""
    loud = levels.max(axis=1) > levels.max() - 2 * _LOUD
    loud &= levels.max(axis=1) > levels.max(axis=(1, 2))[:, None] - _LOUD
    difference = levels[:, 0] - levels[:, 1]
    # A room's echoes scatter the difference from pitch to pitch.
    scatter = np.abs(difference[:, 3:] - difference[:, :-3])[loud[:, 3:] & loud[:, :-3]]
    if len(scatter) < _FEWEST_BINS or np.quantile(scatter, 0.25) < _LEAST_SCATTER:
        return False
    return bool(np.mean(difference[loud] < -_BEYOND_CHANCE) < 0.05)
