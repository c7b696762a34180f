"""Play in a real pseudo-terminal, with no sound devices."""

import os

import pytest

from tests.rigs.command import VOICEGAME
from tests.rigs.systems import require_linux

require_linux("a pseudo-terminal, with setsid")

import termios  # noqa: E402

from tests.rigs.terminal import Terminal  # noqa: E402


@pytest.fixture
def terminal(home, monkeypatch):
    monkeypatch.setenv("VOICEGAME_OFFLINE", "1")
    opened = []
    yield lambda *arguments: opened.append(Terminal([*VOICEGAME, *arguments])) or opened[-1]
    for each in opened:
        each.close()


def test_from_first_launch_to_a_finished_game_by_keys_alone(terminal):
    game = terminal()
    for question, key in [("What shall we play", "1"), ("tutorial", "?"), ("list the keys", "3")]:
        game.expect(question)
        game.press(key)
    while game.expect(r"Say (keep|roll)\.|roll to start") != "roll to start":
        game.press(" ")
    game.press(" ")
    game.expect("Red's bell rings")
    game.press("1")
    game.expect(r"shouts first!|, by ")
    game.expect("What shall we play")
    game.press("#")
    game.expect("Quit?")
    game.press("\r")
    assert game.process.wait(30) == 0
    assert termios.tcgetattr(game.inside) == game.modes
    assert "\x1b" not in game.shown


def test_sugar_is_played_through_numbered_lists_and_by_typing(terminal):
    game = terminal("play", "sugar", "--players", "red,blue,green", "--seed", "1")
    game.expect("Red's turn|Red, ")
    game.press(" ")
    while game.expect(r"\b1, |Blue's turn") == "1, ":
        game.press("1")
    game.press("skip my turn\r")
    game.expect("Green's turn")


def test_ctrl_c_saves_and_restores_the_terminal(terminal):
    game = terminal("play", "bakeoff")
    game.expect("Red's turn")
    game.press("\x03")
    game.expect("Saved. Goodbye.")
    assert game.process.wait(30) == 0 and termios.tcgetattr(game.inside) == game.modes


def test_a_closed_terminal_saves_and_leaves(terminal, home):
    game = terminal("play", "bakeoff")
    game.expect("Red's turn")
    os.close(game.outside)
    assert game.process.wait(30) == 0 and list(home.glob("saves/*"))
