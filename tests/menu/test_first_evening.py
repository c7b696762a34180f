"""The way to a first card, and numbers that a blind player can learn."""

import re

import pytest

from tests.menu.evenings import THE_FAMILY, TO_THE_MENU, WITH_HELP, evening, family, latest, play
from tests.rigs.typed_play import TypedTable
from voicegame.dialog.asking import Dialog
from voicegame.store import settings as options


@pytest.mark.parametrize(
    "answers",
    [
        ["bake off", "quick game", "Mum, Xiomara and Sam", "Sam"],
        ["sugar", "whole game", "Mum and Ada", "start"],
        ["sugar", "quick game", "Dad", "yes"],
        ["bake off", "quick game", "Al, Bo, Cy, Di, Ed, Flo, Gus and Hal", "hal is 4"],
        ["<1>", "<2>", "<3>", "<enter>"],
        ["<2>", "<2>", "<8>", "<1>"],
    ],
)
def test_the_first_turn_comes_after_four_answers(answers, monkeypatch):
    monkeypatch.setattr(Dialog, "knows", lambda self, words: words != "xiomara")
    assert evening(answers).events("turn")


@pytest.mark.parametrize(
    ("answer", "helped"),
    [
        ("Ada", False),
        ("Ada is youngest", False),
        ("Ada, she's five", True),
        ("Sam is nine and Ada is six", True),
        ("ada is 11", False),
    ],
)
def test_the_youngest_starts_and_their_age_says_whether_they_get_help(answer, helped):
    heard = " ".join(evening([*THE_FAMILY, answer]).printed)
    assert latest().header.setup.first == "blue"
    assert family().person("Ada").young == helped == ("lucky die" in heard)


def test_the_table_is_told_once_of_help_that_was_given_elsewhere():
    evening(["sugar", "quick game", "Mum, Ada and Sam", "Ada is five"])
    evenings = [evening(["bake off", "quick game", "yes"]).printed for _ in range(2)]
    assert [sum("lucky die" in line for line in printed) for printed in evenings] == [1, 0]


def test_hints_come_back_for_a_newcomer_to_an_old_hands_table(sittings):
    again = ["play again"]
    challenge = ["challenge", "Ada and Mum", "ada", "wait 200"]
    play(challenge, *[[*again, "wait 200"]] * 3, again, TO_THE_MENU, ["us and Priya", "start"])
    assert [sitting.header.hints for sitting in sittings] == [2, 2, 1, 1, 0, 2]


@pytest.mark.parametrize("then", [[], ["main menu"]])
def test_the_same_people_and_one_more_play_the_same_game(then):
    evening(
        ["challenge", "Ada and Mum", "ada", "wait 200", *then, "the same people and Priya", "1"]
    )
    header = latest().header
    assert (header.mode, list(header.names.values())) == ("challenge", ["Ada", "Mum", "Priya"])


def numbers(path):
    """Each choice that is read out at the end of this path, by its first words."""
    spoken = next(line for line in reversed(evening(path).printed) if "One, " in line)
    return dict(re.findall(r"\b(One|Two|Three|Four|Five|Six), ([\w-]+(?: [\w-]+)?)", spoken))


@pytest.mark.parametrize(
    "path",
    [
        [],
        ["1"],
        ["settings"],
        ["records and people"],
        ["people"],
        ["ladder", "sugar"],
        ["sugar", "1", "Mum, Ada and Sam", "3"],
        ["sugar", "1", "<space>"],
        ["settings", "house rules", "timer"],
    ],
)
def test_no_number_moves_as_a_family_plays(path):
    evening([*THE_FAMILY, "ada", *TO_THE_MENU, "throw a game away", "yes"])
    before = numbers(path)
    evening(["challenge", "Dad and Sam", "sam", "wait 200"])
    evening(["sugar", "1", "Sam and Ada", "ada"])
    after = numbers(path)
    assert before and before.items() - {("Six", "more")} <= after.items()


def test_a_number_that_is_not_yet_read_out_means_the_same():
    first = numbers([])
    assert "There is no unfinished game." in evening(["six"]).printed
    evening(WITH_HELP)
    assert first.items() < numbers([]).items() and numbers([])["Six"] == "continue"


def test_a_games_house_rules_have_the_same_numbers_in_the_menu_and_in_play():
    assert numbers(["sugar", "3", "settings", "4"]) == numbers(["settings", "4", "sugar"]) != {}


def test_speeds_go_from_slowest_to_fastest_on_one_page():
    assert list(numbers(["settings", "speed"]).values()) == [
        *("slowest", "slow", "normal", "fast", "very fast", "fastest")
    ]
    rates = [rate for _, rate in options.RATE.choices]
    assert rates == sorted(rates)


def test_a_young_childs_help_can_be_given_once_the_game_is_on(sittings):
    heard = " ".join(evening([*THE_FAMILY, "ada", "Ada is only five", "yes"]).printed)
    assert "lucky die" in heard and family().person("Ada").young
    assert sittings[-1].house_rules["lucky_die_blue"] is True


def test_a_guest_who_is_given_a_name_keeps_their_help():
    evening(["1", "2", "2", "young child", "blue", "start", *TO_THE_MENU, "people", "1"])
    family().rename("Blue", "Ben")
    assert family().last.children == ["blue"] and family().person("Ben").young


@pytest.mark.parametrize(
    ("game", "keys"), [("<1>", "number: red 1, blue 2."), ("<2>", "Space for")]
)
def test_a_table_that_cannot_be_heard_is_told_its_keys(game, keys):
    table = TypedTable()
    table.has_keys = True
    assert keys in " ".join(evening([game, "<2>", "<2>", "<1>"], table).printed)
