"""A heap is shouts, and any cheers, that ran into each other in one microphone."""

from dataclasses import dataclass, replace
from functools import cached_property

from voicegame.hearing.results import Transcript, Word
from voicegame.hearing.shouts.cries import Excerpt, ShoutReader
from voicegame.hearing.shouts.syllables import Syllable, syllable_at, syllables_in

# Seconds.
SAME_WORD = 0.12
_LONGEST_DROWNED = 1.5
_SHORTEST_SHOUT = 0.2


@dataclass(frozen=True)
class Heap:
    clip: Excerpt
    whole: Transcript
    """A reading of the whole clip. To be judged, it needs at least one shouted word."""
    earliest: float
    """No shout began before this."""
    end: float
    reader: ShoutReader
    racers: tuple[str, ...] = ()
    """The seats that may shout, if the game has said."""
    enrolled: bool = False
    """Voices are known, so nobody need say who they are."""

    @cached_property
    def shouted(self) -> list[Word]:
        return list(filter(self.reader.is_shouted, self.whole.words))

    @cached_property
    def syllables(self) -> list[Syllable]:
        """Where the first shout may have begun, earliest first. There is at least one."""
        sound, offset = self.clip.sound, self.clip.start
        since = max(self.earliest, self.shouted[0].start - _LONGEST_DROWNED)
        found = [replace(each, start=each.start + offset) for each in syllables_in(sound)]
        found = [each for each in found if since <= each.start <= self.end - _SHORTEST_SHOUT]
        first = self.shouted[0].start
        return found or [replace(syllable_at(sound, first - offset), start=first)]
