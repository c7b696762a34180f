import os

import pytest

from voicegame.hearing.recognizers.vosk_options import with_our_options


@pytest.fixture
def model(tmp_path):
    folder = tmp_path / "model"
    files = {"conf/model.conf": "--beam=10", "conf/mfcc.conf": "--x=1", "am/final.mdl": "weights"}
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def contents(folder):
    return {path: path.read_text() for path in folder.rglob("*") if path.is_file()}


def refuse(*_):
    raise OSError("not allowed")


@pytest.mark.parametrize("refused", [(), ("symlink",), ("symlink", "link")])
def test_the_twin_adds_our_options_and_leaves_the_model_alone(model, monkeypatch, refused):
    for name in refused:
        monkeypatch.setattr(os, name, refuse)
    before = contents(model)
    with with_our_options(model) as twin:
        assert (twin / "am/final.mdl").read_text() == "weights"
        assert (twin / "conf/mfcc.conf").read_text().split() == ["--x=1", "--dither=0"]
        assert (twin / "conf/model.conf").read_text().split()[-1] == "--min-active=50"
    assert not twin.exists()
    assert contents(model) == before


def test_with_no_temporary_folder_the_twin_is_made_in_our_own(model, home, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(model / "missing"))
    with with_our_options(model) as twin:
        assert "--dither=0" in (twin / "conf/mfcc.conf").read_text()
    assert not list(home.iterdir())


def test_with_nowhere_to_write_the_model_is_used_as_it_is(model, home, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(model / "missing"))
    home.write_text("a file where the folder should be")
    with with_our_options(model) as twin:
        assert twin == model
