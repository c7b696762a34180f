"""The questions before a new game, any of which "back" returns to."""

from dataclasses import replace

from voicegame import games
from voicegame.contract.game import Mode
from voicegame.dialog.answers import Choice
from voicegame.dialog.asking import Back, Dialog
from voicegame.engine.rules import SEATS, STRENGTHS
from voicegame.games import AnyGame
from voicegame.menu import seats
from voicegame.menu.ready import ask_if_ready
from voicegame.menu.who import Company, ask_one, ask_who, usable
from voicegame.store.family import Family, Lineup

LADDER_CHOICE = "ladder"
_USUAL_MODES = ("full", "quick", "tutorial")
_OTHER_WAYS, _RULES = "other ways to play", "rules"


def ask_lineup(
    dialog: Dialog,
    game: str,
    family: Family,
    mode: str | None = None,
    names: list[str] | None = None,
) -> Lineup:
    """What is given is not asked for. Raises `Back` from the first question."""
    while True:
        way = mode or _ask_way(dialog, games.load(game))
        try:
            return _ask_players(dialog, family, _empty_table(game, way), names)
        except Back:
            if mode:
                raise
            names = None


def _ask_way(dialog: Dialog, game: AnyGame) -> str:
    """A mode's name, or the ladder. Every game's list has the same numbers."""
    modes = [Choice(m.label, m.name, m.name) for m in game.modes if m.name != "demo"]
    usual = [choice for name in _USUAL_MODES for choice in modes if choice.value == name]
    others = [choice for choice in modes if choice not in usual]
    others.append(Choice("ladder, to beat six bots in turn", LADDER_CHOICE, LADDER_CHOICE))
    choices = [*usual, Choice(_OTHER_WAYS, _OTHER_WAYS), Choice(_RULES, _RULES, _RULES)]
    explanation = f"{game.mode_help} I teach you as you play. The tutorial is for one.".strip()
    while True:
        way = dialog.choose(f"{game.title}.", choices, explanation, unlisted=others)
        if way == _RULES:
            dialog.read_rules(game.spoken_rules)
        elif way != _OTHER_WAYS:
            return way
        else:
            try:
                return dialog.choose("Which way?", others, unlisted=usual)
            except Back:
                continue


def _empty_table(game: str, way: str) -> Lineup:
    ladder = way == LADDER_CHOICE
    return Lineup(game, games.load(game).modes[0].name if ladder else way, ladder=ladder)


def _ask_players(dialog: Dialog, family: Family, table: Lineup, names: list[str] | None) -> Lineup:
    mode = seats.mode_of(table)
    if mode.name == "tutorial":
        pupil, *free = SEATS[: mode.fewest]
        return replace(table, people=[pupil], first=pupil, bots=dict.fromkeys(free, STRENGTHS[0]))
    if table.ladder:
        named = usable(dialog, family, names or []).people
        name = named[0] if len(named) == 1 else ask_one(dialog, family, "Who's climbing?")
        return seats.for_company(family, table, Company([[name] if name else []]))[0]
    while True:
        who = _given(dialog, family, names, mode) or ask_who(dialog, family, mode.most)
        if isinstance(who, Lineup):
            return seats.as_before(family, table, who)
        try:
            return ask_if_ready(dialog, family, *seats.for_company(family, table, who))
        except Back:
            names = None


def _given(dialog: Dialog, family: Family, names: list[str] | None, mode: Mode) -> Company | None:
    company = usable(dialog, family, names) if names else None
    return company if company and company.fits(mode.most) else None
