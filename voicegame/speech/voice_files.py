"""Finds, fetches and installs the natural voice: a Piper model, with its description beside it."""

import importlib.util
import json
import os
import shutil
import sys
from collections.abc import Callable
from pathlib import Path

from voicegame.base import advice, downloads, paths
from voicegame.base.child import Child
from voicegame.base.downloads import Download
from voicegame.base.errors import UserError

_MODEL = "voice.onnx"
_MOST_DESCRIPTION_BYTES = 1_000_000


def has_piper() -> bool:
    return all(importlib.util.find_spec(name) for name in ("piper", "onnxruntime"))


def require_piper() -> None:
    if getattr(sys, "frozen", False):
        raise UserError("This download has no natural voice. For that, install the game by Python.")
    if not has_piper():
        raise UserError(
            "The natural voice needs Piper. In the game's folder, run:"
            f' {sys.executable} -m pip install ".[narrator]"'
        )


def offered_voice() -> list[Download]:
    """The model, then its description."""
    return downloads.listed("voice")


def find_voice() -> Path | None:
    """The installed model, if it can be used here."""
    model = _installed() / _MODEL
    return model if os.path.isfile(model) and has_piper() else None


def download_voice(
    progress: Callable[[float], None], *, cancelled: Callable[[], bool] = lambda: False
) -> Path:
    """Fetch and install the voice. It blocks, telling `progress` the share done, from 0 to 1."""
    require_piper()
    if _has_the_offered_voice():
        _try_out(_installed() / _MODEL, "the natural voice")
        return _installed() / _MODEL
    files = downloads.fetch_all(offered_voice(), _installed().parent, ".part", progress, cancelled)
    installed = _install(*files)
    downloads.discard(*files)
    return installed


def install_voice(file: str | Path) -> Path:
    """Copy a voice into the game's own folder. The one already there stays if this fails."""
    require_piper()
    model = Path(os.path.expanduser(file).removesuffix(".json"))
    description = Path(f"{model}.json")
    if not os.path.isfile(model):
        raise UserError(f"There is no voice file at {model}. Name a Piper voice's onnx file.")
    if not os.path.isfile(description):
        raise UserError(f"A Piper voice is two files. Put {description.name} beside {model.name}.")
    return _install(model, description)


def _installed() -> Path:
    return paths.data_folder() / "models" / "narrator"


def _has_the_offered_voice() -> bool:
    files = (_installed() / name for name in (_MODEL, f"{_MODEL}.json"))
    try:
        return all(map(downloads.is_intact, offered_voice(), files))
    except OSError:
        return False


def _install(model: Path, description: Path) -> Path:
    _check(model, description)
    with downloads.replacing(_installed()) as folder:
        shutil.copyfile(model, folder / _MODEL)
        shutil.copyfile(description, folder / f"{_MODEL}.json")
        _try_out(folder / _MODEL, model.name)
    return _installed() / _MODEL


def _check(model: Path, description: Path) -> None:
    try:
        with description.open("rb") as file, model.open("rb"):
            facts = json.loads(file.read(_MOST_DESCRIPTION_BYTES))
        language, phonemes = str(facts["espeak"]["voice"]), facts.get("phoneme_type", "espeak")
    except (OSError, ValueError, LookupError, TypeError, RecursionError) as error:
        raise UserError(
            f"{model.name} cannot be read as a Piper voice, so get a fresh copy of both its files."
        ) from error
    # Piper would fetch more models of its own accord for some other kinds.
    if not language.startswith("en") or phonemes != "espeak":
        raise UserError(f"{model.name} does not speak English, so choose a voice that does.")
    if model.stat().st_size > downloads.MOST_BYTES:
        limit = downloads.MOST_BYTES // 1_000_000
        raise UserError(f"{model.name} is over {limit} megabytes, so choose a smaller voice.")


def _try_out(model: Path, name: str) -> None:
    child = Child("voicegame.speech.piper_process", str(model))
    try:
        child.send("Hello.", 1.0)
        answer = downloads.trial_answer(child)
        speaks = answer[0] == "ready" and downloads.trial_answer(child)[0] == "said"
    finally:
        child.kill()
    if fault := answer[1:]:
        raise UserError(f"I can't load Piper. {advice.fix_for(*fault)}")
    if not speaks:
        raise UserError(f"Piper cannot speak with {name}, so get a fresh copy of both its files.")
