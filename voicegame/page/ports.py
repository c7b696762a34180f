"""Each page comes back on the port that it had, so that an old tab or a phone finds it again."""

import contextlib
from pathlib import Path

from voicegame.base import paths
from voicegame.base.files import write_whole


def last_used(page: str) -> list[int]:
    try:
        port = int(_file(page).read_text("utf-8"))
    except (OSError, ValueError):
        return []
    return [port] if 1024 <= port <= 65535 else []


def remember(page: str, port: int) -> None:
    with contextlib.suppress(OSError):
        write_whole(_file(page), f"{port}\n")


def _file(page: str) -> Path:
    return paths.data_folder() / "pages" / f"{page}-port"
