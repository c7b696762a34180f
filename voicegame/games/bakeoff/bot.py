"""Bake-Off bots. Strength is speed of reaction and care in keeping; style is temperament."""

from dataclasses import dataclass, replace

from voicegame.engine.rules import Chance, Plan, rule_for
from voicegame.games.bakeoff.view import RaceView, View


@dataclass(frozen=True)
class _Habits:
    think: tuple[float, float]
    shout: tuple[float, float]
    overlooks: float
    """How often it rolls again without keeping."""
    keep: str
    needs: float = 30.0
    """In Hot Oven, the seconds that it wants in hand before it risks another card."""
    dares: int = 3
    """With this many in the oven it serves, whatever the time."""


_HABITS = {
    "gentle": _Habits((2.0, 3.0), (1.5, 2.0), 0.3, "keep"),
    "steady": _Habits((0.9, 1.5), (1.0, 1.4), 0.0, "keep"),
    "sharp": _Habits((0.6, 0.9), (0.6, 0.9), 0.0, "keep_and_roll"),
}
# Short enough that even the shortest timer allows a roll, so every game ends.
_FIRST_ROLL = 0.8
# On its own turn a bot leaves people time to take in the recipe and start the race themselves.
_COURTESY = 4.0
_PUPIL_TIME = 12.0
_HASTE = 0.05


def bot(view: View, seat: str, strength: str, chance: Chance) -> Plan | None:
    habits = _in_style(_HABITS[strength], rule_for(view.rules, "style", seat, ""))
    if view.choosing_since is not None and view.ends_at is not None and seat == view.seat:
        has_time = view.ends_at - view.choosing_since >= habits.needs
        goes_on = has_time and len(view.oven) < habits.dares
        return Plan("another" if goes_on else "serve", think=_FIRST_ROLL)
    if view.card is None or seat not in view.dice:
        return None
    dice = view.dice[seat]
    luck = chance("bot", seat, view.turns, view.recipes_left, dice.rolls)
    if view.race is None:
        if not dice.rolls:
            return Plan("roll", think=_FIRST_ROLL)
        keeps = dice.keepable and luck.random() >= habits.overlooks
        return Plan(habits.keep if keeps else "roll", think=luck.uniform(*habits.think))
    if not view.race.started:
        return _start(view, view.race, seat)
    if dice.complete_at is None or seat in view.race.claimed:
        return None
    delay = _PUPIL_TIME if view.rules.get("tutorial") else luck.uniform(*habits.shout)
    return Plan("shout", at=dice.complete_at + delay, contested=True)


def _in_style(habits: _Habits, style: str) -> _Habits:
    """Within the bounds of its strength, so that a style never makes it another strength."""
    quick_think, slow_think = _halves(habits.think)
    quick_shout, slow_shout = _halves(habits.shout)
    match style:
        case "bold":
            hasty = replace(habits, think=quick_think, shout=quick_shout)
            return replace(hasty, overlooks=habits.overlooks + _HASTE, needs=18.0, dares=6)
        case "careful":
            return replace(habits, think=slow_think, overlooks=0.0, needs=40.0, dares=2)
        case "friendly":
            return replace(habits, think=slow_think, shout=slow_shout)
    return habits


def _halves(span: tuple[float, float]) -> tuple[tuple[float, float], tuple[float, float]]:
    middle = sum(span) / 2
    return (span[0], middle), (middle, span[1])


def _start(view: View, race: RaceView, seat: str) -> Plan | None:
    if not set(race.seats) & set(view.people):
        return Plan("roll", think=_FIRST_ROLL)
    unhurried = race.style == "real dice" or race.tiebreak or view.ends_at is None
    return None if unhurried or view.seat != seat else Plan("roll", think=_COURTESY)
