"""A stretch of one microphone's sound."""

from dataclasses import dataclass

from voicegame.sound.tape import RATE, Samples


@dataclass(frozen=True)
class Excerpt:
    """Mono sound, and where it begins on the listener's clock."""

    sound: Samples
    start: float

    @property
    def end(self) -> float:
        return self.start + len(self.sound) / RATE

    def cut(self, start: float, end: float) -> "Excerpt":
        first, last = (max(0, round((time - self.start) * RATE)) for time in (start, end))
        return Excerpt(self.sound[first:last], self.start + first / RATE)
