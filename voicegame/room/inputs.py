"""What the loop hands to a game or a menu."""

from dataclasses import dataclass
from enum import Enum, auto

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


@dataclass(frozen=True)
class Key:
    role: str
    """A digit, or a role from `keys`."""
    at: float


class Notice(Enum):
    RECOVERED = auto()
    """A device is back, and players may have lost their place."""
    SLEPT = auto()


Input = Said | Key | Notice


class Leave(Exception):
    """Time to stop: the player quit, input ended, or the system asked."""
