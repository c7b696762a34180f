"""Changes the family's files so that neither a crash nor a second copy of the game loses any."""

import glob
import os
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from voicegame.base import paths

_LONGEST_WAIT = 5.0


@contextmanager
def changing(path: Path) -> Iterator[None]:
    """Read the file afresh and write it within this, and no other copy can come in between."""
    import filelock  # Here, since most starts write nothing, and it would delay the greeting.

    path.parent.mkdir(parents=True, exist_ok=True)
    with ExitStack() as held:
        try:
            # The file itself is replaced, and would take its lock with it.
            held.enter_context(filelock.FileLock(path.with_name(".voicegame.lock"), _LONGEST_WAIT))
        except filelock.Timeout:
            raise OSError("another copy of voicegame has the file") from None
        except OSError:
            pass  # Some network folders cannot lock at all, which must not stop the game.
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
    """Remove the drafts that a killed game left. The file must be written only in `changing`."""
    with suppress(OSError, RuntimeError):
        if _drafts_of(path.resolve()):
            with changing(path):
                _remove(_drafts_of(path.resolve()))


def rename(source: Path, target: Path, patience: float = 10.0) -> None:
    """Rename over any file that is there, and retry while antivirus holds the new one."""
    until = time.monotonic() + patience
    while time.monotonic() < until:
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(0.05)
    source.replace(target)


@contextmanager
def scratch_folder(fill: Callable[[Path], object] = lambda folder: None) -> Iterator[Path]:
    """A temporary folder: the system's, or our own if it cannot be made and filled there."""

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
