"""Works out a new game's seats and house rules from the table, the settings and the flags."""

import secrets

from voicegame import games
from voicegame.contract import opponents
from voicegame.engine.rules import SEATS, Data, Setup
from voicegame.store.lineup import Lineup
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
    for name, value in game.young_child.items():
        # A child never gets less than the family has set for everyone.
        if not isinstance(everyones := chosen[name], str) and value > everyones:
            chosen = {f"{name}_{seat}": value for seat in lineup.children} | chosen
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
    return Header(game.name, mode.name, setup, dict(lineup.names), hints)
