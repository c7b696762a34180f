import subprocess
import sys
from pathlib import Path

import pytest

from tests.rigs.systems import held_at_first
from voicegame.base import files
from voicegame.base.files import changing, write_whole
from voicegame.cli.startup import read_settings

KILLED_IN_MID_WRITE = """
import os, pathlib, sys
from voicegame.base.files import changing, write_whole
os.fsync = lambda file: os._exit(9)
write_whole(pathlib.Path(sys.argv[1]), "rate = 130")
"""


def test_drafts_never_pile_up_and_the_next_start_clears_the_last(home):
    write_whole(settings := home / "settings.toml", "rate = 300")
    (backup := home / ".settings.toml.swp").touch()
    for _ in range(3):
        subprocess.run([sys.executable, "-c", KILLED_IN_MID_WRITE, settings])
    assert len(list(home.glob(".settings.toml.[0-9]*"))) == 1
    read_settings()
    assert list(home.glob(".settings*")) == [backup] and settings.read_text() == "rate = 300"


def test_a_draft_that_antivirus_holds_for_a_moment_is_still_written(home, monkeypatch):
    monkeypatch.setattr(Path, "replace", held_at_first(Path.replace))
    write_whole(home / "family.json", "{}")
    assert [(file.name, file.read_text()) for file in home.iterdir()] == [("family.json", "{}")]


def test_a_second_copy_cannot_change_a_file_until_the_first_is_done(home, monkeypatch):
    monkeypatch.setattr(files, "_LONGEST_WAIT", 0)
    file = home / "family.json"
    with changing(file), pytest.raises(OSError, match="another copy"), changing(file):
        pass
    with changing(file):
        write_whole(file, "{}")
    assert file.read_text() == "{}"
