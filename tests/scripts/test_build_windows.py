import os
import shutil
from pathlib import Path

import pytest

from scripts import build_windows
from tests.hearing.test_vosk_model import zipped
from voicegame.base import paths
from voicegame.base.errors import UserError
from voicegame.hearing.recognizers.vosk_model import find_model


def test_no_model_but_the_makers_own_goes_into_the_download(tmp_path):
    (tmp_path / "other.zip").write_bytes(zipped())
    for model in (tmp_path / "other.zip", Path(os.environ["VOICEGAME_MODEL"])):
        with pytest.raises(UserError, match="not the makers' zip"):
            build_windows.build(tmp_path / "out.zip", model)


def test_the_game_finds_a_bundled_model(tmp_path, monkeypatch):
    (tmp_path / "model.zip").write_bytes(zipped())
    models = shutil.copytree(paths.shipped("models"), tmp_path / "models")
    monkeypatch.setattr(paths, "shipped", lambda folder: models)
    monkeypatch.delenv("VOICEGAME_MODEL")
    assert find_model() is None
    build_windows.add_model(tmp_path / "model.zip", models)
    assert find_model() == models / "vosk"
