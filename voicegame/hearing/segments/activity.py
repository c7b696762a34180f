"""Measures each 16 ms of sound: how loud it is, over what floor, and how like a voice."""

from collections import deque
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from voicegame.hearing import libraries
from voicegame.sound.pitch import is_a_high_note
from voicegame.sound.tape import RATE, Samples, pcm

HOP = 256
FRAME = HOP / RATE
SILENCE = -100.0

WINDOW = np.hanning(2 * HOP + 1)[:-1].astype(np.float32)
# Vowels lie in the low band; hisses, and most of a clatter, in the high one.
_BAND_EDGES = [round(hertz * 2 * HOP / RATE) for hertz in (150, 1500, 7600)]
_ECHO_SUPPRESSED = 2.0
_FLOOR_FRAMES = 160
_DETECTOR_FLOOR, _DETECTOR_PEAK = -40.0, -10.0
_MOST_GAIN = 50.0
_SURELY_LOUD = 1500
_DETECTOR_MEMORY = 64
_PEAK_FALL = 6.0 * FRAME
_CHUNK = 2 * HOP
_PLAINLY_SPEECH, _LOUD = 0.6, 12.0
_SLOWING, _CHUNKS_TO_FORGET = 1.5, 4


@dataclass(frozen=True)
class Frame:
    """Levels are in dB of full scale."""

    end: float
    low: float
    high: float
    low_floor: float
    high_floor: float
    noise: float
    """The low floor that has been measured, however short the recording so far."""
    speech: float
    """The probability that it is speech. This lags by a frame or two, and lingers."""


class ActivityDetector:
    def __init__(self) -> None:
        self._detector, self._for_high_voices = _silero(), _SlowedDetector()
        self._previous = np.zeros(HOP, np.float32)
        self._levels: deque[tuple[float, float]] = deque(maxlen=_FLOOR_FRAMES)
        self._floors = [SILENCE, SILENCE]
        self._peak = SILENCE
        self._speech = 0.0
        self._count = self._reset_at = self._speech_at = 0

    def measure(self, hop: Samples, echo: tuple[float, float] = (SILENCE, SILENCE)) -> Frame:
        pair = np.concatenate([self._previous, hop])
        self._previous = hop
        self._count += 1
        pair -= pair.mean()
        low, high = band_levels(np.abs(np.fft.rfft(pair * WINDOW)) ** 2)
        self._levels.append((low, high))
        self._peak = max(self._peak - _PEAK_FALL, low, high)
        if self._count % 8 == 0 or self._count == 1:
            self._floors = np.sort(self._levels, axis=0)[len(self._levels) // 5].tolist()
        if self._count % 2 == 0:
            self._detect(pair, may_be_a_vowel=low > max(self._floors[0] + _LOUD, high, echo[0]))
        # A recording may open with a word, so the floor starts low and rises to what is heard.
        unheard = max(0, 32 - self._count)
        low_floor = max(self._floors[0] - unheard, echo[0] - _ECHO_SUPPRESSED, SILENCE)
        high_floor = max(self._floors[1] - unheard, echo[1] - _ECHO_SUPPRESSED, SILENCE)
        speech = self._speech if low >= echo[0] or high >= echo[1] else 0.0
        return Frame(self._count * FRAME, low, high, low_floor, high_floor, self._floors[0], speech)

    def _detect(self, chunk: Samples, *, may_be_a_vowel: bool) -> None:
        # After some seconds of kitchen noise Silero misses nine words in ten, unless it is reset.
        if self._count - self._reset_at >= _DETECTOR_MEMORY and self._count - self._speech_at > 8:
            self._detector.reset()
            self._reset_at = self._count
        gain = min(_DETECTOR_FLOOR - self._floors[0], _DETECTOR_PEAK - self._peak, _MOST_GAIN)
        levelled = chunk * 10 ** (gain / 20)
        speech = self._detector.process_chunk(pcm(levelled))
        if speech > 0.2:
            self._speech_at = self._count
        in_doubt = may_be_a_vowel and speech < _PLAINLY_SPEECH and is_a_high_note(chunk)
        self._speech = max(speech, self._for_high_voices.hear(levelled, in_doubt=in_doubt))


class _SlowedDetector:
    """Silero can take a small child's voice across a room for noise, until it is slowed."""

    def __init__(self) -> None:
        self._detector = _silero()
        self._unheard = np.zeros(0, np.float32)
        self._chunks_left, self._is_a_voice = 0, False

    def hear(self, chunk: Samples, *, in_doubt: bool) -> float:
        """It rests, unless a sound was lately in doubt."""
        if in_doubt and not self._chunks_left:
            self._detector.reset()
            self._unheard, self._is_a_voice = self._unheard[:0], False
        self._chunks_left = _CHUNKS_TO_FORGET if in_doubt else max(self._chunks_left - 1, 0)
        if not self._chunks_left:
            return 0.0
        slowed = np.interp(np.arange(0, _CHUNK, 1 / _SLOWING), np.arange(_CHUNK), chunk)
        sound = np.concatenate([self._unheard, slowed], dtype=np.float32)
        *whole, self._unheard = np.split(sound, range(_CHUNK, len(sound) + 1, _CHUNK))
        speech = float(max(self._detector.process_chunk(pcm(each)) for each in whole))
        # Slowed, a ringing dish is somewhat like a voice too.
        self._is_a_voice |= speech > _PLAINLY_SPEECH
        return speech if self._is_a_voice else 0.0


def speech_probabilities(sound: Samples) -> list[float]:
    """For each 32 ms of a short clip, heard with no memory of anything else."""
    detector = _spare_detector()
    detector.reset()
    chunks = sound[: len(sound) // (2 * HOP) * 2 * HOP].reshape(-1, 2 * HOP)
    return [detector.process_chunk(pcm(chunk)) for chunk in chunks]


def band_levels(power: np.ndarray) -> tuple[float, float]:
    bands = np.add.reduceat(power, _BAND_EDGES) / (0.75 * HOP**2)
    low, high, _ = (10 * np.log10(bands + 10 ** (SILENCE / 10))).tolist()
    return low, high


class _AnySound:
    """Stands in for Silero where it cannot run, which leaves the decision to levels and words."""

    def reset(self) -> None:
        pass

    def process_chunk(self, chunk: bytes) -> float:
        return 1.0 if np.frombuffer(chunk, "<i2").std() > _SURELY_LOUD else 0.5


def _silero() -> Any:
    return (libraries.SILERO.loaded or _AnySound)()


_spare_detector = cache(_silero)
