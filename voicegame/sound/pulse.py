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


def select(kind: str, name: str) -> None:
    os.environ[f"PULSE_{_KINDS[kind].upper()}"] = name


def never_move(on_loss: Callable[[], None]) -> None:
    """A server moves a stream whose device has gone to the loudspeaker, secrets and all."""
    os.environ["PULSE_PROP"] = "node.dont-reconnect=true node.dont-fallback=true"
    wanted = os.environ["PULSE_SINK"]
    rows = (row.split("\t") for row in _ask("list", "short", "sinks").splitlines())
    removal = next((f"'remove' on sink #{row[0]}\n" for row in rows if row[1:2] == [wanted]), "\n")
    events = subprocess.Popen(
        ["pactl", "subscribe"],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        text=True,
        env={**os.environ, "LC_ALL": "C"},
    )

    def watch() -> None:
        any(line.endswith(removal) for line in events.stdout or ())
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
