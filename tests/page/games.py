"""Real games, played by their bots in every seat, as the snapshots that the page is sent."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import to_builtins

from voicegame import games
from voicegame.engine.rules import SEATS, Command, Match, Refusal, Setup, Source

NAMES = {"red": "Ada", "blue": "Grandpa"}
Snapshot = dict[str, Any]


def snapshot_of(game: str, match: Match[Any, Any], now: float) -> Snapshot:
    return {
        "game": game,
        "title": games.load(game).title,
        "view": to_builtins(match.view()),
        "names": NAMES,
        "bots": list(match.setup.bots),
        "now": now,
        "running": False,
        "paused": False,
        "takes_moves": match.result is None,
        "question": None,
        "news": [],
        "lines": ["Got egg and flour."],
        "latest": ["Got egg and flour."],
        "lesson": [],
        "heard": "roll",
        "listening": True,
    }


def play(
    game: str, mode: str = "quick", seats: Sequence[str] = SEATS, seed: int = 1, **rules: Any
) -> Iterator[Snapshot]:
    """A snapshot after every move. Red and blue count as people."""
    played = games.load(game)
    (chosen,) = (each for each in played.modes if each.name == mode)
    bots = {seat: "steady" for seat in seats if seat not in NAMES}
    setup = Setup(tuple(seats), bots, seats[0], seed, played.prepare({**chosen.rules, **rules}))
    match = Match(played.rules, setup)
    command, now = Command("start"), 0.0
    while True:
        now = max(now, command.at)
        outcome = match.play(command)
        assert not isinstance(outcome, Refusal), (command, outcome)
        yield snapshot_of(game, match, now)
        if match.result is not None:
            return
        moves = [*played.rules.alarms(match.state), *_plans(played, match, now)]
        command = min(moves, key=lambda move: move.at, default=Command("roll", at=now + 1))


def _plans(game: games.AnyGame, match: Match[Any, Any], now: float) -> Iterator[Command]:
    for seat in game.rules.waiting_for(match.state):
        if plan := game.bot(match.view(seat), seat, "steady", match.chance):
            at = now + plan.think if plan.at is None else plan.at
            yield Command(plan.name, plan.args, seat, at, Source.BOT)
