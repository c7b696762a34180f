"""Short-time spectra, as (frames, channels, bins), and the small tools that go with them."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from voicegame.sound.tape import RATE, Samples

TINY = 1e-15
_SPEECH_HERTZ = (100, 4000)


def ratio(decibels: float) -> float:
    """The ratio of two powers."""
    return float(10 ** (decibels / 10))


def hann(width: int) -> Samples:
    return np.hanning(width + 1)[:-1].astype(np.float32)


def speech_power(sound: Samples, width: int, hop: int) -> Samples:
    """The power in a voice's band. Frame n is centred on sample n * hop."""
    padded = np.pad(sound, ((width // 2, width // 2), (0, 0)))
    spectra = np.fft.rfft(sliding_window_view(padded, width, axis=0)[::hop] * hann(width))
    low, high = (round(hertz * width / RATE) for hertz in _SPEECH_HERTZ)
    return np.asarray(np.abs(spectra[..., low:high]) ** 2, np.float32)


def denoised(sound: Samples) -> Samples:
    """Mono sound with its steady noise turned down by up to 9 dB."""
    width, hop = 512, 256
    window = np.sqrt(hann(width))
    spectra = np.fft.rfft(sliding_window_view(np.pad(sound, (hop, width)), width)[::hop] * window)
    power = smoothed(np.abs(spectra[:, None]) ** 2, 3, axis=2) + TINY
    gains = np.maximum(
        1 - 2 * noise_floor(power[1:-2] if len(power) > 3 else power) / smoothed(power, 3), 0.35
    )
    frames = np.fft.irfft(spectra * gains[:, 0]) * window
    return np.asarray((frames[:-1, hop:] + frames[1:, :hop]).ravel()[: len(sound)], np.float32)


def smoothed(values: Samples, count: int, axis: int = 0) -> Samples:
    """A centred mean of an odd `count` of neighbours."""
    values = values.swapaxes(0, axis)
    padded = np.concatenate([values[:1]] * (count // 2) + [values] + [values[-1:]] * (count // 2))
    total = sum(padded[shift : shift + len(values)] for shift in range(count))
    return np.asarray(total / count, np.float32).swapaxes(0, axis)


def peak_hold(power: Samples, fall: float, before: Samples | None = None) -> Samples:
    """Each peak held, and falling by this many dB a frame, as a room's ring does."""
    held, keep = power.copy(), ratio(-fall)
    for frame in held:
        if before is not None:
            np.maximum(frame, before * keep, out=frame)
        before = frame
    return held


def loudest_other(power: Samples) -> Samples:
    """For each channel, the greatest of the other channels."""
    if power.shape[1] == 1:
        return np.zeros_like(power)
    ranked = np.sort(power, axis=1)
    first, second = ranked[:, -1:], ranked[:, -2:-1]
    return np.where(power < first, first, second)


def noise_floor(power: Samples) -> Samples:
    """The mean of the quietest fifth of the frames."""
    order = np.argsort(power.sum(axis=(1, 2)))
    return np.asarray(power[order[: len(order) // 5 + 1]].mean(axis=0) + TINY)


def runs(flags: NDArray[np.bool_], bridge: int = 0) -> list[tuple[int, int]]:
    """Start and stop of each stretch of true flags. Gaps of up to `bridge` do not count."""
    places = np.flatnonzero(flags)
    stretches = np.split(places, np.flatnonzero(np.diff(places) > bridge + 1) + 1)
    return [(int(stretch[0]), int(stretch[-1]) + 1) for stretch in stretches if len(stretch)]
