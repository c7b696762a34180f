"""What a game says that it will soon say, for a voice that renders ahead of need."""

from dataclasses import replace
from itertools import islice

import pytest

from tests.games.sugar.table import Table
from tests.rigs.typed_play import TypedTable, sensible_lines
from voicegame.games.bakeoff.remarks import MISSES
from voicegame.games.sugar.game import GAME as SUGAR
from voicegame.narration.narrator import Narrator
from voicegame.speech.diction import breaths_of


@pytest.fixture(autouse=True)
def no_captions(monkeypatch):
    monkeypatch.setattr(Narrator, "has_sound", True)


def sentences_of_a_game(game, people, bots, lines):
    """Each one, and whether it was foreseen before its move."""
    table, foreseen, told = TypedTable(), set(), []

    def prepare(foresee):
        foreseen.clear()
        foreseen.update(each for line in foresee() for each in breaths_of(line))

    table.loop.narrator.prepare = prepare
    sitting = table.begin(game, people, bots)
    table.loop.trace.followers.append(
        lambda record: told.extend(
            (each, each in foreseen)
            for each in breaths_of(record["text"] if record["kind"] == "said" else "")
        )
    )
    table.play(islice(sensible_lines(sitting), lines))
    return told


def test_every_reading_of_a_roll_is_foreseen_and_nearly_all_else_in_bake_off():
    told = sentences_of_a_game("bakeoff", ["red", "blue"], [], 400)
    readings = ("Got ", "No ", "Need ", "Still no ", *MISSES)
    rolls = [known for words, known in told if words.startswith(readings)]
    assert len(rolls) > 100 and all(rolls)
    assert sum(known for _, known in told) > 0.9 * len(told)


def test_most_turns_and_healths_are_foreseen_in_sugar():
    told = sentences_of_a_game("sugar", ["red", "blue"], ["green"], 40)
    news = [known for words, known in told if "'s turn" in words or " has " in words]
    assert len(news) > 30 and sum(news) > 0.85 * len(news)


def test_sugars_forecast_tells_nothing_of_a_hand():
    scenes = (Table(red=hand).scene for hand in ("blue blue blue red red", "orange purple2"))
    one, other = (list(SUGAR.script.foresee(replace(scene, view_of=None))) for scene in scenes)
    assert one == other
