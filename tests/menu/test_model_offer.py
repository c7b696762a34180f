"""The spoken side of getting the Vosk model and the natural voice, against a server on loopback."""

import contextlib
import os
import shutil
from dataclasses import replace

import pytest

from tests.hearing.test_vosk_model import (
    server,  # noqa: F401
    zipped,
)
from tests.rigs.typed_play import TypedTable
from voicegame.base import downloads, paths
from voicegame.cli.main_menu import MainMenu
from voicegame.dialog.asking import Dialog
from voicegame.equipment.equipment import Equipment
from voicegame.hearing.recognizers import vosk_model
from voicegame.hearing.second import model_files
from voicegame.input.items import Leave
from voicegame.menu import model_offer
from voicegame.narration.narrator import Narrator
from voicegame.speech import voice_files
from voicegame.store import settings as options
from voicegame.store.family import Family


@pytest.fixture(autouse=True)
def offered(server, monkeypatch):  # noqa: F811
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(downloads, "RETRY_SECONDS", (0, 0))
    monkeypatch.setattr(vosk_model, "try_out", lambda model, name: None)
    monkeypatch.delenv("VOICEGAME_MODEL", raising=False)
    monkeypatch.delenv("VOICEGAME_OFFLINE", raising=False)
    monkeypatch.setattr(vosk_model, "offered_model", lambda: server.entry)
    return server


@pytest.fixture
def voice_on_offer(offered, monkeypatch):
    """The one server sends the same few bytes for every file."""
    files = [replace(offered.entry, name=name) for name in ("tiny.onnx", "tiny.onnx.json")]
    monkeypatch.setattr(voice_files, "offered_voice", lambda: files)
    monkeypatch.setattr(voice_files, "has_piper", lambda: True)
    monkeypatch.setattr(voice_files, "_check", lambda model, description: None)
    monkeypatch.setattr(voice_files, "_try_out", lambda model, name: None)
    monkeypatch.setattr(Narrator, "has_voice", True)
    return files


def launch(*lines):
    table = TypedTable()
    table.lines = iter(lines)
    with contextlib.suppress(Leave), pytest.MonkeyPatch.context() as patch:
        patch.setattr(model_offer, "_can_listen", lambda dialog: True)
        patch.setattr(Equipment, "has_devices", True)
        MainMenu(table.loop, Family(paths.family_file())).run()
    return " ".join(table.printed)


def test_after_a_yes_it_is_fetched_even_over_a_cut_connection(offered):
    offered.habits.append("cut")
    assert "I have my better ear" in launch("yes", "wait 1")
    assert vosk_model.find_model() and "download" not in launch()


def test_after_a_no_nothing_is_fetched_play_goes_on_and_it_is_not_asked_again(offered):
    said = launch("no")
    assert "To get the better one later" in said and "What shall we play" in said
    assert "download" not in launch() and offered.starts == []


def test_after_a_failure_play_goes_on_with_the_way_to_try_later(offered):
    offered.habits += [404] * 9
    said = launch("yes", "wait 1")
    assert "To get the better one later" in said and "What shall we play" in said


def test_offline_it_is_never_offered(monkeypatch):
    monkeypatch.setenv("VOICEGAME_OFFLINE", "1")
    assert "download" not in launch()


def test_a_zip_of_the_users_choice_works_too(tmp_path, offered):
    (tmp_path / "My Model.zip").write_bytes(zipped())
    table = TypedTable()
    table.lines = iter(["2", f"at {tmp_path}/My Model.zip"])
    model_offer.choose_source(Dialog(table.loop))
    assert vosk_model.find_model() and offered.starts == []


def test_one_yes_fetches_both_the_model_and_the_voice(offered, voice_on_offer):
    offered.habits += ["whole", "cut"]
    said = launch("yes", "wait 1")
    assert said.count("Shall I fetch it?") == 1 and "sound more natural, with a 2 megabyte" in said
    assert "Done. I have my better ear. This is my natural voice." in said
    assert vosk_model.find_model() and voice_files.find_voice() and offered.starts[2] > 0
    assert "download" not in launch()


def test_after_a_no_to_both_nothing_is_fetched(offered, voice_on_offer):
    assert "For a natural voice later" in launch("no")
    assert "download" not in launch() and offered.starts == []


def test_the_voice_still_comes_when_the_models_server_fails(offered, voice_on_offer):
    offered.habits.append(404)
    said = launch("yes", "wait 1")
    assert voice_files.find_voice() and "To get the better one later" in said


def test_a_voice_with_the_wrong_checksum_is_thrown_away(voice_on_offer):
    voice_on_offer[0] = replace(voice_on_offer[0], sha256="0" * 64)
    said = launch("yes", "wait 1")
    assert "I have my better ear" in said and "thrown away. For a natural voice later" in said
    assert voice_files.find_voice() is None


def test_the_settings_fetch_the_voice_later_and_put_it_to_use(voice_on_offer, speech):
    table = TypedTable()
    table.loop.equipment.speech, table.lines = speech, iter(["natural", "wait 1"])
    table.settings.override(options.VOICE, options.SYSTEM_VOICE)
    assert model_offer.choose_voice(Dialog(table.loop)) is None
    assert voice_files.find_voice() and table.settings[options.VOICE] == ""


@pytest.fixture
def second_on_offer(offered, monkeypatch):
    def prepare(makers_files, target):
        shutil.copytree(makers_files, target)
        shutil.copytree(makers_files, target / "races")

    names = ("model.bin", "config.json", "vocabulary.json")
    files = [replace(offered.entry, name=name) for name in names]
    monkeypatch.setattr(model_files, "offered_files", lambda: files)
    monkeypatch.setattr(model_files, "prepare", prepare)
    monkeypatch.delenv("VOICEGAME_SECOND_MODEL", raising=False)


def test_the_same_yes_fetches_the_second_model(offered, second_on_offer):
    offered.habits += ["whole", "cut"]
    said = launch("yes", "wait 1")
    assert said.count("Shall I fetch it?") == said.count("I have my better ear") == 1
    assert vosk_model.find_model() and model_files.find_second()
    assert sorted(os.listdir(model_files.installed().parent)) == ["second", "vosk"]


def test_a_family_that_has_the_rest_is_asked_about_it_once(offered, second_on_offer, monkeypatch):
    vosk_model.download_model(lambda share: None)
    Family(paths.family_file()).note_asked("narrator")
    monkeypatch.setattr(model_offer, "_hears_poorly", lambda loop: False)
    assert "only the plain commands" in launch("no")
    assert "download" not in launch() and model_files.find_second() is None


def test_a_machine_that_is_too_slow_says_so_once(monkeypatch):
    monkeypatch.setenv("VOICEGAME_OFFLINE", "1")
    monkeypatch.setattr(Equipment, "is_too_slow", True)
    assert ["too slow" in launch() for _ in range(2)] == [True, False]
