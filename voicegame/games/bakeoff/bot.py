"""Bake-Off bots. Strength is speed of reaction and care in keeping, as it is for people."""

from dataclasses import dataclass

from voicegame.engine.rules import Chance, Plan
from voicegame.games.bakeoff.view import RaceView, View


@dataclass(frozen=True)
class _Habits:
    think: tuple[float, float]
    shout: tuple[float, float]
    overlooks: float
    """How often it rolls again without keeping."""
    keep: str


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


def bot(view: View, seat: str, strength: str, chance: Chance) -> Plan | None:
    if view.card is None or seat not in view.dice:
        return None
    habits, dice = _HABITS[strength], view.dice[seat]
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


def _start(view: View, race: RaceView, seat: str) -> Plan | None:
    if not set(race.seats) & set(view.people):
        return Plan("roll", think=_FIRST_ROLL)
    unhurried = race.style == "real dice" or race.tiebreak or view.ends_at is None
    return None if unhurried or view.seat != seat else Plan("roll", think=_COURTESY)
