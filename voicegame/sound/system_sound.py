"""Asks each system which microphones are Bluetooth headsets, and when its default changes."""

import contextlib
import sys
import threading
import time
from collections.abc import Callable

from voicegame.sound import core_audio, pulse, windows_audio

_EVERY = 0.5


def headset_microphones() -> set[str]:
    """By their identities. A system that cannot say must not cost the player a microphone."""
    with contextlib.suppress(Exception):
        if sys.platform == "win32":
            return windows_audio.headset_microphones()
        if sys.platform == "darwin":
            return core_audio.bluetooth_devices()
        return pulse.headset_microphones()
    return set()


def would_silence_a_headset() -> bool:
    """Opening its microphone would. Elsewhere the sound only becomes like a telephone's."""
    return sys.platform == "win32" and windows_audio.would_silence_a_headset()


def watch_default(kind: str, on_change: Callable[[], None]) -> None:
    """For Windows and macOS. A sound server moves the stream itself."""

    def watch() -> None:
        default = (windows_audio if sys.platform == "win32" else core_audio).default_reader(kind)
        known = default()
        while True:
            time.sleep(_EVERY)
            with contextlib.suppress(Exception):  # For a moment there may be none.
                if known != (known := default()):
                    on_change()

    threading.Thread(target=watch, daemon=True).start()
