"""Finds, fetches and installs the Vosk model. Nothing else in the game uses the network."""

import hashlib
import os
import shutil
import stat
import tempfile
import time
import tomllib
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from voicegame.base import paths
from voicegame.base.errors import UserError

MOST_DOWNLOAD_BYTES = 500_000_000
MOST_UNPACKED_BYTES = 1_000_000_000
MOST_FILES = 500
TIMEOUT_SECONDS = 15.0
RETRY_SECONDS = (0.5, 2.0, 5.0)
"""The pause before each new try at a connection that brought nothing."""

_MOST_CONNECTIONS = 50
_CHUNK = 64 * 1024
_NEEDED_FILES = ("am/final.mdl", "conf/mfcc.conf", "conf/model.conf")
_GRAMMAR_FILES = ("graph/HCLr.fst", "graph/Gr.fst")


class DownloadCancelled(UserError):
    """What had arrived is kept, and the next download goes on from there."""


@dataclass(frozen=True)
class ModelEntry:
    name: str
    url: str
    size: int
    sha256: str
    licence: str
    credit: str

    @property
    def megabytes(self) -> int:
        return max(1, round(self.size / 1_000_000))


def offered_model() -> ModelEntry:
    listed = tomllib.loads((paths.shipped("models") / "models.toml").read_text(encoding="utf-8"))
    return ModelEntry(**listed["model"][0])


def is_offline() -> bool:
    return bool(os.environ.get("VOICEGAME_OFFLINE"))


def find_model(chosen: str = "") -> Path | None:
    """The folder in VOICEGAME_MODEL, else the chosen folder, else the installed model, if any."""
    if named := os.environ.get("VOICEGAME_MODEL", "").strip() or chosen.strip():
        return _model_in(Path(os.path.expanduser(named)), named)
    installed = _installed()
    return installed if _has(installed, _NEEDED_FILES + _GRAMMAR_FILES) else None


def download_model(
    progress: Callable[[float], None],
    *,
    entry: ModelEntry | None = None,
    cancelled: Callable[[], bool] = lambda: False,
) -> Path:
    """Fetch and install the model. It blocks, telling `progress` the share done, from 0 to 1."""
    entry = entry or offered_model()
    if is_offline():
        raise UserError("The game is set to stay offline, so it will not download the model.")
    if entry.size > MOST_DOWNLOAD_BYTES:
        raise UserError(f"The model is over the limit of {_spoken(MOST_DOWNLOAD_BYTES)}.")
    partial = _installed().with_name(f"{entry.name}.zip.part")
    with _disk_faults():
        partial.parent.mkdir(parents=True, exist_ok=True)
        partial.touch()
        _fetch(entry, partial, progress, cancelled)
        with partial.open("rb") as file:
            intact = hashlib.file_digest(file, "sha256").hexdigest() == entry.sha256
        if not intact:
            partial.unlink()
            raise UserError("The download was not the expected file, so it was thrown away.")
        installed = install_model(partial)
        partial.unlink()
    return installed


def install_model(folder_or_zip: str | Path) -> Path:
    """Copy a model into the game's own folder. The one already there stays if this fails."""
    source = Path(os.path.expanduser(folder_or_zip))
    if not os.path.exists(source):
        raise UserError(f"There is no folder or zip file at {source}.")
    target = _installed()
    with _disk_faults():
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent, prefix="unpacking-") as scratch:
            copy = Path(scratch, "new")
            if source.is_dir():
                _copy(_model_in(source, source.name), copy)
            else:
                _unpack(source, copy)
            _swap(_model_in(copy, source.name), target, Path(scratch, "old"))
    return target


def _installed() -> Path:
    return paths.data_folder() / "models" / "vosk"


def _has(folder: Path, files: tuple[str, ...]) -> bool:
    return all(os.path.isfile(folder / file) for file in files)


def _model_in(folder: Path, name: str) -> Path:
    """The folder, or the one model inside it: unzipping often adds a level."""
    if not os.path.isdir(folder):
        raise UserError(f"There is no model folder at {name}.")
    inside = [folder] if _has(folder, _NEEDED_FILES) else sorted(folder.glob("*"))
    models = [candidate for candidate in inside if _has(candidate, _NEEDED_FILES)]
    if len(models) != 1:
        raise UserError(f"{name} is not a Vosk model, which holds am, conf and graph folders.")
    if not _has(models[0], _GRAMMAR_FILES):
        raise UserError(f"{name} cannot take a list of commands, so use a small Vosk model.")
    return models[0]


def _fetch(
    entry: ModelEntry,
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


def _receive(entry: ModelEntry, start: int) -> Iterator[tuple[int, bytes]]:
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


def _copy(model: Path, target: Path) -> None:
    files = [path for path in model.rglob("*") if path.is_file()]
    _check_size(len(files), sum(file.stat().st_size for file in files))
    for file in files:
        copy = target / file.relative_to(model)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)


def _unpack(archive: Path, target: Path) -> None:
    try:
        with zipfile.ZipFile(archive) as zipped:
            members = zipped.infolist()
            # zipfile never yields more of a member than its stated size.
            _check_size(len(members), sum(member.file_size for member in members))
            if any(map(_is_unsafe, members)):
                raise UserError("The zip file holds a link or an outside path, so it was refused.")
            target.mkdir()
            zipped.extractall(target)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise UserError(f"{archive.name} is not a zip file, or is damaged.") from error


def _is_unsafe(member: zipfile.ZipInfo) -> bool:
    name = member.filename.replace("\\", "/")
    kind = stat.S_IFMT(member.external_attr >> 16)
    outside = name.startswith("/") or ":" in name or ".." in name.split("/")
    return outside or kind not in (0, stat.S_IFREG, stat.S_IFDIR)


def _check_size(files: int, size: int) -> None:
    if files > MOST_FILES or size > MOST_UNPACKED_BYTES:
        limit = f"{MOST_FILES} files or {_spoken(MOST_UNPACKED_BYTES)}"
        raise UserError(f"The model is over the limit of {limit}.")


def _swap(model: Path, target: Path, aside: Path) -> None:
    if target.exists():
        target.rename(aside)
    try:
        model.rename(target)
    except OSError:
        if aside.exists():
            aside.rename(target)
        raise


def _spoken(size: int) -> str:
    return f"{size // 1_000_000} megabytes"


@contextmanager
def _disk_faults() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        reason = (error.strerror or "the disk refused").lower()
        raise UserError(f"The model could not be saved: {reason}.") from error
