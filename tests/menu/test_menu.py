import pytest

from tests.menu.evenings import evening, latest
from voicegame.base import paths
from voicegame.language.names import tidy_name

NEW_GAME = ["bake off", "whole game", "2", "a bot", "who starts", "blue"]


def test_the_menu_seats_people_and_bots_and_the_youngest_starts():
    evening([*NEW_GAME, "start"])
    setup = latest().header.setup
    assert (setup.people, setup.bots, setup.first) == (("red", "blue"), {"green": "gentle"}, "blue")


@pytest.mark.parametrize("step", [1, 2, 3, 5])
def test_back_and_help_work_at_every_step(step):
    question_before = evening(NEW_GAME[: step - 1]).printed[-1]
    printed = evening([*NEW_GAME[:step], "help", "back"]).printed
    assert "back" in printed[-3] and printed[-1] == question_before


def test_an_unanswered_question_is_asked_again_once_with_its_choices():
    printed = evening(["wait 600"]).printed
    choices = "One, Bake-Off. Two, Game of Sugar. Three, settings."
    assert printed[1:] == [f"What shall we play? {choices}"] * 2


def test_names_colours_and_a_young_childs_preset_are_kept_for_next_time():
    touches = ["names", "maya", "no", "young child", "maya", "other colours", "yellow", "red"]
    evening([*NEW_GAME, *touches, "start"])
    table = evening(["same as last time"])
    setup = latest().header.setup
    assert "Bake-Off, for Red and Maya as yellow, against the bot Biscuit as blue." in table.printed
    assert [setup.rules[f"{r}_yellow"] for r in ("timer", "auto_keep", "head_start")] == [
        120,
        True,
        0.5,
    ]
    assert setup.first == "red" and "timer_red" not in setup.rules


def test_an_unfinished_game_is_offered():
    evening([*NEW_GAME, "start", "quit", "yes"])
    printed = evening(["six"]).printed
    assert "Six, continue, Bake-Off for Red and Blue, from today." in printed[1]
    assert printed[-2] == "Say continue when you're ready."


def test_the_challenge_keeps_a_family_record_and_offers_a_rematch():
    rolls = ["keep and roll"] * 30
    table = evening(
        [
            "bake off",
            "challenge",
            "1",
            "start",
            *rolls,
            "wait 151",
            "play again",
            "wait 181",
            "2",
            "records",
        ]
    )
    first = table.events("game_over")[0]["scores"]["red"]
    assert "A new family record!" in table.printed and f"The record is {first}." in table.printed
    assert f"Challenge: Red {first}." in table.printed


def test_settings_change_in_mid_game_with_the_clock_stopped_and_are_remembered():
    change = ["settings", "house rules", "auto keep", "blue", "on", "wait 100", "done"]
    table = evening([*NEW_GAME, "start", *change, "talk faster"])
    assert latest().match.view().rules["auto_keep_blue"] is True
    assert not table.events("time_up")
    assert "auto_keep_blue = true\nrate = 240" in paths.settings_file().read_text()


def test_rules_are_read_with_no_question_and_play_goes_on():
    printed = evening([*NEW_GAME, "start", "rules"]).printed
    assert not any(line.endswith("More?") for line in printed)
    assert any('just say "help"' in line for line in printed) and "Say roll" in printed[-2]


def test_quit_needs_a_yes():
    table = evening(
        [*NEW_GAME, "start", "quit", "no", "quit", "score", "yes", "quit", "yes", "score"]
    )
    assert table.typed[-1] == "yes" and sum("recipes left" in line for line in table.printed) == 1


def test_a_bad_deck_is_named_and_the_menu_goes_on(home):
    home.mkdir()
    (home / "settings.toml").write_text("deck = ours.txt")
    (home / "ours.txt").write_text("[Solo Bake]\nPie: jam")
    printed = evening([*NEW_GAME, "start"]).printed
    assert printed[-2].startswith("Line 2 of the deck") and printed[-1].startswith("What shall")


@pytest.mark.parametrize("content", ["{", "[]", '{"version": 3, "last": null}'])
def test_damaged_records_are_named_and_left_untouched(home, content):
    home.mkdir()
    paths.family_file().write_text(content)
    printed = evening([*NEW_GAME, "start"]).printed
    assert "family.json" in printed[1] and paths.family_file().read_text() == content


def test_a_name_is_only_ever_text():
    assert tidy_name("<b>../zoë\x1b[[a]]{0}") == "Bzoëa0"


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("प्रिया", "प्रिया"),
        ("O\u2019Brien", "O\u2019Brien"),
        ("o\u2019brien", "O\u2019Brien"),
        ("Zoe\u0308", "Zoë"),
        ("o\u0323\u0300la", "\u1ecc\u0300la"),
        ("Ann \u2764\ufe0f  Lee", "Ann Lee"),
        ("कि" * 21, "कि" * 20),
    ],
)
def test_a_name_keeps_its_marks(typed, name):
    evening([*NEW_GAME, "names", typed, "no", "start"])
    assert latest().header.names == {"red": name, "green": "Biscuit"}


@pytest.mark.parametrize(
    ("then", "names"),
    [
        (["names", "back"], {"red": "Maya", "blue": "Tom"}),
        (["names", "ada", "back"], {"red": "Ada", "blue": "Tom"}),
        (["names", "no", "back"], {"blue": "Tom"}),
        (["change something", "back"], {"red": "Maya", "blue": "Tom"}),
    ],
)
def test_going_back_erases_no_name(then, names):
    evening([*NEW_GAME, "names", "maya", "tom", *then, "start"])
    assert latest().header.names == {**names, "green": "Biscuit"}
