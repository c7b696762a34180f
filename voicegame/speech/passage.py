"""The words of one cue, on their way from whichever voice can say them."""

from collections import deque
from concurrent.futures import Future
from dataclasses import dataclass

from voicegame.sound.clips import Clip
from voicegame.speech import shaping
from voicegame.speech.diction import breaths_of
from voicegame.speech.natural_voice import OWN_RATE, NaturalVoice
from voicegame.speech.synthesis import Speech


@dataclass(frozen=True)
class Delivery:
    rate: int
    """Words a minute, for these words."""
    usual_rate: int
    """The natural voice renders at this alone, so that one rendering serves for both."""
    system_voice: str
    private: bool


@dataclass
class _Part:
    text: str
    clip: Future[Clip | None]
    natural: bool


class Passage:
    def __init__(
        self, text: str, delivery: Delivery, system: Speech, natural: NaturalVoice | None
    ) -> None:
        self._delivery, self._system = delivery, system
        rate, private = delivery.usual_rate, delivery.private
        self._parts = deque(
            [_Part(each, natural.render(each, rate, private), True) for each in breaths_of(text)]
            if natural
            else []
        ) or deque([self._by_system(text)])

    @property
    def finished(self) -> bool:
        return not self._parts

    @property
    def gap(self) -> float:
        """Seconds between its sentences."""
        return shaping.gap_between_sentences(self._delivery.rate)

    def is_ready(self) -> bool:
        """Whether `take` has something. The system's voice is given what the natural one drops."""
        if not self._parts:
            return False
        part = self._parts[0]
        if part.natural and part.clip.done() and part.clip.result() is None:
            part = self._parts[0] = self._by_system(part.text)
        return part.clip.done()

    def take(self) -> Clip | None:
        """The next sentence, or more. None if no voice could say it."""
        part = self._parts.popleft()
        clip, delivery = part.clip.result(), self._delivery
        if clip and part.natural:
            return shaping.hurried(clip, delivery.rate / min(delivery.usual_rate, OWN_RATE))
        return clip

    def cancel(self) -> None:
        while self._parts:
            self._parts.pop().clip.cancel()

    def _by_system(self, text: str) -> _Part:
        delivery = self._delivery
        return _Part(text, self._system.render(text, delivery.rate, delivery.system_voice), False)
