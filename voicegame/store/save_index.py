"""Lists the saves. A note of those that are finished spares opening years of them."""

import contextlib
import os
from collections.abc import Callable
from pathlib import Path

from voicegame.base.files import write_whole

# Fewer than this are quicker to look at than to write down.
_WORTH_NOTING = 20


def newest_first(folder: Path, is_finished: Callable[[Path], bool]) -> list[tuple[Path, bool]]:
    """And whether each is finished. Without empty files, which hold no game to lose."""
    index, noted = folder.with_name("finished-saves.txt"), set[str]()
    with contextlib.suppress(OSError, ValueError):
        noted = set(index.read_text("utf-8").splitlines()) if index.is_file() else noted
    dated, finished = [], set()
    with contextlib.suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            with contextlib.suppress(OSError):
                if entry.name.endswith(".jsonl") and (facts := entry.stat()).st_size:
                    # A file that has changed in any way is looked at again.
                    mark = f"{entry.name!a} {facts.st_size} {facts.st_mtime_ns}"
                    if over := mark in noted or is_finished(folder / entry.name):
                        finished.add(mark)
                    dated.append((facts.st_mtime_ns, entry.name, over))
    if len(finished - noted) >= _WORTH_NOTING:
        with contextlib.suppress(OSError):
            write_whole(index, "\n".join(sorted(finished)) + "\n")
    return [(folder / name, over) for _, name, over in sorted(dated, reverse=True)]
