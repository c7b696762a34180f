"""Which deals a bot offers and takes. It trusts nobody who has betrayed it."""

from collections.abc import Iterator

from voicegame.engine.rules import Plan, Refusal
from voicegame.games.sugar.bot_moves import prospects
from voicegame.games.sugar.cards import Card, choose, of_colour, squares_of, without
from voicegame.games.sugar.deals import side_of
from voicegame.games.sugar.events import Deal
from voicegame.games.sugar.plays import most
from voicegame.games.sugar.promises import off_limits
from voicegame.games.sugar.view import View

_WEAK = 6
_SNUBS_TO_GIVE_UP = 2
_TURNS_AFTER_A_SNUB = 12
# In log-odds of winning, as a temper's numbers are.
_HEALING, _A_HIT, _PEACE, _IDLE_SQUARE = 0.3, 0.1, 0.12, 0.04


def betrayers(view: View, seat: str) -> set[str]:
    return {deal.seat for deal in view.betrayals if deal.partner == seat}


def gain_from(view: View, seat: str, offer: Deal) -> float | None:
    """What accepting would add to its prospects, or None if it will not or cannot."""
    if offer.seat in betrayers(view, seat):
        return None
    if offer.kind == "promise":
        return 1.0
    if offer.kind == "pact":
        return _gain_from_pact(view, seat, offer)
    if offer.kind == "trade":
        return _gain_from_trade(view, seat, offer)
    cost = _cost_of_keeping(view, offer.seen_from(seat))
    return None if cost is None else _worth_of_their_word(view, seat, offer) - cost


def _gain_from_pact(view: View, seat: str, pact: Deal) -> float | None:
    """A pact pays whoever does not land the blow, so it is worth least to one who can."""
    victim = pact.target or ""
    if victim in off_limits(view, seat) or _has_pact(view, seat, pact.seat, victim):
        return None
    if victim in betrayers(view, seat):
        return 1.0
    reach = most(view, seat, "attack", victim) / view.health[victim]
    return min(pact.count, view.candy[victim]) * (0.5 - reach) / 2


def _gain_from_trade(view: View, seat: str, trade: Deal) -> float | None:
    hand = view.hands[seat]
    given = choose(hand, [side_of(trade, seat)])
    if isinstance(given, Refusal):
        return None
    got = (Card(trade.give or "", trade.give_squares or 1),) * trade.count
    before, after = (
        prospects(seat, view.health, view.candy[seat], cards)
        for cards in (hand, without(hand, given[0]) + got)
    )
    return after - before


def _worth_of_their_word(view: View, seat: str, word: Deal) -> float:
    if word.deed == "attack":
        return -_A_HIT if word.target in off_limits(view, seat) else _A_HIT
    if word.target != seat:
        return 0.0
    if word.deed == "heal":
        return _HEALING * view.is_hurt(seat)
    return _PEACE * min(view.health[word.seat] / view.health[seat], 2)


def _cost_of_keeping(view: View, word: Deal) -> float | None:
    """None if it has not the cards, or would give up a knock-out or a friend."""
    seat, target = word.seat, word.target or ""
    if word.deed == "spare":
        if most(view, seat, "attack", target) == view.health[target]:
            return None
        idle = squares_of(of_colour(view.hands[seat], target))
        return _IDLE_SQUARE * idle * word.count
    if not most(view, seat, word.deed or "", target):
        return None
    if word.deed == "heal":
        return _HEALING * 0.6
    return None if target in off_limits(view, seat) else _A_HIT / 2


def _has_pact(view: View, seat: str, partner: str, victim: str) -> bool:
    return any(pact.other(seat) == partner and pact.target == victim for pact in view.pacts)


def worth_offering(view: View, seat: str) -> Iterator[Plan]:
    if len(view.living) < 3:
        return
    for partner in view.partners(seat):
        if partner not in betrayers(view, seat) and _still_listens(view, seat, partner):
            yield from _offers_to(view, seat, partner)


def _still_listens(view: View, seat: str, partner: str) -> bool:
    snubs = [deal.made for deal in view.snubs if (deal.seat, deal.partner) == (seat, partner)]
    recent = any(view.turn_number - made < _TURNS_AFTER_A_SNUB for made in snubs)
    return len(snubs) < _SNUBS_TO_GIVE_UP and not recent


def _offers_to(view: View, seat: str, partner: str) -> Iterator[Plan]:
    friends, to = off_limits(view, seat), {"partner": partner}
    thirds = [rival for rival in view.rivals(seat) if rival != partner and rival not in friends]
    free = not any(word.seat == seat or word.other(seat) == partner for word in view.promises)
    needs_help = view.health[partner] <= view.full_health[partner] - 2
    for third in thirds:
        wanted = view.health[third] <= _WEAK or third in betrayers(view, seat)
        out_of_reach = most(view, seat, "attack", third) < view.health[third]
        if wanted and out_of_reach and not _has_pact(view, seat, partner, third):
            yield Plan("pact", {**to, "victim": third, "share": 1})
        if free and needs_help and most(view, seat, "heal", partner):
            asks = {"their_deed": "attack", "their_target": third}
            yield Plan("bargain", {**to, "deed": "heal", "target": partner, **asks})
    no_stronger = view.is_hurt(seat) and view.health[seat] <= view.health[partner]
    if free and thirds and no_stronger and most(view, seat, "attack", partner) <= 2:
        yield Plan("truce", to)
    # Each side gives up a weapon and gains a cure.
    if Card(partner, 1) in view.hands[seat] and view.is_hurt(seat) and needs_help:
        yield Plan("trade", {**to, "give": partner, "get": seat, "count": 1})
