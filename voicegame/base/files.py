"""Changes the family's files so that neither a crash nor a second copy of the game loses any."""

import glob
import os
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from voicegame.base import paths, system

_LONGEST_WAIT = 5.0


@contextmanager
def changing(path: Path) -> Iterator[None]:
    """Read the file afresh and write it within this, and no other copy can come in between."""
    path.parent.mkdir(parents=True, exist_ok=True)
    # The file itself is replaced, and would take its lock with it.
    with path.with_name(".voicegame.lock").open("ab") as guard:
        until = time.monotonic() + _LONGEST_WAIT
        while not system.lock(guard):
            if time.monotonic() > until:
                raise OSError("another copy of voicegame has the file")
            time.sleep(0.01)
        yield


def write_whole(path: Path, text: str) -> None:
    """Replace a file in one step, so that a crash or a full disk leaves the old one intact."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    # With no lock, this may be another copy's draft. Its write then fails, and ours stands.
    _remove(_drafts_of(path))
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with draft.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        rename(draft, path, patience=1.0)
    finally:
        _remove([draft])


def clear_drafts(path: Path) -> None:
    """Those that a killed game left, of a file that is only written while `changing` it."""
    with suppress(OSError, RuntimeError):
        if _drafts_of(path.resolve()):
            with changing(path):
                _remove(_drafts_of(path.resolve()))


def rename(source: Path, target: Path, patience: float = 10.0) -> None:
    """Over any file that is there. Antivirus holds a new file for a moment, so it tries again."""
    until = time.monotonic() + patience
    while time.monotonic() < until:
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(0.05)
    source.replace(target)


@contextmanager
def scratch_folder(fill: Callable[[Path], object] = lambda folder: None) -> Iterator[Path]:
    """In the system's temporary folder, or in our own if it cannot be made and filled there."""

    def filled(place: Path | None) -> Path:
        made = tempfile.TemporaryDirectory("", "voicegame-", place, ignore_cleanup_errors=True)
        fill(folder := Path(stack.enter_context(made)))
        return folder

    with ExitStack() as stack:
        try:
            folder = filled(None)
        except OSError:
            stack.close()
            paths.data_folder().mkdir(parents=True, exist_ok=True)
            folder = filled(paths.data_folder())
        yield folder


def _drafts_of(path: Path) -> list[Path]:
    found = path.parent.glob(f".{glob.escape(path.name)}.*")
    return [draft for draft in found if draft.suffix[1:].isdecimal()]


def _remove(drafts: list[Path]) -> None:
    for draft in drafts:
        with suppress(OSError):
            draft.unlink()
