"""What every game's rules are made of, and a match played by them. No I/O, no clock, no English.

Rules are two pure functions. `decide` judges a command and returns events; `apply` folds an event
into the state and judges nothing. A save holds only events, so it outlives a mended rule.
"""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from enum import StrEnum
from random import Random
from typing import Any, Generic, TypeVar

from voicegame.engine.events import Event, GameOver, HouseRules, Seat, Vocabulary

SEATS = ("red", "blue", "green", "yellow")
STRENGTHS = ("gentle", "steady", "sharp")

State = TypeVar("State")
View = TypeVar("View")
Data = Mapping[str, Any]
"""Plain JSON values only (lists, not tuples), so that it reads back from a save unchanged."""


class Source(StrEnum):
    VOICE = "voice"
    TYPED = "typed"
    KEY = "key"
    BOT = "bot"
    CLOCK = "clock"

    @property
    def is_person(self) -> bool:
        return self not in (Source.BOT, Source.CLOCK)


@dataclass(frozen=True)
class Command:
    """Something asked of the rules. Times are on the game clock, which stands still in a pause.

    Every game takes `start` (deal and begin) and `house_rules` (`args` are the new rules).
    """

    name: str
    args: Data = field(default_factory=dict)
    seat: str | None = None
    """None when nobody knows who spoke."""
    at: float = 0.0
    """When the speech or key press began."""
    source: Source = Source.TYPED
    contested: bool = False
    """Its order matters, so it waits until every microphone has been heard up to `at`."""
    lag: float = 0.0
    """From `at` until the table hears the outcome."""

    @property
    def lands_at(self) -> float:
        return self.at + self.lag


@dataclass(frozen=True)
class Refusal:
    reason: str
    data: Data = field(default_factory=dict)


@dataclass(frozen=True)
class Setup:
    seats: tuple[str, ...]
    """People and bots, in the order of play."""
    bots: Mapping[str, str]
    """Seat to strength."""
    first: str
    seed: int
    rules: Data
    """House rules by name. One that is missing has its default."""

    @property
    def people(self) -> tuple[str, ...]:
        return tuple(seat for seat in self.seats if seat not in self.bots)

    def after(self, change: Seat) -> "Setup":
        bots = {**self.bots, change.seat: change.strength}
        kept = (s for s in self.seats if s in bots and (s != change.seat or change.by == "bot"))
        return replace(self, bots={seat: bots[seat] for seat in kept})


def rule_for(rules: Data, name: str, seat: str, default: Any) -> Any:
    """A house rule that one seat may have its own value of: `timer_red` outranks `timer`."""
    return rules.get(f"{name}_{seat}", rules.get(name, default))


@dataclass(frozen=True)
class Chance:
    """Randomness named by its purpose, so that timing and resuming never change the dice."""

    seed: int

    def __call__(self, *purpose: str | int) -> Random:
        return Random(":".join(map(str, (self.seed, *purpose))))


@dataclass(frozen=True)
class Rules(Generic[State, View]):
    events: Vocabulary
    empty: Callable[[Setup], State]
    """The table before `start`."""
    decide: Callable[[State, Command, Chance], Sequence[Event] | Refusal]
    """The table itself gives `start`, `house_rules`, and `seat`, whose args make a `Seat`."""
    apply: Callable[[State, Event], State]
    view: Callable[[State, str | None], View]
    """A frozen dataclass of what a seat may see; with None, of what the whole room may see."""
    waiting_for: Callable[[State], Sequence[str]]
    """The seats whose word the game needs, or may take, next."""
    alarms: Callable[[State], Sequence[Command]] = lambda state: ()
    """Commands that the clock gives when their time comes."""


class Draft(Generic[State]):
    """Helps `decide` make several events, each seeing the state that the last one left."""

    def __init__(self, state: State, apply: Callable[[State, Event], State]) -> None:
        self.state = state
        self.events: list[Event] = []
        self._apply = apply

    def add(self, event: Event) -> None:
        self.events.append(event)
        self.state = self._apply(self.state, event)


@dataclass(frozen=True)
class Plan:
    """What a bot means to do next. It is asked again whenever anything happens."""

    name: str
    args: Data = field(default_factory=dict)
    think: float = 1.0
    """Seconds to wait once the narrator is quiet, as a person would."""
    at: float | None = None
    """Or a fixed time on the game clock, when it races."""
    contested: bool = False


Bot = Callable[[View, str, str, Chance], Plan | None]
"""From a seat's view, that seat and its strength. It keeps no memory beyond the view."""


class Match(Generic[State, View]):
    """One game in progress."""

    def __init__(self, rules: Rules[State, View], setup: Setup) -> None:
        self.rules = rules
        self.setup = setup
        """Its bots are as they now stand."""
        self.history: list[Event] = []
        self.state = rules.empty(setup)
        self.chance = Chance(setup.seed)
        self.result: GameOver | None = None
        self._before_last_move: State | None = None
        self._history_before_last_move = 0

    def judge(self, command: Command) -> Sequence[Event] | Refusal:
        """What the command would do. Nothing changes until `commit`."""
        if self.result is not None:
            return Refusal("game_over")
        return self.rules.decide(self.state, command, self.chance)

    def commit(self, events: Sequence[Event], source: Source) -> None:
        if any(
            event.reveals or isinstance(event, GameOver | HouseRules | Seat) for event in events
        ):
            self._before_last_move = None
        elif source.is_person:
            self._before_last_move, self._history_before_last_move = self.state, len(self.history)
        self.history += events
        for event in events:
            self.state = self.rules.apply(self.state, event)
            if isinstance(event, GameOver):
                self.result = event
            elif isinstance(event, Seat):
                self.setup = self.setup.after(event)

    def play(self, command: Command) -> Sequence[Event] | Refusal:
        outcome = self.judge(command)
        if not isinstance(outcome, Refusal):
            self.commit(outcome, command.source)
        return outcome

    @property
    def can_undo(self) -> bool:
        return self._before_last_move is not None

    def undo(self) -> None:
        """Go back to before the last move by a person, if nothing was revealed by or since it."""
        if self._before_last_move is not None:
            self.state = self._before_last_move
            self._before_last_move = None
            del self.history[self._history_before_last_move :]

    def as_if_undone(self) -> "Match[State, View]":
        """A copy to judge by, before anything is really taken back."""
        earlier = copy(self)
        earlier.history = list(self.history)
        earlier.undo()
        return earlier

    def view(self, seat: str | None = None) -> View:
        return self.rules.view(self.state, seat)
