"""A Sugar bot: it answers offers, may make one, and then moves."""

from dataclasses import dataclass, replace
from random import Random

from voicegame.engine.rules import Chance, Plan, rule_for
from voicegame.games.sugar.bot_deals import betrayers, gain_from, worth_offering
from voicegame.games.sugar.bot_moves import Candidate, candidates, prospects_after
from voicegame.games.sugar.cards import squares_of
from voicegame.games.sugar.deals import terms_of
from voicegame.games.sugar.events import Deal
from voicegame.games.sugar.promises import off_limits
from voicegame.games.sugar.view import View


@dataclass(frozen=True)
class Temper:
    """Worths are in log-odds of winning, of which a point of health is about 0.3."""

    whim: float
    """The spread of its misjudgements. Never zero, or the first seat would suffer every tie."""
    fight: float
    """How much it likes an attack for its own sake. Healing wins games, but makes them long."""
    loyalty: float
    """What it will give up to keep its word, or to spare a partner."""
    grudge: float
    """And to hit a betrayer."""
    mercy: float
    """And to spare the weakest."""
    least_gain: float
    """What a deal must bring."""
    offers: float
    """How often it makes an offer that it has thought of."""
    ruthless: bool = False
    """It will betray anyone for a knock-out."""
    peace: float = 0.0
    """How much it likes a truce for its own sake. With less than none, it offers none."""


TEMPERS = {
    "gentle": Temper(
        whim=0.5, fight=0.5, loyalty=1.5, grudge=0.3, mercy=0.6, least_gain=-0.2, offers=0.2
    ),
    "steady": Temper(
        whim=0.12, fight=0.15, loyalty=0.7, grudge=0.3, mercy=0.0, least_gain=-0.1, offers=0.25
    ),
    "sharp": Temper(
        whim=0.001,
        fight=0.0,
        loyalty=0.4,
        grudge=0.2,
        mercy=0.0,
        least_gain=0.0,
        offers=0.3,
        ruthless=True,
    ),
}
PATIENCE = 25.0
"""Seconds that it gives a person to answer."""

_THINK = 0.6
_AMONG_BOTS = 0.4
_CALM_TURNS = 6
_TURNS_A_HEALTH = 3


def bot(view: View, seat: str, strength: str, chance: Chance) -> Plan | None:
    temper = _in_style(TEMPERS[strength], rule_for(view.rules, "style", seat, ""))
    if put_to_it := view.offer_to([seat]):
        return _answer(view, seat, temper, put_to_it)
    if view.turn != seat:
        return None
    whims = chance("sugar_bot", seat, view.turn_number)
    offer = _offer(view, seat, temper, whims)
    if offer and not view.asking_to_stop:
        return replace(offer, think=_THINK)
    move = _best_move(view, seat, temper, whims)
    awaiting = view.asking_to_stop or view.offers
    return Plan(move.name, move.args, PATIENCE if awaiting else _THINK)


def advice(view: View, seat: str, chance: Chance) -> Plan:
    """A good move for a person. It leans to action, and breaks their word only to win."""
    honest = replace(TEMPERS["sharp"], fight=0.3, loyalty=20.0, ruthless=False)
    move = _best_move(view, seat, honest, chance("sugar_bot", seat, view.turn_number))
    return Plan(move.name, move.args)


def _in_style(temper: Temper, style: str) -> Temper:
    match style:
        case "bold":
            rash = replace(temper, fight=temper.fight + 0.4, mercy=0.0, loyalty=temper.loyalty / 3)
            return replace(rash, offers=temper.offers / 2, peace=-0.15)
        case "careful":
            wary = replace(temper, fight=temper.fight - 0.15, least_gain=temper.least_gain + 0.05)
            return replace(wary, loyalty=temper.loyalty * 5, peace=0.1, ruthless=False)
        case "friendly":
            eager = replace(temper, offers=0.7, least_gain=temper.least_gain - 0.1)
            return replace(eager, loyalty=temper.loyalty * 2.5)
    return temper


def _answer(view: View, seat: str, temper: Temper, offer: Deal) -> Plan:
    def suits(deal: Deal) -> bool:
        gain = gain_from(view, seat, deal)
        peace = temper.peace * (deal.kind == "truce")
        return gain is not None and gain + peace >= temper.least_gain

    if suits(offer):
        return Plan("accept", {"kind": offer.kind}, _THINK)
    smaller = replace(offer, count=1)
    if offer.seat == view.turn and suits(smaller):
        return Plan(offer.kind, terms_of(smaller.seen_from(seat)), _THINK)
    return Plan("decline", {"kind": offer.kind}, _THINK)


def _offer(view: View, seat: str, temper: Temper, whims: Random) -> Plan | None:
    eager = view.rules.get("eager_deals") and not view.pacts
    if view.offered or not (whims.random() < temper.offers or eager):
        return None
    # In a lesson, the newcomer's first turns are not interrupted.
    if view.rules.get("lesson") and view.turns_begun[seat] < 4:
        return None
    offers = [o for o in worth_offering(view, seat) if o.name != "truce" or temper.peace >= 0]
    # People would rather be dealt with than listen to bots dealing.
    if view.living_people and not eager and whims.random() > _AMONG_BOTS:
        offers = [offer for offer in offers if offer.args["partner"] in view.people]
    return whims.choice(offers) if offers else None


def _best_move(view: View, seat: str, temper: Temper, whims: Random) -> Candidate:
    return max(
        candidates(view, seat),
        key=lambda move: _appeal(view, seat, temper, move) + whims.gauss(0, temper.whim),
    )


def _appeal(view: View, seat: str, temper: Temper, move: Candidate) -> float:
    appeal = prospects_after(view, seat, move)
    owed = [word for word in view.promises if word.seat == seat]
    kept = [word for word in owed if (word.deed, word.target) == (move.name, move.target)]
    for word in kept:
        appeal += temper.loyalty * (1 if word.made < view.turn_number else 0.5)
    if move.name == "heal" and move.target != seat and not kept:
        return appeal - 2 * temper.whim - 1
    if move.name == "attack" and move.target:
        appeal += temper.grudge * (move.target in betrayers(view, seat))
        worth_it = temper.ruthless and squares_of(move.cards) >= view.health[move.target]
        appeal -= temper.loyalty * (move.target in off_limits(view, seat) and not worth_it)
        weakest = view.health[move.target] < max(view.health[each] for each in view.rivals(seat))
        appeal -= temper.mercy * (weakest and move.target != view.dummy)
        appeal += temper.fight + _impatience(view)
    return appeal


def _impatience(view: View) -> float:
    """Grows without limit, so that bots who would rather heal still finish the game."""
    calm = max(view.quiet_turns - _CALM_TURNS, 0)
    overtime = view.turn_number - _TURNS_A_HEALTH * min(view.full_health.values())
    return 0.2 * calm + 0.02 * max(overtime, 0)
