"""The table overrules a race."""

import pytest

from tests.games.bakeoff.kitchen import CAKE, FUDGE, PANCAKES, Kitchen
from tests.rigs.typed_play import TypedTable
from voicegame.engine.rules import Command, Source


def won_by(winner, finishers, cards=(CAKE, FUDGE), source=Source.TYPED, **table):
    game = Kitchen(*cards, **{"seats": "red blue green", **table})
    run_a_race(game, winner, finishers, source)
    return game


def run_a_race(game, winner, finishers, source):
    game.race(*finishers.split())
    game.wait(1)
    assert game.do("shout", winner, source) is None
    game.wait(1)


@pytest.mark.parametrize("style", ["table", "seats"])
def test_those_whose_dice_were_complete_roll_off_for_the_card(style):
    game = won_by("red", "red blue", race_style=style)
    assert game.do("wrong_claim") is None
    (rolled,) = game.named("roll_off")
    assert rolled["seats"] == ["red", "blue"]
    assert game.view.scores == {"red": 0, "blue": 0, "green": 0, rolled["winner"]: 2}
    assert (game.view.card.name, len(game.named("card"))) == ("Fudge", 2)


def test_the_card_can_change_hands_but_only_once():
    games = [won_by(winner, "red blue", [CAKE, CAKE]) for winner in ("red", "blue")]
    assert [game.do("wrong_claim") for game in games] == [None, None]
    assert games[0].view.scores == games[1].view.scores
    assert games[0].do("wrong_claim") == "race_stands"


def test_the_only_finisher_keeps_it():
    game = won_by("red", "red")
    game.do("wrong_claim")
    assert game.view.scores["red"] == 2 and not game.named("roll_off")


def test_it_must_begin_before_the_next_roll():
    game = won_by("red", "red blue")
    game.do("roll")
    assert game.do("wrong_claim") == "race_stands"
    assert game.play(Command("wrong_claim", at=game.now - 0.2)) is None


def test_undo_overrules_nothing():
    assert won_by("red", "red blue").do("undo") == "no_claim"


def test_a_bots_win_over_real_dice_is_rolled_off():
    game = won_by(
        "blue", "blue", source=Source.BOT, seats="red blue", bots="blue", race_style="real dice"
    )
    game.do("wrong_claim")
    assert game.named("roll_off")[0]["seats"] == ["red", "blue"]


@pytest.mark.parametrize("shouter", ["red", "blue"])
def test_the_last_card_waits_for_a_wrong_claim_if_it_was_judged_by_ear(shouter):
    assert won_by(shouter, "red blue", [CAKE]).view.winner == shouter
    game = won_by(shouter, "red blue", [CAKE], Source.VOICE)
    assert game.view.winner is None and game.do("wrong_claim") is None
    assert game.view.winner == game.named("roll_off")[0]["winner"]


def tied(source):
    game = won_by("red", "red blue", [CAKE, CAKE], source)
    game.wait(3)
    run_a_race(game, "blue", "red blue", source)
    return game


def test_a_tie_is_reckoned_afresh():
    game = Kitchen(PANCAKES, PANCAKES, CAKE)
    game.roll("egg egg flour milk")
    game.roll("egg egg flour milk")
    run_a_race(game, "blue", "red blue", Source.TYPED)
    assert game.view.race.tiebreak and game.do("wrong_claim") is None
    to_red = game.named("roll_off")[0]["winner"] == "red"
    assert (game.view.winner, len(game.named("tiebreak"))) == (("red", 1) if to_red else (None, 2))


def test_a_tie_break_can_be_overruled_and_gives_no_points():
    game = tied(Source.VOICE)
    game.wait(9)
    run_a_race(game, "red", "red blue", Source.VOICE)
    assert game.do("wrong_claim") is None
    assert game.view.winner == game.named("roll_off")[0]["winner"]
    assert game.view.scores == {"red": 2, "blue": 2, "green": 0}


def test_the_table_hears_the_roll_off_and_then_where_play_stands():
    table = TypedTable()
    table.begin("bakeoff", ["red", "blue"])
    table.play(["roll"])
    table.play("wait 1" for _ in range(30) if table.sitting.match.view().dice["blue"].missing)
    table.play(["wait 3", "blue bake off", "wrong claim"])
    heard = table.printed[table.printed.index("Card given back, for Red and Blue to roll off.") :]
    assert heard[-3:-1] == ["Marshmallows: two sugar, one egg.", "Say roll."]
    assert [event["points"] for event in table.events("returned")] == [2]
