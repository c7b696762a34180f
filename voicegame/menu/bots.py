"""Seats the bots, by their strength, by name, or as the next rung of a ladder."""

from collections.abc import Sequence
from dataclasses import replace

from voicegame import games
from voicegame.contract import opponents
from voicegame.contract.opponents import LADDER, Opponent
from voicegame.dialog.answers import Choice
from voicegame.engine.rules import SEATS, STRENGTHS
from voicegame.language.english import listed
from voicegame.language.names import said_as
from voicegame.store.family import Family, Lineup
from voicegame.store.results import LADDER_MODES

_PLAINLY = ("easy", "medium", "hard")
STRENGTH_CHOICES = [Choice(s, (s, list[str]()), s) for s in STRENGTHS]
"""Each gives a strength, and the opponents who are wanted."""
OTHER_WORDS = [
    *(Choice(o.name, (o.strength, [o.name])) for o in LADDER),
    *(Choice(word, (s, list[str]())) for word, s in zip(_PLAINLY, STRENGTHS, strict=True)),
]


def with_bots(lineup: Lineup, count: int, strength: str, wanted: Sequence[str] = ()) -> Lineup:
    """The `wanted` opponents sit down first. None may share a name with a person."""
    taken = {said_as(name) for name in lineup.everyone}
    names = dict.fromkeys([*wanted, *opponents.cast(strength, len(LADDER))])
    free = [seat for seat in SEATS if seat not in lineup.people][:count]
    seated = dict(zip(free, (name for name in names if said_as(name) not in taken), strict=False))
    bots = {s: opponents.BY_NAME[seated[s]].strength if s in seated else strength for s in free}
    return replace(lineup, bots=bots, names=lineup.named | seated)


def with_same_bots(lineup: Lineup, like: Lineup, count: int | None = None) -> Lineup:
    wanted = [opponent.name for opponent in opponents.seated(like.bots, like.names).values()]
    strength = next(iter(like.bots.values()), LADDER[0].strength)
    return with_bots(lineup, len(like.bots) if count is None else count, strength, wanted)


def next_opponent(family: Family, lineup: Lineup) -> Opponent:
    """The bot on the next rung. At the top it is the champion again."""
    return LADDER[min(_rungs(family, lineup), len(LADDER) - 1)]


def on_the_ladder(family: Family, lineup: Lineup) -> Lineup:
    """A game that needs a second bot gets the one from the rung below."""
    opponent, mode = next_opponent(family, lineup), games.load(lineup.game).mode(LADDER_MODES[0])
    assert mode is not None
    below = LADDER[abs(LADDER.index(opponent) - 1)]
    lineup = replace(lineup, mode=mode.name, ladder=True, first=lineup.people[0])
    return with_bots(lineup, mode.fewest - 1, opponent.strength, [opponent.name, below.name])


def rung_words(family: Family, lineup: Lineup) -> str:
    opponent, rungs = next_opponent(family, lineup), _rungs(family, lineup)
    if rungs >= len(LADDER):
        return f"You're at the top, and {opponent.name} wants the crown back."
    return f"Rung {rungs + 1} of {len(LADDER)}. Win against {opponent.name}, {opponent.about}."


def who_is_who(strengths: Sequence[str]) -> str:
    return " ".join(
        f"{listed(opponents.cast(strength, len(LADDER)))} are {strength}." for strength in strengths
    )


def _rungs(family: Family, lineup: Lineup) -> int:
    return family.tally(lineup.name(lineup.people[0]), lineup.game).rungs
