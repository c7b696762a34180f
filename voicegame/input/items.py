"""What the loop hands to a game or a menu."""

from dataclasses import dataclass, replace

from voicegame.engine.rules import Source
from voicegame.language.phrasebook import Intent

UNKNOWN = "unknown"
"""The intent of a typed line that is no phrase. Its text is the line itself."""


@dataclass(frozen=True)
class Said:
    """A phrase, whether spoken, typed or standing behind a key."""

    intent: Intent
    at: float
    source: Source
    seat: str | None = None
    tie: bool = False
    line: str = ""
    """What was typed, where the intent is only a guess at it."""
    agreed: bool = False
    """It was a guess, and has had its yes."""

    @property
    def as_it_came(self) -> "Said":
        return replace(self, intent=Intent(UNKNOWN, self.line))

    @property
    def agreed_to(self) -> "Said":
        return replace(self, intent=replace(self.intent, chance=1.0), agreed=True)


@dataclass(frozen=True)
class Key:
    role: str
    """A digit, or a role from `bindings`."""
    at: float
    seat: str | None = None
    """Whose it is. None for the keyboard, which everyone shares."""


@dataclass(frozen=True)
class Recovered:
    """A device is back, and players may have lost their place."""


@dataclass(frozen=True)
class Stalled:
    """The program stood still, and nobody could play."""

    since: float
    cause: str
    """Empty if it was so short that play can simply go on."""


Input = Said | Key | Recovered | Stalled


class Leave(Exception):
    """Time to stop: the player quit, input ended, or the system asked."""

    def __init__(self, said_goodbye: bool = False) -> None:
        self.said_goodbye = said_goodbye


class ToMenu(Exception):
    """The players have left a game, which is saved, for the main menu."""
