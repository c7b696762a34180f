import shutil
from pathlib import Path

import pytest

from tests.menu.evenings import THE_FAMILY, TO_THE_MENU, WITH_HELP, evening, family, latest, said
from voicegame.base import paths
from voicegame.hearing.shouts.voices import Voiceprints

TESTS = Path(__file__).parents[1]
SOLO = ["sugar", "quick game", "Dad", "steady", "start"]
NAMES = {"red": "Mum", "blue": "Ada", "green": "Sam"}


@pytest.mark.parametrize(
    ("answer", "company"),
    [
        ("Mum, Ada and Sam", "Mum, Ada and Sam"),
        ("it's mum and dad and a guest", "Mum, Dad and Green"),
        ("Mum, Zork & McKay", "Mum, Zork and McKay"),
        ("Zoë, Zork and a friend", "Zoë, Zork and Green"),
        ("grandma and two friends", "Grandma, Blue and Green"),
        ("Zork, Dad and a bot", "Zork and Dad, against the bot Biscuit"),
        ("me and my two kids", "Red, Blue and Green"),
        ("I'm Kate and this is Zork", "Kate and Zork"),
        ("three of us", "Red, Blue and Green"),
        ("<2>", "Red and Blue"),
    ],
)
def test_who_is_playing_takes_names_guests_or_a_number(answer, company):
    assert evening(["bake off", "quick game", answer]).printed[-1].startswith(f"{company}. ")


@pytest.mark.parametrize("answer", ["me and the kids", "what a lovely day it is"])
def test_a_sentence_is_not_taken_for_names(answer):
    assert evening(["sugar", "1", answer]).printed[-2] == "That's not a choice here."


def test_a_child_gets_help_in_everyday_words():
    evening(["sugar", "1", "Kate and Tom", "easy", "Tom is only five"])
    assert latest().header.setup.rules["extra_health_blue"] == 3
    assert "One, records. Two, young child, now on." in said(["give Tom more time"])
    assert "What shall I call Tom?" in said(["change Tom's name"])


def test_too_many_or_a_word_of_the_game_is_refused_with_the_reason():
    heard = said(["sugar", "1", "nine", "Zork and Swap", "Swoop"])
    assert "Only eight can play." in heard and "Swap is a word of the game." in heard
    assert "Zork and Swoop, against" in heard


@pytest.mark.parametrize(
    "answers",
    [["bake off", "whole game", "yes"], ["<1>", "<1>", "<enter>"], ["bake off", "1", "same again"]],
)
def test_after_a_solo_game_the_family_is_at_its_first_card_in_three_answers(answers):
    evening(WITH_HELP)
    evening(SOLO)
    assert evening(answers).events("card")
    header = latest().header
    assert header.names == NAMES and header.setup.first == "blue"
    assert header.setup.rules["timer_blue"] == 120


def test_help_and_a_timer_follow_a_person_to_another_seat_and_game():
    evening([*WITH_HELP, *TO_THE_MENU, "people", "sam", "timer", "off", "done"])
    evening(["bake off", "1", "ada, sam and mummy and dad", "start"])
    rules = latest().header.setup.rules
    assert latest().header.names["green"] == "Mum"
    assert (rules["timer_red"], rules["timer_blue"], "timer_green" in rules) == (120, "off", False)
    evening(["sugar", "1", "Ada", "start"])
    assert latest().header.setup.rules["extra_health_red"] == 3


@pytest.mark.parametrize("before", [[], TO_THE_MENU])
def test_a_timer_set_in_the_settings_is_the_persons_and_not_the_seats(before):
    change = ["settings", "house rules", "timer", "sam", "ninety seconds", "done"]
    evening([*THE_FAMILY, "ada", *before, *change])
    evening(["bake off", "1", "Sam, Mum and Dad", "sam"])
    rules = latest().header.setup.rules
    assert rules["timer_red"] == 90 and "timer_green" not in rules


def test_people_are_picked_by_keys_alone():
    evening(WITH_HELP)
    keys = ["<2>", "<1>", "<space>", "<5>", "<3>", "<2>", "<1>", "<1>"]
    evening(keys)
    header = latest().header
    assert header.game == "sugar" and header.setup.people == ("red", "blue", "green")
    assert header.names == {"red": "Sam", "blue": "Ada"}


def test_a_known_table_can_still_change_its_bots():
    evening(SOLO)
    evening(["sugar", "1", "dad", "change the rest", "3", "marzipan", "start"])
    header = latest().header
    assert header.names == {"red": "Dad", "blue": "Marzipan", "green": "Treacle"}
    assert set(header.setup.bots.values()) == {"sharp"} and len(header.setup.bots) == 3


def test_no_bot_takes_a_persons_name():
    evening(["bake off", "1", "Biscuit and Mum", "a bot", "start"])
    assert latest().header.names == {"red": "Biscuit", "blue": "Mum", "green": "Pickle"}


def test_a_renamed_person_keeps_their_help_and_their_unfinished_game():
    evening(WITH_HELP)
    heard = said(["rename ada", "sam", "Addie", "continue"])
    assert "Sam is someone else's name too." in heard and "Addie as blue" in heard
    assert family().names == ["Mum", "Addie", "Sam"] and family().last.children == ["blue"]


def test_forgetting_needs_a_yes_and_leaves_the_others_their_table():
    evening(WITH_HELP)
    evening(["forget ada", "no"])
    assert "Ada" in family().names
    evening(["people", "ada", "forget", "yes"])
    assert "Ada" not in paths.family_file().read_text()
    assert family().last.names == {"red": "Mum", "green": "Sam"}


@pytest.fixture
def old_voices(home):
    """Mum sat at red, and an unnamed child at blue."""
    home.mkdir()
    shutil.copy(TESTS / "released" / "1-family.json", paths.family_file())
    shutil.copy(TESTS / "hearing" / "shouts" / "voices-version-1.json", paths.voices_file())
    return stored_voices()


def stored_voices():
    prints = Voiceprints.load(paths.voices_file())._prints
    return {key: [take.tolist() for take in takes] for key, takes in prints.items()}


def test_a_voice_of_version_1_goes_to_its_person_and_follows_a_new_name(old_voices):
    evening([])
    assert stored_voices() == {**old_voices, "Mum": old_voices["red"]}
    evening(["rename mum", "Kate"])
    assert stored_voices() == {**old_voices, "Kate": old_voices["red"]}


def test_a_forgotten_person_leaves_no_copy_of_their_voice(old_voices):
    evening(["forget mum", "yes"])
    assert stored_voices() == {"blue": old_voices["blue"]}


def test_damaged_voices_are_left_alone_and_carried_over_once_mended(old_voices):
    whole = paths.voices_file().read_bytes()
    paths.voices_file().write_text("{")
    evening([])
    assert paths.voices_file().read_text() == "{"
    paths.voices_file().write_bytes(whole)
    evening([])
    assert "Mum" in stored_voices()


def test_forgetting_a_guest_leaves_the_voice_of_whoever_had_that_seat(old_voices):
    evening(["people", "red", "forget", "yes"])
    assert stored_voices() == {"blue": old_voices["blue"], "Mum": old_voices["red"]}


def test_a_new_name_brings_no_voice_that_was_left_under_it(old_voices):
    evening([*THE_FAMILY, "ada"])
    voices = Voiceprints.load(paths.voices_file())
    voices.updated_by(voices.called({"Kate": "blue"})).save(paths.voices_file())
    evening(["rename sam", "Kate"])
    assert "Kate" not in stored_voices()
