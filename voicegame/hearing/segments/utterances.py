"""Decides where a stretch of speech begins, and how long it has been quiet since."""

from collections import deque
from dataclasses import dataclass, field, replace
from itertools import islice

from voicegame.hearing.segments.activity import FRAME, SILENCE, Frame

# A chance of speech.
_SURELY = 0.6
# Decibels.
_STRONG = 10.0
_STANDS_OUT = 6.0
_LOUD = 6.0
_NOISY, _MURMUR = 22.0, 13.0
_RISE = 7.0
_SAG = 4.0
_SLOWEST_RING = 55.0  # a second
# Seconds.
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
    noise: float = SILENCE
    previous_end: float = 0.0
    longest_pause: float = 0.0
    is_talk: bool = False
    """Whatever comes now, it is no command."""
    is_a_phrase: bool = False
    """So far. A stressed word after this is more of it, and not a new voice."""
    may_be_a_phrase: bool = True
    """As far as it has been read."""

    @property
    def seconds(self) -> float:
        return self.end - self.onset

    @property
    def follows_talk(self) -> bool:
        return self.peak < self.talk_before + _STANDS_OUT

    @property
    def noisy(self) -> bool:
        return self.clarity < _NOISY

    @property
    def clarity(self) -> float:
        """Decibels over the noise."""
        return min(
            max(frame.low - frame.low_floor for frame in self.vowels), self.peak - self.noise
        )

    def followed_by(self, later: "Utterance") -> "Utterance":
        """As one, with the silence between them for a pause."""
        return replace(
            later,
            onset=self.onset,
            peak=max(self.peak, later.peak),
            talk_before=self.talk_before,
            vowels=deque([*self.vowels, *later.vowels], self.vowels.maxlen),
            previous_end=self.previous_end,
            longest_pause=max(self.longest_pause, later.onset - self.end, later.longest_pause),
        )

    def is_background(self, start: float, end: float) -> bool:
        """Whether a stretch was barely over the noise, and well under the rest."""
        least = min(self.peak - _STRONG, self.noise + _MURMUR)
        return not any(start < frame.end <= end and frame.low > least for frame in self.vowels)

    def voiced_seconds_outside(self, start: float, end: float) -> float:
        return FRAME * sum(
            frame.low > self.peak - 2 * _STRONG and not start < frame.end < end + 2 * FRAME
            for frame in self.vowels
        )

    def strong_seconds(self, start: float, end: float) -> float:
        """How much of it between two times was loud, and surely a voice."""
        return FRAME * sum(
            start < frame.end <= end and frame.low > self.peak - _LOUD and frame.speech > _SURELY
            for frame in self.vowels
        )


class _Band:
    """Tells a room's ring, which dies away steadily, from weak speech, which holds or rises."""

    def __init__(self) -> None:
        self.only_rings = False
        self._envelope = SILENCE
        self._levels: deque[float] = deque(maxlen=5)

    def add(self, level: float) -> None:
        self._levels.append(level)
        self._envelope = max(self._envelope - _SLOWEST_RING * FRAME, level)
        if level > min(self._levels) + _RISE:
            self._envelope = level
        self.only_rings = level < self._envelope - _SAG


@dataclass(frozen=True)
class EndpointerParams:
    """In seconds, unless said."""

    opens: float = 0.3
    """The chance of speech that begins an utterance."""
    goes_on: float = 0.2
    """The chance of speech that extends one."""
    over_floor: float = 6.0
    """Decibels by which speech must pass the noise."""
    under_peak: float = 26.0
    """Decibels below its own peak at which speech is over."""
    longest_hiss: float = 0.3
    lead_in: float = 0.25
    """How far back a soft beginning is looked for."""
    talk_memory: float = 1.2
    """How long talk is held against what follows it."""
    least_murmur: float = 0.6
    lingers: float = 0.25


class Endpointer:
    def __init__(self, params: EndpointerParams = EndpointerParams()) -> None:
        self._params = params
        self.current: Utterance | None = None
        self.stirring = False
        """The latest frame was loud enough for speech, though it may be too soon to tell."""
        self._frames: deque[Frame] = deque(maxlen=round(params.talk_memory / FRAME))
        self._lows: deque[float] = deque(maxlen=self._frames.maxlen)
        self._closed = Utterance(0.0, 0.0, SILENCE, SILENCE)
        self._talk = self._closed
        self._meant_until = 0.0
        self._low, self._high = _Band(), _Band()

    @property
    def earliest_onset(self) -> float:
        """Of any utterance that is yet to open."""
        return self._frames[-1].end - self._params.lead_in - 2 * FRAME if self._frames else 0.0

    def close(self, *, meant: bool) -> None:
        """Speech that was `meant` for the game is not held against what follows."""
        if self.current:
            if meant:
                self._meant_until = self.current.end + self._params.lingers
            self._closed = self.current
            if self.current.is_talk:
                self._talk = self.current
        self.current = None

    def add(self, frame: Frame) -> None:
        self._frames.append(frame)
        self._lows.append(frame.low)
        self._low.add(frame.low)
        self._high.add(frame.high)
        utterance = self.current
        if utterance is None:
            ring = self._closed.peak - 12 - 50 * (frame.end - self._closed.end)
            if frame.speech > self._params.opens and frame.low > max(
                frame.low_floor + self._params.over_floor, ring
            ):
                self._open(frame, self._talk_before(frame.end))
            return
        if (
            frame.speech > self._params.opens
            and (murmur := self._talked_over(utterance, frame)) is not None
        ):
            self._open(frame, murmur)
            return
        faint_start = (
            frame.end - utterance.onset > self._params.lead_in and frame.low > utterance.peak + 8
        )
        if faint_start and (
            utterance.clarity < _MURMUR or not utterance.strong_seconds(0, frame.end)
        ):
            self._open(frame, utterance.talk_before)
            return
        self._extend(utterance, frame)

    def _talk_before(self, now: float) -> float:
        level = self._talk.peak if now - self._talk.end < self._params.talk_memory else SILENCE
        # A crowd or a radio may give no words at all, but it never stops sounding like speech.
        murmur = [
            frame.low
            for frame in self._between(0.1, self._params.talk_memory)
            if frame.speech > _SURELY and frame.end > self._meant_until
        ]
        return max(level, *murmur) if len(murmur) * FRAME > self._params.least_murmur else level

    def _talked_over(self, utterance: Utterance, frame: Frame) -> float | None:
        """The level of the talk that this frame rises above, as a new voice would."""
        if utterance.is_a_phrase and not utterance.is_talk:
            return None
        if utterance.is_talk or frame.end - utterance.onset > self._params.talk_memory:
            murmur = max(islice(reversed(self._lows), round(0.2 / FRAME), None))
            if utterance.is_talk:
                utterance.peak = max(murmur, utterance.peak - 3 * FRAME)
            elif frame.low < utterance.peak + 3:
                return None
        elif utterance.follows_talk and frame.end - utterance.onset > self._params.lead_in:
            murmur = utterance.talk_before
        else:
            return None
        return murmur if frame.low > murmur + _STANDS_OUT else None

    def _between(self, newest: float, oldest: float) -> list[Frame]:
        """Frames by their age in seconds, newest first."""
        return list(islice(reversed(self._frames), round(newest / FRAME), round(oldest / FRAME)))

    def _open(self, frame: Frame, talk_before: float) -> None:
        onset = frame.end
        least = max(frame.low - self._params.under_peak, min(talk_before, frame.low) - _STANDS_OUT)
        for earlier in self._between(0, self._params.lead_in):
            if earlier.end < self._closed.end + 2 * FRAME or onset - earlier.end > 4 * FRAME:
                break
            vowel = earlier.low > max(least, earlier.low_floor + self._params.over_floor)
            if vowel or earlier.high > max(least, earlier.high_floor + 2 * self._params.over_floor):
                onset = earlier.end
        self.current = Utterance(
            max(onset - FRAME, 0.0),
            frame.end - FRAME,
            frame.low,
            talk_before,
            last_strong=frame.end,
            noise=frame.noise,
            previous_end=self._closed.end,
        )
        self.current.vowels.append(frame)

    def _extend(self, utterance: Utterance, frame: Frame) -> None:
        utterance.noise = min(utterance.noise, frame.noise)
        least = utterance.peak - self._params.under_peak
        if not utterance.follows_talk and not utterance.is_talk:
            least = max(least, utterance.talk_before)
        strong = utterance.peak - _STRONG
        vowel = frame.low > max(least, frame.low_floor + self._params.over_floor)
        vowel &= frame.low > strong or not self._low.only_rings
        hiss = frame.high > max(least, frame.high_floor + self._params.over_floor)
        hiss &= frame.high > strong or not self._high.only_rings
        self.stirring = vowel or hiss
        if frame.speech < self._params.goes_on:
            return
        if vowel:
            utterance.vowels.append(frame)
            if not utterance.is_talk:
                utterance.peak = max(utterance.peak, frame.low)
            if frame.low > strong and frame.speech > self._params.opens:
                utterance.last_strong = frame.end
        if vowel or (hiss and frame.end - utterance.vowels[-1].end < self._params.longest_hiss):
            end = frame.end - FRAME
            utterance.longest_pause = max(utterance.longest_pause, end - utterance.end)
            utterance.end = end
