"""Finds, fetches and installs the Vosk model."""

import os
import shutil
import stat
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path

from voicegame.base import downloads, paths
from voicegame.base.child import GONE, Child
from voicegame.base.downloads import Download
from voicegame.base.errors import UserError

MOST_UNPACKED_BYTES = 1_000_000_000
MOST_FILES = 500
_NEEDED_FILES = ("am/final.mdl", "conf/mfcc.conf", "conf/model.conf")
_GRAMMAR_FILES = ("graph/HCLr.fst", "graph/Gr.fst")


def offered_model() -> Download:
    return downloads.listed("model")[0]


def find_model(chosen: str = "") -> Path | None:
    """The folder in VOICEGAME_MODEL, else the chosen folder, else the installed or bundled one."""
    if named := os.environ.get("VOICEGAME_MODEL", "").strip() or chosen.strip():
        return _model_in(Path(os.path.expanduser(named)), named)
    places = (_installed(), paths.shipped("models") / "vosk")
    return next((place for place in places if _has(place, _NEEDED_FILES + _GRAMMAR_FILES)), None)


def download_model(
    progress: Callable[[float], None],
    *,
    entry: Download | None = None,
    cancelled: Callable[[], bool] = lambda: False,
) -> Path:
    """Fetch and install the model. It blocks, telling `progress` the share done, from 0 to 1."""
    entry = entry or offered_model()
    partial = _installed().with_name(f"{entry.name}.zip.part")
    downloads.fetch(entry, partial, progress, cancelled)
    installed = install_model(partial)
    downloads.discard(partial)
    return installed


def install_model(folder_or_zip: str | Path) -> Path:
    """Copy a model into the game's own folder. The one already there stays if this fails."""
    source = Path(os.path.expanduser(folder_or_zip))
    if not os.path.exists(source):
        raise UserError(f"There is no folder or zip file at {source}.")
    target = _installed()
    with downloads.scratch_beside(target) as scratch:
        copy = scratch / "new"
        if source.is_dir():
            _copy(_model_in(source, source.name), copy)
        else:
            unpack(source, copy)
        model = _model_in(copy, source.name)
        try_out(model, source.name)
        downloads.swap(model, target, scratch / "old")
    return target


def try_out(model: Path, name: str) -> None:
    """Load it and hear with it, in a process of its own, since a damaged one can crash Vosk."""
    child = Child("voicegame.hearing.recognizers.trial_process", str(model))
    try:
        answer = downloads.trial_answer(child)
    finally:
        child.kill()
    if answer == GONE:
        raise UserError(f"The model in {name} is damaged or cut short, so get a fresh copy.")
    if complaint := answer[0]:
        raise UserError(complaint)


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


def _copy(model: Path, target: Path) -> None:
    files = [path for path in model.rglob("*") if path.is_file()]
    _check_size(len(files), sum(file.stat().st_size for file in files))
    for file in files:
        copy = target / file.relative_to(model)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)


def unpack(archive: Path, target: Path) -> None:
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


def _spoken(size: int) -> str:
    return f"{size // 1_000_000} megabytes"
