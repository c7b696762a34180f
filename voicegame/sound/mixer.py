"""Sums all that is playing into one stereo stream. It has no device and no clock."""

import threading
from dataclasses import dataclass

import numpy as np

from voicegame.sound.clips import Clip, game_sound
from voicegame.sound.tape import Samples

DUCKED = 0.2
_FADE_SECONDS = 0.008
_RECOVERY_SECONDS = 0.25
# The far side keeps most of the sound, so that one speaker or one earbud misses nobody.
_WIDTH = 0.4


@dataclass
class _Track:
    frames: Samples
    position: int
    """Negative while it waits to begin."""
    narration: bool


class Mixer:
    def __init__(self, rate: int) -> None:
        self.rate = rate
        self._tracks: list[_Track] = []
        self._lock = threading.Lock()
        self._volume, self._ducked, self._narration_gain = 1.0, False, 1.0

    def play(self, clip: Clip, pan: float, delay: float, narration: bool) -> None:
        """Narration can be hushed and ducked; other sounds always play out."""
        sides = np.array([1 - _WIDTH * max(pan, 0), 1 + _WIDTH * min(pan, 0)], np.float32)
        frames = clip.at_rate(self.rate)[:, None] * sides
        with self._lock:
            self._tracks.append(_Track(frames, -round(delay * self.rate), narration))

    def play_sound(self, name: str) -> None:
        if clip := game_sound(name):
            self.play(clip, 0.0, 0.0, False)

    def hush(self) -> None:
        fade = np.linspace(1, 0, round(_FADE_SECONDS * self.rate), dtype=np.float32)[:, None]
        with self._lock:
            self._tracks = [v for v in self._tracks if not v.narration or v.position > 0]
            for track in self._tracks:
                if track.narration:
                    tail = track.frames[track.position : track.position + len(fade)]
                    track.frames, track.position = tail * fade[: len(tail)], 0
                    track.narration = False
                    track.frames *= self._narration_gain

    def set_levels(self, volume: float, ducked: bool) -> None:
        self._volume, self._ducked = volume, ducked

    def pull(self, count: int) -> Samples:
        mix = np.zeros((count, 2), np.float32)
        gain = self._next_gain(count)
        with self._lock:
            if not self._tracks:
                return mix
            for track in self._tracks:
                begin = min(count, max(0, -track.position))
                part = track.frames[max(0, track.position) : max(0, track.position + count)]
                span = slice(begin, begin + len(part))
                mix[span] += part * gain[span] if track.narration else part
                track.position += count
            self._tracks = [v for v in self._tracks if v.position < len(v.frames)]
        mix *= self._volume
        return np.clip(mix, -1, 1, out=mix)

    def _next_gain(self, count: int) -> Samples:
        """Ducking is at once and recovery slow, each along a ramp so that nothing clicks."""
        before = self._narration_gain
        recovered = min(1.0, before + count / (_RECOVERY_SECONDS * self.rate))
        self._narration_gain = DUCKED if self._ducked else recovered
        if before == self._narration_gain:
            return np.full((count, 1), before, np.float32)
        return np.linspace(before, self._narration_gain, count, dtype=np.float32)[:, None]
