"""Counts a finished game into the family's records, and says what is news."""

from collections.abc import Iterator, Sequence

from voicegame import games
from voicegame.contract.game import Feat
from voicegame.contract.opponents import BY_NAME, LADDER
from voicegame.engine.events import GameOver
from voicegame.language.english import listed
from voicegame.store.family_format import Best, Records, Result, Tally
from voicegame.store.lineup import Lineup

LADDER_MODES = ("quick", "full")
"""A rung is played in the first, but a win in either counts."""


def count(records: Records, lineup: Lineup, result: GameOver, feats: Sequence[Feat]) -> list[str]:
    """`lineup` has the seats as the game ended."""
    game, mode = lineup.game, games.load(lineup.game).mode(lineup.mode)
    records.finished[game] = records.finished.get(game, 0) + 1
    if mode and mode.score:
        news = list(_score(records, lineup, mode.score(result)))
    else:
        news = list(_win(records, lineup, result.winner))
    return news + list(_feats(records, lineup, feats))


def _score(records: Records, lineup: Lineup, score: int) -> Iterator[str]:
    names = list(map(lineup.name, lineup.people))
    for name in names:
        records.person(name)
    records.last_result = Result(lineup.game, names, score)
    bests = [best for best in records.best if best.game == lineup.game]
    own = next((best for best in bests if sorted(best.names) == sorted(names)), None)
    record = max((best.score for best in bests), default=0)
    if score > record:
        yield "A new family record!"
    elif own and score > own.score:
        yield f"A new best for {listed(names)}! The family record is {record}."
    elif own and own.score < record:
        yield f"Your best is {own.score}. The family record is {record}."
    elif record:
        yield f"The record is {record}."
    if own:
        own.score = max(own.score, score)
    else:
        records.best.append(Best(lineup.game, names, score))


def _win(records: Records, lineup: Lineup, winner: str | None) -> Iterator[str]:
    if winner is None or len(lineup.seats) < 2:
        return
    game, name = lineup.game, lineup.name(winner)
    known = winner in lineup.people or name in BY_NAME
    records.last_result = Result(game, [name] if known else [])
    for seat in lineup.people:
        tally = records.tally(lineup.name(seat), game)
        tally.played += 1
        tally.streak = tally.streak + 1 if seat == winner else 0
        tally.longest_streak = max(tally.longest_streak, tally.streak)
    if winner not in lineup.people:
        records.bot_wins[game] = records.bot_wins.get(game, 0) + 1
        return
    tally = records.tally(name, game)
    tally.wins += 1
    if tally.streak == tally.wins > 1:
        yield f"That's {tally.wins} wins in a row for {name}."
    elif tally.wins > 1:
        row = f", {tally.streak} in a row" if tally.streak > 1 else ""
        yield f"That's {tally.wins} wins for {name}{row}."
    yield from _climb(tally, lineup)


def _climb(tally: Tally, lineup: Lineup) -> Iterator[str]:
    beaten = {lineup.names.get(seat) for seat in lineup.bots}
    alone = len(lineup.people) == 1 and lineup.mode in LADDER_MODES
    if not (alone and tally.rungs < len(LADDER) and LADDER[tally.rungs].name in beaten):
        return
    tally.rungs += 1
    if tally.rungs == len(LADDER):
        yield "You've climbed the whole ladder. You are the champion!"
    else:
        yield f"That's rung {tally.rungs} of {len(LADDER)} on the ladder."


def _feats(records: Records, lineup: Lineup, feats: Sequence[Feat]) -> Iterator[str]:
    """A first figure is kept in silence, since it beats nothing."""
    broken: dict[str, list[str]] = {}
    for feat in sorted(feats, key=lambda feat: feat.seconds):
        if feat.record and feat.seat in lineup.people:
            name, seconds = lineup.name(feat.seat), round(max(0.0, feat.seconds), 2)
            kept = records.tally(name, lineup.game).seconds
            if seconds < kept.setdefault(feat.record, seconds):
                kept[feat.record] = seconds
                broken.setdefault(name, []).append(feat.record)
    for name, which in broken.items():
        yield f"That's {name}'s {listed(which)} yet!"
