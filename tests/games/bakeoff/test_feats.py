"""Praise is true, and everyone gets some."""

import pytest

from tests.games.bakeoff.kitchen import ALL_OF_PANCAKES, CAKE, FUDGE, PANCAKES, Kitchen
from tests.games.bakeoff.test_handover import hand
from tests.rigs.typed_play import TypedTable
from voicegame.engine.rules import SEATS, Source
from voicegame.games.bakeoff.game import GAME


def feats(game, seat):
    return [feat for feat in GAME.feats(game.match.history, game.match.setup) if feat.seat == seat]


def records(game, seat):
    return {feat.record: feat.seconds for feat in feats(game, seat) if feat.record}


def test_a_bake_is_timed_from_when_it_became_that_players():
    game = Kitchen(PANCAKES, FUDGE)
    game.wait(60)
    game.roll("butter butter butter butter")
    game.wait(12)
    game.roll(ALL_OF_PANCAKES)
    assert feats(game, "blue")[0].praise == "baked Pancakes in 12 seconds"
    assert records(game, "blue") == {"fastest bake": 12}
    assert [feat.praise for feat in feats(game, "red")] == ["kept the bakers company"]


def close_race():
    game = Kitchen(CAKE, FUDGE)
    game.race("red", "blue")
    game.do("shout", "red")
    game.wait(0.1)
    game.do("shout", "blue")
    game.wait(1)
    return game


def test_a_close_race_is_a_record_and_its_loser_did_well_too():
    game = close_race()
    assert feats(game, "red")[0].praise == "won a race by a tenth of a second"
    assert records(game, "red") == {"closest race": 0.1}
    assert feats(game, "blue")[0].praise == "found every ingredient in 1 race"


def test_a_card_given_back_earns_nothing():
    game = close_race()
    game.do("wrong_claim")
    assert records(game, "red") == records(game, "blue") == {}
    game = Kitchen(PANCAKES, FUDGE, race_style="real dice")
    game.do("done")
    game.do("wrong_claim")
    assert not any("baked" in feat.praise for feat in feats(game, "red"))


def test_a_bots_baking_is_not_put_down_to_the_person_it_stood_in_for():
    game = Kitchen(PANCAKES, FUDGE)
    hand(game, "red", "bot")
    game.load("red", ALL_OF_PANCAKES)
    game.do("roll", "red", Source.BOT)
    hand(game, "red", "person")
    assert game.view.scores["red"] == 1
    assert [feat.praise for feat in feats(game, "red")] == ["kept the bakers company"]


def test_lucky_dice_set_no_record():
    game = Kitchen(PANCAKES, FUDGE, lucky=True)
    game.roll(ALL_OF_PANCAKES)
    assert "single roll" in feats(game, "red")[0].praise and not records(game, "red")


@pytest.mark.parametrize("mode", ["quick", "oven"])
@pytest.mark.parametrize("seed", range(3))
def test_every_seat_is_praised_and_races_are_counted_right(mode, seed):
    table = TypedTable()
    sitting = table.begin("bakeoff", [], SEATS, mode, seed)
    table.play([])
    for seat in SEATS:
        praise = [feat.praise.rstrip("s") for feat in feats(sitting, seat)]
        won = sum(event["seat"] == seat and event["points"] == 2 for event in table.events("taken"))
        assert praise and (f"won {won} race" in praise) == (won > 0)
