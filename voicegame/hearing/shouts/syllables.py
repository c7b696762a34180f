"""Finds the moments at which a voice may have begun, among the other sounds of a kitchen."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voicegame.sound.spectrum import TINY, hann, noise_floor, smoothed
from voicegame.sound.tape import RATE, Samples

_WIDTH, _HOP = 512, 128
_STEP = _HOP / RATE
# Most of a vowel lies here, and little of a clatter.
_BINS = slice(round(130 * _WIDTH / RATE), round(1300 * _WIDTH / RATE))
_PITCH_LAGS = slice(RATE // 450, RATE // 80)
# Frames.
_BEFORE, _AFTER, _APART = 10, 7, 6
_FIRST_SOUND, _SYLLABLE, _LATELY = 9, 28, 40
_BETWEEN = 15
# Decibels.
_LEAST_RISE, _UNDER_PEAK, _COVER = 2.3, 26.0, 18.0
_KNOCK_FALLS = 10.0


@dataclass(frozen=True)
class Syllable:
    """Levels are in decibels."""

    start: float
    rise: float
    """Over the sound just before it."""
    level: float
    """Beside the loudest sound of all."""
    swell: float
    """From its first moments to its peak. A louder voice on its heels makes this large."""
    pitched: float
    """Near 1 for a sung note, and near 0 for a hiss or a thud."""
    before: float
    """The loudest sound just before it, beside the loudest of all."""
    hidden: bool
    """The level did not rise, but a voice may have begun under another."""


def syllables_in(sound: Samples) -> list[Syllable]:
    """Earliest first. Times are seconds into the sound."""
    contour = _Contour(sound)
    levels, rises = contour.levels, contour.rises
    nearby = sliding_window_view(np.pad(rises, _APART), 2 * _APART + 1).max(axis=1)
    loud = contour.peaks > levels.max() - _UNDER_PEAK
    starts = np.flatnonzero((rises == nearby) & (rises > _LEAST_RISE) & loud).tolist()
    starts = [frame for frame in starts if not _is_a_knock(levels[frame : frame + _FIRST_SOUND])]
    found = []
    for start, following in pairwise([*starts, len(levels)]):
        steps = np.linspace(start, following, round((following - start) / _BETWEEN) + 1)
        covered = (round(frame) for frame in steps[1:-1])
        found.append(contour.syllable(start, hidden=False))
        found += [
            contour.syllable(frame, hidden=True)
            for frame in covered
            if levels[frame : frame + _BETWEEN].max() > levels.max() - _COVER
        ]
    return found


def syllable_at(sound: Samples, start: float) -> Syllable:
    """Measured like any other, though the level may not rise there."""
    contour = _Contour(sound)
    frame = min(max(round(start / _STEP), 0), len(contour.levels) - 1)
    return contour.syllable(frame, hidden=True)


class _Contour:
    def __init__(self, sound: Samples) -> None:
        frames = sliding_window_view(np.pad(sound, _WIDTH // 2), _WIDTH)[::_HOP]
        power = (np.abs(np.fft.rfft(frames * hann(_WIDTH)))[:, _BINS] ** 2).astype(np.float32)
        floor = noise_floor(power[:, None])[0]
        self._over_floor = np.maximum(power - floor, 0)
        self.levels = levels = 10 * np.log10(smoothed(power.sum(axis=1), 3) + floor.sum() + TINY)
        padded = np.pad(levels, (_BEFORE, _AFTER), mode="edge")
        windows = sliding_window_view(padded, _BEFORE + _AFTER)[: len(levels)]
        self._before = windows[:, :_BEFORE].mean(axis=1)
        self.rises = windows[:, _BEFORE:].mean(axis=1) - self._before
        ahead = sliding_window_view(np.pad(levels, (0, _SYLLABLE - 1), "edge"), _SYLLABLE)
        self.peaks = ahead.max(axis=1)

    def syllable(self, frame: int, *, hidden: bool) -> Syllable:
        peak = self.peaks[frame]
        lately = self.levels[max(frame - _LATELY, 0) : max(frame - _APART // 2, 1)]
        return Syllable(
            start=frame * _STEP,
            rise=float(peak - self._before[frame]),
            level=float(peak - self.levels.max()),
            swell=float(peak - self.levels[frame : frame + _FIRST_SOUND].max()),
            pitched=_pitched(self._over_floor[frame : frame + _SYLLABLE // 2]),
            before=float(lately.max() - self.levels.max()),
            hidden=hidden,
        )


def _is_a_knock(levels: Samples) -> bool:
    """It dies away at once, where a vowel would hold."""
    return bool(levels[-1] < levels.max() - _KNOCK_FALLS)


def _pitched(power: Samples) -> float:
    """By the autocorrelation of the flattened spectrum."""
    spectra = np.zeros((len(power), _WIDTH // 2 + 1))
    spectra[:, _BINS] = np.sqrt(power)
    likeness = np.fft.irfft(spectra)
    return float(likeness[:, _PITCH_LAGS].max(axis=1).sum() / (likeness[:, 0].sum() + TINY))
