"""Installing the natural voice from disk. tests/menu/test_model_offer.py downloads it."""

import json

import pytest

from tests.speech.natural import real_model
from voicegame.base import downloads
from voicegame.base.errors import UserError
from voicegame.speech import voice_files


def test_a_voice_on_disk_is_installed_and_a_damaged_one_does_not_replace_it(tmp_path, monkeypatch):
    model = real_model()
    assert voice_files.find_voice() is None
    assert voice_files.install_voice(model) == voice_files.find_voice()
    (tmp_path / "cut.onnx").write_bytes(model.read_bytes()[:100_000])
    (tmp_path / "cut.onnx.json").write_bytes(model.with_suffix(".onnx.json").read_bytes())
    with pytest.raises(UserError, match=r"cannot speak with cut\.onnx, so get a fresh copy"):
        voice_files.install_voice(tmp_path / "cut.onnx")
    assert voice_files.find_voice().stat().st_size == model.stat().st_size
    monkeypatch.setenv("VOICEGAME_OFFLINE", "1")
    assert voice_files.download_voice(lambda share: None), "an intact voice is not fetched again"


@pytest.mark.parametrize(
    ("description", "advice"),
    [
        (None, "Put mine.onnx.json beside mine.onnx"),
        ("[1]", "get a fresh copy"),
        ("\x00{", "get a fresh copy"),
        (json.dumps({"espeak": {"voice": "de"}}), "does not speak English"),
    ],
)
def test_a_wrong_file_is_refused_with_what_to_do(tmp_path, description, advice):
    real_model()
    (tmp_path / "mine.onnx").write_bytes(b"model")
    if description:
        (tmp_path / "mine.onnx.json").write_text(description)
    with pytest.raises(UserError, match=advice):
        voice_files.install_voice(tmp_path / "mine.onnx")


def test_without_piper_nothing_is_fetched_and_the_way_to_get_it_is_given(monkeypatch, home):
    monkeypatch.setattr(voice_files, "has_piper", lambda: False)
    monkeypatch.setenv("VOICEGAME_OFFLINE", "1")
    with pytest.raises(UserError, match=r"pip install .*\[narrator\]"):
        voice_files.download_voice(lambda share: None)
    assert not home.exists()


def test_a_slow_trial_does_not_blame_the_voice(monkeypatch):
    monkeypatch.setattr(downloads, "TRIAL_SECONDS", 0)
    with pytest.raises(UserError, match="took too long"):
        voice_files.install_voice(real_model())


def test_a_library_that_will_not_load_is_not_blamed_on_the_voice(tmp_path, monkeypatch):
    (tmp_path / "onnxruntime.py").write_text("raise OSError('[WinError 4551] Blocked')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(UserError, match=r"can't load Piper\..*Smart App Control"):
        voice_files.install_voice(real_model())
