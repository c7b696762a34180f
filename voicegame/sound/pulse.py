"""PulseAudio's and PipeWire's devices, which PortAudio shows only as one, named `pulse`."""

import itertools
import json
import os
import re
import shutil
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator

_KINDS = {"input": "source", "output": "sink"}
_TAG = "voicegame.process"
_properties: dict[str, str] = {}


def is_out_of_reach() -> bool:
    """A server is running, and we lack the program that talks to it."""
    folder = os.environ.get("XDG_RUNTIME_DIR")
    if sys.platform != "linux" or not folder or shutil.which("pactl"):
        return False
    return any(os.path.exists(f"{folder}/{socket}") for socket in ("pulse/native", "pipewire-0"))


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
    return chosen or _ask(f"get-default-{_KINDS[kind]}").strip()


def monitor_of(output: str) -> str:
    return f"{output}.monitor"


def rate_of(source: str) -> int:
    """Raises `LookupError` if there is no such source."""
    rates = re.findall(r"^\d+\t(\S+)\t.* (\d+)Hz", _ask("list", "short", "sources"), re.M)
    return int(dict(rates)[source])


def headset_microphones() -> set[str]:
    names = _numbered("input").values()
    return {name for name in names if name.startswith("bluez_") and not name.endswith(".monitor")}


def select(kind: str, name: str) -> None:
    os.environ[f"PULSE_{_KINDS[kind].upper()}"] = name
    os.environ["PIPEWIRE_NODE"] = name


def never_move(kind: str, name: str, on_loss: Callable[[], None]) -> None:
    """A server moves a stream whose device has gone to another device, secrets and all."""
    _describe_stream({"node.dont-reconnect": "true", "node.dont-fallback": "true"})
    number = next((number for number, each in _numbered(kind).items() if each == name), "")
    removal, events = f"'remove' on {_KINDS[kind]} #{number}\n", _events()

    def watch() -> None:
        any(line.endswith(removal) for line in events)
        on_loss()

    threading.Thread(target=watch, daemon=True).start()


def tag_stream() -> None:
    """Label the stream before it opens, so that `follow_stream` can tell it from others."""
    _describe_stream({_TAG: str(os.getpid())})


def follow_stream(name: str, on_move: Callable[[str], None]) -> None:
    """Names each output that really plays this process's stream, once that is not `name`."""
    changes = (line for line in _events() if re.search(" on (sink-input|server)", line))

    def watch(last: str) -> None:
        for _ in itertools.chain(["at the start"], changes):
            if (carrier := _carrier() or default("output")) not in ("", last):
                on_move(last := carrier)

    threading.Thread(target=watch, args=(name,), daemon=True).start()


def _carrier() -> str:
    for stream in _ask("list", "sink-inputs").split("\nSink Input #"):
        if f'{_TAG} = "{os.getpid()}"' in stream and (sink := re.search(r"\tSink: (\d+)", stream)):
            return _numbered("output").get(sink[1], "")
    return ""


def _describe_stream(properties: dict[str, str]) -> None:
    """ALSA has a plugin for each server, and each reads a variable of its own."""
    _properties.update(properties)
    os.environ["PULSE_PROP"] = " ".join(f"{name}={value}" for name, value in _properties.items())
    os.environ["PIPEWIRE_ALSA"] = json.dumps(_properties)


def _numbered(kind: str) -> dict[str, str]:
    return dict(re.findall(r"^(\d+)\t(\S+)", _ask("list", "short", f"{_KINDS[kind]}s"), re.M))


def _events() -> Iterator[str]:
    """The server's events, from now until it has gone."""
    events = subprocess.Popen(
        ["pactl", "subscribe"],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        text=True,
        env={**os.environ, "LC_ALL": "C"},
    )
    return iter(events.stdout or ())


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
