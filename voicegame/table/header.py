"""Works out a new game's seats and house rules from the table, the settings and the flags."""

import secrets
from collections.abc import Collection

from voicegame import games
from voicegame.contract import opponents
from voicegame.engine.rules import SEATS, Data, Setup
from voicegame.games import AnyGame
from voicegame.store.family_format import Person
from voicegame.store.lineup import Lineup, Player
from voicegame.store.savefile import Header
from voicegame.store.settings import Settings, names_of

_TUTORIAL_HINTS = 3


def header_for(
    lineup: Lineup,
    settings: Settings,
    hints: int = 2,
    seed: int | None = None,
    rules: Data | None = None,
    own: Data | None = None,
) -> Header:
    """People's `own` rules outrank the settings, and `rules` outrank both, for every seat.

    Raises `UserError` on a bad deck file.
    """
    game = games.load(lineup.game)
    mode = game.mode(lineup.mode) or game.modes[0]
    chosen: dict[str, object] = {**settings.house_rules(game.options), **mode.rules}
    chosen = _help(game, chosen, lineup.children) | chosen
    known = {name for option in game.options for name in names_of(option)}
    chosen |= {name: value for name, value in (own or {}).items() if name in known}
    for name, value in (rules or {}).items():
        by_seat = {f"{name}_{seat}" for seat in SEATS}
        chosen = {key: old for key, old in chosen.items() if key not in by_seat} | {name: value}
    for seat, opponent in opponents.seated(lineup.bots, lineup.names).items():
        chosen[f"style_{seat}"] = opponent.style
    seed = secrets.randbits(32) if seed is None else seed
    setup = Setup(lineup.seats, lineup.bots, lineup.first, seed, game.prepare(chosen))
    hints = _TUTORIAL_HINTS if mode.name == "tutorial" else hints
    players = {seat: [Player("", name) for name in lineup.at(seat)] for seat in lineup.named}
    return Header(game.name, mode.name, setup, dict(lineup.names), hints, players)


def rules_for_newcomer(
    game: AnyGame, in_force: Data, settings: Settings, seat: str, person: Person
) -> Data:
    """Changes that bring their help to the seat, and take away the last player's with None."""
    keys = {option.name: f"{option.name}_{seat}" for option in game.options if option.per_seat}
    usual = settings.house_rules(game.options)
    seats = {key: usual.get(key) for key in keys.values() if key in in_force}
    helped = _help(game, {**usual, **in_force}, ([seat] if person.young else []))
    own = {keys[rule]: value for rule, value in person.rules.items() if rule in keys}
    return seats | {key: value for key, value in helped.items() if key not in usual} | own


def _help(game: AnyGame, rules: Data, children: Collection[str]) -> dict[str, object]:
    """A child never gets less than the family has set for everyone."""
    return {
        f"{name}_{seat}": value
        for name, value in game.young_child.items()
        if not isinstance(rules[name], str) and value > rules[name]
        for seat in children
    }
