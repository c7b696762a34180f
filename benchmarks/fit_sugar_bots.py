"""Fits what each feature of a position is worth to a Sugar bot, and scores it on other games.

python -m benchmarks.fit_sugar_bots [--write]
"""

import argparse
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from random import Random
from unittest.mock import patch

from benchmarks.fitting.regression import Example, fit, yes_or_no
from benchmarks.sugar_bots import against, greedy
from voicegame.engine.rules import SEATS, Command, Match, Plan, Setup, Source
from voicegame.games.sugar import bot_weights
from voicegame.games.sugar.bot_moves import candidates, features_of, position_after, prospects
from voicegame.games.sugar.rules import RULES
from voicegame.hearing.fitted import BIAS, Features

Weights = Mapping[str, Sequence[float]]
_AIMS = ("weakest", "random")
_FITTING_SEEDS = 1_000_000
_ROUNDS = 3
# In log odds. A player who never strays shows nothing of what other moves are worth.
_EXPLORATION = 0.3
_MOST_TURNS = 200
_MODULE = '''"""What each feature adds to a bot's log odds of winning, by the number of rivals.

Written by benchmarks/fit_sugar_bots.py, from {games} games against greedy players.
"""

WORTH = {{
{rows}
}}
'''


def fitted_weights(games: int) -> Weights:
    """The first round plays at random, and each later one by the fit so far."""
    weights: Weights = dict.fromkeys(bot_weights.WORTH, (0.0, 0.0, 0.0))
    examples: dict[int, list[Example]] = {1: [], 2: [], 3: []}
    for round_ in range(_ROUNDS):
        with patch.dict(bot_weights.WORTH, weights):
            for seed in range(_FITTING_SEEDS + round_, _FITTING_SEEDS + games, _ROUNDS):
                for rivals, example in _examples(seed):
                    examples[rivals].append(example)
        models = [fit(each) for each in examples.values()]
        weights = {
            name: tuple(round(m.weights[BIAS if name == "start" else name][0], 2) for m in models)
            for name in weights
        }
    return weights


def _examples(seed: int) -> Iterator[tuple[int, Example]]:
    """Each position that the learner left itself in, and whether it went on to win."""
    learner, aim, whims = SEATS[seed % len(SEATS)], _AIMS[seed // 4 % 2], Random(seed)
    match = Match(RULES, Setup(SEATS, dict.fromkeys(SEATS, "sharp"), SEATS[0], seed, {}))
    match.play(Command("start"))
    seen: list[tuple[int, Features]] = []
    while match.result is None and len(seen) < _MOST_TURNS:
        seat = RULES.waiting_for(match.state)[0]
        view = match.view(seat)
        plan = greedy(view, seat, aim, match.chance)
        if seat == learner:
            moves = [m for m in candidates(view, seat) if m.name != "heal" or m.target == seat]
            after = {move: position_after(view, seat, move) for move in moves}
            move = max(
                moves, key=lambda m: prospects(seat, *after[m]) + whims.gauss(0, _EXPLORATION)
            )
            plan = Plan(move.name, move.args)
            if rivals := sum(map(bool, after[move][0].values())) - 1:
                seen.append((rivals, features_of(seat, *after[move])))
        match.play(Command(plan.name, plan.args, seat, source=Source.BOT))
    won = match.result is not None and match.result.winner == learner
    return ((rivals, yes_or_no(features, won)) for rivals, features in seen)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=6000, help="to fit on")
    parser.add_argument("--scored", type=int, default=1000, help="games against each aim")
    parser.add_argument("--write", action="store_true", help="it changes how seeded games go")
    options = parser.parse_args()
    fresh = fitted_weights(options.games)
    for name, weights in {"shipped": dict(bot_weights.WORTH), "fresh": fresh}.items():
        with patch.dict(bot_weights.WORTH, weights):
            wins = [against("sharp", aim, range(options.scored)).wins for aim in _AIMS]
        print(f"Sharp with the {name} weights wins {sum(wins) / len(wins) / options.scored:.1%}.")
    if options.write:
        rows = "\n".join(f'    "{name}": {row},' for name, row in fresh.items())
        Path(bot_weights.__file__).write_text(
            _MODULE.format(games=options.games, rows=rows), "utf-8"
        )


if __name__ == "__main__":
    main()
