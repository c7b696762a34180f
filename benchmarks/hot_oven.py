"""Whether Hot Oven rewards watching the clock: `python -m benchmarks.hot_oven`.

Two simulated people play whole games by the real rules, with perfect keeping, at the same pace.
They differ only in when they serve. The clock-watcher goes on while a threshold of seconds is
left. That threshold is chosen on one set of seeds and scored on another.
"""

import argparse
import math
from collections.abc import Sequence
from random import Random
from statistics import fmean

from voicegame.engine.events import Event
from voicegame.engine.rules import Command, Match, Refusal, Setup, Source
from voicegame.games.bakeoff import events
from voicegame.games.bakeoff.game import GAME
from voicegame.games.bakeoff.race import REACTION
from voicegame.games.bakeoff.view import View

ALWAYS_SERVE, NEVER_SERVE = math.inf, -math.inf
THRESHOLDS = (10, 20, 30, 40, 50)
PACES = (2.0, 3.0, 4.5)
_SEATS = ("red", "blue")
_SCORING_SEEDS = 100_000
_RULES = GAME.prepare({"hot_oven": True})


def play(thresholds: Sequence[float], pace: float, seed: int) -> events.GameOver:
    """`pace` is the mean of the seconds from one move to the next."""
    match = Match(GAME.rules, Setup(_SEATS, {}, _SEATS[seed % 2], seed, _RULES))
    luck, now = Random(seed), 0.0
    match.play(Command("start", source=Source.CLOCK))
    wish = None
    while match.result is None:
        wish = wish or _wish(match.view(), thresholds, now + pace * luck.uniform(0.7, 1.3), luck)
        command = min([*filter(None, [wish]), *GAME.rules.alarms(match.state)], key=lambda c: c.at)
        outcome: Sequence[Event] | Refusal = match.play(command)
        assert not isinstance(outcome, Refusal), (command, outcome)
        now = max(now, command.at)
        wish = wish if command.name in ("warn", "nudge") else None
    assert isinstance(match.result, events.GameOver)
    return match.result


def _wish(view: View, thresholds: Sequence[float], at: float, luck: Random) -> Command | None:
    if view.race and view.race.started:
        bells = {s: d.complete_at for s, d in view.dice.items() if d.complete_at is not None}
        if not bells or view.race.claimed:
            return None
        first = min(bells, key=bells.__getitem__)
        return Command("shout", seat=first, at=bells[first] + REACTION + 0.3 * luck.random())
    if view.race:
        return Command("roll", at=at)
    if view.ends_at is None or at >= view.ends_at:
        return None
    if view.choosing_since is not None:
        goes_on = view.ends_at - view.choosing_since >= thresholds[_SEATS.index(view.seat)]
        return Command("another" if goes_on else "serve", at=at)
    return Command("keep_and_roll", at=at)


def duel(threshold: float, rival: float, pace: float, seeds: range) -> tuple[float, float]:
    """The share of games that the first wins, and their mean lead in points."""
    results = [play((threshold, rival), pace, seed) for seed in seeds]
    leads = (result.scores["red"] - result.scores["blue"] for result in results)
    return fmean(result.winner == "red" for result in results), fmean(leads)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fitting", type=int, default=40, help="games for each threshold")
    parser.add_argument("--games", type=int, default=300, help="games for each score")
    parser.add_argument("--paces", type=float, nargs="+", default=PACES, help="seconds a roll")
    given = parser.parse_args()
    fitting, scoring = range(given.fitting), range(_SCORING_SEEDS, _SCORING_SEEDS + given.games)
    for pace in given.paces:
        leads = {each: duel(each, ALWAYS_SERVE, pace, fitting)[1] for each in THRESHOLDS}
        best = max(leads, key=leads.__getitem__)
        print(f"A roll every {pace} s: go on with {best} s left.")
        for name, rival in (("always serve", ALWAYS_SERVE), ("never serve", NEVER_SERVE)):
            share, lead = duel(best, rival, pace, scoring)
            error = 1.96 * math.sqrt(share * (1 - share) / given.games)
            print(f"  Against {name}: wins {share:.0%} +/- {error:.0%}, by {lead:.1f} points.")


if __name__ == "__main__":
    main()
