"""A game of Sugar as it stands, and how each event changes it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from voicegame.engine.events import Event, GameOver, HouseRules, Seat
from voicegame.engine.rules import SEATS, Data, Setup, rule_for
from voicegame.games.sugar import events
from voicegame.games.sugar.cards import ORANGE, PURPLE, Cards, unpack, without
from voicegame.games.sugar.events import Deal

HAND = 5
HEALTH = 10
QUIET_ROUNDS = 5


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
    added_health: int = 0
    """Everyone's, in a quick game that began with few people, since bots take little time."""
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
    """Each word that `seat` has yet to keep. A truce or a bargain is here once for each side.

    For a promise to spare someone, `count` is how many more turns it covers.
    """
    betrayals: tuple[Deal, ...] = ()
    """Deals of any kind in which `seat` crossed `partner`."""
    snubs: tuple[Deal, ...] = ()
    """Offers that were declined or ignored."""
    head_starts: Mapping[str, int] = field(default_factory=dict)
    """The extra health that each seat has been given."""
    lowest_health: Mapping[str, int] = field(default_factory=dict)
    last_leader: str | None = None
    """Whoever last led alone as a turn began."""
    led_since: int = 0
    """The number of the turn that they first began in the lead."""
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

    @property
    def leader(self) -> str | None:
        """The one player with the most candy, and then the most health. None in a tie."""
        ranks = {seat: (self.candy[seat], self.health[seat]) for seat in self.players}
        best = [seat for seat, rank in ranks.items() if rank == max(ranks.values())]
        return best[0] if len(best) == 1 else None

    def rivals(self, seat: str) -> list[str]:
        return [other for other in self.living if other != seat]

    def partners(self, seat: str) -> list[str]:
        return [other for other in self.rivals(seat) if other != self.dummy]

    def hand_limit(self, seat: str) -> int:
        return HAND + max(self.candy[seat] - 1, 0)

    def head_start(self, seat: str) -> int:
        return int(rule_for(self.rules, "extra_health", seat, 0)) * (seat in self.people)

    def starting_health(self, seat: str) -> int:
        usual = int(self.rules.get("starting_health", HEALTH)) + self.added_health
        return usual + self.head_start(seat)

    def most_health(self, seat: str) -> int:
        return self.starting_health(seat) + int(self.rules.get("most_health", HEALTH)) - HEALTH

    def is_hurt(self, seat: str) -> bool:
        return self.health[seat] < self.most_health(seat)

    def healed(self, seat: str, amount: int) -> int:
        return max(self.health[seat], min(self.health[seat] + amount, self.most_health(seat)))

    def offer_to(self, seats: Sequence[str]) -> Deal | None:
        """The latest that one of these seats has to answer."""
        return next((offer for offer in reversed(self.offers) if offer.partner in seats), None)

    def wild_attackers(self) -> list[str]:
        return [PURPLE, *(seat for seat, health in self.health.items() if health == 0)]

    def colours_for(self, deed: str, seat: str, target: str) -> list[str]:
        """The colours with which a seat can attack or heal a living target; its own comes first."""
        if deed == "attack":
            return [] if target == seat else [target, *self.wild_attackers()]
        return ([seat] if target == seat else []) + ([ORANGE] if self.orange_heals else [])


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
        added_health=setup.rules.get("added_health_by_people", {}).get(str(len(setup.people)), 0),
        first=setup.first,
    )


def apply(state: State, event: Event) -> State:
    match event:
        case events.Dealt():
            return _dealt(state, event)
        case HouseRules():
            return replace(state, rules=dict(event.rules))
        case Seat():
            bots = {*state.bots, event.seat} if event.by == "bot" else {*state.bots} - {event.seat}
            return replace(state, bots=tuple(seat for seat in state.players if seat in bots))
        case events.Turn():
            return _turn(state, event.seat)
        case events.Attack() | events.Heal():
            return _aimed(state, event)
        case events.Swap():
            return _moved(state, Play("swap", event.seat, event.count), unpack(event.cards))
        case events.Reshuffled():
            return replace(state, deck=unpack(event.deck), discards=())
        case events.Drew():
            cards = unpack(event.cards)
            hands = {**state.hands, event.seat: state.hands[event.seat] + cards}
            return replace(state, hands=hands, deck=without(state.deck, cards))
        case events.KnockedOut():
            if event.seat != state.dummy:
                state = _discard(state, event.seat, state.hands[event.seat])
            return replace(state, candy={seat: event.candy[seat] for seat in SEATS})
        case events.Offer():
            return _offered(state, event.deal)
        case events.Declined(deal=deal):
            offers, promises = _less(state.offers, deal), _less(state.promises, deal)
            return replace(state, offers=offers, promises=promises, snubs=(*state.snubs, deal))
        case events.Pact(deal=deal):
            return replace(state, offers=_less(state.offers, deal), pacts=(*state.pacts, deal))
        case events.Trade():
            return _traded(state, event)
        case events.Promise():
            return replace(state, offers=_less(state.offers, event.deal))
        case events.Agreed(deal=deal):
            promises = (*state.promises, deal, deal.seen_from(deal.partner))
            return replace(state, offers=_less(state.offers, deal), promises=promises)
        case events.PartnerAttacked():
            return replace(state, betrayals=(*state.betrayals, event.deal))
        case events.HeadStart(seat=seat):
            health = {**state.health, seat: state.health[seat] + event.amount}
            given = {**state.head_starts, seat: state.head_starts[seat] + event.amount}
            return replace(state, health=health, head_starts=given)
        case events.PactEnded():
            return replace(state, pacts=_less(state.pacts, event.deal))
        case events.PromiseEnded(deal=deal):
            betrayals = state.betrayals + ((deal,) if event.how == "broken" else ())
            return replace(state, promises=_less(state.promises, deal), betrayals=betrayals)
        case events.Stalled():
            return replace(state, asking_to_stop=True, quiet_turns=0)
        case events.PlayedOn():
            return replace(state, asking_to_stop=False)
        case GameOver():
            return replace(
                state, over=True, winner=event.winner, turn=None, offers=(), asking_to_stop=False
            )
    raise ValueError(f"apply has no case for {event.name}")


def _dealt(state: State, event: events.Dealt) -> State:
    return replace(
        state,
        health={seat: event.health[seat] for seat in SEATS},
        lowest_health=dict(event.health),
        candy=dict.fromkeys(SEATS, 1),
        head_starts={seat: state.head_start(seat) for seat in SEATS},
        hands={seat: unpack(event.hands[seat]) for seat in state.players},
        deck=unpack(event.deck),
    )


def _turn(state: State, seat: str) -> State:
    def aged(promise: Deal) -> Deal:
        spared = (promise.seat, promise.deed) == (state.turn, "spare")
        return replace(promise, count=promise.count - spared)

    if state.leader not in (None, state.last_leader):
        state = replace(state, last_leader=state.leader, led_since=state.turn_number + 1)
    return replace(
        state,
        promises=tuple(map(aged, state.promises)),
        turn=seat,
        turn_number=state.turn_number + 1,
        turns_begun={**state.turns_begun, seat: state.turns_begun.get(seat, 0) + 1},
        offers=(),
        offered=(),
        snubs=state.snubs + tuple(deal for deal in state.offers if deal.kind != "promise"),
    )


def _discard(state: State, seat: str, cards: Cards) -> State:
    hands = {**state.hands, seat: without(state.hands[seat], cards)}
    return replace(state, hands=hands, discards=state.discards + cards)


def _aimed(state: State, event: events.Attack | events.Heal) -> State:
    play = Play(
        event.name, event.seat, event.amount, event.target, event.colour, event.health, event.change
    )
    lowest = min(state.lowest_health[event.target], event.health)
    state = replace(
        state,
        health={**state.health, event.target: event.health},
        lowest_health={**state.lowest_health, event.target: lowest},
    )
    return _moved(state, play, unpack(event.cards), same_move=event.part > 0)


def _moved(state: State, play: Play, cards: Cards, same_move: bool = False) -> State:
    return replace(
        _discard(state, play.seat, cards),
        last_move=(*state.last_move, play) if same_move else (play,),
        quiet_turns=0 if play.kind == "attack" else state.quiet_turns + (not same_move),
        asking_to_stop=False,
    )


def _less(deals: tuple[Deal, ...], gone: Deal) -> tuple[Deal, ...]:
    return tuple(deal for deal in deals if deal != gone)


def _offered(state: State, deal: Deal) -> State:
    if deal.seat != state.turn and (answered := state.offer_to([deal.seat])):
        offers = (*_less(state.offers, answered), deal)
        return replace(state, offers=offers, promises=_less(state.promises, answered))
    return replace(
        state,
        offers=(*state.offers, deal),
        offered=(*state.offered, deal.kind),
        promises=state.promises + ((deal,) if deal.kind == "promise" else ()),
    )


def _traded(state: State, event: events.Trade) -> State:
    given, got = unpack(event.given), unpack(event.got)
    hands = {
        event.seat: without(state.hands[event.seat], given) + got,
        event.partner: without(state.hands[event.partner], got) + given,
    }
    return replace(state, offers=_less(state.offers, event.deal), hands={**state.hands, **hands})
