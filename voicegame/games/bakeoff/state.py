"""A Bake-Off table, and how each event changes it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from msgspec import UNSET

from voicegame.engine.events import Event, Seat
from voicegame.engine.rules import Data, Setup, rule_for
from voicegame.games.bakeoff import events
from voicegame.games.bakeoff.cards import Card

FACES = ("egg", "milk", "butter", "sugar", "flour", "chocolate")
DICE = 4
POINTS = {"solo": 1, "bakeoff": 2, "overbaked": 0}


@dataclass(frozen=True)
class LastCard:
    """The latest card taken, or Overbaked card drawn."""

    type: str
    name: str
    seat: str
    when: float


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
    verdict: events.Verdict | None = None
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
    match event:
        case events.Shuffled():
            return replace(state, deck=tuple(map(Card.read, event.deck)))
        case events.Turn():
            return _turn(state, event)
        case events.CardTurned():
            return _card(state, event)
        case events.Tiebreak():
            race = Race(tuple(event.seats), event.style, True, event.shown)
            return replace(state, card=event.card, race=race, ends_at=None, closing_at=None)
        case events.Rolled():
            return _rolled(state, event)
        case events.Kept():
            return _kept(state, event)
        case events.Taken():
            return _taken(state, event)
        case events.Returned():
            return _returned(state, event)
        case events.TimeWarning():
            return replace(state, warned=event.seconds)
        case events.Ring():
            return replace(state, rung=True)
        case events.TimeUp():
            return replace(state, expired=True)
        case events.RaceStarted():
            return _race_started(state, event)
        case events.Shaken():
            return _shaken(state, event)
        case events.Complete():
            return _complete(state, event)
        case events.Frozen():
            return _frozen(state, event)
        case events.Shouted():
            return _shouted(state, event)
        case events.Prompted():
            return replace(state, race=replace(_race(state), prompted=True))
        case events.Stalled():
            race = replace(_race(state), prompted=False, waiting_since=event.when)
            return replace(state, race=race)
        case events.RollOff():
            return state
        case events.Verdict():
            return replace(state, verdict=event)
        case events.Closing():
            return _closing(state, event)
        case Seat():
            return replace(state, setup=state.setup.after(event))
        case events.HandedOver():
            return _handed_over(state, event)
        case events.HouseRules():
            return _house_rules(state, event)
        case events.GameOver():
            return replace(state, winner=event.winner, race=None, ends_at=None, closing_at=None)
    raise ValueError(f"apply has no case for {event.name}")


def _with_dice(state: State, seat: str, dice: Dice) -> State:
    return replace(state, dice={**state.dice, seat: dice})


def _race(state: State) -> Race:
    if state.race is None:
        raise ValueError("no race is on")
    return state.race


def _turn(state: State, event: events.Turn) -> State:
    return replace(
        state,
        seat=event.seat,
        dice={},
        turns=state.turns + 1,
        turn_began=event.began,
        ends_at=event.ends_at,
        warned=event.seconds or 0,
        rung=False,
        expired=False,
    )


def _card(state: State, event: events.CardTurned) -> State:
    card = event.card
    if card.type == "overbaked":
        last = LastCard(card.type, card.name, state.seat, event.shown)
        return replace(state, deck=state.deck[1:], overbaked=state.overbaked + 1, last_card=last)
    race = Race(state.setup.seats, event.style, False, event.shown)
    return replace(
        state, deck=state.deck[1:], card=card, race=race if card.type != "solo" else None
    )


def _rolled(state: State, event: events.Rolled) -> State:
    dice = state.dice_of(event.seat)
    rolled = replace(
        dice,
        showing=tuple(event.faces),
        rolls=dice.rolls + 1,
        rolled_at=event.fell,
        due_at=event.due_at,
    )
    return _with_dice(state, event.seat, rolled)


def _kept(state: State, event: events.Kept) -> State:
    dice = state.dice_of(event.seat)
    showing = tuple(without(dice.showing, event.faces))
    kept = (*dice.kept, *event.faces)
    return _with_dice(state, event.seat, replace(dice, kept=kept, showing=showing))


def _race_started(state: State, event: events.RaceStarted) -> State:
    race = replace(
        _race(state), started_at=event.began, waiting_since=event.waiting, prompted=False
    )
    return replace(state, race=race, dice={s: Dice(due_at=at) for s, at in event.due.items()})


def _shaken(state: State, event: events.Shaken) -> State:
    state = replace(state, race=replace(_race(state), waiting_since=event.due_at, prompted=False))
    seat = event.seat
    return _with_dice(state, seat, replace(state.dice_of(seat), due_at=event.due_at))


def _complete(state: State, event: events.Complete) -> State:
    seat, race = event.seat, _race(state)
    if seat not in state.setup.bots and race.waiting_since is None:
        state = replace(state, race=replace(race, waiting_since=event.heard))
    dice = replace(state.dice_of(seat), complete_at=event.heard, due_at=None)
    return _with_dice(state, seat, dice)


def _frozen(state: State, event: events.Frozen) -> State:
    dice = state.dice_of(event.seat)
    due_at = None if dice.due_at is None else max(dice.due_at, event.until)
    return _with_dice(state, event.seat, replace(dice, frozen_until=event.until, due_at=due_at))


def _shouted(state: State, event: events.Shouted) -> State:
    race = _race(state)
    claims = tuple(Claim(seat, event.onset, event.doubt) for seat in event.seats)
    return replace(state, race=replace(race, claims=race.claims + claims, judge_at=event.judge_at))


def _taken(state: State, event: events.Taken) -> State:
    seat = event.seat
    claimed = state.has_real_dice(seat)
    return replace(
        state,
        scores={**state.scores, seat: state.scores[seat] + event.points},
        taken=(*state.taken, state.card) if state.card else state.taken,
        card=None,
        last_card=LastCard(event.type, event.dessert, seat, event.when),
        race=None,
        dice={},
        before_claim=(replace(state, before_claim=None), event.when) if claimed else None,
    )


def _returned(state: State, event: events.Returned) -> State:
    if state.before_claim is None:
        raise ValueError("no claim to take back")
    before, claimed_at = state.before_claim
    since = event.when - claimed_at

    def later(time: float | None) -> float | None:
        return None if time is None else time + since

    dice = {
        seat: replace(held, due_at=later(held.due_at), complete_at=later(held.complete_at))
        for seat, held in before.dice.items()
    }
    race = before.race and replace(before.race, claims=(), judge_at=None)
    ends_at = later(before.ends_at)
    before = replace(before, setup=state.setup, rules=state.rules)
    return replace(before, dice=dice, race=race, ends_at=ends_at, verdict=None)


def _closing(state: State, event: events.Closing) -> State:
    if event.winner:
        before = (replace(state, before_claim=None), event.when)
        state = replace(state, before_claim=before, card=None, race=None, dice={})
    return replace(state, closing_at=event.until, ends_at=None, tiebreak_winner=event.winner)


def _handed_over(state: State, event: events.HandedOver) -> State:
    seat = event.seat
    if state.race:
        race = replace(state.race, waiting_since=event.waiting, prompted=False)
        state = replace(state, race=race)
    # A bot's dice are no use to someone who rolls their own.
    held = Dice() if state.has_real_dice(seat) else state.dice_of(seat)
    dice = replace(held, due_at=event.due_at, complete_at=event.complete_at, frozen_until=0.0)
    return _with_dice(state, seat, dice)


def _house_rules(state: State, event: events.HouseRules) -> State:
    state = replace(state, rules=event.rules)
    if event.ends_at is not UNSET and event.seconds is not UNSET:
        state = replace(state, ends_at=event.ends_at, warned=event.seconds or 0)
    return state
