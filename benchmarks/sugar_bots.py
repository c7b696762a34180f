"""How often each Sugar bot beats three greedy players, and how long it thinks.

python -m benchmarks.sugar_bots [--games N] [--seed N]
"""

import argparse
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import sqrt

from voicegame.engine.rules import (
    SEATS,
    STRENGTHS,
    Chance,
    Command,
    Match,
    Plan,
    Refusal,
    Setup,
    Source,
)
from voicegame.games.sugar.bot import bot
from voicegame.games.sugar.bot_moves import Candidate
from voicegame.games.sugar.cards import by_colour, squares_of
from voicegame.games.sugar.events import PromiseEnded
from voicegame.games.sugar.rules import RULES
from voicegame.games.sugar.view import View

TARGET_WINS = 0.35
TARGET_SECONDS = 0.2


def greedy(view: View, seat: str, aim: str, chance: Chance) -> Plan:
    """No deals; the colour with the most squares that can do damage or restore its health now."""
    if any(offer.partner == seat for offer in view.offers):
        return Plan("decline")
    rivals = view.rivals(seat)
    dice = chance("greedy", view.turn_number)
    dice.shuffle(rivals)
    if aim == "weakest":
        rivals.sort(key=lambda rival: view.health[rival])
    aims = [("attack", rival) for rival in rivals]
    aims += [("heal", seat)] * view.is_hurt(seat)
    moves: dict[str, Candidate] = {}
    for colour, cards in by_colour(view.hands[seat]).items():
        for deed, target in aims:
            if colour in view.colours_for(deed, seat, target):
                moves.setdefault(colour, Candidate(deed, cards, target))
    best = max(
        moves.values(),
        key=lambda move: (squares_of(move.cards), dice.random()),
        default=Candidate("swap", view.hands[seat]),
    )
    return Plan(best.name, best.args)


@dataclass
class Tally:
    wins: int = 0
    slowest: float = 0.0
    events: Counter[str] = field(default_factory=Counter)


def play(seed: int, kinds: dict[str, str], tally: Tally) -> str:
    """One game between these strengths and greedy aims; returns the winner."""
    match = Match(RULES, Setup(SEATS, kinds, SEATS[0], seed, {}))
    match.play(Command("start"))
    while match.result is None:
        seat = RULES.waiting_for(match.state)[0]
        began = time.process_time()
        player = bot if kinds[seat] in STRENGTHS else greedy
        plan = player(match.view(seat), seat, kinds[seat], match.chance)
        if player is bot:
            tally.slowest = max(tally.slowest, time.process_time() - began)
        assert plan is not None
        events = match.play(Command(plan.name, plan.args, seat, source=Source.BOT))
        assert not isinstance(events, Refusal), events
        tally.events.update(
            event.how if isinstance(event, PromiseEnded) else event.name for event in events
        )
    return str(match.result.winner)


def against(strength: str, others: str, seeds: range) -> Tally:
    tally = Tally()
    for seed in seeds:
        seat = SEATS[seed % len(SEATS)]
        tally.wins += play(seed, {**dict.fromkeys(SEATS, others), seat: strength}, tally) == seat
    return tally


def report(seeds: range) -> Iterator[str]:
    games = len(seeds)
    yield f"Targets: sharp wins {TARGET_WINS:.0%}, and a move takes under {TARGET_SECONDS} s."
    for aim in ("weakest", "random"):
        for strength in STRENGTHS:
            tally = against(strength, aim, seeds)
            share = tally.wins / games
            margin = 1.96 * sqrt(share * (1 - share) / games)
            yield (
                f"{strength} against greedy players who aim wild cards at the {aim} rival:"
                f" {share:.1%} of {games} (give or take {margin:.1%});"
                f" slowest move {tally.slowest * 1000:.0f} ms"
            )
    for strength in STRENGTHS:
        some = seeds[: max(games // 5, 1)]
        events = against(strength, strength, some).events
        counts = ("turn", "offer", "pact", "trade", "agreed", "kept", "broken", "partner_attacked")
        each = ", ".join(f"{name} {events[name] / len(some):.2f}" for name in counts)
        yield f"four {strength} bots, in an average game of {len(some)}: {each}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0, help="the first game's seed")
    args = parser.parse_args()
    for line in report(range(args.seed, args.seed + args.games)):
        print(line, flush=True)


if __name__ == "__main__":
    main()
