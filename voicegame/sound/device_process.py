"""Runs in a child process, and holds one PortAudio stream or lists the devices."""

import sys
from typing import Any

from voicegame.base import system
from voicegame.base.child import Parent
from voicegame.base.clock import now
from voicegame.sound import pulse

_BLOCK_SECONDS = 0.02
_OUTPUT_LATENCY = 0.03
_INPUT_LATENCY = 0.02


def main() -> None:
    parent = Parent()
    role, name, channels, terms = sys.argv[1:]
    try:
        import sounddevice
    except OSError as error:
        parent.send("failed", "portaudio", str(error))
    else:
        try:
            if role == "list":
                parent.send("devices", _labels(sounddevice, name))
            elif role == "microphone":
                _record(
                    sounddevice, parent, _choose(sounddevice, "input", name, terms), int(channels)
                )
            else:
                _play(sounddevice, parent, _choose(sounddevice, "output", name, terms))
        except (sounddevice.PortAudioError, LookupError, ValueError) as error:
            parent.send("failed", role, str(error))
    parent.wait_to_be_stopped()


def _own_devices(sounddevice: Any, kind: str) -> dict[str, int]:
    """Windows lists each device once for each of its sound systems; one listing is enough."""
    return {
        device["name"]: device["index"]
        for device in sounddevice.query_devices()
        if device[f"max_{kind}_channels"] and device["hostapi"] == sounddevice.default.hostapi
    }


def _server(own: dict[str, int]) -> int | None:
    return own.get("pulse", own.get("pipewire"))


def _labels(sounddevice: Any, kind: str) -> list[str]:
    own = _own_devices(sounddevice, kind)
    served = {} if _server(own) is None else pulse.devices(kind)
    return [label for label in served or own if not label.startswith("Monitor of")]


def _choose(sounddevice: Any, kind: str, name: str, terms: str) -> int | None:
    """None for the system's default. See `devices.Terms`."""
    own = _own_devices(sounddevice, kind)
    for label, served in pulse.devices(kind).items() if name and _server(own) is not None else ():
        if name.casefold() in (label.casefold(), served.casefold()):
            if terms == "apart" and served == pulse.default(kind):
                raise LookupError(f"{name} is the speaker too")
            pulse.select(kind, served)
            if kind == "input" or terms != "any":
                pulse.never_move(kind, served, on_loss=system.die_with_children)
            return _server(own)
    index = next(
        (index for label, index in own.items() if label.casefold() == name.casefold()), None
    )
    if terms == "any":
        return index
    secrets_could_stray = kind == "output" and system.follows_default_device(name)
    if index is None or secrets_could_stray:
        raise LookupError(f"no device is named {name}")
    if terms == "apart" and index == sounddevice.default.device[kind]:
        raise LookupError(f"{name} is the speaker too")
    return index


def _record(sounddevice: Any, parent: Parent, device: int | None, wanted: int) -> None:
    facts = sounddevice.query_devices(device, "input")
    rate, channels = round(facts["default_samplerate"]), min(wanted, facts["max_input_channels"])

    def copy(data: Any, frames: int, times: Any, status: Any) -> None:
        parent.send("block", now(), bytes(data))

    stream = sounddevice.RawInputStream(
        rate, round(rate * _BLOCK_SECONDS), device, channels, "int16", _INPUT_LATENCY, callback=copy
    )
    parent.send("open", rate, channels, stream.latency, device is not None)
    with stream:
        parent.wait_to_be_stopped()


def _play(sounddevice: Any, parent: Parent, device: int | None) -> None:
    from voicegame.sound.mixer import Mixer

    facts = sounddevice.query_devices(device, "output")
    rate, channels = round(facts["default_samplerate"]), min(2, facts["max_output_channels"])
    mixer = Mixer(rate)

    def copy(out: Any, frames: int, times: Any, status: Any) -> None:
        stereo = mixer.pull(frames)
        mono = (stereo[:, 0] + stereo[:, 1]) / 2
        out[:] = stereo if channels == 2 else mono[:, None]
        parent.send("block", now(), mono.tobytes())

    stream = sounddevice.OutputStream(
        rate,
        round(rate * _BLOCK_SECONDS),
        device,
        channels,
        "float32",
        _OUTPUT_LATENCY,
        callback=copy,
    )
    parent.send("open", rate, channels, stream.latency, device is not None)
    with stream:
        while True:
            method, *arguments = parent.inbox.get()
            getattr(mixer, method)(*arguments)
