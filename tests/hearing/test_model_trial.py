"""A model is loaded and used before it replaces the one that works."""

import os
import shutil
from pathlib import Path

import pytest

from tests.rigs.command import run
from tests.rigs.systems import needs_linux
from voicegame.base import downloads
from voicegame.base.errors import UserError
from voicegame.hearing.recognizers.vosk_model import install_model


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(os.environ["VOICEGAME_MODEL"], tmp_path / "copy")


@pytest.mark.parametrize(
    ("part", "share"),
    [("am/final.mdl", 0), ("graph/HCLr.fst", 0.5), ("graph/disambig_tid.int", 0.5)],
)
def test_a_damaged_model_is_refused_in_one_line_and_the_old_one_stays(copy, home, part, share):
    old = home / "models" / "vosk" / "README"
    old.parent.mkdir(parents=True)
    old.write_text("the one that works")
    os.truncate(copy / part, int(share * (copy / part).stat().st_size))
    done = run("model", copy)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr == "The model in copy is damaged or cut short, so get a fresh copy.\n"
    assert old.read_text() == "the one that works"


def test_a_sound_model_is_installed(copy, home):
    assert run("model", copy).returncode == 0
    assert Path(home, "models/vosk/am/final.mdl").stat().st_size > 10**6


def test_a_slow_trial_does_not_call_the_model_damaged(copy, monkeypatch):
    monkeypatch.setattr(downloads, "TRIAL_SECONDS", 0)
    with pytest.raises(UserError, match="took too long"):
        install_model(copy)


@needs_linux("only there can the test hide the sound devices")
def test_kaldis_own_errors_stay_out_of_sight(copy, monkeypatch):
    os.truncate(copy / "graph/Gr.fst", 0)
    monkeypatch.setenv("VOICEGAME_MODEL", str(copy))
    done = run("play", "bakeoff")
    assert "not a Vosk model" in done.stdout and done.stderr == ""
