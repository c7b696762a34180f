"""A Bake-Off table, and how each event changes it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace

from voicegame.engine.rules import Data, Event, Setup, rule_for

FACES = ("egg", "milk", "butter", "sugar", "flour", "chocolate")
DICE = 4
POINTS = {"solo": 1, "bakeoff": 2, "overbaked": 0}


@dataclass(frozen=True)
class Card:
    type: str
    name: str
    recipe: tuple[str, ...]

    @classmethod
    def read(cls, data: Data) -> "Card":
        return cls(data["type"], data["dessert"], tuple(data["recipe"]))

    def written(self) -> Data:
        return {"type": self.type, "dessert": self.name, "recipe": list(self.recipe)}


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
class State:
    setup: Setup
    rules: Data
    scores: Mapping[str, int]
    seat: str
    deck: tuple[Card, ...] = ()
    card: Card | None = None
    taken: tuple[Card, ...] = ()
    overbaked: int = 0
    dice: Mapping[str, Dice] = field(default_factory=dict)
    race: Race | None = None
    turns: int = 0
    turn_began: float = 0.0
    ends_at: float | None = None
    warned: float = 0.0
    """No warning is due at or above this many seconds left."""
    rung: bool = False
    expired: bool = False
    """The ring has been confirmed: no command begun before it is still on its way."""
    verdict: Data | None = None
    last_card: Data | None = None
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
        seconds = self.rules.get("fixed_timer", rule_for(self.rules, "timer", seat, 60))
        return None if seconds == "off" else seconds

    def has_real_dice(self, seat: str) -> bool:
        style = self.race.style if self.race else self.rules.get("race_style")
        return style == "real dice" and seat not in self.setup.bots

    @property
    def recipes_left(self) -> int:
        return sum(card.type != "overbaked" for card in self.deck) + (self.card is not None)


def without(faces: Iterable[str], removed: Iterable[str]) -> list[str]:
    rest = list(faces)
    for face in removed:
        if face in rest:
            rest.remove(face)
    return rest


def needed_among(showing: Iterable[str], missing: Iterable[str]) -> list[str]:
    """The dice worth keeping, in the recipe's order."""
    wanted = list(missing)
    return without(wanted, without(wanted, showing))


def empty(setup: Setup) -> State:
    rules = {name: value for name, value in setup.rules.items() if name != "cards"}
    return State(setup, rules, dict.fromkeys(setup.seats, 0), setup.first)


def apply(state: State, event: Event) -> State:
    return _CHANGES[event.name](state, {**event.data, **event.secret})


def _with_dice(state: State, seat: str, dice: Dice) -> State:
    return replace(state, dice={**state.dice, seat: dice})


def _race(state: State) -> Race:
    if state.race is None:
        raise ValueError("no race is on")
    return state.race


def _turn(state: State, data: Data) -> State:
    return replace(
        state,
        seat=data["seat"],
        dice={},
        turns=state.turns + 1,
        turn_began=data["began"],
        ends_at=data["ends_at"],
        warned=data["seconds"] or 0,
        rung=False,
        expired=False,
    )


def _last_card(data: Data, seat: str, when: float) -> Data:
    return {"type": data["type"], "name": data["dessert"], "seat": seat, "when": when}


def _card(state: State, data: Data) -> State:
    card = Card.read(data)
    if card.type == "overbaked":
        last = _last_card(data, state.seat, data["shown"])
        return replace(state, deck=state.deck[1:], overbaked=state.overbaked + 1, last_card=last)
    race = Race(state.setup.seats, data["style"], False, data["shown"])
    return replace(
        state, deck=state.deck[1:], card=card, race=race if card.type != "solo" else None
    )


def _tiebreak(state: State, data: Data) -> State:
    race = Race(tuple(data["seats"]), data["style"], True, data["shown"])
    return replace(state, card=Card.read(data), race=race, ends_at=None, closing_at=None)


def _rolled(state: State, data: Data) -> State:
    dice = state.dice_of(data["seat"])
    rolled = replace(
        dice,
        showing=tuple(data["faces"]),
        rolls=dice.rolls + 1,
        rolled_at=data["fell"],
        due_at=data.get("due_at"),
    )
    return _with_dice(state, data["seat"], rolled)


def _kept(state: State, data: Data) -> State:
    dice = state.dice_of(data["seat"])
    showing = tuple(without(dice.showing, data["faces"]))
    kept = (*dice.kept, *data["faces"])
    return _with_dice(state, data["seat"], replace(dice, kept=kept, showing=showing))


def _race_started(state: State, data: Data) -> State:
    race = replace(
        _race(state), started_at=data["began"], waiting_since=data["waiting"], prompted=False
    )
    return replace(state, race=race, dice={s: Dice(due_at=at) for s, at in data["due"].items()})


def _shaken(state: State, data: Data) -> State:
    state = replace(state, race=replace(_race(state), waiting_since=data["due_at"], prompted=False))
    seat = data["seat"]
    return _with_dice(state, seat, replace(state.dice_of(seat), due_at=data["due_at"]))


def _complete(state: State, data: Data) -> State:
    seat, race = data["seat"], _race(state)
    if seat not in state.setup.bots and race.waiting_since is None:
        state = replace(state, race=replace(race, waiting_since=data["heard"]))
    dice = replace(state.dice_of(seat), complete_at=data["heard"], due_at=None)
    return _with_dice(state, seat, dice)


def _frozen(state: State, data: Data) -> State:
    dice = state.dice_of(data["seat"])
    due_at = None if dice.due_at is None else max(dice.due_at, data["until"])
    return _with_dice(state, data["seat"], replace(dice, frozen_until=data["until"], due_at=due_at))


def _shouted(state: State, data: Data) -> State:
    race = _race(state)
    claims = tuple(Claim(seat, data["onset"], data["doubt"]) for seat in data["seats"])
    return replace(
        state, race=replace(race, claims=race.claims + claims, judge_at=data["judge_at"])
    )


def _taken(state: State, data: Data) -> State:
    seat = data["seat"]
    claimed = state.has_real_dice(seat)
    return replace(
        state,
        scores={**state.scores, seat: state.scores[seat] + data["points"]},
        taken=(*state.taken, state.card) if state.card else state.taken,
        card=None,
        last_card=_last_card(data, seat, data["when"]),
        race=None,
        dice={},
        before_claim=(replace(state, before_claim=None), data["when"]) if claimed else None,
    )


def _returned(state: State, data: Data) -> State:
    if state.before_claim is None:
        raise ValueError("no claim to take back")
    before, claimed_at = state.before_claim
    since = data["when"] - claimed_at

    def later(time: float | None) -> float | None:
        return None if time is None else time + since

    dice = {
        seat: replace(held, due_at=later(held.due_at), complete_at=later(held.complete_at))
        for seat, held in before.dice.items()
    }
    race = before.race and replace(before.race, claims=(), judge_at=None)
    ends_at = later(before.ends_at)
    return replace(before, rules=state.rules, dice=dice, race=race, ends_at=ends_at, verdict=None)


def _closing(state: State, data: Data) -> State:
    if data["winner"]:
        before = (replace(state, before_claim=None), data["when"])
        state = replace(state, before_claim=before, card=None, race=None, dice={})
    return replace(state, closing_at=data["until"], ends_at=None, tiebreak_winner=data["winner"])


def _house_rules(state: State, data: Data) -> State:
    state = replace(state, rules=data["rules"])
    if "ends_at" in data:
        state = replace(state, ends_at=data["ends_at"], warned=data["seconds"] or 0)
    return state


_CHANGES: dict[str, Callable[[State, Data], State]] = {
    "shuffled": lambda state, data: replace(state, deck=tuple(map(Card.read, data["deck"]))),
    "turn": _turn,
    "card": _card,
    "tiebreak": _tiebreak,
    "rolled": _rolled,
    "kept": _kept,
    "taken": _taken,
    "returned": _returned,
    "warning": lambda state, data: replace(state, warned=data["seconds"]),
    "ring": lambda state, data: replace(state, rung=True),
    "time_up": lambda state, data: replace(state, expired=True),
    "race_started": _race_started,
    "shaken": _shaken,
    "complete": _complete,
    "frozen": _frozen,
    "shouted": _shouted,
    "prompted": lambda state, data: replace(state, race=replace(_race(state), prompted=True)),
    "stalled": lambda state, data: replace(
        state, race=replace(_race(state), prompted=False, waiting_since=data["when"])
    ),
    "roll_off": lambda state, data: state,
    "verdict": lambda state, data: replace(state, verdict=data),
    "closing": _closing,
    "house_rules": _house_rules,
    "game_over": lambda state, data: replace(
        state, winner=data["winner"], race=None, ends_at=None, closing_at=None
    ),
}
