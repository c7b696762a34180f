"""Bots with a way of playing."""

from statistics import fmean

import pytest

from tests.games.bakeoff.kitchen import ALL_OF_PANCAKES, CAKE, FUDGE, PANCAKES, Kitchen
from voicegame.engine.rules import STRENGTHS, Chance
from voicegame.games.bakeoff.bot import bot


def shout_delays(strength, **rules):
    game = Kitchen(CAKE, FUDGE, bots="blue", **rules)
    game.race("blue")
    bell = game.view.dice["blue"].complete_at
    return [bot(game.view, "blue", strength, Chance(seed)).at - bell for seed in range(40)]


@pytest.mark.parametrize("strength", STRENGTHS)
def test_a_bold_bot_shouts_sooner_and_a_friendly_one_later_within_the_rules(strength):
    bold, friendly = (shout_delays(strength, style_blue=style) for style in ("bold", "friendly"))
    assert 0.6 <= min(bold) < fmean(shout_delays(strength)) < max(friendly) <= 2
    assert max(bold) <= min(friendly)


def test_another_seats_style_changes_nothing():
    assert shout_delays("steady", style_red="bold") == shout_delays("steady")


@pytest.mark.parametrize(
    ("left", "going_on"),
    [(50, "bold friendly careful"), (35, "bold friendly"), (25, "bold"), (9, "")],
)
def test_in_hot_oven_each_style_dares_so_far(left, going_on):
    def goes_on(style):
        game = Kitchen(PANCAKES, FUDGE, hot_oven=True, style_red=style)
        game.wait(60 - left)
        game.roll(ALL_OF_PANCAKES)
        return bot(game.view, "red", "steady", Chance(0)).name == "another"

    assert list(filter(goes_on, ["bold", "friendly", "careful"])) == going_on.split()
