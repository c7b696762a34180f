"""Changes the family's files so that neither a crash nor a second copy of the game loses any."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from voicegame.base import system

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
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with draft.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
