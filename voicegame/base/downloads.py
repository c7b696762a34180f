"""Fetches a file of a known size and checksum. Nothing else in the game uses the internet."""

import hashlib
import logging
import math
import os
import shutil
import tempfile
import time
import tomllib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from pathlib import Path

from voicegame.base import files, paths
from voicegame.base.child import Child, Message
from voicegame.base.errors import UserError, reason

MOST_BYTES = 500_000_000
TIMEOUT_SECONDS = 15.0
RETRY_SECONDS = (0.5, 2.0, 5.0)
"""The pause before each new try at a connection that brought nothing."""
LONGEST_WAIT = 30.0
"""If a server asks for longer, the player is told when to come back."""
TRIAL_SECONDS = 120.0

_MOST_CONNECTIONS = 50
_CHUNK = 64 * 1024
_ABANDONED_AFTER = 3600.0
_LOST = "The connection was lost."
_NOT_THE_MODEL = "The server sent something other than the model. Your Wi-Fi may need a sign-in."

log = logging.getLogger(__name__)


class _Setback(Exception):
    """What went wrong, where another try may go better."""

    def __init__(self, words: str, wait: float = 0.0) -> None:
        super().__init__(words)
        self.wait = wait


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
            log.warning("%s did not match its checksum", entry.url)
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
        log.warning("A model could not be saved: %r", error)
        raise UserError(f"The model could not be saved: {reason(error)}.") from error


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """An empty folder, which takes the target's place unless filling it fails."""
    with scratch_beside(target) as scratch:
        (new := scratch / "new").mkdir()
        yield new
        swap(new, target, scratch / "old")


@contextmanager
def scratch_beside(target: Path) -> Iterator[Path]:
    """A temporary folder on the same disk, so that what is made in it can be swapped in."""
    with disk_faults():
        target.parent.mkdir(parents=True, exist_ok=True)
        for left in target.parent.glob("unpacking-*"):
            if left.stat().st_mtime < time.time() - _ABANDONED_AFTER:
                shutil.rmtree(left, ignore_errors=True)
        with tempfile.TemporaryDirectory(
            prefix="unpacking-", dir=target.parent, ignore_cleanup_errors=True
        ) as scratch:
            yield Path(scratch)


def swap(new: Path, target: Path, aside: Path) -> None:
    if target.exists():
        files.rename(target, aside)
    try:
        files.rename(new, target)
    except OSError:
        if aside.exists():
            files.rename(aside, target)
        raise


def discard(*partials: Path) -> None:
    """Delete downloads that are installed. One that antivirus still holds is left."""
    for partial in partials:
        with suppress(OSError):
            partial.unlink()


def trial_answer(child: Child) -> Message:
    """The answer of a process that is trying a model out. Slowness is not the model's fault."""
    if not (answer := child.answer(TRIAL_SECONDS, if_late=())):
        log.warning("A model's trial took over %d seconds", TRIAL_SECONDS)
        raise UserError(
            "This computer took too long to try the model. Close other programs, and ask again."
        )
    return answer


def _fetch(
    entry: Download,
    partial: Path,
    progress: Callable[[float], None],
    cancelled: Callable[[], bool],
) -> None:
    def stop_if_cancelled() -> None:
        if cancelled():
            raise DownloadCancelled("The download was stopped.")

    most, pauses = partial.stat().st_size, iter(RETRY_SECONDS)
    for _ in range(_MOST_CONNECTIONS):
        stop_if_cancelled()
        have, setback = partial.stat().st_size, _Setback(_LOST)
        try:
            with partial.open("r+b") as file:
                for offset, chunk in _receive(entry, have) if have < entry.size else ():
                    file.seek(offset)
                    file.write(chunk)
                    have = max(have, offset + len(chunk))
                    progress(have / entry.size)
                    stop_if_cancelled()
        except _Setback as met:
            setback = met
        if have >= entry.size:
            return
        if have > most:
            most, pauses = have, iter(RETRY_SECONDS)
        elif (pause := next(pauses, None)) is None or setback.wait > LONGEST_WAIT:
            break
        else:
            until = time.monotonic() + max(pause, setback.wait)
            while time.monotonic() < until:
                stop_if_cancelled()
                time.sleep(0.05)
    raise UserError(f"{setback}{' The next download will go on from here.' if most else ''}")


def _receive(entry: Download, start: int) -> Iterator[tuple[int, bytes]]:
    """Each piece that one connection brings, with its place in the file."""
    # Imported here to keep it off the path to the first sound. Unlike urllib, it brings its own
    # certificates, which Python on a Mac lacks.
    import requests

    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={start}-"} if start else {})
    reply = None
    try:
        reply = requests.get(entry.url, headers=headers, stream=True, timeout=TIMEOUT_SECONDS)
        with reply:
            if reply.status_code not in (200, 206):
                raise _refusal(reply.status_code, reply.headers.get("Retry-After", ""))
            offset = start if reply.status_code == 206 else 0
            length = reply.headers.get("Content-Length", "")
            if length.isdecimal() and offset + int(length) != entry.size:
                raise UserError(_NOT_THE_MODEL)
            for chunk in reply.iter_content(_CHUNK):
                if offset + len(chunk) > entry.size:
                    raise UserError(_NOT_THE_MODEL)
                yield offset, chunk
                offset += len(chunk)
    except (requests.RequestException, UserError, _Setback) as error:
        log.warning("Fetching %s from byte %d failed: %r", entry.url, start, error)
        if not isinstance(error, requests.RequestException):
            raise
        raise (_failure_to_connect(error) if reply is None else _Setback(_LOST)) from error


def _refusal(status: int, retry_after: str) -> Exception:
    if status < 500 and status not in (408, 429):
        return UserError(f"The model's server refused, with error {status}.")
    wait = 0.0
    with suppress(ValueError, OverflowError):  # It may be seconds, a date or nonsense.
        if retry_after.isdecimal():
            wait = float(int(retry_after))
        else:
            wait = max(0.0, parsedate_to_datetime(retry_after).timestamp() - time.time())
    minutes = math.ceil(wait / 60)
    when = "later" if not wait else f"in {minutes} minutes" if minutes > 1 else "in a minute"
    trouble = "is busy" if wait or status == 429 else f"has a fault, error {status}"
    return _Setback(f"The model's server {trouble}. Try again {when}.", wait)


def _failure_to_connect(error: Exception) -> Exception:
    from requests import exceptions

    if isinstance(error, exceptions.SSLError) and "certificate" in str(error).casefold():
        return UserError(
            "The model's server has a certificate that I can't trust."
            " If this computer's date is right, try again in a few days, or on another network."
        )
    if isinstance(error, exceptions.ProxyError):
        return _Setback("This computer's proxy did not let me through, so check its settings.")
    if isinstance(error, exceptions.ReadTimeout):
        return _Setback("The model's server did not answer. Try again later.")
    return _Setback("The model's server could not be reached, so check the internet connection.")
