"""The real program, through sounddevice and a real PulseAudio server."""

import contextlib
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest

from tests.rigs.command import run
from tests.rigs.listening_family import play_live
from tests.rigs.sound_server import live_game, sound_server, wait_until
from tests.rigs.systems import require_linux
from voicegame.store import savefile

require_linux("a PulseAudio server")

# One at a time: they run in real time.
pytestmark = pytest.mark.xdist_group("real time")


@pytest.fixture
def server():
    with sound_server() as running:
        yield running


def descendants(pid):
    listed = subprocess.run(
        ["pgrep", "-P", str(pid)], capture_output=True, text=True
    ).stdout.split()
    return [each for child in map(int, listed) for each in (child, *descendants(child))]


def alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def test_a_game_survives_a_restarted_sound_server_and_is_finished_by_voice(server, speech, home):
    home.mkdir()
    (home / "settings.toml").write_text("deck = short.txt\n")
    (home / "short.txt").write_text(
        "[Solo Bake]\nOmelette: egg, milk\n[Bake-Off]\nCocoa: chocolate"
    )
    with live_game(server, home, "play", "bakeoff", "--players", "red,blue", "--seed", "1") as game:
        play_live(server, game, speech, ["red", "blue"], lambda: "rolled" in str(game.records), 90)
        server.stop()
        game.wait_to_say("so the clock is stopped")
        server.start()
        wait_until(lambda: sum("is back" in line for line in game.said()) == 2, 60)
        assert play_live(server, game, speech, ["red", "blue"], seconds=240).winner
        assert game.process.wait(60) == 0
    assert sum(record.get("points", 0) for record in game.records) == 3


def test_a_game_that_was_held_up_pauses_and_costs_no_time(server, home):
    arguments = ("play", "bakeoff", "--players", "red,blue", "--seed", "2", "--timer", "600")
    with live_game(server, home, *arguments) as game:
        game.wait_to_say("Red's turn")
        game.type("roll")
        game.wait_to_say("Got flour")
        everyone = [game.process.pid, *descendants(game.process.pid)]
        for number, seconds in ((signal.SIGSTOP, 8), (signal.SIGCONT, 0)):
            for pid in everyone:
                with contextlib.suppress(ProcessLookupError):
                    os.kill(pid, number)
            time.sleep(seconds)
        game.wait_to_say("The game was held up")
        game.process.terminate()
        assert game.process.wait(30) == 0
    # However slow the machine, the game's time is no more than the trace's, less the stop.
    told = next(record for record in game.records if "held up" in record.get("text", ""))
    assert savefile.load(next(home.glob("saves/*"))).entries[-1].at < told["at"] - 7.5
    assert not any("slept" in line for line in game.said())


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_no_process_is_left_behind(server, home, stop):
    home.mkdir()
    (home / "settings.toml").write_text("earpiece = earpiece\n")
    with live_game(server, home, "play", "sugar") as game:
        game.wait_to_say("Game of Sugar")
        children = descendants(game.process.pid)
        game.process.send_signal(stop)
        assert len(children) >= 4
        wait_until(lambda: not any(map(alive, children)), 20)


def test_between_words_the_speaker_gets_a_hiss_too_faint_to_hear(server, home):
    with live_game(server, home, "play", "sugar") as game:
        game.wait_to_say("Game of Sugar")
        game.type("be quiet")
        wait_until(lambda: server.quiet_for(0.5, under=1e-4), 60)
        assert not server.quiet_for(0.5, under=1e-5)


def test_a_secret_hand_sounds_in_the_earpiece_alone_until_it_is_unplugged(server, home):
    home.mkdir()
    (home / "settings.toml").write_text("earpiece = Earpiece\n")
    with live_game(server, home, "play", "sugar", "--players", "red,blue,green") as game:
        game.wait_to_say("Game of Sugar")
        game.process.stdin.write(b"stop\nmy cards\n")
        game.process.stdin.flush()
        wait_until(lambda: not server.quiet_for(0.1, "earpiece"), 30)
        wait_until(lambda: server.quiet_for(0.5) and not server.quiet_for(0.1, "earpiece"), 10)
        modules = server.control("list", "short", "modules").splitlines()
        server.control("unload-module", next(m for m in modules if "=earpiece" in m).split()[0])
        game.wait_to_say("lost the earpiece")


def test_the_doctor_passes_a_working_table_and_fails_a_muted_one(server, home):
    home.mkdir()
    (home / "settings.toml").write_text("rate = 400\n")
    done = run("doctor", env=server.environment)
    assert done.returncode == 0 and "I ignore my own voice" in done.stdout, done.stdout
    server.control("set-source-mute", "room.monitor", "1")
    done = run("doctor", env=server.environment)
    assert done.returncode == 1 and "Unmute" in done.stdout


def test_the_earpiece_is_dropped_when_it_becomes_everyones_speaker(server, home):
    home.mkdir()
    (home / "settings.toml").write_text("earpiece = earpiece\nspeaker = default\n")
    with live_game(server, home, "play", "sugar", "--players", "red,blue,green") as game:
        game.wait_to_say("Hands are secret")
        server.control("set-default-sink", "earpiece")
        game.wait_to_say("lost the earpiece")


def move_the_stream(server, source, target):
    """As a desktop's sound settings would."""
    sinks = [row.split() for row in server.control("list", "short", "sinks").splitlines()]
    number = next(row[0] for row in sinks if row[1] == source)
    streams = [row.split() for row in server.control("list", "short", "sink-inputs").splitlines()]
    (stream,) = (row[0] for row in streams if row[1] == number)
    server.control("move-sink-input", stream, target)


@pytest.mark.parametrize(
    ("speaker", "source", "target"),
    [("speaker", "speaker", "earpiece"), ("", "earpiece", "room")],
)
def test_the_earpiece_is_dropped_when_the_server_moves_either_stream(
    server, home, speaker, source, target
):
    home.mkdir()
    (home / "settings.toml").write_text(f"earpiece = earpiece\nspeaker = {speaker}\n")
    with live_game(server, home, "play", "sugar", "--players", "red,blue,green") as game:
        game.wait_to_say("Game of Sugar")
        move_the_stream(server, source, target)
        game.wait_to_say("lost the earpiece", seconds=20)
