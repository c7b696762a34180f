"""No output option overwrites an input, or one of the game's own files."""

import os
import shutil

import pytest

from tests.rigs.command import run
from voicegame.cli.commands import main


@pytest.fixture
def files(home, tmp_path):
    run("play", "bakeoff", "--text", typed="roll\n")
    [save] = (home / "saves").glob("*.jsonl")
    (home / "settings.toml").write_text("deck = ours.txt")
    for name in ("ours.txt", "family.json", "voices.json"):
        (home / name).write_text("precious")
    os.link(save, tmp_path / "linked")
    return {
        "save": save,
        "a link to it": tmp_path / "linked",
        "a copy elsewhere": shutil.copy(save, tmp_path / "copy"),
        "by a detour": home / "saves" / ".." / "settings.toml",
        **{name: home / name for name in ("ours.txt", "family.json", "voices.json")},
    }


def test_it_is_refused_in_one_sentence_and_the_file_is_untouched(files, capsys):
    for command in ("resume --text --trace", "play sugar --text --trace", "demo --output"):
        for name, file in files.items():
            before = file.read_bytes()
            assert main([*command.split(), str(file)]) == 2, name
            assert "would overwrite" in capsys.readouterr().err and file.read_bytes() == before


def test_a_trace_beside_the_games_files_is_written_again_and_again(home):
    for _ in range(2):
        assert run("play", "bakeoff", "--text", "--trace", home / "trace.jsonl").returncode == 0
