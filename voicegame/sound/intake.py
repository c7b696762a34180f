"""Brings a device's samples to the ears' rate, and mixes its channels."""

import numpy as np
import soxr

from voicegame.sound.tape import RATE, Samples

_FILTER_REACH_SECONDS = 0.002
_FAR_OVER_FULL_SCALE = 8.0


class Intake:
    """Resamples with a delay of 2 ms.

    soxr's filtered streams hold back 20 to 120 ms, which every command would wait for. Its cubic
    one holds back nothing, and needs only a short low-pass filter on its faster side.
    """

    def __init__(self, rate: int, channels: int) -> None:
        self.rate = rate
        self._cubic = soxr.ResampleStream(rate, RATE, channels, quality="QQ")
        slower, faster = sorted((rate, RATE))
        reach = round(_FILTER_REACH_SECONDS * faster)
        taps = np.sinc(np.arange(-reach, reach + 1) * 0.95 * slower / faster)
        taps *= np.kaiser(len(taps), 6)
        self._taps = (taps / taps.sum()).astype(np.float32)
        self._held = np.zeros((reach, channels), np.float32)

    def convert(self, samples: Samples) -> Samples:
        """Both are (frames, channels). Samples that are not numbers become silence."""
        samples = np.where(np.abs(samples) < _FAR_OVER_FULL_SCALE, samples, 0).astype(np.float32)
        if self.rate > RATE:
            return self._interpolated(self._filtered(samples))
        if self.rate < RATE:
            return self._filtered(self._interpolated(samples))
        return samples

    def _interpolated(self, samples: Samples) -> Samples:
        return np.asarray(self._cubic.resample_chunk(np.ascontiguousarray(samples)))

    def _filtered(self, samples: Samples) -> Samples:
        joined = np.concatenate([self._held, samples])
        self._held = joined[1 - len(self._taps) :]
        if len(joined) < len(self._taps):
            return joined[:0]
        return np.stack([np.convolve(channel, self._taps, "valid") for channel in joined.T], 1)


class Downmix:
    """Averages channels. Some laptops wire one microphone backwards, which would cancel out."""

    def __init__(self, channels: int) -> None:
        self._products = np.zeros((channels, channels))

    def mix(self, samples: Samples) -> Samples:
        if samples.shape[1] == 1:
            return samples[:, 0]
        self._products *= np.exp(-len(samples) / (10 * RATE))
        self._products += samples.T @ samples
        power = np.diag(self._products)
        backwards = self._products[0] < -0.8 * np.sqrt(power[0] * power)
        return np.asarray(samples @ (np.where(backwards, -1, 1) / len(power)), np.float32)
