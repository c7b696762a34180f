"""Vosk takes its options only from files in the model's folder, which is not ours to change."""

import logging
import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path

from voicegame.base.files import scratch_folder

DEPTH = 6
"""Runners-up are kept within this much of the best reading. As it comes, Vosk seldom has any."""
_OPTIONS = {
    "model.conf": (
        f"--lattice-beam={DEPTH}",
        # Sound is read whole, so longer chunks delay nothing, and they save a third of the work.
        "--frames-per-chunk=48",
        # A wider search takes twice as long, and finds the same readings.
        *("--beam=11", "--max-active=500", "--min-active=50"),
    ),
    # Its dither is random, so the same sound could be read in two ways.
    "mfcc.conf": ("--dither=0",),
}

log = logging.getLogger(__name__)


@contextmanager
def with_our_options(model: Path) -> Iterator[Path]:
    """A short-lived twin of the folder, or the folder itself if none can be made."""
    with ExitStack() as stack:
        try:
            twin = stack.enter_context(scratch_folder(partial(_make_twin, model.resolve())))
        except OSError as error:
            log.warning("Vosk goes without our options, and will hear less well: %r", error)
            twin = model
        yield twin


def _make_twin(model: Path, twin: Path) -> None:
    (twin / "conf").mkdir()
    for name, options in _OPTIONS.items():
        own = (model / "conf" / name).read_bytes()
        (twin / "conf" / name).write_bytes(own + "\n".join(["", *options, ""]).encode())
    shutil.copytree(model, twin, copy_function=_link, dirs_exist_ok=True)


def _link(source: str, target: str) -> None:
    """Windows allows few users a symbolic link, and no system a hard one across disks."""
    if os.path.exists(target):
        return
    for link in (os.symlink, os.link):
        with suppress(OSError):
            link(source, target)
        if os.path.exists(target):  # Wine reports success, and makes no symbolic link.
            return
    shutil.copyfile(source, target)
