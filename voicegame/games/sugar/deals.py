"""Offering and answering deals, and paying out a pact."""

from collections.abc import Sequence
from dataclasses import replace

from voicegame.engine.events import Event
from voicegame.engine.rules import Command, Data, Refusal
from voicegame.games.sugar import events
from voicegame.games.sugar.cards import COLOURS, Cards, Pick, choose, is_count, pack
from voicegame.games.sugar.events import TRUCE_ROUNDS, Deal, Favour
from voicegame.games.sugar.state import Board, State

KINDS = ("pact", "trade", "promise", "truce", "bargain")
MOST_COUNT = 3
"""Of a pact's candies, and of a truce's rounds."""


def is_a_counter_offer(board: Board, command: Command) -> bool:
    """Whether it comes from someone with the mover's offer to answer, and goes back to them."""
    if command.seat in (None, board.turn) or command.name == "promise":
        return False
    speaks_for_a_bot = command.seat in board.bots and command.source.is_person
    answers = board.offer_to([command.seat]) and command.args.get("partner") == board.turn
    return bool(answers) and not speaks_for_a_bot


def offer(state: State, seat: str, command: Command) -> Sequence[Event] | Refusal:
    kind, args = command.name, command.args
    if seat == state.turn and state.offer_to([seat]):
        return Refusal("countered_already")
    if seat == state.turn and kind in state.offered:
        return Refusal("already_offered", {"kind": kind})
    if refusal := _bad_partner(state, seat, args.get("partner")):
        return refusal
    deal = {"pact": _pact, "trade": _trade, "truce": _truce}.get(kind, _promise)(state, seat, args)
    if kind == "bargain" and isinstance(deal, Deal):
        deal = _with_a_return(state, deal, args)
    if isinstance(deal, Refusal):
        return deal
    offered = events.Offer(deal)
    # Only a hand that the room can see may turn a trade down before its owner does.
    seen = not state.secret_hands and deal.partner in state.people
    if kind == "trade" and seen and isinstance(_side(state, deal, deal.partner), Refusal):
        if seat in state.bots or not command.source.is_person:
            return [offered, events.Declined(deal, lacking=True)]
        return Refusal("lacks_cards", {"seat": deal.partner, "colour": deal.get})
    return [offered]


def answer(state: State, command: Command) -> Sequence[Event] | Refusal:
    """Accept or decline the speaker's latest offer, or the one of the kind named."""
    if command.seat in state.bots and command.source.is_person:
        return Refusal("is_a_bot", {"seat": command.seat})
    speakers = state.people if command.seat is None else [command.seat]
    fitting = [
        deal
        for deal in state.offers
        if deal.partner in speakers and command.args.get("kind") in (None, deal.kind)
    ]
    if not fitting:
        return Refusal("no_offer", {"seat": command.seat})
    deal = fitting[-1]
    if command.name == "decline":
        return [events.Declined(deal, lacking=False)]
    if deal.kind == "pact":
        return [events.Pact(deal, deal.seat, deal.partner, victim=deal.target, share=deal.count)]
    if deal.kind == "promise":
        return [events.Promise(deal, deal.seat, deal.partner)]
    if deal.asks:
        return [events.Agreed(deal, deal.seat, deal.partner)]
    given, got = _side(state, deal, deal.seat), _side(state, deal, deal.partner)
    if isinstance(given, Refusal) or isinstance(got, Refusal):
        return [events.Declined(deal, lacking=True)]
    return [events.Trade(deal, deal.seat, deal.partner, deal.count, pack(given), pack(got))]


def shares(board: Board, victim: str, attacker: str) -> list[tuple[Deal, int]]:
    """The pacts that this knock-out calls in, oldest first, and the candy that each pays."""
    left = board.candy[victim]
    paid = []
    for pact in board.pacts:
        if pact.target == victim and pact.other(attacker):
            paid.append((pact, min(pact.count, left)))
            left -= paid[-1][1]
    return paid


def knock_out(state: State, victim: str, attacker: str) -> list[Event]:
    """Hand out the victim's candy, and end every pact that the victim was part of."""
    paid = dict(shares(state, victim, attacker))
    candy = {**state.candy, victim: 0}
    taken = state.candy[victim] - sum(paid.values())
    candy[attacker] += taken
    for pact, count in paid.items():
        candy[pact.other(attacker) or attacker] += count
    ended = [
        events.PactEnded(pact, by=attacker, paid=paid.get(pact))
        for pact in state.pacts
        if victim in (pact.seat, pact.partner, pact.target)
    ]
    return [events.KnockedOut(victim, attacker, candy, taken), *ended]


def _bad_partner(state: State, seat: str, partner: object) -> Refusal | None:
    if partner == seat:
        return Refusal("deal_with_self")
    if partner is not None and partner == state.dummy:
        return Refusal("deal_with_dummy")
    return bad_seat(state, partner)


def bad_seat(board: Board, seat: object) -> Refusal | None:
    if seat not in list(board.health):
        return Refusal("nonsense")
    return None if seat in board.living else Refusal("is_out", {"seat": seat})


def _pact(state: State, seat: str, args: Data) -> Deal | Refusal:
    victim, share = args.get("victim"), args.get("share", 0)
    if refusal := bad_seat(state, victim):
        return refusal
    if victim in (seat, args["partner"]):
        return Refusal("needs_a_third")
    if not is_count(share) or share > MOST_COUNT:
        return Refusal("too_many")
    return Deal("pact", seat, args["partner"], state.turn_number, victim, share)


def _trade(state: State, seat: str, args: Data) -> Deal | Refusal:
    give, get, count = args.get("give"), args.get("get"), args.get("count", 1)
    sizes = args.get("give_squares"), args.get("get_squares")
    sound = give in COLOURS and get in COLOURS and all(size in (None, 1, 2) for size in sizes)
    if not sound or not is_count(count):
        return Refusal("nonsense")
    if args.get("get_count", count) != count:
        return Refusal("card_for_card")
    deal = Deal(
        "trade", seat, args["partner"], state.turn_number, None, count, None, give, get, *sizes
    )
    given = _side(state, deal, seat)
    return (
        Refusal(given.reason, {**given.data, "seat": seat}) if isinstance(given, Refusal) else deal
    )


def _promise(state: State, seat: str, args: Data) -> Deal | Refusal:
    partner, deed, target = args["partner"], args.get("deed"), args.get("target")
    if refusal := _bad_favour(state, seat, partner, deed, target):
        return refusal
    rounds = _rounds(args) if "spare" in (deed, args.get("their_deed")) else 1
    if isinstance(rounds, Refusal):
        return rounds
    return Deal("promise", seat, partner, state.turn_number, target, rounds, deed)


def _with_a_return(state: State, promise: Deal, args: Data) -> Deal | Refusal:
    deed, target = args.get("their_deed"), args.get("their_target")
    if refusal := _bad_favour(state, promise.partner, promise.seat, deed, target):
        return refusal
    return replace(promise, kind="bargain", asks=Favour(str(deed), str(target)))


def _truce(state: State, seat: str, args: Data) -> Deal | Refusal:
    partner, rounds = args["partner"], _rounds(args)
    if any(word.kind == "truce" and word.other(seat) == partner for word in state.promises):
        return Refusal("truce_stands", {"seat": partner})
    if isinstance(rounds, Refusal):
        return rounds
    asks = Favour("spare", seat)
    return Deal("truce", seat, partner, state.turn_number, partner, rounds, "spare", asks=asks)


def _rounds(args: Data) -> int | Refusal:
    rounds = args.get("rounds", TRUCE_ROUNDS)
    return rounds if is_count(rounds) and rounds <= MOST_COUNT else Refusal("too_many")


def _bad_favour(state: State, seat: str, to: str, deed: object, target: object) -> Refusal | None:
    if deed not in ("attack", "heal", "spare"):
        return Refusal("nonsense")
    if refusal := bad_seat(state, target):
        return refusal
    if target == seat or (deed == "attack" and target == to):
        return Refusal("needs_a_third")
    return Refusal("orange_is_spent") if deed == "heal" and not state.orange_heals else None


def terms_of(deal: Deal) -> Data:
    """The arguments of the command that offers this deal."""
    terms: Data = {"deed": deal.deed, "target": deal.target, "rounds": deal.count}
    if deal.kind == "pact":
        terms = {"victim": deal.target, "share": deal.count}
    elif deal.kind == "trade":
        sizes = {"give_squares": deal.give_squares, "get_squares": deal.get_squares}
        terms = {"give": deal.give, "get": deal.get, "count": deal.count, **sizes}
    elif deal.asks:
        terms = {**terms, "their_deed": deal.asks.deed, "their_target": deal.asks.target}
    return {"partner": deal.partner, **terms}


def side_of(trade: Deal, seat: str) -> Pick:
    """What that seat would hand over."""
    if seat == trade.seat:
        return Pick(trade.give or "", trade.count, trade.give_squares)
    return Pick(trade.get or "", trade.count, trade.get_squares)


def _side(state: State, trade: Deal, seat: str) -> Cards | Refusal:
    chosen = choose(state.hands[seat], [side_of(trade, seat)])
    return chosen if isinstance(chosen, Refusal) else chosen[0]
