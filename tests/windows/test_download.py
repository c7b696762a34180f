"""The built download, unpacked into a folder with accents, with no Python on its path."""

import os
import pickle
import re
import subprocess
import zipfile
from urllib.request import ProxyHandler, build_opener

import pytest

from scripts import build_windows
from tests.rigs import wine
from tests.rigs.listening_family import play_live
from tests.rigs.sound_server import live_game, wait_until
from voicegame.base.child import BUNDLED_CHILD


@pytest.fixture(scope="module")
def folder(server, tmp_path_factory):
    place = tmp_path_factory.mktemp("downloads") / "Zoë's games"
    if not (built := os.environ.get("VOICEGAME_DOWNLOAD")):
        build_windows.build(built := place / "game.zip")
    with zipfile.ZipFile(built) as zipped:
        zipped.extractall(place)
    return place / "voicegame"


def test_it_holds_the_runtime_and_the_licences_and_no_model(folder):
    assert all((folder / "_internal" / name).exists() for name in build_windows.CPP_RUNTIME)
    licensed = {each.name for each in (folder / "licences").iterdir()}
    assert {"voicegame", "python", "vc14_runtime", "numpy", "pyttsx3", "NOTICES.txt"} <= licensed
    assert {"prismatoid", "pycaw"} <= licensed
    notices = (folder / "licences" / "NOTICES.txt").read_text("utf-8")
    assert all((folder / "licences" / x).exists() for x in re.findall(r"in (\w+/[\w.]+):", notices))
    assert not [*folder.rglob("final.mdl"), *folder.rglob("*asio*.dll")]
    assert not [*folder.rglob("model.bin"), *folder.rglob("cudnn*")]


@pytest.mark.parametrize(
    ("module", "first_word"),
    [("speech.reader_process", "no screen reader is running"), ("sound.monitor_process", "open")],
)
def test_it_holds_what_reaches_readers_and_loopback(server, home, folder, module, first_word):
    program, pipes = (
        wine.download(folder),
        dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE),
    )
    command = [*program.command, BUNDLED_CHILD, f"voicegame.{module}", "monitor", "speaker"]
    with subprocess.Popen(command, env=program.environment(server, home), **pipes) as child:
        message = pickle.load(child.stdout)
        child.stdin.close()
    assert first_word in str(message)


def test_it_speaks_hears_and_serves_the_page(server, speech, home, folder):
    play = ("play", "bakeoff", "--players", "red,blue", "--seed", "2", "--screen")
    with live_game(server, home, *play, program=wine.download(folder)) as game:
        play_live(server, game, speech, ["red"], lambda: "rolled" in str(game.records), 120)
        wait_until(lambda: not server.quiet_for(0.1), 30)
        assert not re.search(
            "can't load|no speaker|no voice|simpler ear|plain commands", game.printed
        )
        address, browser = re.search(r"http\S+", game.printed)[0], build_opener(ProxyHandler({}))
        assert b"<html" in browser.open(address).read()
        assert b"export" in browser.open(f"{address}bakeoff.js").read()
        wine.let_speech_be_rendered(home)
    wait_until(lambda: not wine.processes(home), 30)
