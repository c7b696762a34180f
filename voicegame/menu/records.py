"""The family's records, in words."""

from collections.abc import Iterator

from voicegame import games
from voicegame.contract.opponents import LADDER
from voicegame.engine.rules import Data
from voicegame.games import AnyGame
from voicegame.language.english import counted, listed, sentence
from voicegame.store.family import Family
from voicegame.store.family_format import Best

_NONE_YET = "No game has been finished yet."
_MOST_LEADERS = 5


def of_everyone(family: Family) -> list[str]:
    lines, records = [], family.records
    for game in map(games.load, games.NAMES):
        if finished := records.finished.get(game.name):
            lines.append(f"{game.title}: {counted(finished, 'game')}.")
        wins = {name: family.tally(name, game.name).wins for name in records.people}
        leaders = sorted(filter(wins.get, wins), key=lambda name: -wins[name])[:_MOST_LEADERS]
        if leaders:
            others = (f"{name} {wins[name]}" for name in leaders[1:])
            first = f"{leaders[0]} has {counted(wins[leaders[0]], 'win')}"
            lines.append(f"{listed([first, *others])}.")
        lines += _scores(game, records.best)
    if lines and family.names:
        lines.append(f"For more, say: {family.names[0]}'s records.")
    return lines or [_NONE_YET]


def of_one(family: Family, name: str) -> list[str]:
    lines = []
    for game in map(games.load, games.NAMES):
        bests = [best for best in family.records.best if name in best.names]
        if facts := [*_facts(family, name, game.name), *_scores(game, bests)]:
            lines += [f"{name} in {game.title}.", *facts]
    return lines or [f"{name} has no records yet."]


def tonight(family: Family) -> str:
    """Empty until somebody has won."""
    wins = ", ".join(f"{name} {count}" for name, count in _wins_tonight(family))
    return wins and f"Wins tonight: {wins}."


def recipe_book(family: Family, name: str) -> str:
    """The newest first, since a long book may be cut short."""
    if not (recipes := family.recipes(name)):
        return f"{name}'s recipe book is empty. Finish a game of Bake-Off to begin it."
    return f"{name}'s book has {counted(len(recipes), 'recipe')}: {listed(reversed(recipes))}."


def for_the_page(family: Family) -> Data:
    books = ({"name": name, "recipes": family.recipes(name)} for name in family.records.people)
    return {
        "tonight": [{"name": name, "wins": count} for name, count in _wins_tonight(family)],
        "books": [book for book in books if book["recipes"]],
    }


def last_result(family: Family) -> str:
    result = family.records.last_result
    if result is None or result.game not in games.NAMES:
        return "I have no note of who won last." if family.records.finished else _NONE_YET
    who, game = listed(result.winners) or "A bot", games.load(result.game)
    if result.score is None:
        return f"{who} won the last game, {game.title}."
    return f"{who} scored {result.score} in the {game.title} {_scored_mode(game)}."


def _wins_tonight(family: Family) -> list[tuple[str, int]]:
    evening = family.tonight
    wins = [*evening.wins.items(), ("the bots", evening.bot_wins)]
    return sorted((each for each in wins if each[1]), key=lambda each: -each[1])


def _facts(family: Family, name: str, game: str) -> Iterator[str]:
    tally = family.tally(name, game)
    if tally.wins:
        yield f"{counted(tally.wins, 'win')}."
    elif tally.played:
        yield f"{counted(tally.played, 'game')} played."
    if tally.streak == tally.longest_streak > 1:
        yield f"The last {tally.streak} in a row."
    elif tally.longest_streak > 1:
        yield f"Best streak: {tally.longest_streak} in a row."
    if tally.recipes:
        yield f"{counted(len(tally.recipes), 'recipe')} in the book."
    for record, seconds in tally.seconds.items():
        figure = f"{round(seconds, 2 if seconds < 1 else 1):g}"
        yield f"{sentence(record)}: {figure} second{'s' * (figure != '1')}."
    if tally.rungs >= len(LADDER):
        yield "Champion of the ladder."
    elif tally.rungs:
        yield f"Ladder: beat {LADDER[tally.rungs - 1].name}. Next is {LADDER[tally.rungs].name}."


def _scores(game: AnyGame, bests: list[Best]) -> list[str]:
    ranked = sorted((best for best in bests if best.game == game.name), key=lambda b: -b.score)
    entries = [f"{listed(best.names)} {best.score}." for best in ranked[:_MOST_LEADERS]]
    return [f"{sentence(_scored_mode(game))}: {' '.join(entries)}"] if entries else []


def _scored_mode(game: AnyGame) -> str:
    return next((mode.label.partition(",")[0] for mode in game.modes if mode.score), "best")
