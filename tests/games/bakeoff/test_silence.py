"""A turn in which nobody speaks, and one that is skipped."""

import pytest

from tests.games.bakeoff.kitchen import FUDGE, PANCAKES, Kitchen
from tests.rigs.typed_play import TypedTable
from voicegame.engine.rules import Command
from voicegame.games.bakeoff.game import GAME

QUESTION = "Red, are you there? Say roll, or skip. If Red has gone, say: Red is leaving."


def table_after(*lines, **rules):
    table = TypedTable()
    table.begin("bakeoff", ["red", "blue"], seed=2, **rules)
    table.play(lines)
    return table


@pytest.mark.parametrize("timer", [60, 120, "off"])
def test_one_question_comes_after_twenty_seconds(timer):
    assert QUESTION not in table_after("wait 19", timer=timer).printed
    assert table_after("wait 21", timer=timer).printed.count(QUESTION) == 1
    assert table_after("wait 21", "roll", "wait 35", timer=timer).printed.count(QUESTION) == 1


def test_every_move_starts_the_wait_again():
    game = Kitchen(PANCAKES, FUDGE, timer=120)
    game.wait(15)
    game.roll("egg milk milk milk")
    game.wait(15)
    game.do("keep")
    game.wait(19)
    assert not game.named("nudged")
    game.wait(2)
    assert game.named("nudged")


@pytest.mark.parametrize("table", [{"bots": "red"}, {"race_style": "real dice"}, {"timer": 30}])
def test_it_is_not_put_to_a_bot_or_over_real_dice_or_the_last_warning(table):
    game = Kitchen(PANCAKES, FUDGE, **table)
    game.wait(29)
    assert not game.named("nudged")


@pytest.mark.parametrize(
    ("words", "answer"),
    [("yes", "Say roll."), ("I'm here", "Say roll."), ("no", QUESTION.partition("skip. ")[2])],
)
def test_an_answer_to_it_is_met(words, answer):
    assert table_after("wait 21", words).printed[-2] == answer


def test_an_undo_does_not_ask_it_again():
    printed = table_after("roll", "keep", "wait 40", "undo", timer=120).printed
    assert "Taken back." in printed and sum("are you there" in line for line in printed) == 1


def test_only_a_skip_is_read_back():
    sitting = table_after().sitting

    def asked(move):
        cues = GAME.script.read_back(sitting.match.judge(Command(move)), sitting.scene())
        return [cue.text for cue in cues]

    assert (asked("skip"), asked("roll")) == (["Skip your turn?"], [])


def test_a_spoken_yes_or_no_is_listened_for_only_once_it_is_asked():
    assert not table_after("wait 19").loop.expecting.question
    assert table_after("wait 21").loop.expecting.question
