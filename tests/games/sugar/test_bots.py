"""Bots offer, weigh, keep and break deals, and remember who betrayed them."""

from collections import Counter

import pytest

from tests.games.sugar.table import THREE, Table, spoken
from voicegame.contract.opponents import BY_NAME
from voicegame.engine.events import GameOver
from voicegame.engine.rules import SEATS, STRENGTHS, Command, Source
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
    assert table.let_bot_act().startswith("Blue declines, remembering the betrayal.")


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
    assert all(seen[name] for name in ("pact", "trade", "agreed", "declined"))
    assert seen["kept"] > seen["broken"] > 0


def test_a_bot_waits_for_a_persons_answer_but_not_for_ever():
    table = Table(THREE, {"red": "steady", "green": "steady"}, GAME.mode("demo").rules)
    table.arrange(health={"green": 0}, candy={"green": 0, "blue": 2})
    table.deal(red="red red orange orange red")
    assert "offers Blue" in table.let_bot_act()
    plan = table.plan("red")
    assert plan.think == PATIENCE
    assert plan.name in ("attack", "heal", "swap")


def character(name, **more):
    opponent = BY_NAME[name]
    return Table(bots={"blue": opponent.strength}, rules={"style_blue": opponent.style}, **more)


def after_a_truce(name, reds_health, seed):
    """Whether the bot then attacks red, with the cards to do it."""
    table = character(name, seed=seed, red=RED)
    table.say("a truce with blue")
    table.play(Command("accept", seat="blue", source=Source.BOT))
    table.say("skip my turn")
    table.deal(blue="red2 red2 red green blue")
    table.arrange(health={"red": reds_health}, offered=("pact",)).let_bot_act()
    return "Betrayal!" in spoken(table.cues)


@pytest.mark.parametrize(
    ("name", "for_a_hit", "for_a_knock_out"),
    [
        ("Biscuit", False, False),
        ("Muffin", False, False),
        ("Ginger", True, True),
        ("Treacle", False, True),
    ],
)
def test_a_bot_keeps_or_breaks_a_truce_by_its_character(name, for_a_hit, for_a_knock_out):
    for health, expected in ((10, for_a_hit), (5, for_a_knock_out)):
        assert (sum(after_a_truce(name, health, seed) for seed in range(9)) > 4) == expected


@pytest.mark.parametrize(("name", "expected"), [("Muffin", "accept"), ("Ginger", "decline")])
def test_a_careful_bot_takes_a_truce_that_a_bold_one_will_not(name, expected):
    table = character(name, red=RED, blue="red red green green green")
    assert answer(table, "a truce with blue") == expected


def test_a_bot_offers_a_truce_when_it_is_behind_unless_it_is_bold():
    def offers(name):
        tables = (
            character(name, seed=seed, blue="green green red blue blue") for seed in range(30)
        )
        return {t.arrange(turn="blue", health={"blue": 7}).plan("blue").name for t in tables}

    assert "truce" in offers("Muffin") - offers("Ginger")


def test_a_bot_counters_a_truce_that_is_too_long_for_it():
    table = Table(bots={"blue": "sharp"}, red=RED, blue="red red green green green")
    table.say("a truce with blue")
    assert "Instead, Blue offers Red a truce" in table.let_bot_act()
    table.say("yes")
    assert [truce.count for truce in table.scene.view.truces] == [1]


@pytest.mark.parametrize(("hand", "expected"), [("green", "accept"), ("yellow", "decline")])
def test_a_bot_strikes_only_a_bargain_that_it_has_the_cards_for(hand, expected):
    table = Table(bots={"blue": "steady"}, red=RED, blue=f"{hand} red red red red")
    assert (
        answer(table.arrange(health={"blue": 6}), "i'll heal blue if blue hits green") == expected
    )


def test_a_hint_never_suggests_a_betrayal():
    table = Table(red="blue2 blue2 blue green red").arrange(health={"blue": 5})
    assert table.say("what should i do") == "How about: knock out Blue?"
    assert "Blue" not in table.say("a truce with blue", "yes", "what should i do")
