"""Which deals a bot offers and takes. It trusts nobody who has broken a promise to it."""

from collections.abc import Iterator

from voicegame.engine.rules import Plan, Refusal
from voicegame.games.sugar.bot_moves import prospects, strongest_blow
from voicegame.games.sugar.cards import ORANGE, Card, choose, of_colour, without
from voicegame.games.sugar.deals import side_of
from voicegame.games.sugar.events import Deal
from voicegame.games.sugar.view import View

_WEAK = 6
_SNUBS_TO_GIVE_UP = 2
_TURNS_AFTER_A_SNUB = 12


def betrayers(view: View, seat: str) -> set[str]:
    return {promise.seat for promise in view.betrayals if promise.partner == seat}


def allies(view: View, seat: str) -> set[str | None]:
    """Partners in a pact, and those whose promise it is counting on."""
    partners = {pact.other(seat) for pact in view.pacts}
    return partners | {promise.seat for promise in view.promises if promise.partner == seat}


def gain_from(view: View, seat: str, offer: Deal) -> float | None:
    """What accepting would add to its prospects, or None if it will not or cannot."""
    if offer.seat in betrayers(view, seat):
        return None
    if offer.kind == "promise":
        return 1.0
    if offer.kind == "pact":
        return _gain_from_pact(view, seat, offer)
    hand = view.hands[seat]
    given = choose(hand, [side_of(offer, seat)])
    if isinstance(given, Refusal):
        return None
    got = (Card(offer.give or "", offer.give_squares or 1),) * offer.count
    before, after = (
        prospects(seat, view.health, view.candy[seat], cards)
        for cards in (hand, without(hand, given[0]) + got)
    )
    return after - before


def _gain_from_pact(view: View, seat: str, pact: Deal) -> float | None:
    """A pact pays whoever does not land the blow, so it is worth least to one who can."""
    victim = pact.target or ""
    if victim in allies(view, seat) or _has_pact(view, seat, pact.seat, victim):
        return None
    if victim in betrayers(view, seat):
        return 1.0
    reach = min(strongest_blow(view, seat, victim) / view.health[victim], 1)
    return min(pact.count, view.candy[victim]) * (0.5 - reach) / 2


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
    hand, friends = view.hands[seat], allies(view, seat)
    thirds = [rival for rival in view.rivals(seat) if rival != partner and rival not in friends]
    promised = any(promise.seat == seat for promise in view.promises)
    for third in thirds:
        blow = strongest_blow(view, seat, third)
        wanted = view.health[third] <= _WEAK or third in betrayers(view, seat)
        if not _has_pact(view, seat, partner, third):
            if wanted and blow < view.health[third]:
                yield Plan("pact", {"partner": partner, "victim": third, "share": 1})
        elif blow and not promised:
            yield Plan("promise", {"partner": partner, "deed": "attack", "target": third})
    needs_help = view.health[partner] <= view.full_health[partner] - 3
    if partner in friends and needs_help and of_colour(hand, ORANGE) and not promised:
        yield Plan("promise", {"partner": partner, "deed": "heal", "target": partner})
    # Each side gives up a weapon and gains a cure.
    if Card(partner, 1) in hand and view.is_hurt(seat) and needs_help:
        yield Plan("trade", {"partner": partner, "give": partner, "get": seat, "count": 1})
