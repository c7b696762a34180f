"""Makes an utterance easier to recognise: less steady noise, and always the same level."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voicegame.hearing.segments.activity import HOP, WINDOW
from voicegame.sound.tape import RATE, Samples, Tape

_NOISE_SECONDS = 1.5
# The 30th percentile of steady noise's power is its mean over this.
_PERCENTILE_TO_MEAN = 2.8
_LEAST_GAIN = 0.3
_SMOOTHING = 0.6
_LEVEL, _PEAK = 0.16, 0.98


def enhanced(tape: Tape, start: float, end: float) -> Samples:
    lead = round(_NOISE_SECONDS * RATE / HOP)
    first, count = round(start * RATE), round((end - start) * RATE / HOP)
    sound = tape.read(first - (lead + 1) * HOP, first + (count + 1) * HOP)
    frames = sliding_window_view(sound, 2 * HOP)[::HOP]
    spectra = np.fft.rfft((frames - frames.mean(axis=1, keepdims=True)) * WINDOW)
    power = np.abs(spectra) ** 2 + 1e-20
    # Either stretch may be full of speech, which must not be taken for noise.
    noise = np.minimum(*(np.percentile(part, 30, axis=0) for part in (power[:lead], power)))
    for index in range(lead, len(power)):
        power[index] += _SMOOTHING * (power[index - 1] - power[index])
    gains = np.maximum(1 - _PERCENTILE_TO_MEAN * noise / power[lead:], _LEAST_GAIN)
    quieter = np.fft.irfft(spectra[lead:] * gains)
    return normalised((quieter[:-1, HOP:] + quieter[1:, :HOP]).ravel())


def normalised(sound: np.ndarray) -> Samples:
    """Recognition is best at this level: a tenth of it loses a third of the words in noise."""
    hops = np.pad(sound, (0, -len(sound) % HOP)).reshape(-1, HOP)
    loudest = np.sqrt(np.convolve(np.square(hops).mean(axis=1), np.ones(4) / 4).max())
    gain = min(_LEVEL / max(loudest, 1e-6), _PEAK / max(np.abs(hops).max(), 1e-6))
    return np.asarray(sound * gain, np.float32)
