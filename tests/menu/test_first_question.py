import os
import shutil
import time
from datetime import date

import pytest

from tests.menu.evenings import THE_FAMILY, evening, latest, said
from tests.rigs.command import run
from voicegame.menu.unfinished_games import day_of
from voicegame.store import savefile

SUGAR = ["sugar", "quick game", "Dad", "steady", "start"]


@pytest.fixture
def two_unfinished():
    evening([*THE_FAMILY, "ada"])
    older, yesterday = latest().path, time.time() - 86400
    os.utime(older, (yesterday, yesterday))
    evening(SUGAR)
    return older, latest().path


@pytest.mark.parametrize("answer", ["two", "<2>", "bake off", "the one with Ada", "yesterday's"])
def test_any_unfinished_game_is_reached_by_number_game_player_or_day(two_unfinished, answer):
    printed = evening(["unfinished games", answer]).printed
    assert printed[2] == (
        "Unfinished games. One, Game of Sugar for Dad, from today."
        " Two, Bake-Off for Mum, Ada and Sam, from yesterday."
    )
    assert printed[3].startswith("Bake-Off, for Mum")


def test_a_game_is_thrown_away_only_after_a_yes(two_unfinished):
    older, newer = two_unfinished
    evening(["<5>", "<6>", "<2>", "<backspace>"])
    assert older.exists()
    evening(["<5>", "<6>", "<2>", "<enter>"])
    assert not older.exists() and newer.exists()


def test_a_game_that_another_copy_has_open_is_not_thrown_away(two_unfinished):
    save, _ = savefile.SaveFile.reopen(two_unfinished[0])
    heard = said(["throw one away", "bake off", "yes"])
    save.close()
    assert "open in another copy" in heard and two_unfinished[0].exists()


def test_a_long_list_comes_in_pages(two_unfinished):
    for number in range(10):
        shutil.copy(two_unfinished[1], two_unfinished[1].with_name(f"{number}.jsonl"))
    printed = evening(["unfinished games", "more", "6", "back", "6", "2"]).printed
    assert printed[3] == printed[5] != printed[4] == printed[6]
    assert printed[7].startswith("Bake-Off, for Mum")


def test_years_of_finished_games_are_not_opened_again(two_unfinished, monkeypatch):
    evening(["challenge", "1", "start", "wait 200"])
    finished = max(savefile.saves_folder().iterdir(), key=os.path.getmtime)
    for number in range(100):
        shutil.copy(finished, finished.with_name(f"{number}.jsonl"))
    evening([])
    opened, is_finished = set(), savefile.is_finished
    monkeypatch.setattr(savefile, "is_finished", lambda p: opened.add(p) or is_finished(p))
    assert "Six, unfinished games." in said([]) and opened == set(two_unfinished)
    shutil.copy(two_unfinished[0], finished)
    assert latest().path == finished


@pytest.mark.parametrize(
    ("day", "words"),
    [((2026, 3, 2), "Monday"), ((2026, 2, 28), "28 February"), ((2025, 3, 7), "7 March 2025")],
)
def test_days_are_told_as_people_tell_them(day, words):
    assert day_of(date(*day), date(2026, 3, 7)) == words


@pytest.mark.parametrize(
    ("words", "reply"),
    [
        ("records", "No game has been finished yet."),
        ("who won last time", "No game has been finished yet."),
        ("Ada's records", "Ada has no records yet."),
        ("unfinished games", "There is no unfinished game."),
        ("people", "I know nobody yet."),
    ],
)
def test_questions_about_the_past_are_answered_before_there_is_one(words, reply):
    assert evening([words]).printed[2].startswith(reply)


@pytest.mark.parametrize(
    "answers",
    [
        ["tutorial", "sugar"],
        ["how do I play", "the card game", "tutorial"],
        ["sugar tutorial"],
        ["play against the computer", "sugar", "we've never played"],
        ["<2>", "<3>"],
    ],
)
def test_the_tutorial_is_reached_from_the_first_question(answers):
    evening(answers)
    assert (latest().header.game, latest().header.mode) == ("sugar", "tutorial")


def test_the_rules_are_read_from_the_first_question():
    assert "Each card is a recipe" in said(["what are the rules", "bake off"])


def test_a_choice_behind_more_answers_to_its_name_and_to_keys():
    assert "Timer: ten minutes." in said(["settings", "house rules", "timer", "1", "ten minutes"])
    assert "Timer: three minutes." in said(["<3>", "<4>", "<1>", "<1>", "<1>", "<6>", "<1>"])


def test_main_menu_leaves_the_questions_before_a_game():
    assert evening([*THE_FAMILY, "main menu"]).printed[-1].startswith("What shall we play?")


@pytest.mark.parametrize("command", [["play", "bakeoff"], ["resume"]])
def test_main_menu_in_a_game_begun_by_a_command_opens_the_menu(command):
    evening([*THE_FAMILY, "ada"])
    done = run(*command, "--text", typed="main menu\nyes\n")
    assert done.returncode == 0 and "What shall we play?" in done.stdout
