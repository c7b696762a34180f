"""Runs in a child process, and passes on all that the computer plays through one output.

Its blocks are frames of 32-bit floats. They serve only to cancel echo, and are never stored.
"""

import subprocess
import sys
from typing import Any

from voicegame.base import system
from voicegame.base.child import Parent
from voicegame.base.clock import now
from voicegame.sound import pulse

_BLOCK_SECONDS = 0.02


def main() -> None:
    parent = Parent()
    try:
        (_loop_back if sys.platform == "win32" else _monitor)(parent, sys.argv[2])
    except Exception as error:
        parent.send("failed", "monitor", repr(error))
    parent.wait_to_be_stopped()


def _monitor(parent: Parent, output: str) -> None:
    source = pulse.monitor_of(output)
    rate = pulse.rate_of(source)  # The server's resampling would leave more echo than ours.
    # Given the chance, it would put a microphone in the place of a monitor that has gone.
    pulse.never_move("input", source, system.die_with_children)
    shape = ("--raw", "--format=float32le", "--channels=1", f"--rate={rate}")
    promptly = f"--latency-msec={round(1000 * _BLOCK_SECONDS)}"
    recorder = subprocess.Popen(
        ["parec", f"--device={source}", *shape, promptly], stdout=subprocess.PIPE
    )
    assert recorder.stdout is not None
    parent.send("open", rate, 1, _BLOCK_SECONDS, True, source)
    size = 4 * round(rate * _BLOCK_SECONDS)
    while len(data := recorder.stdout.read(size)) == size:
        parent.send("block", now(), data)
    raise EOFError("the monitor closed")


def _loop_back(parent: Parent, output: str) -> None:
    """It stalls while nothing plays, but our own stream to that output never stops."""
    import pyaudiowpatch as portaudio  # sounddevice's build of PortAudio has no loopback.

    def copy(data: bytes, *details: Any) -> tuple[None, int]:
        parent.send("block", now(), data)
        return None, portaudio.paContinue

    audio = portaudio.PyAudio()
    named = {each["name"]: each for each in audio.get_loopback_device_info_generator()}
    device = named[f"{output} [Loopback]"]
    rate, channels = round(device["defaultSampleRate"]), device["maxInputChannels"]
    parent.send("open", rate, channels, _BLOCK_SECONDS, True, device["name"])
    audio.open(
        rate,
        channels,
        portaudio.paFloat32,
        input=True,
        input_device_index=device["index"],
        frames_per_buffer=round(rate * _BLOCK_SECONDS),
        stream_callback=copy,
    )
    parent.wait_to_be_stopped()
