"""Bots offer, weigh, keep and break deals, and remember who betrayed them."""

from collections import Counter

import pytest

from tests.games.sugar.table import THREE, Table
from voicegame.engine.events import GameOver
from voicegame.engine.rules import SEATS, STRENGTHS
from voicegame.games.sugar.bot import PATIENCE
from voicegame.games.sugar.events import PromiseEnded
from voicegame.games.sugar.game import GAME

PACT = "offer blue one candy for green"
RED = "purple purple blue blue orange"


def answer(table, offer):
    table.say(offer)
    return table.plan("blue").name


@pytest.mark.parametrize("strength", STRENGTHS)
def test_a_bot_takes_the_win(strength):
    table = Table(bots={"red": strength}, red="blue blue red red2 red").without_players(
        "green", "yellow"
    )
    table.arrange(health={"red": 2, "blue": 2}).let_bot_act()
    assert table.match.result == GameOver("red")


@pytest.mark.parametrize("strength", STRENGTHS)
def test_a_bot_takes_a_pact_unless_it_can_land_the_blow_itself(strength):
    for hand, expected in (
        ("red red red red red", "accept"),
        ("green green2 red red red", "decline"),
    ):
        table = Table(bots={"blue": strength}, red=RED, blue=hand).arrange(health={"green": 3})
        assert answer(table, PACT) == expected


def test_a_bot_weighs_a_trade():
    def table():
        return Table(
            bots={"blue": "sharp"}, red="blue green red red red", blue="blue2 yellow red red red"
        )

    assert answer(table(), "offer blue my blue for yellow") == "accept"
    assert answer(table(), "offer blue my green for blue") == "decline"
    assert answer(table(), "offer blue my blue for purple") == "decline"


@pytest.mark.parametrize("strength", STRENGTHS)
def test_a_bot_remembers_who_betrayed_it(strength):
    table = Table(bots={"blue": strength}, red=RED, blue="yellow yellow yellow yellow yellow")
    table.say("promise to heal blue", "attack blue")
    table.arrange(turn="red", turn_number=5).say(PACT)
    assert table.let_bot_act().startswith("Blue declines, remembering a broken promise.")


def test_a_bot_would_rather_hit_its_betrayer():
    def target(*lines):
        table = Table(bots={"blue": "sharp"}, red=RED, blue="purple purple purple2 purple purple")
        table.say(*lines, "attack blue")
        table.arrange(health={"green": 7}, offered=("pact",))
        return table.plan("blue").args["picks"][0]["target"]

    assert target() == "green"
    assert target("promise to heal blue") == "red"


@pytest.mark.parametrize("strength", STRENGTHS)
def test_bots_make_every_kind_of_deal_keep_most_promises_and_break_some(strength):
    seen = Counter()
    for seed in range(12):
        table = Table(bots=dict.fromkeys(SEATS, strength), seed=seed)
        while table.match.result is None:
            table.let_bot_act()
            seen.update(
                event.how if isinstance(event, PromiseEnded) else event.name
                for event in table.events
            )
    assert all(seen[name] for name in ("pact", "trade", "promise", "declined"))
    assert seen["kept"] > seen["broken"] > 0


def test_a_bot_waits_for_a_persons_answer_but_not_for_ever():
    table = Table(THREE, {"red": "steady", "green": "steady"}, GAME.mode("demo").rules)
    table.arrange(health={"green": 0}, candy={"green": 0, "blue": 2})
    table.deal(red="red red orange orange red")
    assert "offers Blue" in table.let_bot_act()
    plan = table.plan("red")
    assert plan.think == PATIENCE
    assert plan.name in ("attack", "heal", "swap")
