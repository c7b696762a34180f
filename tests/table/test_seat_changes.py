from itertools import islice

import pytest

from tests.rigs.typed_play import TypedTable, sensible_lines
from voicegame import games
from voicegame.input.items import ToMenu
from voicegame.narration.trace import Trace
from voicegame.store import savefile
from voicegame.table import playing
from voicegame.table.replay import replay

NAMES = {"red": "Dad", "blue": "Mum"}
every_game = pytest.mark.parametrize("game", games.NAMES)


def family(game, **more):
    table = TypedTable(names=NAMES)
    table.begin(game, ["red", "blue"], ["green"], **more)
    return table


def changes(table):
    return [(event["seat"], event["by"]) for event in table.events("seat")]


@every_game
@pytest.mark.parametrize("words", ["mum is leaving", "Mum's gone to bed", "blue has to leave"])
def test_a_bot_keeps_the_seat_of_someone_who_leaves_and_gives_it_back(game, words):
    table = family(game, seed=7)
    table.play([words, "yes", "skip my turn"])
    assert changes(table) == [("blue", "bot")]
    assert [turn["seat"] for turn in table.events("turn")][:3] == ["red", "blue", "green"]
    table.play(["mum is back", "yes"])
    assert changes(table)[1:] == [("blue", "person")]
    assert table.sitting.people == ("red", "blue")


@every_game
def test_nobody_is_unseated_without_a_yes(game):
    table = family(game)
    table.play(["mum is leaving", "no", "mum is leaving", "score"])
    assert changes(table) == []


@every_game
@pytest.mark.parametrize(
    "lines",
    [
        ["grandma wants to play", "yes"],
        ["someone is joining", "yes", "Grandma"],
        ["change players", "3", "Grandma"],
    ],
)
def test_a_latecomer_takes_a_bots_seat_under_their_own_name(game, lines):
    table = family(game)
    table.play([*lines, "grandma is leaving"])
    assert changes(table) == [("green", "person")]
    assert "Shall a bot play for Grandma?" in table.printed


def test_a_typed_latecomer_may_have_any_name():
    table = family("sugar")
    table.play(["priya is joining", "yes"])
    assert table.sitting.roster.names["green"] == "Priya"


@every_game
def test_the_game_ends_though_everyone_has_left(game):
    table = family(game, mode="quick")
    assert table.play(["mum is leaving", "yes", "dad is leaving", "yes"])


@every_game
def test_a_save_knows_who_has_come_and_gone(game):
    table = family(game, saved=True)
    with pytest.raises(ToMenu):
        table.play(["mum is leaving", "yes", "grandma wants to play", "yes", "main menu", "yes"])
    save, saved = savefile.SaveFile.reopen(table.sitting.save.path)
    later = TypedTable()
    later.sitting = playing.resume(later.loop, save, saved)
    assert (later.sitting.people, later.sitting.roster.away) == (("red", "green"), ["blue"])
    assert "Grandma as green" in later.printed[0]
    assert later.play(islice(sensible_lines(later.sitting), 5000))
    told = []
    replay(savefile.load(save.path), Trace(), told.extend)
    assert "A bot takes the blue seat." in told
