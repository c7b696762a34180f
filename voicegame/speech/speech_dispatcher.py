"""Speech Dispatcher, through which Orca and the other screen readers of Linux speak.

Its Python package is not on PyPI, and Prism cannot tell when it has finished, so this is ctypes.
"""

import ctypes

_THREADED, _MESSAGE = 1, 2
_END, _CANCEL = 2, 8
_Callback = ctypes.CFUNCTYPE(None, ctypes.c_size_t, ctypes.c_size_t, ctypes.c_int)
# Its speeds run from -100 to 100.
_WORDS_A_STEP = 2.1


class _Connection(ctypes.Structure):
    """The public beginning of `SPDConnection`."""

    _fields_ = [(name, _Callback) for name in ("on_begin", "on_end", "on_cancel")]


class SpeechDispatcher:
    name, tells_the_end = "Speech Dispatcher", True

    def __init__(self) -> None:
        """Raises `OSError` if there is none."""
        self._library = ctypes.CDLL("libspeechd.so.2")
        connect = self._library.spd_open
        connect.restype = ctypes.POINTER(_Connection)
        self._connection = connect(b"voicegame", b"main", None, _THREADED)
        if not self._connection:
            raise OSError("Speech Dispatcher does not answer")
        self._latest = self._finished = 0
        self._on_finish = _Callback(self._note_finish)
        callbacks = self._connection.contents
        callbacks.on_end = callbacks.on_cancel = self._on_finish
        for event in (_END, _CANCEL):
            self._call("spd_set_notification_on", event)
        self._usual_speed = self._speed = self._library.spd_get_voice_rate(self._connection)

    def say(self, spoken: str, written: str, faster: int) -> None:
        speed = max(-100, min(100, self._usual_speed + round(faster / _WORDS_A_STEP)))
        if speed != self._speed:
            self._call("spd_set_voice_rate", speed)
            self._speed = speed
        self._latest = self._call("spd_say", _MESSAGE, spoken.encode(errors="replace"))

    def stop(self) -> None:
        self._call("spd_cancel")

    def is_speaking(self) -> bool:
        return self._finished < self._latest

    def _note_finish(self, message: int, client: int, state: int) -> None:
        self._finished = max(self._finished, message)

    def _call(self, function: str, *arguments: object) -> int:
        result = int(getattr(self._library, function)(self._connection, *arguments))
        if result < 0:
            raise OSError(f"{function} failed")
        return result
