"""macOS moves the stream of an unplugged device to the default one, and PortAudio is not told."""

import ctypes
import threading
import time
from collections.abc import Callable

_FRAMEWORK = "/System/Library/Frameworks/CoreAudio.framework/CoreAudio"
_SYSTEM_OBJECT = 1
_EVERY = 0.01


def watch_devices(on_loss: Callable[[], None]) -> None:
    """Any device counts, as PortAudio does not say which is ours. Opening afresh settles that."""
    present = _device_lister()

    def watch(known: set[int]) -> None:
        while True:
            if not known <= (latest := present()):
                on_loss()
            known = latest
            time.sleep(_EVERY)

    threading.Thread(target=watch, args=(present(),), daemon=True).start()


def _device_lister() -> Callable[[], set[int]]:
    audio = ctypes.CDLL(_FRAMEWORK)

    def address(selector: bytes) -> "ctypes.Array[ctypes.c_uint32]":
        return (ctypes.c_uint32 * 3)(int.from_bytes(selector), int.from_bytes(b"glob"), 0)

    # With no run loop named, Core Audio keeps its list up to date on a thread of its own.
    none = ctypes.c_void_p()
    audio.AudioObjectSetPropertyData(
        _SYSTEM_OBJECT, address(b"rnlp"), 0, None, ctypes.sizeof(none), ctypes.byref(none)
    )

    def present() -> set[int]:
        devices = (ctypes.c_uint32 * 256)()
        size = ctypes.c_uint32(ctypes.sizeof(devices))
        if audio.AudioObjectGetPropertyData(
            _SYSTEM_OBJECT, address(b"dev#"), 0, None, ctypes.byref(size), devices
        ):
            return set()
        return set(devices[: size.value // ctypes.sizeof(ctypes.c_uint32)])

    return present
