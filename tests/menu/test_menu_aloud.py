import shutil
from pathlib import Path

import pytest

from tests.menu.evenings import WITH_HELP, evening, family
from tests.rigs.spoken_table import SpokenTable
from voicegame.base import paths
from voicegame.cli.main_menu import MainMenu
from voicegame.dialog.asking import Dialog
from voicegame.hearing.shouts.voices import Voiceprints
from voicegame.menu import shouters, voices
from voicegame.menu.names import COMMON_NAMES, ask_name
from voicegame.store import settings as options
from voicegame.store.family import Lineup
from voicegame.table.listening import speakers_among

TESTS = Path(__file__).parents[1]


@pytest.fixture
def table(vosk_recognizer, speech, monkeypatch):
    monkeypatch.setenv("VOICEGAME_OFFLINE", "1")
    return SpokenTable(vosk_recognizer, speech)


def saying(table, replies):
    for seat, words in replies:
        yield from table.say(seat, words)
    yield from table.quiet()


def test_names_records_and_unfinished_games_by_voice_alone(table):
    evening(WITH_HELP)
    family().note_asked("model")
    words = ["Sam's records", "unfinished games", "go back", "game of sugar", "quick game"]
    replies = [("red", each) for each in (*words, "Mum, Sam and Grandpa")]
    table.run(saying(table, replies), MainMenu(table.loop, family()).run)
    said = " ".join(table.printed)
    assert "Sam has no records yet." in said and "Unfinished games. One, Bake-Off" in said
    assert table.heard()[-1].replace("mom", "mum") == "mum sam and grandpa"
    assert table.printed[-1].startswith("Mum, Sam and Grandpa. Who is youngest")


def test_a_voice_follows_its_person_and_only_a_newcomer_must_shout(table, home):
    home.mkdir()
    shutil.copy(TESTS / "released" / "1-family.json", paths.family_file())
    shutil.copy(TESTS / "hearing" / "shouts" / "voices-version-1.json", paths.voices_file())
    voices.carry_over(table.loop.equipment.known_voices, family())
    lineup = Lineup("bakeoff", "full", ["red", "blue"], names={"red": "Sam", "blue": "Mum"})
    replies = [("red", "by voice"), *[("green", "bake off")] * 3, ("red", "yes")]
    table.run(saying(table, replies), lambda: shouters.set_up(Dialog(table.loop), lineup))
    stored = Voiceprints.load(paths.voices_file())
    assert (
        set(stored.seats) == {"red", "blue", "Mum", "Sam"} and table.settings[options.KNOW_VOICES]
    )
    parts = table.loop.equipment, table.settings, table.loop.narrator
    heard_by = speakers_among(*parts, lineup.people, lineup.names)[0].voices
    assert (heard_by._prints["blue"][0] == stored._prints["red"][0]).all()


def test_a_name_that_is_on_no_list_can_be_given_by_voice(table):
    def player():
        yield from table.say("red", "Elizabeth")
        while True:
            yield from table.quiet()
            yield from table.say("red", "yes" if table.said()[-1] == "Elizabeth?" else "no")

    assert "elizabeth" not in COMMON_NAMES
    assert table.run(player(), lambda: ask_name(Dialog(table.loop), "red"), 60) == "Elizabeth"


def test_a_first_game_with_a_shared_seat_and_a_young_child_by_voice_alone(table):
    family().note_asked("model")
    words = ("bake off", "quick game", "Mum, Sam and Lucy sharing with Grandma", "Lucy is five")
    table.run(saying(table, [("red", each) for each in words]), MainMenu(table.loop, family()).run)
    assert family().last.at("green") == ["Lucy", "Grandma"] and family().person("Lucy").young
    assert table.events("card")
