"""The spoken side of getting the Vosk model, against a server on loopback."""

import contextlib

import pytest

from tests.hearing.test_vosk_model import (
    server,  # noqa: F401
    zipped,
)
from tests.rigs.typed_play import TypedTable
from voicegame.base import downloads, paths
from voicegame.cli.main_menu import MainMenu
from voicegame.dialog.asking import Dialog
from voicegame.hearing.recognizers import vosk_model
from voicegame.menu import model_offer
from voicegame.room.inputs import Leave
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


def launch(*lines):
    table = TypedTable()
    table.lines = iter(lines)
    with contextlib.suppress(Leave), pytest.MonkeyPatch.context() as patch:
        patch.setattr(model_offer, "_can_listen", lambda loop: True)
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
