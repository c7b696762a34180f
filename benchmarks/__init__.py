"""Measurements behind the figures in docs/. Each module with a `main` runs with `python -m`."""

import os
import tempfile
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import voicegame  # noqa: F401  It turns onnxruntime's telemetry off.

RATE = 16000
Samples = NDArray[np.float32]


def cache_folder(name: str) -> Path:
    """Holds what is slow to make: voices, their speech and rooms. Safe to delete."""
    folder = Path(tempfile.gettempdir()) / "voicegame-benchmarks" / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def store(path: Path, samples: Samples) -> None:
    """Whole or not at all, as two benchmarks may run at once."""
    draft = path.with_suffix(f".{os.getpid()}.npy")
    np.save(draft, samples)
    draft.replace(path)
