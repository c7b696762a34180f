"""Decides where a stretch of speech begins, and how long it has been quiet since."""

from collections import deque
from dataclasses import dataclass, field
from itertools import islice

from voicegame.sound.hearing.voice import FRAME, SILENCE, Frame

# Chances of speech.
_OPENS, _GOES_ON = 0.35, 0.2
# Decibels.
_OVER_FLOOR = 6.0
_UNDER_PEAK = 26.0
_STRONG = 10.0
_STANDS_OUT = 6.0
_FADE = 7.0
# Seconds.
_FADE_TIME = 0.1
_LONGEST_HISS = 0.3
_LEAD_IN = 0.25
_TALK_MEMORY = 1.2
_KEPT = 10.0


@dataclass
class Utterance:
    onset: float
    end: float
    """Of the latest speech."""
    peak: float
    talk_before: float
    """The level of any talk just before it."""
    vowels: deque[Frame] = field(default_factory=lambda: deque(maxlen=round(_KEPT / FRAME)))
    last_strong: float = 0.0
    longest_pause: float = 0.0
    is_talk: bool = False
    """Whatever comes now, it is no command."""

    @property
    def follows_talk(self) -> bool:
        return self.peak < self.talk_before + _STANDS_OUT

    @property
    def clarity(self) -> float:
        """Decibels over the noise."""
        return max(frame.low - frame.low_floor for frame in self.vowels)

    def strong_seconds(self, start: float, end: float) -> float:
        """How much of it between two times was loud, and surely a voice."""
        return FRAME * sum(
            start < frame.end <= end and frame.low > self.peak - _STRONG and frame.voice > 0.7
            for frame in self.vowels
        )


class Segmenter:
    def __init__(self) -> None:
        self.current: Utterance | None = None
        self.stirring = False
        """The latest frame was loud enough for speech, though it may be too soon to tell."""
        self._frames: deque[Frame] = deque(maxlen=round(1.2 / FRAME))
        self._closed = Utterance(0.0, 0.0, SILENCE, SILENCE)
        self._talk = self._closed

    @property
    def earliest_onset(self) -> float:
        """Of any utterance that is yet to open."""
        return self._frames[-1].end - _LEAD_IN - 2 * FRAME if self._frames else 0.0

    def close(self) -> None:
        if self.current:
            self._closed = self.current
            if self.current.is_talk:
                self._talk = self.current
        self.current = None

    def add(self, frame: Frame) -> None:
        self._frames.append(frame)
        utterance = self.current
        if utterance is None:
            ring = self._closed.peak - 12 - 50 * (frame.end - self._closed.end)
            if frame.voice > _OPENS and frame.low > max(frame.low_floor + _OVER_FLOOR, ring):
                recent = frame.end - self._talk.end < _TALK_MEMORY
                self._open(frame, self._talk.peak if recent else SILENCE)
            return
        if utterance.is_talk or frame.end - utterance.onset > 1.2:
            murmur = max(earlier.low for earlier in self._between(0.2, 1.2))
            if utterance.is_talk:
                utterance.peak = max(murmur, utterance.peak - 3 * FRAME)
            if frame.low > max(murmur + _STANDS_OUT, utterance.peak + 3) and frame.voice > _OPENS:
                self._open(frame, murmur)
                return
        self._extend(utterance, frame)

    def _between(self, newest: float, oldest: float) -> list[Frame]:
        """Frames by their age in seconds, newest first."""
        return list(islice(reversed(self._frames), round(newest / FRAME), round(oldest / FRAME)))

    def _open(self, frame: Frame, talk_before: float) -> None:
        onset = frame.end
        least = max(frame.low - _UNDER_PEAK, min(talk_before, frame.low) - _STANDS_OUT)
        for earlier in self._between(0, _LEAD_IN):
            if earlier.end < self._closed.end + 2 * FRAME or onset - earlier.end > 4 * FRAME:
                break
            vowel = earlier.low > max(least, earlier.low_floor + _OVER_FLOOR)
            if vowel or earlier.high > max(least, earlier.high_floor + 2 * _OVER_FLOOR):
                onset = earlier.end
        self.current = Utterance(max(onset - FRAME, 0.0), frame.end - FRAME, frame.low, talk_before)
        self.current.vowels.append(frame)
        self.current.last_strong = frame.end

    def _extend(self, utterance: Utterance, frame: Frame) -> None:
        least = utterance.peak - _UNDER_PEAK
        if not utterance.follows_talk and not utterance.is_talk:
            least = max(least, utterance.talk_before)
        strong = utterance.peak - _STRONG
        # A room's ring dies away steadily; weak speech holds its level.
        before = self._between(0, _FADE_TIME)
        low_ring = min(strong, max(earlier.low for earlier in before) - _FADE)
        high_ring = min(strong, max(earlier.high for earlier in before) - _FADE)
        vowel = frame.low > max(least, frame.low_floor + _OVER_FLOOR, low_ring)
        hiss = frame.high > max(least, frame.high_floor + _OVER_FLOOR, high_ring)
        self.stirring = vowel or hiss
        if frame.voice < _GOES_ON:
            return
        if vowel:
            utterance.vowels.append(frame)
            if not utterance.is_talk:
                utterance.peak = max(utterance.peak, frame.low)
            if frame.low > strong and frame.voice > _OPENS:
                utterance.last_strong = frame.end
        if vowel or (hiss and frame.end - utterance.vowels[-1].end < _LONGEST_HISS):
            end = frame.end - FRAME
            utterance.longest_pause = max(utterance.longest_pause, end - utterance.end)
            utterance.end = end
