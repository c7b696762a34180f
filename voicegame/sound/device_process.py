"""Runs in a child process, and holds one PortAudio stream or lists the devices."""

import sys
from typing import Any

from voicegame import system
from voicegame.clock import now
from voicegame.sound import pulse
from voicegame.sound.child import Parent

_BLOCK_SECONDS = 0.02
_OUTPUT_LATENCY = 0.04
_INPUT_LATENCY = 0.02


def main() -> None:
    parent = Parent()
    role, name, channels = sys.argv[1:]
    try:
        import sounddevice
    except OSError as error:
        parent.send("failed", "portaudio", str(error))
    else:
        try:
            if role == "list":
                parent.send("devices", _labels(sounddevice, name))
            elif role == "microphone":
                _record(sounddevice, parent, name, int(channels))
            else:
                _play(sounddevice, parent, name, private=role == "earpiece")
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


def _labels(sounddevice: Any, kind: str) -> list[str]:
    own = _own_devices(sounddevice, kind)
    served = pulse.devices(kind) if "pulse" in own or "pipewire" in own else {}
    return [label for label in served or own if not label.startswith("Monitor of")]


def _choose(sounddevice: Any, kind: str, name: str, private: bool = False) -> int | None:
    """A missing device gives way to the default one, unless it is to carry secrets."""
    if not name:
        return None
    own = _own_devices(sounddevice, kind)
    for label, served in pulse.devices(kind).items() if "pulse" in own else ():
        if name.casefold() in (label.casefold(), served.casefold()):
            pulse.select(kind, served)
            if private:
                pulse.never_move(on_loss=system.die_with_children)
            return own["pulse"]
    follows_default = private and system.follows_default_device(name)
    for label, index in own.items():
        if name.casefold() == label.casefold() and not follows_default:
            return index
    if private:
        raise LookupError(f"no device is named {name}")
    return None


def _record(sounddevice: Any, parent: Parent, name: str, wanted: int) -> None:
    device = _choose(sounddevice, "input", name)
    facts = sounddevice.query_devices(device, "input")
    rate, channels = round(facts["default_samplerate"]), min(wanted, facts["max_input_channels"])

    def copy(data: Any, frames: int, times: Any, status: Any) -> None:
        parent.send("block", now(), bytes(data))

    stream = sounddevice.RawInputStream(
        rate, round(rate * _BLOCK_SECONDS), device, channels, "int16", _INPUT_LATENCY, callback=copy
    )
    parent.send("open", rate, channels, stream.latency)
    with stream:
        parent.wait_to_be_stopped()


def _play(sounddevice: Any, parent: Parent, name: str, private: bool) -> None:
    from voicegame.sound.mixer import Mixer

    device = _choose(sounddevice, "output", name, private)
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
    parent.send("open", rate, channels, stream.latency)
    with stream:
        while True:
            method, *arguments = parent.inbox.get()
            getattr(mixer, method)(*arguments)
