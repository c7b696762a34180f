import contextlib

import pytest

from tests.rigs.typed_play import TypedTable
from voicegame import games
from voicegame.base import paths
from voicegame.cli.main_menu import MainMenu
from voicegame.dialog.asking import Dialog
from voicegame.input.items import Leave
from voicegame.language.sayings import as_it_sounds
from voicegame.menu.names import ask_name, call_by_colour
from voicegame.store.family import Family, Lineup

UNKNOWN_TO_THE_EAR = ("xiomara", "美玲")


@pytest.mark.parametrize(
    ("first", "reason"), [("Purple", "word of the game"), ("Ada", "someone else's")]
)
def test_a_name_that_commands_could_not_use_brings_a_request_for_a_nickname(first, reason):
    table = TypedTable()
    table.lines = iter([first, "my name is Mara"])
    assert ask_name(Dialog(table.loop), "red", ["Ada"]) == "Mara"
    assert reason in " ".join(table.printed) and "nickname" in " ".join(table.printed)


@pytest.fixture
def an_ear(monkeypatch):
    monkeypatch.setattr(Dialog, "knows", lambda self, words: words not in UNKNOWN_TO_THE_EAR)


def evening(name, *lines):
    """It is not the family's first game, which waits for no such question."""
    Family(paths.family_file()).note_lineup(Lineup("bakeoff", "practice", ["red"], first="red"))
    table = TypedTable()
    table.lines = iter(["sugar", "quick game", f"Dad, {name} and Ada", "Dad", *lines])
    with contextlib.suppress(Leave):
        MainMenu(table.loop, Family(paths.family_file())).run()
    return table


@pytest.mark.parametrize(
    ("name", "called", "said"),
    [("Xiomara", "Xiomara", "Zeeomara"), ("美玲", "blue's name", "May Ling")],
)
def test_how_an_unusual_name_sounds_serves_the_narrator_and_the_ear(an_ear, name, called, said):
    table = evening(name, said, f"how is {said} doing")
    assert any(line.startswith(f"How do you say {called}?") for line in table.printed)
    assert table.printed[-2].startswith(name)
    assert as_it_sounds(f"{name}'s turn.", table.loop.narrator.sayings) == f"{said}'s turn."


@pytest.mark.parametrize("answer", ["Zeeomara", "no"])
def test_it_is_asked_only_once(an_ear, answer):
    evening("Xiomara", answer)
    table = TypedTable()
    table.lines = iter(["same as last time"])
    with contextlib.suppress(Leave):
        MainMenu(table.loop, Family(paths.family_file())).run()
    said = " ".join(table.printed)
    assert "Xiomara" in said and "turn" in said and "How do you say" not in said


@pytest.mark.parametrize("taken", ["Dad", "Purple", "李"])
def test_a_name_cannot_be_said_like_something_else(an_ear, taken):
    assert "How else could I say it?" in " ".join(evening("Xiomara", taken, "Zeeomara").printed)
    assert Family(paths.family_file()).sayings == {"Xiomara": "Zeeomara"}


def test_a_name_that_cannot_be_heard_is_called_by_colour(an_ear):
    book = games.phrasebook("sugar", {"red": "Xiomara", "blue": "Ada"})
    dialog = Dialog(TypedTable().loop)
    assert "call Xiomara red" in call_by_colour(dialog, book, "Xiomara", "red")
    assert call_by_colour(dialog, book, "Ada", "blue") == ""


def test_a_name_is_respelt_whole_and_never_takes_another_players():
    assert as_it_sounds("Niamh hits Al and Alan.", {"Al": "Owl"}) == "Neev hits Owl and Alan."
    book = games.phrasebook("sugar", {"red": "Eoin", "blue": "Owen"})
    assert [book.parse(f"hit {name}").get("target") for name in ("eoin", "owen")] == ["red", "blue"]
