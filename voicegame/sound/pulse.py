"""PulseAudio's and PipeWire's devices, which PortAudio shows only as one, named `pulse`."""

import os
import shutil
import subprocess
import threading
from collections.abc import Callable

_KINDS = {"input": "source", "output": "sink"}


def devices(kind: str) -> dict[str, str]:
    """What a person would call each device, to the server's name for it."""
    found, name = {}, ""
    for line in _ask("list", f"{_KINDS[kind]}s").splitlines():
        label, _, value = line.strip().partition(": ")
        if label == "Name":
            name = value
        elif label == "Description":
            found[name if value in found else value] = name
    return found


def default(kind: str) -> str:
    chosen = os.environ.get(f"PULSE_{_KINDS[kind].upper()}")
    return chosen or _server_default(kind)


def _server_default(kind: str) -> str:
    return _ask(f"get-default-{_KINDS[kind]}").strip()


def select(kind: str, name: str) -> None:
    os.environ[f"PULSE_{_KINDS[kind].upper()}"] = name
    os.environ["PIPEWIRE_NODE"] = name


def never_move(kind: str, name: str, never_default: bool, on_loss: Callable[[], None]) -> None:
    """A server moves a stream whose device has gone to another device, secrets and all.

    With `never_default`, the device is also lost once everyone's sound would go to it.
    """
    os.environ["PULSE_PROP"] = "node.dont-reconnect=true node.dont-fallback=true"
    rows = (row.split("\t") for row in _ask("list", "short", f"{_KINDS[kind]}s").splitlines())
    number = next((row[0] for row in rows if row[1:2] == [name]), "")
    removal = f"'remove' on {_KINDS[kind]} #{number}\n"
    events = subprocess.Popen(
        ["pactl", "subscribe"],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        text=True,
        env={**os.environ, "LC_ALL": "C"},
    )

    def is_loss(line: str) -> bool:
        changed = never_default and "on server" in line
        return line.endswith(removal) or (changed and _server_default(kind) == name)

    def watch() -> None:
        any(map(is_loss, events.stdout or ()))
        on_loss()

    threading.Thread(target=watch, daemon=True).start()


def _ask(*arguments: str) -> str:
    if not shutil.which("pactl"):
        return ""
    try:
        return subprocess.run(
            ["pactl", *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=2,
            env={**os.environ, "LC_ALL": "C"},
        ).stdout
    except (OSError, subprocess.TimeoutExpired):
        return ""
