"""Set up whatever is missing, then run the game. Needs only the standard library.

python scripts/run.py [ARGS]                  the game, as `voicegame ARGS`
python scripts/run.py test [PYTEST ARGS]      lint, type-check and test
python scripts/run.py test quick              the same, with no real time, browser or model
python scripts/run.py test windows            test the game on Windows Python, under Wine
python scripts/run.py script NAME [ARGS]      one of scripts/
python scripts/run.py benchmark NAME [ARGS]   one of benchmarks/
python scripts/run.py train NAME [ARGS]       train a model: adapter, listener or meaning
"""

# Python 3.6 must be able to parse this file, so that it can say that it is too old.
import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.stderr.write(
        f"voicegame needs Python 3.11 or newer, and this is {sys.version.split()[0]}; "
        "get the newest from python.org.\n"
    )
    sys.exit(2)

import contextlib
import ctypes
import hashlib
import importlib.util
import json
import os
import shutil
import signal
import subprocess
import tomllib
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
STAMP = VENV / "voicegame-setup.json"
STAMP_VERSION = 2
EXTRAS = {
    "test": ["test"],
    "script": ["scripts"],
    "benchmark": ["benchmarks", "test"],
    "train": ["benchmarks", "training"],
}
"""The commands that scripts/develop.py carries out, and what each needs installed."""

INSTALLERS = {
    "apt-get": ["install", "-y", "--no-install-recommends"],
    "dnf": ["install", "-y"],
    "pacman": ["-S", "--needed", "--noconfirm"],
    "zypper": ["--non-interactive", "install"],
}
SPEAK_ON_WINDOWS = (
    "Add-Type -AssemblyName System.Speech; "
    "(New-Object System.Speech.Synthesis.SpeechSynthesizer).Speak($env:WORDS)"
)


class SetupError(Exception):
    """The message is one sentence that says what to do."""


class Need(NamedTuple):
    """Something that Linux's own package manager supplies."""

    name: str
    is_met: Callable[[], object]
    debian: str
    elsewhere: str


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


SOUND_NEEDS = (
    Need("PortAudio", lambda: loads("libportaudio.so.2"), "libportaudio2", "portaudio"),
    Need("espeak-ng", lambda: shutil.which("espeak-ng"), "espeak-ng", "espeak-ng"),
)
VENV_NEED = Need(
    "Python's venv module",
    lambda: importlib.util.find_spec("venv") and importlib.util.find_spec("ensurepip"),
    f"python3.{sys.version_info.minor}-venv",
    "python3-pip",
)


def tell(words: str) -> None:
    """On standard error, since standard output is the game's. The launchers have it spoken too."""
    print(words, file=sys.stderr, flush=True)
    if os.environ.get("VOICEGAME_LAUNCHER"):
        windows = ["powershell", "-NoProfile", "-Command", SPEAK_ON_WINDOWS]
        with contextlib.suppress(OSError, subprocess.TimeoutExpired):
            subprocess.run(
                windows if sys.platform == "win32" else ["say", words],
                env={**os.environ, "WORDS": words},
                stdin=subprocess.DEVNULL,
                stdout=sys.stderr,
                timeout=60,
            )


def step(command: Sequence[str | Path]) -> bool:
    """Run one step of the set-up, away from the game's input and output. True if it worked."""
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=sys.stderr) as process:
        try:
            while True:
                try:
                    return process.wait(30) == 0
                except subprocess.TimeoutExpired:
                    tell("Still installing.")
        finally:
            process.terminate()


def agrees() -> bool:
    if not (sys.stdin and sys.stdin.isatty()):
        return False
    tell("Run that now? Type yes or no, then Enter.")
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def unmet(needs: Sequence[Need]) -> list[Need]:
    return [need for need in needs if not need.is_met()]


def see_to(needs: Sequence[Need], offer: bool = True) -> list[Need]:
    """Show how to install what is missing, and do it as root or after a yes. Returns the rest."""
    missing = unmet(needs)
    if not missing:
        return []
    names = ", ".join(need.name for need in missing)
    manager = next(filter(shutil.which, INSTALLERS), None)
    if manager is None:
        tell(f"Missing: {names}. Use your system's package manager to install what is missing.")
        return missing
    is_root = sys.platform != "win32" and os.geteuid() == 0
    sudo = [] if is_root else ["sudo"]
    packages = " ".join(need.debian if manager == "apt-get" else need.elsewhere for need in missing)
    command = [*sudo, manager, *INSTALLERS[manager], *packages.split()]
    tell(f"Missing: {names}. The command to install is: {' '.join(command)}")
    if offer and (is_root or (shutil.which("sudo") and agrees())):
        if manager == "apt-get":
            step([*sudo, manager, "update", "-qq"])
        step(command)
        importlib.invalidate_caches()
    return unmet(missing)


@contextlib.contextmanager
def alone() -> Iterator[None]:
    """A second copy, started meanwhile, waits for this set-up to end."""
    with open(__file__, "rb") as lock:
        if sys.platform != "win32":
            import fcntl

            with contextlib.suppress(OSError):
                fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def read_stamp() -> dict[str, Any]:
    try:
        stamp = json.loads(STAMP.read_bytes())
    except (OSError, ValueError):
        return {}
    return stamp if isinstance(stamp, dict) and stamp.get("version") == STAMP_VERSION else {}


def make_environment(clear: bool) -> None:
    if see_to([VENV_NEED]):
        raise SetupError("Python's venv module is missing; install it and start again.")
    if not step([sys.executable, "-m", "venv", *(["--clear"] if clear else []), VENV]):
        raise SetupError(f"Could not make {VENV}; move the game to a folder that you can write in.")


def read_project() -> dict[str, Any]:
    return dict(tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"])


def libraries(extras: Sequence[str]) -> list[str]:
    """Only these are installed. `become` puts the game itself on the path.

    An editable install rests on a .pth file, which iCloud hides and older Pythons misread.
    """
    project = read_project()
    optional = (line for extra in extras for line in project["optional-dependencies"][extra])
    return [*project["dependencies"], *optional]


def set_up(extras: Sequence[str]) -> None:
    stamp = read_stamp()
    home = f"{ROOT} on Python 3.{sys.version_info.minor}"
    project = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    usable = stamp.get("home") == home and PYTHON.exists()
    if sys.platform == "linux":
        # Asked once: without these the game still plays by keyboard, and says what it lacks.
        see_to(SOUND_NEEDS, offer=not usable)
    installed = set(stamp.get("extras", ())) if usable else set()
    if usable and stamp.get("project") == project and installed.issuperset(extras):
        return
    tell("Installing voicegame's sound and speech libraries. This takes a minute or two.")
    if not usable:
        make_environment(clear=STAMP.exists())
    wanted = sorted(installed.union(extras))
    pip = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--prefer-binary"]
    if not step([PYTHON, *pip, *libraries(wanted)]):
        advice = "try Python 3.15" if sys.version_info >= (3, 16) else "start again"
        raise SetupError(f"The install failed; check the internet connection and {advice}.")
    # A step of its own, since the game plays without it.
    narrator = read_project()["optional-dependencies"].get("narrator")
    if narrator and not step([PYTHON, *pip, "--only-binary=:all:", *narrator]):
        tell("The natural voice's library would not install, so I'll use the system's voice.")
    stamp = {"version": STAMP_VERSION, "home": home, "project": project, "extras": wanted}
    STAMP.write_text(json.dumps(stamp))
    tell("Installed.")


def become(arguments: Sequence[str], environment: Mapping[str, str] = os.environ) -> NoReturn:
    """Hand over to the environment's Python, with its signals and exit status."""
    command = [str(PYTHON), *arguments]
    path = filter(None, [str(ROOT), environment.get("PYTHONPATH")])
    environment = {**environment, "PYTHONPATH": os.pathsep.join(path)}
    if sys.platform == "win32":
        # Windows cannot replace a process. Ctrl-C reaches the child, which decides what it means.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command, env=environment))
    os.execve(PYTHON, command, environment)


@contextlib.contextmanager
def plain_failures(other: type[Exception] = SetupError) -> Iterator[None]:
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    except (SetupError, OSError, other) as error:
        tell(str(error))
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)


def main(arguments: Sequence[str]) -> None:
    extras = EXTRAS.get(arguments[0], []) if arguments else []
    with plain_failures():
        with alone():
            set_up(extras)
        program = ["-P", "-m", "scripts.develop" if extras else "voicegame"]
        become([*program, *arguments])


if __name__ == "__main__":
    main(sys.argv[1:])
