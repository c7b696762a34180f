"""What the narrator tells of a move, and what it notices."""

from dataclasses import replace

import pytest

from tests.games.sugar.table import Table, spoken
from voicegame.engine.rules import Command, Source
from voicegame.games.sugar.game import GAME

HAND = "blue blue2 red purple orange"


def told_after_read_back(line, **how):
    table = Table(red=HAND, blue="red red red green green", **how).arrange(health={"red": 5})
    table.manner = replace(table.manner, was_read_back=True)
    return table.say(line)


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("attack blue", "Blue has 7. Blue's turn."),
        ("heal me", "Red has 6. Blue's turn."),
        ("swap my orange", "Blue's turn."),
        ("offer blue one candy for green", "Blue, do you accept?"),
        ("offer blue my orange for red", "Blue, do you accept?"),
    ],
)
def test_only_the_result_is_news(line, told):
    assert told_after_read_back(line).startswith(told)


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("attack blue", "Red hits Blue for 3, leaving 7."),
        ("heal me", "Red heals for 1, up to 6."),
        ("swap my orange", "Red swaps one card."),
        ("offer blue my orange for red", "Red offers Blue one orange"),
        ("offer blue one candy for green", "Blue, do you accept?"),
    ],
)
def test_a_move_that_was_read_back_in_secret_is_told_to_the_table(line, told):
    assert told_after_read_back(line, rules={"secret_hands": True}).startswith(told)


NAMES = {"red": "Dad", "blue": "Mum", "green": "Ada", "yellow": "Sam"}


@pytest.mark.parametrize(
    ("hand", "health", "opening"),
    [
        ("yellow yellow2 red2 green orange", {"red": 5}, "Hit Sam for 3, or heal 2."),
        ("yellow yellow2 red2 green2 orange", {}, "Hit Sam for 3, or Ada for 2."),
        ("yellow yellow2 red2 green orange", {}, "Hit Sam for 3."),
        ("yellow yellow2 red2 green orange", {"green": 1}, "Knock out Ada, or hit Sam for 3."),
        ("yellow green red red red", {"green": 1, "yellow": 1}, "Knock out Ada or Sam."),
        ("yellow green red red red", {"red": 9}, "Hit Ada or Sam for 1, or heal 1."),
        ("purple2 blue red red red", {}, "Hit anyone for 2."),
        ("red red red orange orange", {}, "No card helps. Swap everything."),
    ],
)
def test_a_turn_opens_with_what_the_hand_can_do(hand, health, opening):
    table = Table(names=NAMES, red=hand).arrange(health=health)
    assert spoken(GAME.script.recap(table.scene, False)) == f"Dad's turn. {opening}"


def test_a_turn_suggests_a_betrayal_only_by_that_name():
    table = Table(names=NAMES, red="blue blue2 red red red")
    assert table.say("a truce with blue", "yes").endswith("Swap everything, or betray Mum.")


def test_a_last_health_is_remarked_on_once():
    table = Table(names=NAMES, red=HAND).arrange(health={"blue": 4})
    assert "That's Mum's last health!" in table.say("attack blue")
    table.arrange(turn="red", health={"blue": 4}).deal(red=HAND)
    assert "last health" not in table.say("attack blue")


def test_a_new_leader_is_remarked_on_but_not_every_time():
    table = Table(names=NAMES, red=HAND, blue="red2 red2 red red red")
    table.arrange(turn_number=9, health={"red": 9, "green": 5, "yellow": 5})
    assert "Dad takes the lead." in table.say("attack blue")
    assert "lead" not in table.say("attack red")
    assert table.say("score").startswith("Mum leads.")


@pytest.mark.parametrize(("lowest", "remarked"), [(1, True), (4, False)])
def test_a_comeback_is_from_nearly_out_to_level(lowest, remarked):
    table = Table(names=NAMES, red="blue blue blue red red", blue="blue2 blue2 blue red red")
    table.arrange(health={"red": 6, "blue": lowest + 3, "green": 6, "yellow": 6}).say("attack blue")
    assert ("What a comeback for Mum!" in table.say("heal me")) == remarked


def seated_anew(table, **newcomer):
    table.play(Command("seat", {"seat": "red", "by": "person", **newcomer}))


def praises(table):
    found = GAME.feats(table.match.history, table.match.setup)
    return [feat.praise for feat in found if feat.seat == "red"]


def test_nobody_is_praised_for_what_was_done_before_they_came_or_while_they_were_away():
    table = Table(red=HAND)
    table.say("attack blue")
    table.play(Command("seat", {"seat": "red", "by": "bot", "strength": "sharp"}))
    table.arrange(turn="red").deal(red=HAND)
    table.play(
        Command("attack", {"picks": [{"colour": "blue", "target": "blue"}]}, source=Source.BOT)
    )
    seated_anew(table)
    assert "landed 1 hit" in praises(table)
    seated_anew(table, called="Priya")
    assert praises(table) == ["never hurt anyone"]
