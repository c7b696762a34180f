"""Plain questions about the table, its words and its sounds."""

import pytest

from tests.menu.evenings import THE_FAMILY, said
from tests.rigs.typed_play import TypedTable
from voicegame import games
from voicegame.base import paths
from voicegame.dialog.answers import Choice
from voicegame.dialog.asking import Dialog
from voicegame.engine.rules import SEATS
from voicegame.input.menu_phrases import MENU
from voicegame.narration.tour import tour

every_game = pytest.mark.parametrize("game", games.NAMES)


def answer(game, *lines, people=("red", "blue"), bots=("green",), **how):
    """All that is said after the last line."""
    table = TypedTable(names={"red": "Sam", "blue": "Mum", "green": "Biscuit"})
    table.begin(game, people, bots, **how)

    def typed():
        for line in lines:
            table.printed.clear()
            yield line
        after.extend(table.printed)

    after = []
    table.play(typed())
    return " ".join(after)


@every_game
@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("who's next", "After Sam comes Mum, then Biscuit."),
        ("when is it my turn", "After Sam comes Mum, then Biscuit."),
        ("who goes after Mum", "After Mum comes Biscuit."),
        ("who is playing", "Sam as red, Mum as blue and the bot Biscuit as green."),
        ("who is which colour", "Sam as red, Mum as blue"),
        ("what colour am I", "Sam as red, Mum as blue"),
        ("mum: what colour am I", "You're blue."),
        ("who is blue", "Blue is Mum."),
        ("what colour is Sam", "Red is Sam."),
        ("is Biscuit a bot", "Green is the bot Biscuit, who is everyone's friend."),
        ("what's a bot?", "A bot is a player that the computer plays."),
    ],
)
def test_a_plain_question_is_answered(game, question, expected):
    assert answer(game, question).startswith(expected)


def test_a_colour_that_nobody_has_and_a_lone_players_own():
    assert answer("bakeoff", "who is yellow") == "Nobody is yellow in this game."
    assert answer("bakeoff", "what's my colour", people=["red"]) == "You're red."


@every_game
def test_every_word_of_a_glossary_can_be_asked_about_there_and_at_a_menu(game):
    for book, glossary in (
        (games.phrasebook(game), games.glossary(game)),
        (MENU, games.glossary(*games.NAMES)),
    ):
        for word, head in glossary.forms.items():
            asked = book.parse(f"what does {word} mean")
            assert (asked.name, asked.get("term")) == ("define", head), word


def test_what_does_that_mean_is_about_the_strangest_word_just_said():
    glossary = games.glossary("bakeoff")
    assert glossary.explain(None, "Say roll. Overbaked!").startswith("An Overbaked card")
    assert glossary.explain(None, "Hello.").startswith("Which word?")
    assert answer("bakeoff", "how many cards are left", "what does that mean").startswith("A rec")


def test_nobody_holds_cards_in_bake_off_and_a_bot_is_known_before_it_is_seated():
    assert answer("bakeoff", "how many cards does Mum have").endswith("Mum has 0 points.")
    assert answer("bakeoff", "who is Ginger") == "Ginger is a steady bot, who takes every risk."


def test_a_name_may_be_a_word_of_the_glossary():
    assert not games.name_clash("Bell")


@pytest.mark.parametrize(
    ("question", "expected"),
    [("what does overbaked mean", "An Overbaked card ends"), ("sounds", "Each meaning")],
)
def test_a_menu_answers_and_then_asks_again(question, expected):
    table = TypedTable()
    table.lines = iter([question, "2"])
    assert Dialog(table.loop).choose("Which?", [Choice("this", 1), Choice("other", 2)]) == 2
    assert table.printed[1].startswith(expected) and table.printed[-1].startswith("Which?")


def test_the_menu_tells_who_has_which_colour_once_they_are_seated():
    heard = said(["who is playing", *THE_FAMILY, "what colour am I"])
    assert "once a game is ready. What shall we play?" in heard
    assert "Mum as red, Ada as blue and Sam as green. Mum, Ada and Sam." in heard


def test_the_tour_has_every_sound():
    cues = list(tour([*map(games.load, games.NAMES)], dict(zip(SEATS, SEATS, strict=True))))
    files = {file.stem for file in paths.shipped("audio").glob("*.wav")}
    assert {cue.sound for cue in cues if cue.sound} == files


def test_the_tour_in_a_pause_names_the_players_and_leaves_the_game_paused():
    heard = answer("bakeoff", "pause", "sounds")
    assert "Mum's miss, notes and bell" in heard and "Yellow" not in heard and "attack" not in heard
    assert heard.endswith("Paused. Say continue.")


@every_game
def test_rules_are_spoken_whole_and_then_whose_turn_it_is(game):
    rules = " ".join(games.load(game).spoken_rules)
    assert "Sam" in answer(game, "rules").removeprefix(rules)[:20]
