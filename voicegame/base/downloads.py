"""Fetches a file of a known size and checksum. Nothing else in the game uses the internet."""

import hashlib
import os
import tempfile
import time
import tomllib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from voicegame.base import paths
from voicegame.base.errors import UserError, reason

MOST_BYTES = 500_000_000
TIMEOUT_SECONDS = 15.0
RETRY_SECONDS = (0.5, 2.0, 5.0)
"""The pause before each new try at a connection that brought nothing."""

_MOST_CONNECTIONS = 50
_CHUNK = 64 * 1024


class DownloadCancelled(UserError):
    """What had arrived is kept, and the next download goes on from there."""


@dataclass(frozen=True)
class Download:
    name: str
    url: str
    size: int
    sha256: str
    licence: str
    credit: str

    @property
    def megabytes(self) -> int:
        return max(1, round(self.size / 1_000_000))


def listed(kind: str) -> list[Download]:
    listing = tomllib.loads((paths.shipped("models") / "models.toml").read_text(encoding="utf-8"))
    return [Download(**entry) for entry in listing[kind]]


def in_shares(
    progress: Callable[[float], None], sizes: Sequence[int]
) -> list[Callable[[float], None]]:
    """For each of several downloads in a row, what to tell, so that they are reported as one."""

    def share_of(index: int) -> Callable[[float], None]:
        return lambda done: progress((sum(sizes[:index]) + done * sizes[index]) / sum(sizes))

    return [share_of(index) for index in range(len(sizes))]


def is_offline() -> bool:
    return bool(os.environ.get("VOICEGAME_OFFLINE"))


def fetch(
    entry: Download, partial: Path, progress: Callable[[float], None], cancelled: Callable[[], bool]
) -> None:
    """Go on from what `partial` holds. It blocks, telling `progress` the share done, up to 1."""
    if is_offline():
        raise UserError("The game is set to stay offline, so it will not download the model.")
    if entry.size > MOST_BYTES:
        raise UserError(f"The model is over the limit of {MOST_BYTES // 1_000_000} megabytes.")
    with disk_faults():
        partial.parent.mkdir(parents=True, exist_ok=True)
        partial.touch()
        _fetch(entry, partial, progress, cancelled)
        if not is_intact(entry, partial):
            partial.unlink()
            raise UserError("The download was not the expected file, so it was thrown away.")


def fetch_all(
    entries: Sequence[Download],
    folder: Path,
    ending: str,
    progress: Callable[[float], None],
    cancelled: Callable[[], bool],
) -> list[Path]:
    """Each under its own name and the `ending`, reported as one download."""
    files = [folder / f"{entry.name}{ending}" for entry in entries]
    reports = in_shares(progress, [entry.size for entry in entries])
    for entry, file, report in zip(entries, files, reports, strict=True):
        fetch(entry, file, report, cancelled)
    return files


def is_intact(entry: Download, path: Path) -> bool:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == entry.sha256


@contextmanager
def disk_faults() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UserError(f"The model could not be saved: {reason(error)}.") from error


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """An empty folder, which takes the target's place unless filling it fails."""
    with disk_faults():
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent, prefix="unpacking-") as scratch:
            new, old = Path(scratch, "new"), Path(scratch, "old")
            new.mkdir()
            yield new
            swap(new, target, old)


def swap(new: Path, target: Path, aside: Path) -> None:
    if target.exists():
        target.rename(aside)
    try:
        new.rename(target)
    except OSError:
        if aside.exists():
            aside.rename(target)
        raise


def _fetch(
    entry: Download,
    partial: Path,
    progress: Callable[[float], None],
    cancelled: Callable[[], bool],
) -> None:
    def stop_if_cancelled() -> None:
        if cancelled():
            raise DownloadCancelled("The download was stopped.")

    most = partial.stat().st_size
    pauses = iter(RETRY_SECONDS)
    for _ in range(_MOST_CONNECTIONS):
        stop_if_cancelled()
        have = partial.stat().st_size
        if have < entry.size:
            with partial.open("r+b") as file:
                for offset, chunk in _receive(entry, have):
                    file.seek(offset)
                    file.write(chunk)
                    have = max(have, offset + len(chunk))
                    progress(have / entry.size)
                    stop_if_cancelled()
        if have >= entry.size:
            return
        if have > most:
            most, pauses = have, iter(RETRY_SECONDS)
        elif (pause := next(pauses, None)) is not None:
            time.sleep(pause)
        else:
            break
    if most:
        raise UserError("The connection was lost, and the next download will go on from here.")
    raise UserError("The model's server could not be reached, so check the internet connection.")


def _receive(entry: Download, start: int) -> Iterator[tuple[int, bytes]]:
    """Each piece that one connection brings, with its place in the file."""
    # Imported here to keep it off the path to the first sound. Unlike urllib, it brings its own
    # certificates, which Python on a Mac lacks.
    import requests

    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={start}-"} if start else {})
    try:
        with requests.get(
            entry.url, headers=headers, stream=True, timeout=TIMEOUT_SECONDS
        ) as reply:
            if reply.status_code >= 500:
                return
            if reply.status_code not in (200, 206):
                raise UserError(f"The model's server refused, with error {reply.status_code}.")
            offset = start if reply.status_code == 206 else 0
            length = reply.headers.get("Content-Length", "")
            if length.isdecimal() and offset + int(length) != entry.size:
                raise UserError("The server sent something other than the model.")
            for chunk in reply.iter_content(_CHUNK):
                if offset + len(chunk) > entry.size:
                    raise UserError("The server sent something other than the model.")
                yield offset, chunk
                offset += len(chunk)
    except requests.RequestException:
        return
