"""Simulated kitchens: four seats round a table, microphones, a loudspeaker and a sink."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy.signal import fftconvolve

from benchmarks import RATE, Samples, cache_folder, store

# Sources are the seats 0 to 3, and these.
LOUDSPEAKER, SINK = 4, 5
# Microphones are the seats' own, 0 to 3, and this.
TABLE = 4
_LOUDEST_SECONDS = 0.128


@dataclass(frozen=True)
class Kitchen:
    reverberation: float
    responses: Samples
    """Impulse responses, as (source, microphone, time)."""

    def carry(self, sound: Samples, source: int, microphones: Sequence[int] = (TABLE,)) -> Samples:
        """A dry sound as the microphones get it, as (frames, channels), with the room's tail."""
        responses = self.responses[source, list(microphones)].T
        return np.asarray(fftconvolve(sound[:, None], responses, axes=0), dtype=np.float32)

    def delay(self, source: int, microphone: int = TABLE) -> float:
        """Seconds by which `carry` delays the direct sound."""
        response = np.abs(self.responses[source, microphone])
        return int(np.argmax(response > 0.4 * response.max())) / RATE


@cache
def kitchen(number: int) -> Kitchen:
    """The same kitchen for the same number. The first use of each takes some seconds."""
    rng = np.random.default_rng([number, 1])
    reverberation = 0.3 + 0.1 * (number % 4)
    path = cache_folder("kitchens") / f"{number}.npy"
    if not path.exists():
        store(path, _responses(rng, reverberation))
    return Kitchen(reverberation, np.load(path))


def loudest(sound: Samples) -> float:
    """The RMS of the loudest 128 ms, in the loudest channel."""
    width = min(len(sound), round(_LOUDEST_SECONDS * RATE))
    energy = np.cumsum(np.square(sound, dtype=np.float64), axis=0)
    energy = np.concatenate([np.zeros_like(energy[:1]), energy])
    return float(np.sqrt((energy[width:] - energy[:-width]).max() / width))


def at_level(sound: Samples, decibels: float) -> Samples:
    """Scaled so that its loudest 128 ms are this far from full scale."""
    return sound * np.float32(10 ** (decibels / 20) / loudest(sound))


def add(track: Samples, sound: Samples, at: float) -> None:
    """Mixes `sound` into `track` from `at` seconds, as far as it fits."""
    start = round(at * RATE)
    part = sound[: max(0, len(track) - start)]
    track[start : start + len(part)] += part


def stretch_of(noise: Samples, frames: int, rng: np.random.Generator) -> Samples:
    """A random stretch, going round again if the recording is too short."""
    return noise[(rng.integers(len(noise)) + np.arange(frames)) % len(noise)]


def with_noise(track: Samples, noise: Samples, snr: float, speech: tuple[float, float]) -> Samples:
    """Adds `noise`, of the same shape, to a track whose speech lies between two times.

    `snr` is the loudest 128 ms of the speech over the loudest 128 ms of the noise under it, in dB.
    """
    under = slice(round(speech[0] * RATE), round(speech[1] * RATE))
    gain = loudest(track[under]) / max(loudest(noise[under]), 1e-9) / 10 ** (snr / 20)
    return track + noise * np.float32(gain)


def _responses(rng: np.random.Generator, reverberation: float) -> Samples:
    import pyroomacoustics

    size = rng.uniform([3.8, 3.4, 2.4], [6.0, 4.8, 2.9])
    absorption, order = pyroomacoustics.inverse_sabine(reverberation, size)
    room = pyroomacoustics.ShoeBox(
        size,
        fs=RATE,
        materials=pyroomacoustics.Material(absorption),
        max_order=min(order, 50),
        use_rand_ism=True,
        max_rand_disp=0.05,
    )
    centre = size[:2] / 2 + rng.uniform(-0.4, 0.4, 2)

    def place(angle: float, radius: float, height: float) -> NDArray[np.float64]:
        return np.array([*(centre + radius * np.array([np.cos(angle), np.sin(angle)])), height])

    turn = rng.uniform(0, 2 * np.pi)
    microphones = []
    for seat in range(4):
        angle = turn + seat * np.pi / 2 + rng.uniform(-0.2, 0.2)
        radius, height = rng.uniform(0.65, 0.9), rng.uniform(1.0, 1.25)
        room.add_source(place(angle, radius, height))
        # From a clip on the collar to a microphone standing on the table: 16 to 39 cm away.
        microphones.append(
            place(angle, radius - rng.uniform(0.05, 0.3), height - rng.uniform(0.15, 0.25))
        )
    microphones.append(place(turn, rng.uniform(0, 0.15), 0.8))
    room.add_source(place(turn + np.pi / 4, 0.4, 0.82))
    room.add_source([0.4, rng.uniform(0.5, size[1] - 0.5), 0.95])
    room.add_microphone_array(np.array(microphones).T)
    # pyroomacoustics scatters its image sources with numpy's global generator.
    np.random.seed(int(rng.integers(2**31)))
    room.compute_rir()
    frames = round(reverberation * RATE)
    responses = np.zeros((len(room.sources), len(microphones), frames), dtype=np.float32)
    for microphone, heard in enumerate(room.rir):
        for source, response in enumerate(heard):
            responses[source, microphone, : len(response)] = response[:frames]
    # Speech keeps about its own level at the table microphone.
    return responses / np.float32(np.sqrt(np.square(responses[:4, TABLE]).sum(axis=1).mean()))


def loud_part(dry: Samples) -> tuple[float, float]:
    """From within 15 dB of the peak to the last moment within 30 dB, in 10 ms windows."""
    power = np.convolve(dry**2, np.ones(RATE // 100), "same")
    begins = np.argmax(power > power.max() / 10**1.5)
    ends = np.flatnonzero(power > power.max() / 10**3)[-1]
    return int(begins) / RATE, int(ends) / RATE
