"""The moments at which the test wordings are said, and what a line does at each."""

import contextlib
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from scripts.training.wordings import NAMES
from tests.rigs.typed_play import TypedTable, sensible_lines
from voicegame import games
from voicegame.cli.demo.wishes import wishes
from voicegame.dialog.answers import Choice
from voicegame.dialog.asking import Back, Dialog
from voicegame.engine.rules import SEATS
from voicegame.games.sugar.cards import Card
from voicegame.hearing.results import Heard, Unclear
from voicegame.input.expecting import Expecting
from voicegame.input.items import Leave
from voicegame.loop.reception import Reception
from voicegame.store import settings as options
from voicegame.store.family import Lineup
from voicegame.table import playing
from voicegame.table.header import header_for

Speaker = Callable[[Expecting], Sequence[str | Heard | Unclear]]
"""The lines or the speech that reach the game, given what it is listening for."""

_COLOURS = (*SEATS, "purple", "orange")
_PLAIN = {
    r"choose bakeoff": "bake off",
    r"choose |count ": "",
    r"(faster|slower)": r"talk \1",
    r"louder": "volume up",
    r"quieter": "volume down",
    r"need": "what do I need",
    r"dice": "my dice",
    r"cards left": "how many cards are left",
    r"skip turn|pass": "skip my turn",
    r"claim": "bake off",
    r"(accept|decline)": r"red \1s",
    r"hand": "my cards",
    r"truce": "a truce with",
    r"bargain (\w+) (\w+) (\w+) for (\w+) (\w+)": r"\1 I'll \2 \3 if you \4 \5",
    r"pact (\w+) share (\w+) against": r"offer \1 \2 candies for",
    r"counter (one|two|three)": r"make it \1",
    r"counter": "only if you",
    r"terms": "what do I get",
    r"next": "who's next",
    r"playing": "who is playing",
    r"colour me": "what colour am I",
    r"colour": "what colour is",
    r"who (red|blue|green|yellow)$": r"who is \1",
    r"holding me": "how many cards do I have",
    r"holding (\w+)": r"how many cards does \1 have",
    r"define (.+)": r"what does \1 mean",
    r"options": "what can I play",
    r"health (\w+)": r"how is \1 doing",
    r"swap all": "swap everything",
    r"pact (\w+)": r"offer \1 a pact",
    r"trade (\w+) give (\w+) get": r"offer \1 my \2 for",
    r"trade": "trade with",
    r"promise heal": "promise to heal",
    r"promise (\w+) attack": r"promise \1 to attack",
}


@dataclass(frozen=True)
class Outcome:
    said: tuple[str, ...]
    """By the narrator, up to the next line."""
    result: object = None


def plain_words(meant: str) -> str:
    """The manual's own words for a label."""
    for label, words in _PLAIN.items():
        if re.match(label, meant):
            return re.sub(label, words, meant, count=1)
    return meant


def outcome(moment: str, speaker: Speaker, then: str = "") -> Outcome:
    """With `then`, of that line, typed after what the speaker gave."""
    table, result = TypedTable(), None
    loop = table.loop
    loop.settings.override(options.READ_BACK, False)  # Or speech would differ from typing.
    ear = Reception(loop.clock, loop.trace, loop.narrator)
    lead_up, run = _set_up(moment, table)

    def lines() -> Iterator[str]:
        yield from lead_up
        table.printed.clear()
        for given in speaker(loop.expecting):
            if not isinstance(given, str):
                said = ear.heard(replace(given, onset=loop.clock.now()), loop.expecting)
                loop.put_back(*(each for each in said if not loop.controls.handle(each)))
            yield given if isinstance(given, str) else "wait 0"
        if then:
            table.printed.clear()
            yield then

    table.lines = lines()
    with contextlib.suppress(Leave):
        try:
            result = run()
        except Back:
            result = "back"
    return Outcome(tuple(line for line in table.printed if line != "Goodbye."), result)


@cache
def expecting_at(moment: str) -> Expecting:
    seen: list[Expecting] = []

    def say_nothing(expecting: Expecting) -> Sequence[str]:
        seen.append(expecting)
        return []

    outcome(moment, say_nothing)
    return seen[0]


def _set_up(moment: str, table: TypedTable) -> tuple[Iterable[str], Callable[[], object]]:
    dialog = Dialog(table.loop)
    titles = [Choice(games.load(name).title, name, name) for name in games.NAMES]
    choices = [*titles, Choice("settings", "settings", "settings")]
    match moment:
        case "menu":
            return [], lambda: dialog.choose("What shall we play?", choices)
        case "players":
            return [], lambda: dialog.how_many("How many people?", 1, 4)
        case "yesno":
            return [], lambda: dialog.yes_or_no("Is that right?")
        case "bake" | "paused":
            sitting = _begin(table, "bakeoff", _seed_showing_egg_and_flour())
            return ["roll", *["pause"] * (moment == "paused")], lambda: playing.play_out(sitting)
        case "race":
            sitting = _begin(table, "bakeoff", 1)
            return _until_a_race(table), lambda: playing.play_out(sitting)
    sitting = _begin(table, "sugar", 1, first="blue" if moment == "offer" else "red")
    state, every_colour = sitting.match.state, tuple(Card(colour, 1) for colour in _COLOURS * 3)
    hands = {**state.hands, **dict.fromkeys(SEATS if moment == "trade" else ["red"], every_colour)}
    sitting.match.state = replace(state, hands=hands, health=dict.fromkeys(SEATS, 7))
    sitting.change_rules({"most_health": 12})  # This also has the table look at the new state.
    lead_up = ["offer red one candy for green"] * (moment == "offer")
    return lead_up, lambda: playing.play_out(sitting)


def _begin(table: TypedTable, game: str, seed: int, first: str = "red") -> Any:
    lineup = Lineup(game, "full", list(SEATS), {}, first, NAMES)
    table.sitting = playing.begin(table.loop, header_for(lineup, table.settings, 0, seed), False)
    return table.sitting


@cache
def _seed_showing_egg_and_flour() -> int:
    for seed in range(1000):
        table = TypedTable()
        sitting = _begin(table, "bakeoff", seed)
        table.play(["roll"])
        view = sitting.scene().view
        if not view.race and sorted(view.dice[view.seat].keepable) == ["egg", "flour"]:
            return seed
    raise AssertionError("No seed rolls an egg and flour.")


def _until_a_race(table: TypedTable) -> Iterator[str]:
    """Lines that play on until the dice of a race match its card."""
    while not (ready := [w for w in wishes(table.sitting, "sharp") if "bake" in w.words.lower()]):
        yield next(sensible_lines(table.sitting))
    while (ready[0].at or 0) > table.sitting.now:
        yield "wait 0.1"
