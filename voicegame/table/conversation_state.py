"""Where a game's conversation stands, and every way that it can change."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from voicegame.contract.cue import Cue
from voicegame.dialog.asking import ASK_AGAIN_AFTER
from voicegame.input.items import Said


@dataclass(frozen=True)
class Idle:
    """Nothing is left over from earlier words."""


@dataclass(frozen=True)
class JustMoved:
    """The next words may be the rest of this move."""

    said: Said


@dataclass(frozen=True)
class Asking:
    """The game wants the missing part of a move."""

    cues: Sequence[Cue]
    draft: object
    repeat_at: float | None
    """None once it has been asked again."""


@dataclass(frozen=True)
class Offering:
    """A guess waits for its yes."""

    cues: Sequence[Cue]
    guess: Said
    lapses_at: float


@dataclass(frozen=True)
class Correcting:
    """A read-back was refused, and the correction may be on its way: "no", a breath, "green"."""

    cues: Sequence[Cue]
    draft: object
    lapses_at: float


State = Idle | JustMoved | Asking | Offering | Correcting
OpenQuestion = Asking | Offering | Correcting


class Trigger(Enum):
    """What can end or change a state. `Conversation` enters one by making it."""

    WORDS = auto()
    """Any words came."""
    UNDERSTOOD = auto()
    """Words went to the game's script, with any draft."""
    GAME_CHANGED = auto()
    TIME_PASSED = auto()
    NARRATING = auto()
    ASKED_AGAIN = auto()


def after(state: State, trigger: Trigger, now: float) -> State:
    match state, trigger:
        case JustMoved() | Offering(), Trigger.WORDS:
            return Idle()
        case Asking() | Offering() | Correcting(), Trigger.UNDERSTOOD | Trigger.GAME_CHANGED:
            return Idle()
        case Offering(lapses_at=end) | Correcting(lapses_at=end), Trigger.TIME_PASSED if now > end:
            return Idle()
        case Asking(repeat_at=float()) as asking, Trigger.NARRATING:
            return replace(asking, repeat_at=now + ASK_AGAIN_AFTER)
        case Asking() as asking, Trigger.ASKED_AGAIN:
            return replace(asking, repeat_at=None)
    return state


def is_due_again(state: State, now: float) -> bool:
    return isinstance(state, Asking) and state.repeat_at is not None and now >= state.repeat_at
