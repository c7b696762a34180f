"""Turns plain dry speech into other people's: higher, shouted, whispered or stammered."""

import numpy as np
import soxr
from numpy.typing import NDArray
from scipy.signal import istft, stft

from benchmarks import RATE, Samples

_WINDOW, _HOP = 512, 128
_ENVELOPE_TERMS = 28


def somebody(sound: Samples, luck: np.random.Generator) -> Samples:
    """In a voice a little unlike its own, or now and then a small child's."""
    if (chance := luck.random()) < 0.5:
        return np.asarray(soxr.resample(sound, luck.uniform(0.88, 1.18), 1))
    if chance < 0.78:
        pitch, formants = np.exp(luck.uniform(-0.35, 0.35)), luck.uniform(0.88, 1.18)
    else:
        pitch, formants = luck.uniform(1.25, 1.9), luck.uniform(1.15, 1.5)
    return repitched(slowed(sound, pitch * luck.uniform(0.75, 1.3)), pitch, formants)


def shouted(sound: Samples, luck: np.random.Generator) -> Samples:
    """Higher, brighter and harsher."""
    pitch = luck.uniform(1.2, 1.9)
    raised = repitched(slowed(sound, pitch * luck.uniform(0.8, 1.3)), pitch, luck.uniform(1, 1.3))
    bright = np.diff(raised, prepend=0) + luck.uniform(0.1, 0.6) * raised
    return np.asarray(np.tanh(luck.uniform(0.5, 3) * bright / np.abs(bright).max()), np.float32)


def repitched(sound: Samples, pitch: float, formants: float) -> Samples:
    """With its pitch and its formants each scaled. It is hurried as much as its pitch rises."""
    spectrum = _spectrum(soxr.resample(sound, RATE * pitch, RATE))
    envelope = _envelope(spectrum)
    bins = np.minimum(np.arange(len(envelope)) * pitch / formants, len(envelope) - 1)
    change = np.clip(envelope[np.round(bins).astype(int)] - envelope, -3, 3)
    return _sound(spectrum * np.exp(change))


def slowed(sound: Samples, factor: float) -> Samples:
    """At the same pitch: overlapping grains, each moved a little to continue the one before."""
    grain, hop, slack = 512, 256, 128
    source = np.pad(sound, (slack, 2 * grain + slack))
    result = np.zeros(round(len(sound) * factor) + grain, np.float32)
    window, last = np.hanning(grain).astype(np.float32), slack - hop
    for place in range(0, len(result) - grain, hop):
        nearby = round(place / factor)
        fits = np.correlate(source[nearby:][: grain + 2 * slack], source[last + hop :][:grain])
        last = nearby + int(fits.argmax())
        result[place : place + grain] += window * source[last : last + grain]
    return result


def whispered(sound: Samples, luck: np.random.Generator) -> Samples:
    """Noise in the shape of the speech, with little bass."""
    envelope = np.exp(_envelope(_spectrum(sound))) ** luck.uniform(0.8, 1.1)
    hertz = np.linspace(0, RATE / 2, len(envelope))[:, None]
    bass_cut = hertz**2 / (hertz**2 + luck.uniform(300, 1200) ** 2)
    return _sound(_spectrum(luck.normal(size=len(sound)).astype(np.float32)) * envelope * bass_cut)


def stammered(sound: Samples, luck: np.random.Generator) -> Samples:
    """Its first sound is tried up to three times before it comes."""
    length, tries = luck.uniform(0.09, 0.22), []
    for _ in range(luck.integers(1, 4)):
        start = sound[: round(length * luck.uniform(0.85, 1.15) * RATE)]
        fade = np.minimum(np.arange(len(start))[::-1] / (0.03 * RATE), 1)
        tries.append(np.pad(start * fade, (0, round(luck.uniform(0.04, 0.3) * RATE))))
    return np.concatenate([*tries, sound]).astype(np.float32)


def _spectrum(sound: Samples) -> NDArray[np.complex64]:
    padded = np.pad(sound, (0, max(0, _WINDOW - len(sound))))
    return np.asarray(stft(padded, nperseg=_WINDOW, noverlap=_WINDOW - _HOP)[2])


def _sound(spectrum: NDArray[np.complex64]) -> Samples:
    return np.asarray(istft(spectrum, noverlap=_WINDOW - _HOP)[1], np.float32)


def _envelope(spectrum: NDArray[np.complex64]) -> Samples:
    """The log magnitude, smoothed over the harmonics."""
    size = np.abs(spectrum)
    cepstrum = np.fft.irfft(np.log(size + 1e-4 * size.max() + 1e-12), axis=0)
    cepstrum[_ENVELOPE_TERMS : 1 - _ENVELOPE_TERMS] = 0
    return np.asarray(np.fft.rfft(cepstrum, axis=0).real, np.float32)
