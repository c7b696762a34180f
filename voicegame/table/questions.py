"""Answers the plain questions about the table that are the same in every game."""

from collections.abc import Iterable
from typing import Any

from voicegame import games
from voicegame.contract import opponents
from voicegame.contract.cue import Cue
from voicegame.contract.game import Scene, Script
from voicegame.engine.rules import SEATS
from voicegame.language.names import roll_call
from voicegame.language.phrasebook import Intent
from voicegame.narration.tour import tour
from voicegame.table.sitting import Sitting

INTENTS = ("rules", "sounds", "define", "who_is_next", "players")


def answer(intent: Intent, asker: str | None, sitting: Sitting) -> Iterable[Cue]:
    game, scene = sitting.game, sitting.scene()
    match intent.name:
        case "rules":
            return map(Cue, game.spoken_rules)
        case "sounds":
            return tour([game], {seat: scene.name(seat) for seat in scene.setup.seats})
        case "define":
            last_said = sitting.loop.narrator.last_said
            return [Cue(games.glossary(game.name).explain(intent.get("term"), last_said))]
        case "who_is_next":
            return [Cue(_next(intent, asker, game.script, scene))]
    return [Cue(_players(intent, asker, game.script, scene))]


def _next(intent: Intent, asker: str | None, script: Script[Any], scene: Scene[Any]) -> str:
    now, *later = order = script.turn_order(scene)
    after = _meant(intent.get("after"), asker or now, scene)
    if after in later[:-1]:
        now, *later = order[order.index(after) :]
    if not later:
        return f"Nobody plays after {scene.name(now)}."
    return f"After {scene.name(now)} comes {', then '.join(map(scene.name, later))}."


def _players(intent: Intent, asker: str | None, script: Script[Any], scene: Scene[Any]) -> str:
    """One player, if the question is about one and it is known which. Otherwise all of them."""
    setup = scene.setup
    seat = _meant(intent.get("whose"), asker, scene)
    if seat is None:
        everyone = roll_call(setup.seats, scene.manner.names, setup.bots)
        return " ".join([everyone, *filter(None, (script.about(s, scene) for s in SEATS))])
    about = script.about(seat, scene)
    if seat not in setup.seats:
        return about or f"Nobody is {seat} in this game."
    if intent.get("whose") == "me":
        return f"You're {seat}. {about}".strip()
    return f"{seat.capitalize()} is {_described(seat, scene)}. {about}".strip()


def _meant(named: str | None, asker: str | None, scene: Scene[Any]) -> str | None:
    people = scene.setup.people
    return (asker or (people[0] if len(people) == 1 else None)) if named == "me" else named


def _described(seat: str, scene: Scene[Any]) -> str:
    name = scene.manner.names.get(seat)
    if opponent := opponents.seated(scene.setup.bots, scene.manner.names).get(seat):
        return f"the bot {name}, {opponent.about}"
    if seat in scene.setup.bots:
        return f"a bot, playing for {name}" if name else "a bot"
    return name or "one of you, playing with no name"
