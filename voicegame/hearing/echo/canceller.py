"""Takes the game's own sound out of one microphone's."""

import ctypes

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voicegame.hearing import libraries
from voicegame.hearing.echo.alignment import Aligner
from voicegame.hearing.echo.distortion import Nonlinearity
from voicegame.hearing.echo.playback import Playback
from voicegame.hearing.echo.residue import ResidualSuppressor, ResidueParams
from voicegame.hearing.segments.activity import FRAME, HOP, SILENCE, WINDOW
from voicegame.sound.tape import RATE, Samples, Tape

# Samples.
_KEPT = 12 * RATE
_FILTER = 12 * HOP
_EARLY = 64
_LATEST_ECHO = 40 * HOP
_RING = 40 * HOP
_PATIENCE = 5 * HOP
_TRAINING = 256 * HOP

# Frames of playing since the echo was found.
_TRAINING_TIMES = (48, 112, 240, 480)
_RETRAINING = 1800
_SETTLING = 90

_AUDIBLE = 1e-3
_HEADROOM = 0.5
_SILENT = np.zeros(HOP, np.float32)


class Speex:
    """pyaec's canceller, called on arrays: its wrapper copies samples one at a time."""

    def __init__(self) -> None:
        self._pyaec = libraries.SPEEX.loaded
        self._aec = self._pyaec and self._pyaec.Aec(HOP, _FILTER, RATE, False)
        self._block = np.zeros((3, HOP), np.int16)
        self._rows = [row.ctypes.data_as(ctypes.POINTER(ctypes.c_int16)) for row in self._block]

    def cancel(self, heard: Samples, played: Samples) -> Samples:
        if self._aec is None:
            return heard  # The residual suppressor is then left with the whole echo.
        self._block[:2] = np.array([heard, played]).clip(-1, 1) * (32767 * _HEADROOM)
        self._pyaec.lib.AecCancelEcho(self._aec._aec, *self._rows, HOP)
        return np.asarray(self._block[2] / np.float32(32767 * _HEADROOM))


class EchoCanceller:
    def __init__(self, playback: Playback, residue: ResidueParams = ResidueParams()) -> None:
        self._played = playback.tape
        self._heard, self._cancelled = Tape(_KEPT), Tape(_KEPT)
        self._low, self._high = Tape(_KEPT // HOP), Tape(_KEPT // HOP)
        self._aligner = Aligner(playback.tape)
        self._speex, self._nonlinearity, self._residue = (
            Speex(),
            Nonlinearity(),
            ResidualSuppressor(residue),
        )
        self._waiting = np.zeros(0, np.float32)
        self._passed = 0
        self.found_at = 0.0
        """Nothing before this time was cancelled."""
        self._sounding_until = 0
        self._frames_played = 0

    @property
    def is_fed(self) -> bool:
        return self._played.end > 0

    @property
    def settling(self) -> bool:
        """The loudspeaker has only just begun, and its echo may not have been found yet."""
        sounding = self._heard.end < self._sounding_until
        return sounding and not self._aligner.found and self._frames_played < _SETTLING

    def delay(self) -> float:
        return self._aligner.delay(self._heard.end) / RATE

    def residue(self, frame: int) -> tuple[float, float]:
        """The level of the echo left in a frame's low and high bands."""
        low, high = (float(tape.read(frame, frame + 1)[0]) for tape in (self._low, self._high))
        return low + SILENCE, high + SILENCE

    def clean(self, samples: Samples) -> Samples:
        sound = np.concatenate([self._waiting, samples])
        # A prompt echo needs playback from a moment ahead, which may be a block or two away.
        late = int(self._aligner.delay(self._heard.end))
        short = self._heard.end + len(sound) + 2 * _EARLY - late - self._played.end
        held = short if self.is_fed and 0 < short <= _PATIENCE else 0
        whole = max(len(sound) - held, 0) // HOP * HOP
        self._waiting = sound[whole:]
        hops = [self._step(hop) for hop in sound[:whole].reshape(-1, HOP)]
        return np.concatenate([sound[:0], *hops])

    def flush(self) -> Samples:
        """What `clean` is holding back."""
        owed = self._heard.end + len(self._waiting) - self._passed
        return self.clean(np.zeros(_PATIENCE + 2 * HOP, np.float32))[:owed]

    def sounding(self, start: float, end: float) -> float:
        """For how many seconds between two times the loudspeaker could be heard."""
        first, count = round(start * RATE), max(round((end - start) / FRAME), 1)
        if self._sounding_until < first:
            return 0.0
        played = self._aligner.reference(first, first + count * HOP).reshape(-1, HOP)
        return FRAME * int((np.abs(played).max(axis=1) > 5 * _AUDIBLE).sum())

    def kept(self, start: float, end: float) -> float:
        """Decibels that cancelling left of a stretch: near 0 for a person, far below for echo."""
        span = round(start * RATE), round(max(end, start + FRAME) * RATE)
        left, heard = (np.var(tape.read(*span)) + 1e-12 for tape in (self._cancelled, self._heard))
        return float(10 * np.log10(left / heard))

    def similarity(self, start: float, end: float) -> float:
        """Up to 1, for sound that is still shaped like what was played."""
        first, last = round(start * RATE), round(min(max(end, start + 0.15), start + 2) * RATE)
        if self._sounding_until < first:
            return 0.0
        around = self._aligner.reference(first - _LATEST_ECHO, last + _LATEST_ECHO // 2)
        return _similarity(self._cancelled.read(first, last), around)

    def _step(self, hop: Samples) -> Samples:
        self._heard.append(hop)
        now = self._heard.end
        due = now - round(self._aligner.delay(now)) + _EARLY
        due = min(due, now)
        if np.abs(self._played.read(due - HOP, due)).max() > _AUDIBLE:
            self._sounding_until = now + _RING + (0 if self._aligner.found else _LATEST_ECHO)
            self._frames_played += 1
            self._adapt()
        elif now < self._sounding_until and self.settling and now // HOP % 8 == 0:
            self._align()
        played = _SILENT
        if self._aligner.found and now < self._sounding_until:
            played = self._nonlinearity.distort(
                self._aligner.reference(now - HOP + _EARLY, now + _EARLY)
            )
            hop = self._speex.cancel(hop, played)
        self._cancelled.append(hop)
        levels = (SILENCE, SILENCE)
        if self.is_fed:
            cleaned = self._residue.suppress(hop, played)
            cleaned, levels = cleaned[: now - HOP - self._passed], self._residue.levels
        else:
            cleaned = hop
        for tape, level in zip((self._low, self._high), levels, strict=True):
            tape.append(np.array([level - SILENCE], np.float32))
        self._passed += len(cleaned)
        return cleaned

    def _adapt(self) -> None:
        count = self._frames_played
        if count % (8 if self.settling else 16 if count < _TRAINING_TIMES[-2] else 48) == 0:
            self._align()
        if self._aligner.found and (count in _TRAINING_TIMES or count % _RETRAINING == 0):
            start, stop = self._heard.end - _TRAINING, self._heard.end
            self._nonlinearity.learn(
                self._aligner.reference(start, stop), self._heard.read(start, stop)
            )
            if count in _TRAINING_TIMES:
                self._retrain()

    def _align(self) -> None:
        if self._aligner.update(self._heard):
            self._speex, self._frames_played = Speex(), 0
            self.found_at = self._heard.end / RATE
            self._retrain()

    def _retrain(self) -> None:
        """Speex learns slowly, so it hears the last seconds again with what is known by now."""
        stop = self._heard.end - HOP
        start = max(stop - min(_TRAINING, 2 * HOP * self._frames_played + RATE // HOP * HOP), 0)
        played = self._nonlinearity.distort(self._aligner.reference(start + _EARLY, stop + _EARLY))
        pairs = np.stack([self._heard.read(start, stop), played]).reshape(2, -1, HOP)
        self._residue.forget()
        for index, (heard, sent) in enumerate(zip(*pairs, strict=True)):
            cancelled = self._speex.cancel(heard, sent)
            if index > pairs.shape[1] - 80:
                self._residue.suppress(cancelled, sent)


def _similarity(sound: Samples, played: Samples) -> float:
    """The best match of two spectrograms at any delay, whatever the loudspeaker's tone."""

    def picture(samples: Samples) -> np.ndarray:
        frames = sliding_window_view(samples, 2 * HOP)[:: HOP // 2]
        return np.sqrt(np.abs(np.fft.rfft(frames * WINDOW))[:, 6:128])

    def detail(part: np.ndarray) -> np.ndarray:
        part = part - part.mean(axis=0)
        part -= part.mean(axis=1, keepdims=True)
        return np.asarray(part.ravel() / (np.linalg.norm(part) + 1e-9))

    heard, sent = picture(sound), picture(played)
    wanted, count = detail(heard), len(heard)
    return max(float(wanted @ detail(sent[i : i + count])) for i in range(len(sent) - count + 1))
