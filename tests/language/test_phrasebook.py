import pytest

from voicegame import games
from voicegame.input.menu_phrases import MENU
from voicegame.language.phrasebook import NUMBERS

BAKEOFF = games.phrasebook("bakeoff")


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("  Bake-Off!! ", "bake off"),
        ("BAKEOFF", "bake off"),
        ("roll roll roll", "roll"),
        ("um, roll please", "roll"),
        ("re-roll", "roll again"),
        ("keep 2 eggs", "keep two eggs"),
        ("what\u2019s the score?", "what's the score"),
    ],
)
def test_typing_is_forgiven(typed, text):
    assert BAKEOFF.parse(typed).text == text


@pytest.mark.parametrize(
    "typed", ["", "please", "keep and", "rolled", "roll keep", "i will not roll", "roll " * 99]
)
def test_what_is_not_one_whole_phrase_is_nothing(typed):
    assert BAKEOFF.parse(typed) is None


def test_a_games_spellings_hold_in_all_its_phrases_and_in_no_other_game():
    sugar = games.phrasebook("sugar")
    assert sugar.parse("swap 2 Purples and 2oranges").text == "swap two purple and two orange"
    assert "purples" not in BAKEOFF.spellings and "reroll" not in sugar.spellings


def test_slots_come_in_the_order_spoken():
    assert BAKEOFF.parse("keep the milk and eggs and roll").all("face") == ["milk", "egg"]


def test_keep_can_go_on_to_mean_something_else_and_roll_cannot():
    assert [BAKEOFF.can_go_on(words) for words in ("keep", "red", "roll")] == [True, True, False]


def test_the_menu_knows_one_to_nine():
    assert [MENU.parse(word).get("number") for word in NUMBERS] == list("123456789")


def test_a_stray_determiner_is_forgiven_but_not_beside_another():
    book = games.phrasebook("sugar")
    assert book.parse("attack the blue") and not book.parse("what's our my cards")
