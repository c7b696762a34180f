"""What macOS knows of its sound devices, and PortAudio does not pass on."""

import ctypes
import threading
import time
from collections.abc import Callable
from functools import cache

_FRAMEWORK = "/System/Library/Frameworks/CoreAudio.framework/CoreAudio"
_SYSTEM_OBJECT = 1
_EVERY = 0.01
_DEFAULTS = {"input": b"dIn ", "output": b"dOut"}


def watch_devices(on_loss: Callable[[], None]) -> None:
    """macOS moves the stream of an unplugged device to the default one, and says nothing.

    Any device counts, as PortAudio does not say which is ours. Opening afresh settles that.
    """

    def watch(known: set[int]) -> None:
        while True:
            if not known <= (latest := _present()):
                on_loss()
            known = latest
            time.sleep(_EVERY)

    threading.Thread(target=watch, args=(_present(),), daemon=True).start()


def default_reader(kind: str) -> Callable[[], object]:
    return lambda: _property(_SYSTEM_OBJECT, _DEFAULTS[kind])


def bluetooth_devices() -> set[str]:
    wireless = (d for d in _present() if int.from_bytes(b"blue") in _numbers(d, b"tran"))
    return {_property(device, b"name").partition(b"\0")[0].decode() for device in wireless}


def _present() -> set[int]:
    return _numbers(_SYSTEM_OBJECT, b"dev#")


def _numbers(owner: int, selector: bytes) -> set[int]:
    return set(memoryview(_property(owner, selector)).cast("I"))


def _property(owner: int, selector: bytes) -> bytes:
    value = ctypes.create_string_buffer(1024)
    size = ctypes.c_uint32(len(value))
    failed = _library().AudioObjectGetPropertyData(
        owner, _address(selector), 0, None, ctypes.byref(size), value
    )
    return b"" if failed else value.raw[: size.value]


def _address(selector: bytes) -> "ctypes.Array[ctypes.c_uint32]":
    return (ctypes.c_uint32 * 3)(int.from_bytes(selector), int.from_bytes(b"glob"), 0)


@cache
def _library() -> ctypes.CDLL:
    audio, none = ctypes.CDLL(_FRAMEWORK), ctypes.c_void_p()
    # With no run loop named, Core Audio keeps its list up to date on a thread of its own.
    audio.AudioObjectSetPropertyData(
        _SYSTEM_OBJECT, _address(b"rnlp"), 0, None, ctypes.sizeof(none), ctypes.byref(none)
    )
    return audio
