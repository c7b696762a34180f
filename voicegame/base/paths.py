"""Where the game's own files and the family's files are."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parents[1]


def shipped(folder: str) -> Path:
    """`audio` or `models`: inside the package in a wheel, beside it in a checkout."""
    packaged = _PACKAGE / "shipped" / folder
    return packaged if packaged.is_dir() else _PACKAGE.parent / folder


def data_folder() -> Path:
    """Holds saves, records, voice profiles, the models and the log."""
    return _home() or platformdirs.user_data_path("voicegame", appauthor=False)


def speech_cache() -> Path:
    """Holds the narrator's rendered sentences, and is safe to delete."""
    return data_folder() / "speech-cache"


def settings_file() -> Path:
    folder = _home() or platformdirs.user_config_path("voicegame", appauthor=False)
    return folder / "settings.toml"


def voices_file() -> Path:
    return data_folder() / "voices.json"


def family_file() -> Path:
    return data_folder() / "family.json"


def log_file() -> Path:
    return data_folder() / "voicegame.log"


def _home() -> Path | None:
    chosen = os.environ.get("VOICEGAME_HOME")
    return Path(chosen).expanduser() if chosen else None
