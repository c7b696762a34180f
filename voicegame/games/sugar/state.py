"""A game of Sugar as it stands, and how each event changes it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from voicegame.engine.rules import SEATS, Data, Event, Setup, rule_for
from voicegame.games.sugar.cards import ORANGE, PURPLE, Cards, unpack, without

HAND = 5
HEALTH = 10
QUIET_ROUNDS = 5


@dataclass(frozen=True)
class Deal:
    """A `pact`, `trade` or `promise` that `seat` put to `partner` in turn number `made`."""

    kind: str
    seat: str
    partner: str
    made: int
    target: str | None = None
    """A pact's victim, or whom a promise is to heal or attack."""
    count: int = 1
    """A pact's candies, or the cards that each side of a trade gives."""
    deed: str | None = None
    give: str | None = None
    get: str | None = None
    give_squares: int | None = None
    get_squares: int | None = None

    def other(self, seat: str) -> str | None:
        """That seat's opposite number, if it is in this deal."""
        return {self.seat: self.partner, self.partner: self.seat}.get(seat)


@dataclass(frozen=True)
class Play:
    """An `attack` or `heal` on one target, or a `swap` of `amount` cards (0 for a pass)."""

    kind: str
    seat: str
    amount: int
    target: str | None = None
    colour: str | None = None
    health: int | None = None
    """The target's, after."""
    change: int = 0
    """The health that it really lost or gained."""


@dataclass(frozen=True)
class Board:
    """What lies open on the table."""

    players: tuple[str, ...]
    """In the order of play. The dummy is not one of them."""
    bots: tuple[str, ...]
    dummy: str | None
    rules: Data
    health: Mapping[str, int] = field(default_factory=dict)
    candy: Mapping[str, int] = field(default_factory=dict)
    turn: str | None = None
    turn_number: int = 0
    turns_begun: Mapping[str, int] = field(default_factory=dict)
    last_move: tuple[Play, ...] = ()
    offers: tuple[Deal, ...] = ()
    """Waiting for an answer. They end with the turn."""
    offered: tuple[str, ...] = ()
    """The kinds of deal already offered in this turn."""
    pacts: tuple[Deal, ...] = ()
    promises: tuple[Deal, ...] = ()
    betrayals: tuple[Deal, ...] = ()
    """Promises that were broken."""
    snubs: tuple[Deal, ...] = ()
    """Offers that were declined or ignored."""
    quiet_turns: int = 0
    asking_to_stop: bool = False
    over: bool = False
    winner: str | None = None

    @property
    def living(self) -> list[str]:
        return [seat for seat, health in self.health.items() if health > 0]

    @property
    def people(self) -> list[str]:
        return [seat for seat in self.players if seat not in self.bots]

    @property
    def living_people(self) -> list[str]:
        return [seat for seat in self.living if seat in self.people]

    @property
    def secret_hands(self) -> bool:
        return bool(self.rules.get("secret_hands"))

    @property
    def orange_heals(self) -> bool:
        return len(self.living) > 2 or bool(self.rules.get("orange_always_heals"))

    def rivals(self, seat: str) -> list[str]:
        return [other for other in self.living if other != seat]

    def partners(self, seat: str) -> list[str]:
        return [other for other in self.rivals(seat) if other != self.dummy]

    def hand_limit(self, seat: str) -> int:
        return HAND + max(self.candy[seat] - 1, 0)

    def starting_health(self, seat: str) -> int:
        head_start = rule_for(self.rules, "extra_health", seat, 0)
        return int(self.rules.get("starting_health", HEALTH) + head_start * (seat in self.people))

    def most_health(self, seat: str) -> int:
        return self.starting_health(seat) + int(self.rules.get("most_health", HEALTH)) - HEALTH

    def is_hurt(self, seat: str) -> bool:
        return self.health[seat] < self.most_health(seat)

    def healed(self, seat: str, amount: int) -> int:
        return max(self.health[seat], min(self.health[seat] + amount, self.most_health(seat)))

    def wild_attackers(self) -> list[str]:
        return [PURPLE, *(seat for seat, health in self.health.items() if health == 0)]

    def colours_for(self, deed: str, seat: str, target: str) -> list[str]:
        """The colours with which a seat can attack or heal a living target; its own comes first."""
        if deed == "attack":
            return [] if target == seat else [target, *self.wild_attackers()]
        return [seat] * (target == seat) + [ORANGE] * self.orange_heals


@dataclass(frozen=True)
class State(Board):
    first: str = ""
    hands: Mapping[str, Cards] = field(default_factory=dict)
    deck: Cards = ()
    discards: Cards = ()


def empty(setup: Setup) -> State:
    return State(
        players=tuple(setup.seats),
        bots=tuple(seat for seat in setup.seats if seat in setup.bots),
        dummy=next((seat for seat in SEATS if seat not in setup.seats), None),
        rules=dict(setup.rules),
        first=setup.first,
    )


def apply(state: State, event: Event) -> State:
    return replace(state, **_CHANGES[event.name](state, event))


_Changes = dict[str, Any]


def _dealt(state: State, event: Event) -> _Changes:
    return {
        "health": {seat: event.data["health"][seat] for seat in SEATS},
        "candy": dict.fromkeys(SEATS, 1),
        "hands": {seat: unpack(event.secret["hands"][seat]) for seat in state.players},
        "deck": unpack(event.secret["deck"]),
    }


def _turn(state: State, event: Event) -> _Changes:
    seat = event.data["seat"]
    return {
        "turn": seat,
        "turn_number": state.turn_number + 1,
        "turns_begun": {**state.turns_begun, seat: state.turns_begun.get(seat, 0) + 1},
        "offers": (),
        "offered": (),
        "snubs": state.snubs + tuple(deal for deal in state.offers if deal.kind != "promise"),
    }


def _discard(state: State, seat: str, cards: Cards) -> _Changes:
    hands = {**state.hands, seat: without(state.hands[seat], cards)}
    return {"hands": hands, "discards": state.discards + cards}


def _moved(state: State, event: Event) -> _Changes:
    play = play_of(event)
    same_move = event.data.get("part", 0) > 0
    health = {} if play.target is None else {play.target: play.health}
    return {
        **_discard(state, play.seat, unpack(event.data["cards"])),
        "health": {**state.health, **health},
        "last_move": (*state.last_move, play) if same_move else (play,),
        "quiet_turns": 0 if play.kind == "attack" else state.quiet_turns + (not same_move),
        "asking_to_stop": False,
    }


def play_of(event: Event) -> Play:
    data = event.data
    if event.name == "swap":
        return Play("swap", data["seat"], data["count"])
    fields = (data[name] for name in ("seat", "amount", "target", "colour", "health", "change"))
    return Play(event.name, *fields)


def deal_of(event: Event) -> Deal:
    return Deal(**event.data["deal"])


def _drew(state: State, event: Event) -> _Changes:
    seat, cards = event.data["seat"], unpack(event.secret["cards"])
    hands = {**state.hands, seat: state.hands[seat] + cards}
    return {"hands": hands, "deck": without(state.deck, cards)}


def _knocked_out(state: State, event: Event) -> _Changes:
    seat = event.data["seat"]
    hand = {} if seat == state.dummy else _discard(state, seat, state.hands[seat])
    return {**hand, "candy": {seat: event.data["candy"][seat] for seat in SEATS}}


def _less(deals: tuple[Deal, ...], event: Event) -> tuple[Deal, ...]:
    gone = deal_of(event)
    return tuple(deal for deal in deals if deal != gone)


def _offered(state: State, event: Event) -> _Changes:
    deal = deal_of(event)
    return {
        "offers": (*state.offers, deal),
        "offered": (*state.offered, deal.kind),
        "promises": state.promises + (deal,) * (deal.kind == "promise"),
    }


def _declined(state: State, event: Event) -> _Changes:
    return {
        "offers": _less(state.offers, event),
        "promises": _less(state.promises, event),
        "snubs": (*state.snubs, deal_of(event)),
    }


def _traded(state: State, event: Event) -> _Changes:
    seat, partner = event.data["seat"], event.data["partner"]
    given, got = unpack(event.secret["given"]), unpack(event.secret["got"])
    hands = {
        seat: without(state.hands[seat], given) + got,
        partner: without(state.hands[partner], got) + given,
    }
    return {"offers": _less(state.offers, event), "hands": {**state.hands, **hands}}


def _promise_ended(state: State, event: Event) -> _Changes:
    broken = (deal_of(event),) * (event.data["how"] == "broken")
    return {"promises": _less(state.promises, event), "betrayals": state.betrayals + broken}


_CHANGES: dict[str, Callable[[State, Event], _Changes]] = {
    "dealt": _dealt,
    "house_rules": lambda state, event: {"rules": dict(event.data["rules"])},
    "turn": _turn,
    "attack": _moved,
    "heal": _moved,
    "swap": _moved,
    "reshuffled": lambda state, event: {"deck": unpack(event.secret["deck"]), "discards": ()},
    "drew": _drew,
    "knocked_out": _knocked_out,
    "offer": _offered,
    "declined": _declined,
    "pact": lambda state, event: {
        "offers": _less(state.offers, event),
        "pacts": (*state.pacts, deal_of(event)),
    },
    "trade": _traded,
    "promise": lambda state, event: {"offers": _less(state.offers, event)},
    "pact_ended": lambda state, event: {"pacts": _less(state.pacts, event)},
    "promise_ended": _promise_ended,
    "stalled": lambda state, event: {"asking_to_stop": True, "quiet_turns": 0},
    "played_on": lambda state, event: {"asking_to_stop": False},
    "game_over": lambda state, event: {
        "over": True,
        "winner": event.data["winner"],
        "turn": None,
        "offers": (),
        "asking_to_stop": False,
    },
}
