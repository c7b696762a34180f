"""Runs in a child process, and holds one PortAudio stream or lists the devices."""

import contextlib
import os
import sys
from collections.abc import Callable
from functools import partial
from typing import Any, cast

from voicegame.base import advice, system
from voicegame.base.child import Message, Parent
from voicegame.base.clock import now
from voicegame.sound import core_audio, pulse, system_sound
from voicegame.sound.device_choice import Chosen, Devices, Terms, WouldSilenceHeadset
from voicegame.sound.devices import list_devices

# Waking up costs more than the work that is then done.
_BLOCK_SECONDS = {"input": 0.04, "output": 0.02}
_LATENCY = {"input": 0.04, "output": 0.03}
# The older sound systems of Windows stutter with less.
_MME_LATENCY = 0.08
_WASAPI_RAW = 1
# Some speakers sleep on exact zeros, and clip the next word. This is two steps of 16 bits.
_HISS = 2 / 32768


def main() -> None:
    parent = Parent()
    role, name, channels, terms = sys.argv[1:] or _arguments_to_come(parent)
    kind = name if role == "list" else "input" if role == "microphone" else "output"
    fault = "portaudio"
    try:
        import sounddevice

        fault = role
        devices = Devices(sounddevice, kind)
        if role == "list":
            parent.send("devices", devices.labels())
        else:
            chosen = devices.choose(name, cast(Terms, terms))
            options = _options(sounddevice, devices, chosen, kind, int(channels))
            if not (name and chosen.as_named) and sys.platform != "linux":
                system_sound.watch_default(kind, lambda: parent.send("default"))
            if kind == "input":
                fault = "blocked"  # It is there, so a failure to open it is a refusal.
                _record(sounddevice, parent, chosen, options)
            else:
                _play(sounddevice, parent, chosen, options, terms)
    except WouldSilenceHeadset as error:
        parent.send("failed", "headset", repr(error))
    except Exception as error:
        parent.send("failed", "policy" if advice.is_barred(error) else fault, repr(error))
    parent.wait_to_be_stopped()


def _arguments_to_come(parent: Parent) -> Message:
    """It was started ahead of need, and loads a speaker's libraries meanwhile."""
    with contextlib.suppress(Exception):  # `main` will meet the same fault, and report it.
        import sounddevice  # noqa: F401

        import voicegame.sound.mixer  # noqa: F401
    return parent.inbox.get()


def _options(
    sounddevice: Any, devices: Devices, chosen: Chosen, kind: str, channels: int
) -> dict[str, Any]:
    facts = sounddevice.query_devices(chosen.index, kind)
    rate = round(facts["default_samplerate"])  # WASAPI and raw ALSA devices take no other.
    is_mme = sys.platform == "win32" and not devices.is_wasapi
    return {
        "device": chosen.index,
        "samplerate": rate,
        "blocksize": round(rate * _BLOCK_SECONDS[kind]),
        "channels": min(channels, facts[f"max_{kind}_channels"]),
        "latency": _MME_LATENCY if is_mme else _LATENCY[kind],
        # So that a device of four or six channels takes our two.
        "extra_settings": sounddevice.WasapiSettings(auto_convert=True)
        if devices.is_wasapi
        else None,
    }


def _opened(parent: Parent, stream: Any, chosen: Chosen) -> None:
    facts = round(stream.samplerate), stream.channels, stream.latency
    parent.send("open", *facts, chosen.as_named, chosen.identity)
    if chosen.is_a_headset or chosen.spares_a_headset:
        parent.send("headset", chosen.spares_a_headset)


def _record(sounddevice: Any, parent: Parent, chosen: Chosen, options: dict[str, Any]) -> None:
    def copy(data: Any, frames: int, times: Any, status: Any) -> None:
        parent.send("block", now(), bytes(data), status.input_overflow)

    stream = _unprocessed(
        partial(sounddevice.RawInputStream, dtype="int16", callback=copy, **options),
        options["extra_settings"],
    )
    _opened(parent, stream, chosen)
    with stream:
        parent.wait_to_be_stopped()


def _unprocessed(open_stream: Callable[[], Any], wasapi: Any) -> Any:
    """Windows' own noise and echo suppression would upset our canceller, and blunt onsets."""
    if wasapi:
        # sounddevice has this only as a private field, and not every driver allows it.
        facts = wasapi._streaminfo
        with contextlib.suppress(Exception):
            facts.streamOption = _WASAPI_RAW
            return open_stream()
        facts.streamOption = 0
    return open_stream()


def _follow(parent: Parent, chosen: Chosen, terms: str) -> None:
    """Tell the parent of each change in the device that carries this stream."""

    def on_move(identity: str) -> None:
        if terms == "only":
            system.die_with_children()
        parent.send("moved", identity)

    def reopen_if_unplugged() -> None:
        if chosen.identity not in list_devices("output"):
            system.die_with_children()

    if chosen.is_served:
        pulse.follow_stream(chosen.identity, on_move)
    elif sys.platform == "darwin" and terms == "any":
        core_audio.watch_devices(on_loss=reopen_if_unplugged)


def _play(
    sounddevice: Any, parent: Parent, chosen: Chosen, options: dict[str, Any], terms: str
) -> None:
    import numpy as np

    from voicegame.sound.mixer import Mixer

    mixer = Mixer(options["samplerate"])
    # Loading numpy's own generator would delay the greeting.
    hiss = _HISS / 128 * np.frombuffer(os.urandom(options["samplerate"]), np.int8)[:, None]

    def copy(out: Any, frames: int, times: Any, status: Any) -> None:
        stereo = mixer.pull(frames)
        mono = (stereo[:, 0] + stereo[:, 1]) / 2
        out[:] = stereo if options["channels"] == 2 else mono[:, None]
        out += hiss[:frames] * (out == 0)
        parent.send("block", now(), mono.tobytes(), status.output_underflow)

    pulse.tag_stream()
    stream = sounddevice.OutputStream(dtype="float32", callback=copy, **options)
    _opened(parent, stream, chosen)
    with stream:
        _follow(parent, chosen, terms)
        while True:
            method, *arguments = parent.inbox.get()
            getattr(mixer, method)(*arguments)
