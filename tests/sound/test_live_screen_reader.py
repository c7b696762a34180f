"""The real program beside a real Speech Dispatcher, on the loudspeaker of a PulseAudio server."""

import re
import time
from contextlib import closing

import pytest

from tests.rigs.command import run
from tests.rigs.listening_family import play_live
from tests.rigs.sound_server import CHECKOUT, live_game, sound_server, wait_until
from tests.rigs.systems import require_linux
from tests.rigs.terminal import Terminal

require_linux("a PulseAudio server")

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("screen reader")]

PRACTICE = ("play", "bakeoff", "--practice", "--players", "red", "--seed", "2")


@pytest.fixture
def server():
    with sound_server() as running:
        running.reader = running.start_screen_reader()
        yield running


def heard(game):
    game.news()
    return [record["text"] for record in game.records if record["kind"] == "heard"]


def test_it_is_played_with_no_key_and_prints_only_once_the_reader_has_gone(server, speech, home):
    with live_game(server, home, *PRACTICE, "--screen-reader") as game:
        play_live(server, game, speech, ["red"], lambda: "rolled" in str(game.records), 90)
        game.wait_to_say("Got flour")
        assert heard(game) == ["roll"] and game.printed == ""
        game.type("rules")
        wait_until(lambda: "rules" in heard(game) and not server.quiet_for(0.1), 20)
        game.type("be quiet")
        wait_until(lambda: server.quiet_for(0.5), 20)
        server.reader.kill()
        game.type("my dice")
        wait_until(lambda: "flour" in game.printed, 30)


def test_a_reader_on_another_device_needs_the_key_and_that_is_said(server, home):
    home.mkdir()
    (home / "settings.toml").write_text("speaker = earpiece\nscreen_reader = true")
    command = [*CHECKOUT.command, *PRACTICE, "--trace", home / "trace"]
    with closing(Terminal(command, CHECKOUT.environment(server, home))):
        wait_until(lambda: any("Press Tab" in f.read_text() for f in home.glob("trace")), 90)


def test_in_the_usual_mode_a_reader_that_reads_commands_gives_none(server, home):
    with live_game(server, home, *PRACTICE) as game:
        game.wait_to_say("Say roll")
        for words in ("Roll.", "My dice.", "Score."):
            wait_until(lambda: server.quiet_for(0.7), 30)
            assert server.read_aloud(words).wait(30) == 0
        time.sleep(1.5)
        assert heard(game) == []


def test_the_doctor_tries_the_reader_and_its_report_names_nobody(server, home, tmp_path):
    home.mkdir()
    server.control("load-module", "module-null-sink", "sink_name=Priyas_Jabra")
    settings = 'rate = 400\nvoice = "Priya"\nearpiece = Priyas_Jabra\ndeck = Priya.txt'
    (home / "settings.toml").write_text(settings)
    environment, file = CHECKOUT.environment(server, home), tmp_path / "report.txt"
    done = run("doctor", "--screen-reader", "--report", file, env=environment)
    report = file.read_text()
    for finding in ("speak through Speech Dispatcher", "can cancel", "ignore your screen reader"):
        assert finding in done.stdout and finding in report
    assert "Priya" in done.stdout and "Earpiece: Jabra, " in report
    assert not re.search(r"Priya|\d+\.\d+\.\d+\.\d+\W*If|/", report)
    assert re.search(r"vosk: \d.*The room: -\d+ dB.*The echo's delay: [1-9]\d* ms", report, re.S)


@pytest.mark.parametrize(
    ("name", "fault"), [("settings.toml", "overwrite the settings"), ("no/report", "be written")]
)
def test_a_report_that_cannot_be_written_is_refused_at_once(home, name, fault):
    done = run("doctor", "--report", home / name)
    assert done.returncode == 2 and fault in done.stderr and "Speaker" not in done.stdout
