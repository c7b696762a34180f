"""Synthetic players: the voices of Piper, Kokoro, Flite and espeak-ng, at any speed and pitch."""

import hashlib
import io
import json
import subprocess
import tempfile
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import numpy as np
import soundfile
import soxr

from benchmarks import RATE, Samples, cache_folder, kokoro, store

PIPER = ("en_US-ljspeech-medium", "en_US-john-medium", "en_GB-cori-high")
FLITE = ("awb", "kal16", "rms", "slt")
_ESPEAK_WORDS_A_MINUTE = 165


@dataclass(frozen=True)
class Voice:
    name: str
    """One of `PIPER`, `FLITE` or Kokoro's, or else espeak-ng's."""
    speed: float = 1.0
    pitch: float = 1.0
    """Scales the formants too, so 1.2 sounds like a child."""

    def varied(self, rng: np.random.Generator) -> "Voice":
        """The same person on another occasion."""
        return replace(
            self,
            speed=self.speed * float(rng.choice([0.9, 1.0, 1.1])),
            pitch=self.pitch * float(rng.uniform(0.97, 1.03)),
        )


def say(voice: Voice, text: str, take: int = 0) -> Samples:
    """Dry speech at `RATE`, with no silence at either end and a peak of 0.5.

    Piper says each `take` differently; the others change a little.
    """
    # Raising the pitch by resampling also hurries the speech. Steps of 0.2 keep the cache small.
    speed = round(round(voice.speed / voice.pitch * 5) / 5, 1)
    key = hashlib.sha256(repr((voice.name, speed, text, take)).encode()).hexdigest()[:24]
    path = cache_folder("speech") / f"{key}.npy"
    if not path.exists():
        speak = _piper if voice.name in PIPER else _flite if voice.name in FLITE else _espeak
        speak = kokoro.speak if kokoro.is_kokoro(voice.name) else speak
        samples, rate = speak(voice.name, text, speed, take)
        store(path, soxr.resample(samples, rate, RATE))
    speech = _trimmed(soxr.resample(np.load(path), RATE * voice.pitch, RATE))
    return np.asarray(0.5 * speech / np.abs(speech).max(), dtype=np.float32)


def _espeak(name: str, text: str, speed: float, take: int) -> tuple[Samples, int]:
    words_a_minute = round(_ESPEAK_WORDS_A_MINUTE * speed)
    pitch = 50 + (0, 6, -6, 3, -3)[take % 5]
    command = ["espeak-ng", "--stdin", "--stdout", "-v", name, f"-s{words_a_minute}", f"-p{pitch}"]
    wave = subprocess.run(command, input=text.encode(), capture_output=True, check=True).stdout
    samples, rate = soundfile.read(io.BytesIO(wave), dtype="float32")
    return samples, rate


def _flite(name: str, text: str, speed: float, take: int) -> tuple[Samples, int]:
    stretch = (1 + 0.03 * take) / speed
    with tempfile.TemporaryDirectory() as folder:
        command = ["flite", "-voice", name, "--setf", f"duration_stretch={stretch}", "-t", text]
        subprocess.run([*command, "-o", f"{folder}/said.wav"], check=True)
        samples, rate = soundfile.read(f"{folder}/said.wav", dtype="float32")
    return samples, rate


def _piper(name: str, text: str, speed: float, take: int) -> tuple[Samples, int]:
    from piper import SynthesisConfig

    chunks = list(_piper_voice(name).synthesize(text, SynthesisConfig(length_scale=1 / speed)))
    return np.concatenate([chunk.audio_float_array for chunk in chunks]), chunks[0].sample_rate


@cache
def _piper_voice(name: str) -> Any:
    from piper import PiperConfig, PiperVoice
    from piper.download_voices import download_voice

    model = cache_folder("piper") / f"{name}.onnx"
    if not model.exists():
        download_voice(name, model.parent)
    config = PiperConfig.from_dict(json.loads(model.with_suffix(".onnx.json").read_bytes()))
    return PiperVoice(config=config, session=kokoro.one_core_session(model))


def _trimmed(samples: Samples) -> Samples:
    width = RATE // 200
    power = np.convolve(samples**2, np.ones(width), "same")
    audible = np.flatnonzero(power > power.max() * 10 ** (-35 / 10))
    return samples[audible[0] : audible[-1] + 1]
