"""Finds, fetches and prepares the second model."""

import hashlib
import os
import shutil
from collections.abc import Callable
from pathlib import Path

from voicegame.base import downloads, paths
from voicegame.base.child import GONE, Child
from voicegame.base.downloads import Download
from voicegame.base.errors import UserError

_READY_FILES = ("model.bin", "config.json", "vocabulary.json", "races/model.bin")
_STAMP = "adapter.sha256"


def offered_files() -> list[Download]:
    return downloads.listed("second")


def adapter() -> Path:
    return paths.shipped("models") / "adapter.safetensors"


def race_adapter() -> Path:
    return adapter().with_name("races.safetensors")


def installed() -> Path:
    return paths.data_folder() / "models" / "second"


def find_second() -> Path | None:
    """The folder in VOICEGAME_SECOND_MODEL, else the installed or the bundled one."""
    if named := os.environ.get("VOICEGAME_SECOND_MODEL", "").strip():
        folder = Path(os.path.expanduser(named))
        if not _is_ready(folder):
            raise UserError(f"{named} holds no second model. Run: voicegame model --second.")
        return folder
    return next(filter(_is_ready, (installed(), paths.shipped("models") / "second")), None)


def is_current(folder: Path) -> bool:
    """Whether it is ready, and was made with this release's adapters."""
    stamp = folder / _STAMP
    return _is_ready(folder) and stamp.is_file() and stamp.read_bytes() == _adapter_digest()


def download_second(
    progress: Callable[[float], None], *, cancelled: Callable[[], bool] = lambda: False
) -> Path:
    """Fetch and prepare the model. It blocks, telling `progress` the share done, from 0 to 1."""
    folder = installed().with_name("whisper")
    downloads.fetch_all(offered_files(), folder, "", progress, cancelled)
    prepare(folder, installed())
    shutil.rmtree(folder, ignore_errors=True)
    return installed()


def prepare(makers_files: Path, target: Path) -> Path:
    """Merge the adapters into the makers' files. A model at `target` stays if this fails."""
    for entry in offered_files():
        file = makers_files / entry.name
        if not os.path.isfile(file):
            raise UserError(f"There is no {entry.name} in {makers_files}. Get it from {entry.url}")
        with downloads.disk_faults():
            if not downloads.is_intact(entry, file):
                raise UserError(f"{file} is damaged, or another model's. Get it from {entry.url}")
    with downloads.replacing(target) as folder:
        # It takes much memory, and an old processor may die of the library's instructions.
        child = Child("voicegame.hearing.second.preparing_process", str(makers_files), str(folder))
        try:
            answer = downloads.trial_answer(child)
        finally:
            child.kill()
        if answer == GONE:
            raise UserError("This computer could not prepare the second model; it needs 1 GB free.")
        if complaint := answer[0]:
            raise UserError(complaint)
        (folder / _STAMP).write_bytes(_adapter_digest())
    return target


def _is_ready(folder: Path) -> bool:
    return all(os.path.isfile(folder / name) for name in _READY_FILES)


def _adapter_digest() -> bytes:
    return hashlib.sha256(adapter().read_bytes() + race_adapter().read_bytes()).hexdigest().encode()
