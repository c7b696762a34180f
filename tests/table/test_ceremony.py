from itertools import islice

import pytest

from tests.rigs.typed_play import TypedTable, sensible_lines
from voicegame import games
from voicegame.contract.opponents import BY_NAME, LADDER
from voicegame.engine.rules import SEATS


@pytest.mark.parametrize("game", games.NAMES)
@pytest.mark.parametrize("seed", range(3))
def test_every_player_hears_one_thing_that_they_did_well(game, seed):
    table = TypedTable()
    sitting = table.begin(game, SEATS, mode="quick", seed=seed)
    assert table.play(islice(sensible_lines(sitting), 5000))
    for seat, line in zip(SEATS, table.printed[-4:], strict=True):
        assert line in [f"{seat.title()} {f.praise}." for f in sitting.feats() if f.seat == seat]


def test_sugars_praise_is_true():
    table = TypedTable()
    sitting = table.begin("sugar", SEATS, mode="quick")
    table.play(islice(sensible_lines(sitting), 5000))
    knockers = {event["by"] for event in table.events("knocked_out")}
    assert {feat.seat for feat in sitting.feats() if "knocked out" in feat.praise} == knockers


def test_an_opponent_greets_and_has_a_last_word():
    table, ginger = TypedTable(names={"blue": "Ginger"}), BY_NAME["Ginger"]
    sitting = table.begin("bakeoff", ["red"], ["blue"], "quick")
    result = table.play(islice(sensible_lines(sitting), 5000))
    last_word = ginger.on_winning if result.winner == "blue" else ginger.on_losing
    said = [line.removeprefix("Ginger says: ") for line in table.printed if " says: " in line]
    assert said == [ginger.greeting, last_word]


def test_opponents_can_be_named_in_commands():
    assert [games.name_clash(opponent.name) for opponent in LADDER] == [""] * 6


def test_in_sugar_the_bold_attack_more_and_the_friendly_deal_more():
    def count(style, name):
        total = 0
        for seed in range(4):
            table = TypedTable()
            rules = {f"style_{seat}": style for seat in SEATS}
            history = table.begin("sugar", [], SEATS, "quick", seed, **rules).match.history
            table.play([])
            names = [event.name for event in history]
            total += names.count(name) / names.count("turn")
        return total

    assert count("bold", "attack") > count("careful", "attack")
    assert count("friendly", "offer") > count("careful", "offer")
