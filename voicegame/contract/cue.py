"""A line or a sound for the narrator."""

from dataclasses import dataclass
from enum import IntEnum


class Lasts(IntEnum):
    """How soon a cue goes stale. "Stop" silences them all."""

    UNTIL_COMMAND = 0
    """Dropped by any new command: dice, answers, refusals."""
    UNTIL_MOVE = 1
    """Outlives a question or a refusal, but not the next move: a hand, a prompt."""
    UNTIL_BEGUN = 2
    """A move can cut it short but not skip it: a card read out. A newer one replaces it."""
    UNTIL_SAID = 3
    """News that nobody may miss: whose turn, points, a knock-out."""


@dataclass(frozen=True)
class Cue:
    """A sound, then words. Either may be left out."""

    text: str = ""
    sound: str = ""
    """A file in `audio/`, without its ending."""
    caption: str = ""
    """Printed in place of the sound when there is no speaker."""
    seat: str | None = None
    """Places the sound left or right."""
    lasts: Lasts = Lasts.UNTIL_COMMAND
    at_once: bool = False
    """The sound plays now, over any speech, and does not wait its turn."""
    delay: float = 0.0
    """Seconds of silence before it."""
    stops_clock: bool = False
    brisk: bool = False
    """Spoken a little faster, because the player is paying for it in time."""
    to: str | None = None
    """The seat whose secret it holds. With secret hands it reaches that seat, and nobody else."""
    music: bool = False
    """The sound gives way as words do: it ducks under a voice, and ends with the cue."""
    pauses: bool = False
    """The game then waits for "continue" or a move."""
    teaches: bool = False
    """Help or a lesson, which the pages keep in view until the next move."""
