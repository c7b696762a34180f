"""Two people in one seat, from the menu to the records."""

import shutil
from pathlib import Path

import pytest

from tests.menu.evenings import TO_THE_MENU, WITH_HELP, evening, family, latest, play, said
from voicegame.store.family_format import encode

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


def test_a_latecomer_shares_a_seat_and_its_result_and_takes_nothing_away(to_the_end, sittings):
    baked = []

    def until_ada_has_baked():
        for line in to_the_end():
            if baked:
                return
            yield line
            baked.extend(each.recipe for each in sittings[-1].baked() if each.seat == "blue")

    late = ["Aunt Zork shares with Ada", "yes"]
    table = play(WITH_HELP, until_ada_has_baked, late, TO_THE_MENU, ["continue"], to_the_end)
    assert "Welcome, Aunt Zork. You play with Ada." in table.printed
    assert sittings[-1].house_rules["auto_keep_blue"] and baked[0] in family().recipes("Ada")
    assert family().tally("Aunt Zork", "bakeoff").played == 1
    assert family().last.at("blue") == ["Ada", "Aunt Zork"]


def test_a_released_home_keeps_its_pairs_and_its_books(home, to_the_end):
    released = Path(__file__).parents[1] / "released" / "2-shared-home"
    shutil.copytree(released, home)
    assert encode(family().records) == (released / "family.json").read_text()
    book = family().recipes("Grandma")
    table = play(["continue"], to_the_end)
    assert "Bake-Off, for Theo and Grandma as red, and Mum and Dad as blue." in table.printed
    assert book and family().recipes("Grandma")[: len(book)] == book
    assert [family().tally(name, "bakeoff").played for name in ("Theo", "Dad")] == [2, 1]
