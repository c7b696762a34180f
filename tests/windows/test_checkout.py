"""The game on a real Windows Python, under Wine, through PulseAudio."""

import os
import shutil
import subprocess
from contextlib import closing
from dataclasses import replace

import pytest

from tests.rigs import wine
from tests.rigs.listening_family import play_live
from tests.rigs.sound_server import live_game, wait_until
from tests.rigs.terminal import Terminal

PLAY = ("play", "bakeoff", "--players", "red,blue", "--seed", "2", "--timer", "600")


def test_the_first_sound_reaches_the_speaker_before_any_input(server, home):
    wait_until(lambda: server.quiet_for(0.5), 20)
    with live_game(server, home, program=wine.checkout()) as game:
        wait_until(lambda: not server.quiet_for(0.1) or "no speaker" in game.printed, 60)
        game.wait_to_say("What shall we play")
        assert "no speaker" not in game.printed and "no microphone" not in game.printed
        wait_until(lambda: not server.quiet_for(0.1), 30)
        assert "no voice" not in game.printed


@pytest.mark.parametrize("without", ["", "msvcp140,vcomp140"], ids=["whole", "no C++ runtime"])
def test_a_spoken_roll_is_answered(server, speech, home, without):
    with live_game(server, home, *PLAY, program=wine.checkout(without)) as game:
        play_live(server, game, speech, ["red"], lambda: "rolled" in str(game.records), 120)
        game.wait_to_say("Got flour")
    assert ("Install Microsoft's Visual C++" in game.printed) == bool(without)


def test_a_killed_game_resumes_in_a_home_with_accents_and_leaves_no_child(server, tmp_path):
    home, program = tmp_path / "Zoë Ångström", wine.checkout()
    shutil.copytree(os.environ["VOICEGAME_MODEL"], home / "models" / "vosk")
    program = replace(program, variables={**program.variables, "VOICEGAME_MODEL": ""})
    with live_game(server, home, *PLAY, program=program) as game:
        game.wait_to_say("Red's turn")
        game.type("roll\nkeep")
        game.wait_to_say("Need two eggs")
        assert len(wine.processes(home)) >= 3 and "simpler ear" not in game.printed
        wine.let_speech_be_rendered(home)
        game.process.kill()
        wait_until(lambda: not wine.processes(home), 30)
    with live_game(server, home, "resume", program=program) as game:
        game.wait_to_say("need two eggs")
        game.type("quit\nyes")
        assert game.process.wait(60) == 0
        wait_until(lambda: not wine.processes(home), 30)


def test_keys_work_in_a_console_and_an_accent_swallows_none(server, home):
    program = wine.checkout()
    with closing(Terminal([*program.command, *PLAY], program.environment(server, home))) as game:
        game.expect(r"Say.{1,4}roll")
        game.press(" ")
        game.expect(r"Got.{1,4}flour")
        game.press("\x1b[C")
        game.expect(r"left\.")
        for key in "à\x7f=":
            game.press(key)
        game.expect(r"recipes.{1,4}left")
        wine.let_speech_be_rendered(home)
        game.press("\x03")
        game.expect("Goodbye")
        assert game.process.wait(60) == 0


def test_the_doctor_ends_when_its_input_is_the_null_device(server, home):
    home.mkdir()
    (home / "settings.toml").write_text("rate = 400")
    program = wine.checkout()
    doctor = ["wine", "cmd", "/c", "python -m voicegame doctor <NUL"]
    environment = program.environment(server, home)
    done = subprocess.run(doctor, env=environment, input=b"", capture_output=True, timeout=120)
    assert done.returncode == 0 and b"Ready to play" in done.stdout, done.stdout


@pytest.mark.parametrize("speaker", ["", "speaker"])
def test_the_earpiece_works_only_apart_from_the_speaker(server, home, speaker):
    home.mkdir()
    ear = "earpiece" if speaker else "PulseAudio"  # That is the name of Wine's default device.
    (home / "settings.toml").write_text(f'speaker = "{speaker}"\nearpiece = "{ear}"')
    with live_game(server, home, "play", "sugar", program=wine.checkout()) as game:
        game.wait_to_say("Game of Sugar")
    assert ("is the speaker too" in game.printed) == (speaker != "speaker")
