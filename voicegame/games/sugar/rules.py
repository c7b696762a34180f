"""Judges each command in Game of Sugar."""

from collections.abc import Sequence

from voicegame.engine.events import Event, GameOver, HouseRules, Seat, vocabulary_of
from voicegame.engine.rules import SEATS, Chance, Command, Draft, Refusal, Rules
from voicegame.games.sugar import deals, events, promises
from voicegame.games.sugar.cards import (
    DECK,
    ORANGE,
    PURPLE,
    Card,
    Cards,
    Pick,
    choose,
    pack,
    picks_in,
    squares_of,
    without,
)
from voicegame.games.sugar.state import HAND, QUIET_ROUNDS, Board, State, apply, empty
from voicegame.games.sugar.view import view

MOVES = ("attack", "heal", "swap", "skip")

Outcome = Sequence[Event] | Refusal


def decide(state: State, command: Command, chance: Chance) -> Outcome:
    name = command.name
    if name == "house_rules":
        return _with_head_starts(state, HouseRules(dict(command.args)))
    if name == "seat":
        return _with_head_starts(state, Seat(**command.args))
    if state.turn is None:
        return _start(state, chance) if name == "start" and not state.over else Refusal("nonsense")
    if name in ("accept", "decline"):
        return deals.answer(state, command)
    if name in ("stop_game", "play_on") and state.asking_to_stop:
        return [GameOver(None) if name == "stop_game" else events.PlayedOn()]
    if name not in (*MOVES, *deals.KINDS):
        return Refusal("nonsense")
    if name in deals.KINDS and command.seat and deals.is_a_counter_offer(state, command):
        return deals.offer(state, command.seat, command)
    if refusal := out_of_turn(state, command.seat, command.source.is_person):
        return refusal
    if name in deals.KINDS:
        return deals.offer(state, state.turn, command)
    return _move(state, state.turn, command, chance)


def waiting_for(state: State) -> list[str]:
    """Those with an offer to answer come first; the mover may play on without them."""
    if state.turn is None:
        return []
    return list(dict.fromkeys([*(deal.partner for deal in state.offers), state.turn]))


def out_of_turn(board: Board, seat: str | None, is_person: bool = True) -> Refusal | None:
    if seat not in (None, board.turn) or (is_person and board.turn in board.bots):
        return Refusal("not_your_turn")
    return None


def misplay(board: Board, deed: str, seat: str, picks: Sequence[Pick]) -> Refusal | None:
    """Why no hand could make this attack or healing."""
    if len({pick.colour for pick in picks}) > 1:
        return Refusal("one_colour")
    for pick in picks:
        if refusal := deals.bad_seat(board, pick.target):
            return refusal
        target = pick.target or seat
        if deed == "attack" and target == seat:
            return Refusal("attack_self")
        if pick.colour not in board.colours_for(deed, seat, target):
            if deed == "heal" and pick.colour == ORANGE:
                return Refusal("orange_is_spent")
            return Refusal("wrong_colour", {"deed": deed, "colour": pick.colour, "target": target})
    return None


def _with_head_starts(state: State, change: Event) -> Outcome:
    """A latecomer gets the extra health that their seat has not had yet."""
    after = apply(state, change)
    owed = {seat: after.head_start(seat) - after.head_starts[seat] for seat in after.living_people}
    return [change, *(events.HeadStart(seat, more) for seat, more in owed.items() if more > 0)]


def _start(state: State, chance: Chance) -> Outcome:
    hands: dict[str, Cards] = {}
    if state.rules.get("lesson"):
        hands = {seat: _lesson_hand(state, seat) for seat in state.people[:1]}
    deck = list(without(DECK, (card for hand in hands.values() for card in hand)))
    chance("deal").shuffle(deck)
    for seat in state.players:
        if seat not in hands:
            hands[seat], deck = tuple(deck[:HAND]), deck[HAND:]
    health = {seat: state.starting_health(seat) for seat in SEATS}
    packed = {seat: pack(hand) for seat, hand in hands.items()}
    first = state.people[0] if state.rules.get("lesson") and state.people else state.first
    return [events.Dealt(health, packed, pack(deck)), events.Turn(first, HAND)]


def _lesson_hand(state: State, seat: str) -> Cards:
    """A hand with which a newcomer can try an attack, a wild attack and both kinds of healing."""
    rival = next(other for other in state.players if other != seat)
    return tuple(Card(colour, 1) for colour in (rival, rival, seat, PURPLE, ORANGE))


def _move(state: State, seat: str, command: Command, chance: Chance) -> Outcome:
    picks = [] if command.name == "skip" else picks_in(command.args)
    if picks is None:
        return Refusal("nonsense")
    aimed = command.name in ("attack", "heal")
    if aimed and (refusal := misplay(state, command.name, seat, picks)):
        return refusal
    chosen = choose(state.hands[seat], picks)
    if isinstance(chosen, Refusal):
        return Refusal(chosen.reason, {**chosen.data, "seat": seat})
    draft = Draft(state, apply)
    if aimed:
        piles: dict[str, Cards] = {}
        for pick, cards in zip(picks, chosen, strict=True):
            target = pick.target or seat
            piles[target] = piles.get(target, ()) + cards
        for part, (target, cards) in enumerate(piles.items()):
            _play(draft, command.name, seat, target, cards, part)
    else:
        swapped = [card for cards in chosen for card in cards]
        draft.add(events.Swap(seat, len(swapped), pack(swapped)))
    for event in promises.settle(state, draft.state, seat):
        draft.add(event)
    _end_turn(draft, seat, chance)
    return draft.events


def _play(draft: Draft[State], deed: str, seat: str, target: str, cards: Cards, part: int) -> None:
    amount, before = squares_of(cards), draft.state.health[target]
    health = max(before - amount, 0) if deed == "attack" else draft.state.healed(target, amount)
    kind, change = events.Attack if deed == "attack" else events.Heal, abs(health - before)
    draft.add(kind(seat, target, cards[0].colour, amount, health, change, pack(cards), part))
    if health == 0:
        for event in deals.knock_out(draft.state, target, seat):
            draft.add(event)


def _end_turn(draft: Draft[State], seat: str, chance: Chance) -> None:
    if draft.state.candy[seat] == len(SEATS):
        draft.add(GameOver(seat))
        return
    _refill(draft, seat, chance)
    state = draft.state
    order = [player for player in state.players if player in state.living]
    following = order[(order.index(seat) + 1) % len(order)]
    draft.add(events.Turn(following, len(state.hands[following])))
    if state.living_people and state.quiet_turns >= QUIET_ROUNDS * len(order):
        draft.add(events.Stalled())


def _refill(draft: Draft[State], seat: str, chance: Chance) -> None:
    while (wanted := draft.state.hand_limit(seat) - len(draft.state.hands[seat])) > 0:
        if not draft.state.deck:
            deck = sorted(draft.state.discards)
            chance("reshuffle", draft.state.turn_number).shuffle(deck)
            draft.add(events.Reshuffled(pack(deck)))
        cards = draft.state.deck[:wanted]
        draft.add(events.Drew(seat, len(cards), pack(cards)))


RULES = Rules(vocabulary_of(events), empty, decide, apply, view, waiting_for)
