"""Two people in one seat, from the menu to the records."""

import pytest

from tests.menu.evenings import TO_THE_MENU, WITH_HELP, evening, family, latest, play, said

SHARED = ["bake off", "quick game", "Theo+Grandma and Mum", "Theo is four"]


def seats():
    return [[one.name for one in each] for each in latest().header.players.values()]


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        (["Theo+Zork, Mum"], "Theo Zork, Mum"),
        (["mum, dad and grandma with grandpa"], "Mum, Dad, Grandma Grandpa"),
        (["Theo and Zork together and Mum"], "Theo Zork, Mum"),
        (["mum and dad together and grandma"], "Mum Dad, Grandma"),
        (["Theo sharing with Grandma"], "Theo Grandma"),
        (["Mum with Ada and Sam"], "Mum, Ada, Sam"),
        (["Al, Bo, Cy, Di, Ed and Flo"], "Al, Bo, Cy Di, Ed Flo"),
        (["Mum, Theo and Sam", "Theo shares with Mum"], "Theo Mum, Sam"),
        (["Mum and Theo", "Theo shares with Zork"], "Mum, Theo Zork"),
        (["Mum, Theo and Sam", "<3>", "<2>", "<2>", "<5>"], "Mum, Theo Sam"),
        (["Theo+Zork and Mum", "share a seat", "theo", "nobody"], "Theo, Mum, Zork"),
    ],
)
def test_who_shares_is_said_typed_keyed_or_worked_out(answers, expected):
    evening(["sugar", "quick game", *answers, "start"])
    assert ", ".join(map(" ".join, seats())) == expected


def test_at_a_crowded_table_it_is_the_young_child_who_shares():
    evening(WITH_HELP)
    evening(["sugar", "quick game", "us and Dad and Grandma", "start"])
    assert seats() == [["Mum"], ["Ada", "Grandma"], ["Sam"], ["Dad"]]


def test_nobody_loses_their_place_by_a_change_of_partner():
    heard = said(["sugar", "1", "Al+Bo, Cy, Di and Ed", "share a seat", "al", "nobody", "start"])
    assert "no seat" in heard and seats() == [["Al", "Bo"], ["Cy"], ["Di"], ["Ed"]]


def test_both_get_the_result_and_only_the_child_is_young(to_the_end):
    table = play(SHARED, TO_THE_MENU, ["rename grandma", "Nan", "continue"], to_the_end, ["1"])
    won = table.events("game_over")[0]["winner"] == "red"
    tallies = [family().tally(name, "bakeoff") for name in ("Theo", "Nan")]
    assert tallies[0] == tallies[1] and (tallies[0].played, tallies[0].wins) == (1, won)
    assert tallies[0].recipes and seats() == [["Theo", "Nan"], ["Mum"]]
    assert [family().person(name).young for name in ("Theo", "Nan")] == [True, False]
    assert latest().header.setup.rules["auto_keep_red"]


def test_a_seat_stays_with_the_one_who_is_not_forgotten():
    evening([*SHARED, *TO_THE_MENU, "forget theo", "yes", "same as last time"])
    assert seats() == [["Grandma"], ["Mum"]] and not family().last.children
