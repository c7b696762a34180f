"""Play in a real pseudo-terminal, with no sound devices."""

import os
import shlex
from contextlib import closing

import pytest

from tests.rigs.command import VOICEGAME
from tests.rigs.sound_server import wait_until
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


def test_ctrl_s_is_answered_and_freezes_nothing(terminal):
    game = terminal("play", "bakeoff", "--seed", "2")
    game.expect("Say roll")
    game.press("\x13")
    game.expect("saved after every move")
    game.press(" ")
    game.expect("Got flour")


def test_ctrl_s_does_not_freeze_text_play(terminal):
    game = terminal("play", "bakeoff", "--seed", "2", "--text")
    game.expect("Say roll")
    game.press("\x13")
    game.press("score\r")
    game.expect("recipes left")
    game.press("\x03")
    assert game.process.wait(30) == 0 and termios.tcgetattr(game.inside) == game.modes


def test_single_keys_work_after_ctrl_z_and_fg(home):
    shell = Terminal(["bash", "--norc", "-i"], {**os.environ, "PS1": "shell> "})
    with closing(shell):
        shell.press(f"{shlex.join(VOICEGAME)} play bakeoff --seed 2\r")
        shell.expect("Say roll")
        shell.press("\x1a")
        shell.expect("shell> ")
        shell.press("fg\r")
        shell.expect("--seed 2")
        wait_until(lambda: not termios.tcgetattr(shell.inside)[3] & termios.ICANON, 30)
        shell.press("=")
        shell.expect("recipes left")
