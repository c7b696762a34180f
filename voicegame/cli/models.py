"""The `model` command: installs the speech models, and says where."""

import os
from collections.abc import Callable
from pathlib import Path

from voicegame.base.errors import UserError
from voicegame.hearing.recognizers import vosk_model
from voicegame.hearing.second import model_files
from voicegame.hearing.second.whisper import Whisper

Progress = Callable[[float], None]


def get_vosk(source: str | None, progress: Progress) -> None:
    folder = vosk_model.install_model(source) if source else vosk_model.download_model(progress)
    print(f"The model is installed in {folder}")


def get_second(source: str | None, progress: Progress) -> None:
    if source:
        folder = model_files.prepare(Path(os.path.expanduser(source)), model_files.installed())
    else:
        folder = model_files.download_second(progress)
    print(f"The second model is installed in {folder}")


def get_missing(new_progress: Callable[[], Progress]) -> None:
    """A damaged model counts as missing. If one fails the other is still tried."""
    faults = []
    for title, works, get in (("Vosk", _has_vosk, get_vosk), ("second", _has_second, get_second)):
        if works():
            print(f"The {title} model is there already.")
            continue
        print(f"Fetching the {title} model.", flush=True)
        try:
            get(None, new_progress())
        except UserError as error:
            faults.append(str(error))
    if faults:
        raise UserError(" ".join(dict.fromkeys(faults)))


def _has_vosk() -> bool:
    try:
        if folder := vosk_model.find_model():
            vosk_model.try_out(folder, folder.name)
    except UserError:
        return False
    return folder is not None


def _has_second() -> bool:
    try:
        folder = model_files.find_second()
        return bool(folder and model_files.is_current(folder) and Whisper(folder))
    except UserError:
        return False
