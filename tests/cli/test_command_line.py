import os
import signal
import subprocess

import pytest
import soundfile

from tests.rigs.command import VOICEGAME, read_trace, run
from tests.rigs.systems import needs_linux
from voicegame import games
from voicegame.__main__ import main
from voicegame.base import paths
from voicegame.cli.launch import may_play_aloud
from voicegame.table.sitting import Sitting

PLAY = ("play", "bakeoff", "--text", "--players", "red,blue", "--seed", "2")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("dance", "dance"),
        ("play chess", "chess"),
        ("play bakeoff --players red,pink", "pink"),
        ("play bakeoff --players red,red", "twice"),
        ("play bakeoff --players red", "2 to 4"),
        ("play sugar --players red,blue", "3 to 4"),
        ("play bakeoff --players red --bots red,blue", "both"),
        ("play bakeoff --players red,blue --first green", "green"),
        ("play bakeoff --timer soon", "soon"),
        ("play bakeoff --timer nan", "nan"),
        ("play bakeoff --timer 0", "0"),
        ("play bakeoff --practice --timer 30", "--timer"),
        ("play bakeoff --quick --oven", "--quick or --oven"),
        ("play sugar --practice", "--practice"),
        ("play bakeoff --text --trace no/such/folder/t", "cannot be written"),
        ("play sugar --names pink=Mum", "pink"),
        ("play sugar --names red=Mum,blue=mum", "someone else's"),
        ("play sugar --names red=Roll", "word of the game"),
        ("hear x.wav --phrases bakeoff --racing pink", "pink"),
        ("resume", "no unfinished"),
        ("replay nothing.jsonl", "nothing.jsonl"),
        ("hear nothing.wav --phrases menu", "nothing.wav"),
        ("hear x.wav --phrases menu --enrol red", "red=FILE"),
        ("model nothing.zip", "nothing.zip"),
    ],
)
def test_a_usage_error_is_one_sentence_that_names_its_cause(arguments, cause, capsys):
    assert main(arguments.split()) == 2
    complaint = capsys.readouterr().err
    assert cause in complaint and complaint.count("\n") == 1


def test_piped_play_takes_a_second_a_line_and_writes_the_trace(tmp_path):
    done = run(*PLAY, "--trace", tmp_path / "t", typed="roll\nwait 30\r\n\nRED: Roll.\nwait 28")
    trace = read_trace(tmp_path / "t")
    assert (done.returncode, done.stderr) == (0, "")
    assert trace[0] == {"at": 0, "kind": "ready"}
    assert [(r["at"], r["name"]) for r in trace if r["kind"] == "event"] == [
        *[(0, "turn"), (0, "card"), (0, "rolled"), (31, "rolled"), (60, "time_up"), (60, "turn")]
    ]
    assert [r["text"] for r in trace if r["kind"] == "said"] == done.stdout.splitlines()


@pytest.mark.parametrize("arguments", [PLAY, ["--text"]], ids=["a game", "the menu"])
def test_text_play_loads_no_recogniser_and_opens_no_device(arguments):
    loaded = run(*arguments, env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "voicegame.loop.loop" in loaded
    heavy = ("voicegame.hearing", "numpy", "| vosk", "sounddevice", "pocketsphinx", "pyttsx3")
    assert [name for name in heavy if name in loaded] == []


def test_nothing_heavy_is_imported_before_the_greeting():
    probe = (
        "import sys, voicegame.cli.commands as m; m.startup.read_settings(); print(*sys.modules)"
    )
    loaded = subprocess.check_output([VOICEGAME[0], "-c", probe], text=True).split()
    assert "voicegame.cli.startup" in loaded and "numpy" not in loaded


def test_nothing_typed_crashes_it_or_reaches_the_screen_as_an_escape():
    junk = (
        b"\xff\xfe\x00\n\x1b[2Jboo\n" + b"x" * 5_000_000 + b"\nwait -1\nwait 1e99\nred:\n:\nroll\n"
    )
    done = run(*PLAY, typed=junk)
    assert (done.returncode, done.stderr) == (0, "")
    assert "\x1b" not in done.stdout and "over 1000" in done.stdout and "Got flour" in done.stdout


def test_resume_recaps_waits_for_continue_and_replay_tells_it_again(home):
    run(*PLAY, typed="roll\nkeep\nwait 18\n")
    resumed = run("resume", "--text", typed="roll\nwait 100\ncontinue\ntime\n").stdout
    assert "need two eggs, sugar" in resumed and "Paused. Say continue first." in resumed
    assert resumed.count("40 seconds left") == 1 and "39 seconds left" in resumed
    [save] = (home / "saves").iterdir()
    assert "Got flour" in run("replay", save).stdout


@pytest.mark.parametrize("game", games.NAMES)
def test_bots_alone_finish_a_game_that_cannot_then_be_resumed(game):
    done = run("play", game, "--text", "--bots", "red,blue,green")
    assert done.returncode == 0 and "wins" in done.stdout
    assert run("resume", "--text").returncode == 2


@needs_linux("Windows cannot send these signals")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_saves_and_leaves(stop):
    with subprocess.Popen(
        [*VOICEGAME, *PLAY], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as game:
        while b"Say roll" not in game.stdout.readline():
            assert game.poll() is None
        game.send_signal(signal.Signals[stop])
        assert (game.stdout.read(), game.wait(20)) == (b"Saved. Goodbye.\n", 0)


def test_a_closed_output_is_no_crash():
    arguments = [*VOICEGAME, "play", "bakeoff", "--text", "--bots", "red,blue"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as game:
        game.stdout.close()
        assert (game.stderr.read(), game.wait(60)) == (b"", 0)


def test_an_unexpected_error_is_one_sentence_with_its_details_in_the_log(monkeypatch, capsys):
    monkeypatch.setattr(Sitting, "advance", lambda self: 1 / 0)
    assert main(["play", "bakeoff", "--text", "--bots", "red,blue"]) == 1
    complaint = capsys.readouterr().err
    assert complaint.count("\n") == 1 and str(paths.log_file()) in complaint
    assert "ZeroDivisionError" in paths.log_file().read_text()


@needs_linux("only there can the test hide the sound devices")
@pytest.mark.slow
def test_with_no_devices_it_says_so_points_to_the_demo_and_goes_on_by_keyboard():
    done = run("play", "bakeoff", "--players", "red,blue", "--seed", "2", typed="roll\n")
    assert done.returncode == 0
    for words in ("no speaker", "no microphone", "voicegame demo", "Got flour", "Saved"):
        assert words in done.stdout


@needs_linux("only there can the test hide the sound devices")
@pytest.mark.slow
def test_with_no_devices_the_doctor_fails_and_gives_the_fix():
    done = run("doctor")
    assert done.returncode == 1 and "Plug in a microphone" in done.stdout


@needs_linux("its players are espeak-ng, and it must find no speaker")
@pytest.mark.parametrize("recognizer", ["vosk", "pocketsphinx"])
@pytest.mark.slow
def test_the_demo_is_recognised_play_that_reaches_its_race(recognizer, tmp_path, monkeypatch):
    if recognizer != "vosk":
        pytest.importorskip("pocketsphinx", reason="PocketSphinx has no wheel for this Python")
        monkeypatch.delenv("VOICEGAME_MODEL")
    done = run("demo", cwd=tmp_path)
    assert done.returncode == 0 and f"Recogniser: {recognizer}" in done.stdout
    assert 'Heard "roll' in done.stdout
    seconds = soundfile.info(tmp_path / "voicegame-demo.wav").duration
    assert 40 < seconds < (90 if recognizer == "vosk" else 130)
    assert "Race to " in done.stdout
    assert "Margin: 0." in done.stdout or recognizer != "vosk"


def test_names_are_spoken_and_understood():
    flags = ("--text", "--players", "red,blue,green", "--names", "red=Dad,blue=Mum", "--seed", "1")
    done = run("play", "sugar", *flags, typed="Dad: hit mum\n")
    assert "Dad hits Mum" in done.stdout and "Blue Mum" not in done.stdout


@pytest.mark.parametrize(
    ("words", "aloud"),
    [
        ("", True),
        ("--screen", True),
        ("resume", True),
        ("play sugar --text", False),
        ("hear", False),
    ],
)
def test_the_speaker_gets_a_head_start_only_for_spoken_play(words, aloud):
    assert may_play_aloud(words.split()) == aloud
