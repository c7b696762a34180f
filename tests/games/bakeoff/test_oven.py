"""Hot Oven, and the challenge played together."""

from itertools import islice
from random import Random

import pytest

from benchmarks import hot_oven
from tests.games.bakeoff.kitchen import ALL_OF_PANCAKES, BURNT, CAKE, FUDGE, PANCAKES, Kitchen
from tests.rigs.typed_play import TypedTable, sensible_lines, with_mischief
from voicegame import games
from voicegame.engine.rules import SEATS, Command
from voicegame.games.bakeoff.game import GAME
from voicegame.store import savefile


def baked_one(*later, **rules):
    game = Kitchen(PANCAKES, *later, hot_oven=True, **rules)
    game.roll(ALL_OF_PANCAKES)
    return game


def test_a_bake_scores_only_when_served_and_serving_ends_the_turn():
    game = baked_one(PANCAKES, FUDGE)
    assert game.view.scores["red"] == 0 and game.view.card is None
    game.do("another")
    assert game.do("serve") == "finish_first"
    game.roll(ALL_OF_PANCAKES)
    game.do("serve")
    assert (game.view.scores["red"], game.view.seat, game.view.oven) == (2, "blue", ())


@pytest.mark.parametrize("moves", [[], ["another"], ["another", "skip"]])
def test_the_ring_or_a_skip_burns_the_oven_and_those_cards_leave_the_game(moves):
    game = baked_one(FUDGE)
    for move in moves:
        game.do(move)
    game.wait(0 if "skip" in moves else 61)
    assert [burnt["count"] for burnt in game.named("burnt")] == [1]
    assert (game.view.scores["red"], game.view.seat, game.view.recipes_left) == (0, "blue", 1)


def test_an_overbaked_card_burns_the_oven_and_passes_the_time_on():
    game = baked_one(BURNT, FUDGE)
    game.wait(10)
    game.do("another")
    assert game.named("burnt") and game.named("turn")[-1]["seconds"] == 110


def test_a_race_scores_at_once_and_the_choice_comes_again():
    game = baked_one(CAKE, FUDGE)
    game.do("another")
    game.race("blue")
    game.do("shout", "blue")
    game.wait(1)
    assert game.view.scores == {"red": 0, "blue": 2} and game.do("serve") is None
    assert game.view.scores["red"] == 1


def test_a_ring_in_a_race_burns_the_oven_even_on_the_last_card():
    game = baked_one(CAKE)
    game.do("another")
    game.wait(61)
    game.race("blue")
    game.do("shout", "blue")
    game.wait(1)
    assert game.match.result.scores == {"red": 0, "blue": 2}


def test_the_last_recipe_serves_the_oven():
    assert baked_one().match.result.scores == {"red": 1, "blue": 0}


def test_a_serve_begun_before_the_ring_counts():
    game = baked_one(FUDGE)
    game.wait(59)
    game.play(next(a for a in GAME.rules.alarms(game.match.state) if a.name == "ring"))
    assert game.play(Command("serve", at=60.1)) == "too_late"
    assert game.play(Command("serve", at=59.9)) is None


def test_there_is_a_ring_even_for_a_family_that_has_the_timer_off():
    assert baked_one(FUDGE, timer="off").view.ends_at == 60


def test_a_wrong_claim_with_real_dice_takes_the_card_out_of_the_oven():
    game = Kitchen(PANCAKES, FUDGE, hot_oven=True, race_style="real dice")
    game.do("done")
    game.do("wrong_claim")
    assert game.view.oven == () and game.view.card.name == "Pancakes"


def at_the_choice():
    table = TypedTable()
    sitting = table.begin("bakeoff", ["red", "blue"], mode="oven", seed=2)
    table.play("keep and roll" for _ in range(30) if not sitting.match.view().oven)
    assert sitting.match.view().oven
    return table


@pytest.mark.parametrize(
    ("words", "event"),
    [
        *((words, "served") for words in ("serve", "take them out", "no", "bank it", "I'm done")),
        *((words, "card") for words in ("another card", "go on", "yes", "one more", "roll")),
    ],
)
def test_the_choice_is_made_in_everyday_words(words, event):
    table = at_the_choice()
    before = len(table.records)
    table.play([words])
    assert next(r["name"] for r in table.records[before:] if r["kind"] == "event") == event


def test_the_choice_tells_the_time_and_a_habit_does_not_make_it():
    table = at_the_choice()
    assert table.printed[-2].endswith("seconds left. Another card, or serve?")
    table.play(["keep and roll"])
    assert table.printed[-2] == "Another card, or serve?" and len(table.events("card")) == 1


def test_keys_and_a_phone_offer_both_ways():
    scene, script = at_the_choice().sitting.scene(), GAME.script
    assert [script.key(role, None, scene).name for role in ("enter", "go")] == ["serve", "another"]
    assert [label for label, _ in script.buttons("red", scene).entries] == ["Serve", "Another card"]
    assert script.buttons("blue", scene) is None


def test_a_lone_player_hears_of_all_that_the_bots_serve_and_burn():
    table = TypedTable()
    sitting = table.begin("bakeoff", ["red"], SEATS[1:], "oven", 5, timer=30, style="bold")
    table.play(islice(sensible_lines(sitting), 5000))
    heard = " ".join(table.printed)
    assert heard.count(" serves ") == len(table.events("served")) > 0
    summed_up, told = heard.count(", and burns "), heard.count("Burnt! ")
    assert summed_up > 0 and summed_up + told == len(table.events("burnt"))


@pytest.mark.parametrize("seed", range(6))
def test_every_point_is_scored_or_burnt_and_the_save_agrees(seed, caplog):
    luck, table = Random(seed), TypedTable()
    style = ("table", "seats", "real dice")[seed % 3]
    sitting = table.begin("bakeoff", SEATS[:2], ["green"], "oven", seed, True, race_style=style)
    lines = with_mischief(sensible_lines(sitting), games.phrasebook("bakeoff"), luck, 0.2)
    table.play(islice(lines, 9000))
    burnt = 0
    for event in sitting.match.history:
        burnt += event.count if event.name == "burnt" else 0
    total = sum(sitting.match.result.scores.values())
    # With real dice, a wrong claim can bring burnt cards back.
    assert total + burnt == 48 or (style == "real dice" and total <= 48 < total + burnt)
    assert savefile.load(sitting.save.path).match.state == sitting.match.state
    assert not caplog.records, "a bot or an alarm was refused"


@pytest.mark.parametrize("rival", [hot_oven.ALWAYS_SERVE, hot_oven.NEVER_SERVE])
def test_watching_the_clock_pays(rival):
    assert hot_oven.duel(30, rival, 2.0, range(12))[1] > 2


def together(*cards):
    return Kitchen(*cards, **GAME.mode("challenge").rules)


def test_a_team_takes_a_recipe_each_against_one_clock_for_one_score():
    game = together(PANCAKES, PANCAKES, FUDGE)
    for seat in ("red", "blue"):
        assert (game.view.seat, game.view.ends_at) == (seat, 180)
        game.wait(50)
        game.roll(ALL_OF_PANCAKES)
    game.do("skip")
    game.wait(81)
    assert not game.named("tiebreak") and GAME.mode("challenge").score(game.match.result) == 2
    assert [warning["seconds"] for warning in game.named("warning")] == [30, 10]
