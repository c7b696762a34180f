"""Offers every unfinished game, to go on with or to throw away."""

import contextlib
from collections import Counter
from collections.abc import Sequence
from datetime import date

from voicegame import games
from voicegame.contract.cue import Lasts
from voicegame.dialog import answers
from voicegame.dialog.answers import Choice
from voicegame.dialog.asking import Back, Dialog
from voicegame.input.items import Input
from voicegame.language.english import listed
from voicegame.language.names import written_as
from voicegame.store.family import Family
from voicegame.store.unfinished import Unfinished, throw_away, unfinished_games

_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_HELP = "A game also answers to its name, its players or its day. Or say: throw one away."


def pick_unfinished(dialog: Dialog, family: Family, to_throw: bool = False) -> Unfinished | None:
    """The one to go on with. None if there is none."""
    while found := list(unfinished_games(family.records)):
        labels = _labels(found)
        if not to_throw:
            throw = Choice("throw one away", None, "discard")
            if game := _choose(dialog, family, "Unfinished games.", found, labels, [throw]):
                return game
        with contextlib.suppress(Back):
            _throw_one(dialog, family, found, labels)
        if to_throw or not next(unfinished_games(family.records), None):
            return None
    dialog.tell("There is no unfinished game.", lasts=Lasts.UNTIL_MOVE)
    return None


def describe(game: Unfinished) -> str:
    title = games.load(game.roster.header.game).title
    lesson = " tutorial" if game.roster.header.mode == "tutorial" else ""
    players = listed(_players(game)) or "bots"
    return f"{title}{lesson} for {players}, from {day_of(game.left.date(), date.today())}"


def day_of(day: date, today: date) -> str:
    ago = (today - day).days
    if ago in (0, 1):
        return ("today", "yesterday")[ago]
    if 0 < ago < len(_WEEKDAYS):
        return _WEEKDAYS[day.weekday()]
    return f"{day.day} {day:%B}" + (f" {day.year}" if day.year != today.year else "")


def _players(game: Unfinished) -> list[str]:
    """The people's names, with those whose seat a bot is keeping."""
    return game.roster.in_records(*game.roster.players)


def _labels(found: Sequence[Unfinished]) -> list[str]:
    """The time of day tells twins apart."""
    labels = [describe(game) for game in found]
    counts = Counter(labels)
    return [
        label + (f" at {game.left.hour % 12 or 12}:{game.left:%M}" if counts[label] > 1 else "")
        for label, game in zip(labels, found, strict=True)
    ]


def _choose(
    dialog: Dialog,
    family: Family,
    question: str,
    found: Sequence[Unfinished],
    labels: Sequence[str],
    besides: Sequence[Choice[None]] = (),
) -> Unfinished | None:
    """Where words fit several games, they mean the newest."""

    names = list(dict.fromkeys([*family.names, *(n for g in found for n in _players(g))]))

    def by_players(item: Input) -> tuple[Unfinished | None] | None:
        said = {written_as(name, names) for name in answers.people_in(item)}
        return next(((g,) for g in found if said and said <= set(_players(g))), None)

    choices: list[Choice[Unfinished | None]] = [
        Choice(
            label,
            game,
            f"{game.roster.header.game} continue" + (" yes enter" if len(found) == 1 else ""),
        )
        for label, game in zip(labels, found, strict=True)
    ]
    days = {day_of(game.left.date(), date.today()): game for game in reversed(found)}
    unlisted: list[Choice[Unfinished | None]] = [*besides]
    unlisted += [Choice(f"{d}{s}", game) for d, game in days.items() for s in ("", "'s")]
    return dialog.choose(
        question,
        choices,
        _HELP,
        unlisted=unlisted,
        first=by_players,
        family=family.names,
    )


def _throw_one(
    dialog: Dialog, family: Family, found: Sequence[Unfinished], labels: Sequence[str]
) -> None:
    game = _choose(dialog, family, "Throw which away?", found, labels) if found[1:] else found[0]
    assert game is not None
    thrown = dialog.yes_or_no(f"{labels[found.index(game)]}. Throw it away for good?")
    if thrown:
        throw_away(game)
    dialog.tell("Thrown away." if thrown else "Kept.", lasts=Lasts.UNTIL_SAID)
