"""What only some systems can test. On Linux nothing is skipped."""

import shutil
import sys
from collections.abc import Callable

import pytest

ON_LINUX = sys.platform == "linux"


def needs_linux(reason: str) -> pytest.MarkDecorator:
    return pytest.mark.skipif(not ON_LINUX, reason=f"Needs Linux: {reason}")


def require_linux(reason: str) -> None:
    """For a fixture, or for a module before the imports that would fail."""
    if not ON_LINUX:
        pytest.skip(f"Needs Linux: {reason}", allow_module_level=True)


def require_program(name: str) -> None:
    """The test command installs it on Linux, so there its absence is a failure."""
    if not ON_LINUX and not shutil.which(name):
        pytest.skip(f"Needs {name}, which the test command installs only on Linux")


def held_at_first(deed: Callable[..., object]) -> Callable[..., object]:
    """A method of `Path` that fails twice for each file, as it does while antivirus looks at it."""
    tries = []

    def held(path: object, *arguments: object, **options: object) -> object:
        tries.append(path)
        if tries.count(path) <= 2:
            raise PermissionError(13, "The file is being used by another process")
        return deed(path, *arguments, **options)

    return held
