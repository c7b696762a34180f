"""A built wheel, installed away from the checkout, has all that it needs."""

import json
import os
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

pytestmark = pytest.mark.xdist_group("wheel")

ROOT = Path(__file__).parents[2]
LOOK = """
import json
from voicegame.base import paths
from voicegame.page.files import page_files
from voicegame.hearing.recognizers.vosk_model import offered_model
print(json.dumps({
    "package": paths.__file__,
    "sounds": sorted(file.name for file in paths.shipped("audio").iterdir()),
    "page": sorted(page_files()),
    "model": offered_model().name,
}))
"""


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("elsewhere")
    pip = [sys.executable, "-m", "pip", "install", "--no-index", "--no-deps", "--no-compile"]
    subprocess.run([*pip, "--no-build-isolation", "--target", folder, ROOT], check=True)
    return folder


def python(installed, *arguments):
    """With -S, the libraries are on the path but the link to the checkout is not."""
    libraries = map(sysconfig.get_path, ("purelib", "platlib"))
    path = os.pathsep.join([str(installed), *libraries])
    env = os.environ | {"PYTHONPATH": path, "VOICEGAME_HOME": str(installed / "home")}
    command = [sys.executable, "-S", *arguments]
    return subprocess.check_output(command, stdin=subprocess.DEVNULL, cwd=installed, env=env)


def test_it_finds_its_sounds_page_and_model_list(installed):
    found = json.loads(python(installed, "-c", LOOK))
    assert Path(found["package"]).is_relative_to(installed)
    assert found["sounds"] == sorted(os.listdir(ROOT / "audio"))
    page = [*ROOT.glob("voicegame/page/static/*"), *ROOT.glob("voicegame/games/*/page/*")]
    assert found["page"] == sorted(["games.css", "games.js", *(file.name for file in page)])
    assert found["model"].startswith("vosk-model")


def test_its_command_plays_the_whole_deck(installed):
    arguments = "play bakeoff --text --bots red,blue --seed 1 --trace trace.jsonl"
    [command] = installed.glob("bin/voicegame*")
    python(installed, command, *arguments.split())
    trace = map(json.loads, (installed / "trace.jsonl").read_text().splitlines())
    (end,) = (line for line in trace if line.get("name") == "game_over")
    assert sum(end["scores"].values()) == 48
