"""Keeps what is left of the narrator's echo from being taken for a player."""

from collections import deque
from dataclasses import dataclass

from voicegame.hearing.echo.canceller import EchoCanceller
from voicegame.hearing.segments.activity import FRAME
from voicegame.hearing.segments.utterances import Utterance
from voicegame.language.phrasebook import words_of


@dataclass(frozen=True)
class GuardParams:
    """In decibels, unless said."""

    half_cancelled: float = -3.0
    largely_cancelled: float = -7.0
    mostly_cancelled: float = -10.0
    wholly_cancelled: float = -17.0
    least_clarity: float = 13.0
    alike: float = 0.55
    """This and the next two are limits on `EchoCanceller.similarity`."""
    somewhat_alike: float = 0.45
    faintly_alike: float = 0.33
    real_overlap: float = 0.1
    """Seconds. Over the narrator, a sound that is hardly longer may be a scrap of its echo."""
    longest_scrap: float = 1.0
    """Seconds, of a faint one."""


class NarratorGuard:
    def __init__(self, echo: EchoCanceller, params: GuardParams = GuardParams()) -> None:
        self._echo, self._params = echo, params
        self._lines: deque[tuple[str, float, float]] = deque(maxlen=16)

    def note(self, narration: str, now: float) -> None:
        if not narration:
            return
        start = now
        if self._lines and self._lines[-1][0] == narration and now - self._lines[-1][2] < 0.1:
            start = self._lines.pop()[1]
        self._lines.append((narration, start, now))

    def came_too_soon(self, utterance: Utterance) -> bool:
        """It began before the echo had been found, so it may well be the echo."""
        return self._echo.settling or utterance.onset < self._echo.found_at

    def is_only_residue(self, utterance: Utterance) -> bool:
        """A cheap test, made before any recognising."""
        onset, end = utterance.onset, utterance.end
        if onset < self._echo.found_at and end < self._echo.found_at + 0.2:
            return True
        kept = self._echo.kept(onset, end)
        if kept < (
            self._params.mostly_cancelled if utterance.noisy else self._params.wholly_cancelled
        ):
            return True
        faint = (
            kept < self._params.half_cancelled and utterance.clarity < self._params.least_clarity
        )
        return faint or (utterance.noisy and self._is_in_the_ring(utterance, kept))

    def may_be_a_scrap(self, utterance: Utterance) -> bool:
        """Of echo, as slips through when the loudspeaker stutters."""
        is_slight = utterance.noisy and utterance.seconds < self._params.longest_scrap
        sounding = self._echo.sounding(utterance.onset, utterance.end)
        return is_slight and sounding > utterance.seconds / 2

    def is_the_narrator(self, utterance: Utterance, text: str, is_a_move: bool = False) -> bool:
        """Players do echo "say roll", so the narrator's words only raise the bar."""
        onset, end = utterance.onset, utterance.end
        is_a_blip = utterance.seconds < self._params.real_overlap + 2 * FRAME
        # The narrator masks all of a brisk "stop" but its vowel. Any click can pass for a "no".
        if is_a_blip and self._during(utterance) and (not is_a_move or utterance.noisy):
            return True
        said = f" {' '.join(words_of(text))} "
        quoted = any(
            said in f" {' '.join(words_of(line))} " for line, *_ in self._during(utterance)
        )
        if quoted and not self._echo.is_fed:
            return self.narrator_overlapped(utterance)
        kept = self._echo.kept(onset, end)
        if quoted and utterance.noisy and kept < self._params.largely_cancelled:
            return True
        if kept < self._params.mostly_cancelled or self._is_in_the_ring(utterance, kept):
            most = self._params.faintly_alike
        else:
            most = (
                self._params.somewhat_alike if quoted or self._echo.settling else self._params.alike
            )
        return self._echo.similarity(onset, end) > most

    def narrator_overlapped(self, utterance: Utterance) -> bool:
        spans = [
            (max(start, utterance.onset), min(end, utterance.end))
            for _, start, end in self._during(utterance)
        ]
        fed = self._echo.is_fed
        overlaps = (self._echo.sounding(start, end) if fed else end - start for start, end in spans)
        return sum(overlaps) >= self._params.real_overlap

    def _is_in_the_ring(self, utterance: Utterance, kept: float) -> bool:
        """A room rings on after a sentence, and less of that is cancelled than of the words."""
        onset, end = utterance.onset, utterance.end
        return (
            kept < self._params.half_cancelled
            and self._echo.sounding(onset, end) < (end - onset) / 2
        )

    def _during(self, utterance: Utterance) -> list[tuple[str, float, float]]:
        """The lines that were in the room, with the times at which they got there."""
        delay = max(self._echo.delay(), 0.0)
        lines = ((line, start + delay, end + delay) for line, start, end in self._lines)
        return [line for line in lines if line[1] < utterance.end and line[2] > utterance.onset]
