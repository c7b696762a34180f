"""A Sugar bot: it answers offers, may make one, and then moves."""

from dataclasses import dataclass, replace
from random import Random

from voicegame.engine.rules import Chance, Plan, rule_for
from voicegame.games.sugar.bot_deals import allies, betrayers, gain_from, worth_offering
from voicegame.games.sugar.bot_moves import Candidate, candidates, prospects_after
from voicegame.games.sugar.view import View


@dataclass(frozen=True)
class Temper:
    """All but `offers` are in log-odds of winning; a point of health is worth about 0.3."""

    whim: float
    """The spread of its misjudgements. Never zero, or the first seat would suffer every tie."""
    fight: float
    """How much it likes an attack for its own sake. Healing wins games, but makes them long."""
    loyalty: float
    """What it will give up to keep a promise."""
    grudge: float
    """And to hit a betrayer."""
    mercy: float
    """And to spare the weakest."""
    least_gain: float
    """What a deal must bring."""
    offers: float
    """How often it makes an offer that it has thought of."""


TEMPERS = {
    "gentle": Temper(
        whim=0.5, fight=0.5, loyalty=1.5, grudge=0.3, mercy=0.6, least_gain=-0.2, offers=0.2
    ),
    "steady": Temper(
        whim=0.12, fight=0.15, loyalty=0.7, grudge=0.3, mercy=0.0, least_gain=-0.1, offers=0.25
    ),
    "sharp": Temper(
        whim=0.001, fight=0.0, loyalty=0.4, grudge=0.2, mercy=0.0, least_gain=0.0, offers=0.3
    ),
}
PATIENCE = 25.0
"""Seconds that it gives a person to answer."""

_THINK = 0.6
_ALLY = 0.15
_CALM_TURNS = 6
_TURNS_A_HEALTH = 3


def bot(view: View, seat: str, strength: str, chance: Chance) -> Plan | None:
    temper = _in_style(TEMPERS[strength], rule_for(view.rules, "style", seat, ""))
    if mine := [offer for offer in view.offers if offer.partner == seat]:
        gain = gain_from(view, seat, mine[-1])
        accepts = gain is not None and gain >= temper.least_gain
        return Plan("accept" if accepts else "decline", {"kind": mine[-1].kind}, _THINK)
    if view.turn != seat:
        return None
    whims = chance("sugar_bot", seat, view.turn_number)
    offer = _offer(view, seat, temper, whims)
    if offer and not view.asking_to_stop:
        return replace(offer, think=_THINK)
    move = max(
        candidates(view, seat),
        key=lambda move: _appeal(view, seat, temper, move) + whims.gauss(0, temper.whim),
    )
    # A promise stands without an answer, so it waits only for a moment.
    awaiting = view.asking_to_stop or any(offer.kind != "promise" for offer in view.offers)
    return Plan(move.name, move.args, PATIENCE if awaiting else 2.0 if view.offers else _THINK)


def _in_style(temper: Temper, style: str) -> Temper:
    match style:
        case "bold":
            return replace(temper, fight=temper.fight + 0.4, mercy=0.0, offers=temper.offers / 2)
        case "careful":
            return replace(temper, fight=temper.fight - 0.15, least_gain=temper.least_gain + 0.05)
        case "friendly":
            return replace(temper, offers=0.7, least_gain=temper.least_gain - 0.1)
    return temper


def _offer(view: View, seat: str, temper: Temper, whims: Random) -> Plan | None:
    eager = view.rules.get("eager_deals") and not view.pacts
    if view.offered or not (whims.random() < temper.offers or eager):
        return None
    # In a lesson, the newcomer's first turns are not interrupted.
    if view.rules.get("lesson") and view.turns_begun[seat] < 4:
        return None
    offers = list(worth_offering(view, seat))
    return whims.choice(offers) if offers else None


def _appeal(view: View, seat: str, temper: Temper, move: Candidate) -> float:
    appeal = prospects_after(view, seat, move)
    attacks = move.name == "attack"
    for promise in view.promises:
        if promise.seat == seat:
            due = promise.made < view.turn_number
            if (move.name, move.target) == (promise.deed, promise.target):
                appeal += temper.loyalty * (1 if due else 0.5)
            elif attacks and move.target == promise.partner and not due:
                appeal -= temper.loyalty
    if move.name == "heal" and move.target not in (seat, *_owed(view, seat)):
        return appeal - 2 * temper.whim - 1
    if attacks and move.target:
        appeal += temper.grudge * (move.target in betrayers(view, seat))
        appeal -= _ALLY * (move.target in allies(view, seat))
        weakest = view.health[move.target] < max(view.health[each] for each in view.rivals(seat))
        appeal -= temper.mercy * (weakest and move.target != view.dummy)
        appeal += temper.fight + _impatience(view)
    return appeal


def _owed(view: View, seat: str) -> list[str | None]:
    return [promise.target for promise in view.promises if promise.seat == seat]


def _impatience(view: View) -> float:
    """Grows without limit, so that bots who would rather heal still finish the game."""
    calm = max(view.quiet_turns - _CALM_TURNS, 0)
    overtime = view.turn_number - _TURNS_A_HEALTH * min(view.full_health.values())
    return 0.2 * calm + 0.02 * max(overtime, 0)
