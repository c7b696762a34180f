"""A Bake-Off table."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TypeVar, cast

from voicegame.engine.rules import Data, Setup, rule_for
from voicegame.games.bakeoff import events
from voicegame.games.bakeoff.cards import Card

FACES = ("egg", "milk", "butter", "sugar", "flour", "chocolate")
DICE = 4
POINTS = {"solo": 1, "bakeoff": 2, "overbaked": 0}
USUAL_TIMER = 60

_Item = TypeVar("_Item")


@dataclass(frozen=True)
class LastCard:
    """The latest card finished, Overbaked card drawn, or oven emptied."""

    type: str
    """The card's, or `served` or `burnt`."""
    name: str
    """The dessert's. For `burnt`, the cause: `overbaked`, `ring` or `skip`."""
    seat: str
    when: float
    count: int = 1


@dataclass(frozen=True)
class Dice:
    """One seat's dice, for the card now face up."""

    kept: tuple[str, ...] = ()
    showing: tuple[str, ...] = ()
    rolls: int = 0
    rolled_at: float | None = None
    due_at: float | None = None
    """In a race, when they next fall."""
    complete_at: float | None = None
    """In a race, when the seat could hear that it had every face."""
    frozen_until: float = 0.0


@dataclass(frozen=True)
class Claim:
    seat: str
    at: float
    doubt: str
    """Empty, `order` (too close to a rival) or `seat` (it may have been someone else)."""


@dataclass(frozen=True)
class Race:
    seats: tuple[str, ...]
    style: str
    tiebreak: bool
    waiting_since: float | None
    """Since when it has been held up by people."""
    prompted: bool = False
    started_at: float | None = None
    claims: tuple[Claim, ...] = ()
    judge_at: float | None = None


@dataclass(frozen=True)
class Dispute:
    """A race whose verdict the table may still overrule."""

    card: Card
    winner: str
    finishers: tuple[str, ...]
    tiebreak: bool
    until: float | None = None
    """When the next roll began."""


@dataclass(frozen=True)
class State:
    setup: Setup
    rules: Data
    scores: Mapping[str, int]
    seat: str
    deck: tuple[Card, ...] = ()
    card: Card | None = None
    taken: tuple[Card, ...] = ()
    """Finished, though in Hot Oven perhaps never served."""
    oven: tuple[Card, ...] = ()
    choosing_since: float | None = None
    """In Hot Oven, since when the choice has been to serve or go on."""
    overbaked: int = 0
    dice: Mapping[str, Dice] = field(default_factory=dict)
    race: Race | None = None
    turns: int = 0
    rounds: int = 0
    """How many a quick game has. Any other ends with its recipes."""
    spare: float = 0
    """Seconds that an Overbaked card has left for the next turn."""
    misses: Mapping[str, int] = field(default_factory=dict)
    """Each seat's rolls running with nothing needed, from card to card."""
    furthest_behind: Mapping[str, int] = field(default_factory=dict)
    turn_began: float = 0.0
    ends_at: float | None = None
    warned: float = 0.0
    """No warning is due at or above this many seconds left."""
    rung: bool = False
    expired: bool = False
    """The ring has been confirmed: no command begun before it is still on its way."""
    idle_since: float = 0.0
    nudged_at: float | None = None
    """When this turn's player was asked if they were there."""
    verdict: events.Verdict | None = None
    dispute: Dispute | None = None
    by_ear: bool = False
    """Shouts are being spoken, so a verdict may be misheard."""
    last_card: LastCard | None = None
    before_claim: "tuple[State, float] | None" = None
    """With real dice, the table as it was when the last card was claimed, and when that was."""
    closing_at: float | None = None
    tiebreak_winner: str | None = None
    winner: str | None = None

    def dice_of(self, seat: str) -> Dice:
        return self.dice.get(seat) or Dice()

    def missing(self, seat: str) -> list[str]:
        return without(self.card.recipe if self.card else (), self.dice_of(seat).kept)

    def timer(self, seat: str) -> float | None:
        seconds = self.rules.get("fixed_timer", rule_for(self.rules, "timer", seat, USUAL_TIMER))
        # In Hot Oven, with no ring to fear, the first player would bake the whole deck.
        untimed = USUAL_TIMER if self.rules.get("hot_oven") else None
        if seconds == "off":
            return untimed
        return self.shortened(seconds) if self.rules.get("quick") else cast(float, seconds)

    def shortened(self, seconds: float) -> int:
        """A quick game's turn: a half, or a third for four players or three with uneven timers."""
        timers = [rule_for(self.rules, "timer", seat, USUAL_TIMER) for seat in self.setup.seats]
        crowded = len(timers) == 4 or (len(timers) == 3 and len(set(timers)) > 1)
        return max(1, round(seconds / (3 if crowded else 2)))

    def has_real_dice(self, seat: str) -> bool:
        style = self.race.style if self.race else self.rules.get("race_style")
        return style == "real dice" and seat not in self.setup.bots

    @property
    def together(self) -> bool:
        """Several seats share one turn's clock, and one score."""
        return bool(self.rules.get("one_turn")) and len(self.setup.seats) > 1

    @property
    def recipes_left(self) -> int:
        return sum(card.type != "overbaked" for card in self.deck) + (self.card is not None)

    @property
    def rounds_raced(self) -> int:
        return sum(card.type == "bakeoff" for card in self.taken)

    @property
    def played_out(self) -> bool:
        """Nothing is left but to name the winner, or break a tie."""
        return self.rounds_raced == self.rounds if self.rounds else not self.recipes_left


def without(items: Iterable[_Item], removed: Iterable[_Item]) -> list[_Item]:
    rest = list(items)
    for item in removed:
        if item in rest:
            rest.remove(item)
    return rest


def needed_among(showing: Iterable[str], missing: Iterable[str]) -> list[str]:
    """The dice worth keeping, in the recipe's order."""
    wanted = list(missing)
    return without(wanted, without(wanted, showing))


def empty(setup: Setup) -> State:
    rules = {name: value for name, value in setup.rules.items() if name != "cards"}
    return State(setup, rules, dict.fromkeys(setup.seats, 0), setup.first)
