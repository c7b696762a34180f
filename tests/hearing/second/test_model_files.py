import os
import shutil
from pathlib import Path

import numpy as np
import pytest

from scripts.develop import CACHE
from tests.hearing.sounds import track
from tests.rigs.command import run
from tests.rigs.systems import needs_linux
from voicegame.base.errors import UserError
from voicegame.hearing.recognizers import choice
from voicegame.hearing.second import model_files
from voicegame.hearing.second.conversion import merged
from voicegame.hearing.second.whisper import Whisper

MAKERS_FILES = CACHE / "whisper"


@pytest.fixture
def ready(monkeypatch):
    """The tests' own model, which the game then no longer knows of."""
    folder = Path(os.environ["VOICEGAME_SECOND_MODEL"])
    monkeypatch.delenv("VOICEGAME_SECOND_MODEL")
    monkeypatch.setenv("VOICEGAME_OFFLINE", "1")
    return folder


@needs_linux("espeak-ng speaks")
def test_the_makers_files_become_a_model_that_hears(ready, home):
    done = run("model", "--second", MAKERS_FILES)
    assert done.returncode == 0 and str(home / "models" / "second") in done.stdout
    assert model_files.is_current(model_files.find_second())
    texts = Whisper(model_files.find_second()).read(track(0.25, "what do I need", 0.25))
    assert next(iter(texts)) == "what do i need" and len(texts) > 1
    assert 0.5 < np.exp(list(texts.values())).sum() <= 1
    again = run("model")
    assert again.returncode == 0 and again.stdout.count("is there already") == 2


@pytest.mark.parametrize(("content", "cause"), [(None, "There is no"), (b"x", "another model's")])
def test_other_files_are_refused_by_name_and_the_old_model_stays(ready, tmp_path, content, cause):
    shutil.copytree(ready, model_files.installed())
    if content:
        (tmp_path / "model.safetensors").write_bytes(content)
    with pytest.raises(UserError, match=cause) as refusal:
        model_files.prepare(tmp_path, model_files.installed())
    assert "model.safetensors" in str(refusal.value)
    assert model_files.find_second() == model_files.installed()


def test_a_model_made_with_another_adapter_is_fetched_again(ready):
    stale = shutil.copytree(ready, model_files.installed())
    (stale / "adapter.sha256").write_text("0" * 64)
    done = run("model")
    assert done.returncode == 2 and "Fetching the second model" in done.stdout
    assert "offline" in done.stderr


def test_a_damaged_model_is_named_and_the_first_pass_plays_on(ready):
    os.truncate(shutil.copytree(ready, model_files.installed()) / "model.bin", 1000)
    recognizer, [complaint] = choice.best_recognizer("")
    assert recognizer.second is None and "voicegame model --second" in complaint


def test_a_folder_that_is_named_and_wrong_is_an_error(monkeypatch, tmp_path):
    monkeypatch.setenv("VOICEGAME_SECOND_MODEL", str(tmp_path))
    with pytest.raises(UserError, match="holds no second model"):
        model_files.find_second()


@pytest.mark.parametrize(("seconds", "is_used"), [([3, 0.1], True), ([3, 3], False)])
def test_a_machine_that_stays_too_slow_does_without_it(monkeypatch, seconds, is_used):
    monkeypatch.setattr(Whisper, "seconds_for_a_word", lambda self: seconds.pop(0))
    recognizer, complaints = choice.best_recognizer("")
    assert bool(recognizer.second) == is_used == (choice.TOO_SLOW not in complaints)


def test_an_adapter_adds_its_factors_and_its_offsets():
    base = {"model.w": np.ones((2, 3), np.float32), "model.b": np.ones(2, np.float32)}
    adapter = {"w.up": [[1], [2]], "w.down": [[1, 0, -1]], "b": [0.5, 0]}
    weights = merged(base, {name: np.array(x, np.float16) for name, x in adapter.items()})
    assert weights["w"].tolist() == [[2, 1, 0], [3, 1, -1]] and weights["b"].tolist() == [1.5, 1]
