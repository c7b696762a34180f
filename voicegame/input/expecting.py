"""What the caller of the loop is waiting for. It says so afresh each time that it polls."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from voicegame.language.phrasebook import Phrasebook

if TYPE_CHECKING:
    from voicegame.hearing.shouts.voices import Voiceprints

YES_NO = ("yes", "no")


@dataclass(frozen=True)
class Question:
    text: str
    choices: Sequence[str] = ()
    """In the order of their numbers."""
    to: str | None = None
    """The seat that must answer, if not anyone."""
    secret: bool = False
    """Its text is for that seat alone."""
    answers: Sequence[str] = ()
    """Words that answer it, besides the choices. A phone has a button for each."""
    in_a_menu: bool = False
    """Back, help and quit come back to it, and no answer can reach the game as a move."""
    takes_words: bool = False
    """A phone may type its answer."""


@dataclass(frozen=True)
class Speakers:
    """How players are told apart."""

    channels: tuple[str | None, ...] = ()
    """The seat of each of the microphone's."""
    voices: Voiceprints | None = None


@dataclass(frozen=True)
class Expecting:
    phrasebook: Phrasebook
    question: Question | None = None
    """Answers such as yes and no count only while there is one."""
    likely: tuple[str, ...] = ()
    """Phrases that begin like these."""
    racing: bool = False
    racers: tuple[str, ...] = ()
    speakers: Speakers = Speakers()
    due: float | None = None
    """When the caller next has something to do. Simulated time runs up to it."""
    a_person: bool = True
    """Nothing happens until a person acts."""
    dictation: bool = False
    """Any word may be said, such as a name."""
    takes_moves: bool = False
    """It is the game that is waiting, not a menu or a question of the table's."""
    listed: Question | None = None
    """A numbered list that the keys have opened."""
