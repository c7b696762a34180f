"""Counts a finished game into the family's records, and says what is news."""

from collections.abc import Iterator, Sequence

from voicegame import games
from voicegame.contract.game import Baking, Feat
from voicegame.contract.opponents import BY_NAME, LADDER
from voicegame.engine.events import GameOver
from voicegame.language.english import listed
from voicegame.language.names import said_as
from voicegame.store.family_format import Best, Records, Result, Tally, Tonight
from voicegame.store.roster import Roster

LADDER_MODES = ("quick", "full")
"""A rung is played in the first, but a win in either counts."""


def count(
    records: Records, roster: Roster, result: GameOver, feats: Sequence[Feat], now: float
) -> list[str]:
    game = roster.header.game
    mode = games.load(game).mode(roster.header.mode)
    records.finished[game] = records.finished.get(game, 0) + 1
    tonight = records.latest_evening = records.tonight(now)
    tonight.at = now
    for name in roster.in_records(*roster.people):
        records.tally(name, game)  # Whatever comes of it, the game is no longer new to them.
    if not (mode and mode.score):
        news = list(_win(records, roster, result.winner, tonight))
    elif roster.changes or roster.setup.bots:
        records.last_result = None
        why = "a bot played" if roster.setup.bots else "the players changed"
        news = [f"That score can't count for a record, since {why}."]
    else:
        news = list(_score(records, game, roster.in_records(*roster.people), mode.score(result)))
    return news + list(_feats(records, roster, feats))


def fill_books(records: Records, roster: Roster, baked: Sequence[Baking]) -> Iterator[str]:
    """Only the seats whose books have grown are told of, and by how much."""
    game, gains = roster.header.game, dict[str, int]()
    first_ever = not any(t.recipes for p in records.people.values() for t in p.games.values())
    for seat in roster.people:
        # By sound, since a deck that is saved again may change its capitals or its quotes.
        recipes = {said_as(each.recipe): each.recipe for each in baked if each.seat == seat}
        for name in roster.in_records(seat):
            book = records.tally(name, game).recipes
            held = set(map(said_as, book))
            if new := [recipe for words, recipe in recipes.items() if words not in held]:
                book += new
                gains[seat] = max(gains.get(seat, 0), len(new))
    if gains:
        yield f"New recipes: {', '.join(f'{roster.name(s)} {n}' for s, n in gains.items())}."
    if gains and first_ever:
        yield "To hear yours, say: recipe book."


def _score(records: Records, game: str, names: list[str], score: int) -> Iterator[str]:
    records.last_result = Result(game, names, score)
    bests = [best for best in records.best if best.game == game]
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
        records.best.append(Best(game, names, score))


def _win(records: Records, roster: Roster, winner: str | None, tonight: Tonight) -> Iterator[str]:
    if winner is None or len(roster.setup.seats) < 2:
        return
    game = roster.header.game
    for seat in roster.people:
        for name in roster.in_records(seat):
            tally = records.tally(name, game)
            tally.played += 1
            tally.streak = tally.streak + 1 if seat == winner else 0
            tally.longest_streak = max(tally.longest_streak, tally.streak)
    if winner not in roster.people:
        known = winner not in roster.away and roster.name(winner) in BY_NAME
        records.last_result = Result(game, [roster.name(winner)] if known else [])
        records.bot_wins[game] = records.bot_wins.get(game, 0) + 1
        tonight.bot_wins += 1
        return
    records.last_result = Result(game, roster.in_records(winner))
    for name in roster.in_records(winner):
        tonight.wins[name] = tonight.wins.get(name, 0) + 1
        yield from _add_win(records.tally(name, game), name, tonight.wins[name])
        yield from _climb(records.tally(name, game), roster)


def _add_win(tally: Tally, name: str, tonight: int) -> Iterator[str]:
    tally.wins += 1
    if tally.wins <= tonight:
        return  # Tonight's tally will say as much.
    if tally.streak == tally.wins:
        yield f"That's {tally.wins} wins in a row for {name}."
    else:
        row = f", {tally.streak} in a row" if tally.streak > 1 else ""
        yield f"That's {tally.wins} wins for {name}{row}."


def _climb(tally: Tally, roster: Roster) -> Iterator[str]:
    """No bot can sit down with its namesake, who therefore passes its rung by any win."""
    alone = len(roster.in_records(*roster.people)) == 1 and roster.header.mode in LADDER_MODES
    if not (alone and tally.rungs < len(LADDER)):
        return
    if LADDER[tally.rungs].name not in roster.names.values():
        return
    if roster.changes:
        yield "A rung of the ladder counts only when you play the whole game alone."
        return
    tally.rungs += 1
    if tally.rungs == len(LADDER):
        yield "You've climbed the whole ladder. You are the champion!"
    else:
        yield f"That's rung {tally.rungs} of {len(LADDER)} on the ladder."


def _feats(records: Records, roster: Roster, feats: Sequence[Feat]) -> Iterator[str]:
    """A first figure is kept in silence, since it beats nothing."""
    broken: dict[str, list[str]] = {}
    for feat in sorted(feats, key=lambda feat: feat.seconds):
        counts = feat.record and feat.seat in roster.people
        for name in roster.in_records(feat.seat) if counts else ():
            seconds = round(max(0.0, feat.seconds), 2)
            kept = records.tally(name, roster.header.game).seconds
            if seconds < kept.setdefault(feat.record, seconds):
                kept[feat.record] = seconds
                broken.setdefault(name, []).append(feat.record)
    for names in map(roster.in_records, roster.people):
        for which in dict.fromkeys(listed(broken[name]) for name in names if name in broken):
            whose = listed(name for name in names if listed(broken.get(name, ())) == which)
            yield f"That's {whose}'s {which} yet!"
