"""The Windows side of `terminal`. It reads key events, as `getwch` takes an accent for an arrow."""

import ctypes
import msvcrt
import sys
from ctypes import wintypes

assert sys.platform == "win32"

_KEY_EVENT, _ALT = 1, 0x12
_ARROWS = {0x25: "\x1b[D", 0x26: "\x1b[A", 0x27: "\x1b[C", 0x28: "\x1b[B"}
# No line editing, with which Ctrl-S stops all output, and no Quick Edit, with which a click does.
_CTRL_C_IS_A_SIGNAL, _EXTENDED_FLAGS = 0x01, 0x80
_kernel = ctypes.windll.kernel32


class _Event(ctypes.Structure):
    _fields_ = (
        ("kind", wintypes.WORD),
        ("down", wintypes.BOOL),
        ("repeats", wintypes.WORD),
        ("key", wintypes.WORD),
        ("scan_code", wintypes.WORD),
        ("letter", wintypes.WCHAR),
        ("modifiers", wintypes.DWORD),
    )


def _console() -> wintypes.HANDLE:
    return wintypes.HANDLE(msvcrt.get_osfhandle(0))


def _mode() -> int | None:
    mode = wintypes.DWORD()
    return mode.value if _kernel.GetConsoleMode(_console(), ctypes.byref(mode)) else None


def is_terminal() -> bool:
    """`isatty` is true of NUL too."""
    try:
        return _mode() is not None
    except OSError:
        return False


class Terminal:
    def __init__(self, by_key: bool = True) -> None:
        """While Windows edits a line, the next key undoes a Ctrl-S, so nothing need change."""
        self._console, self._before = _console(), _mode() if by_key else None
        if by_key:
            _kernel.SetConsoleMode(self._console, _CTRL_C_IS_A_SIGNAL | _EXTENDED_FLAGS)

    def read(self) -> str | None:
        events, count = (_Event * 4096)(), wintypes.DWORD()
        if not _kernel.ReadConsoleInputW(self._console, events, len(events), ctypes.byref(count)):
            return None
        halves = "".join(map(_text_of, events[: count.value]))
        return halves.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")

    def restore(self) -> None:
        if self._before is not None:
            _kernel.SetConsoleMode(self._console, self._before)


def _text_of(event: _Event) -> str:
    # A letter that the keyboard lacks comes as Alt is let go.
    if event.kind != _KEY_EVENT or not (event.down or event.key == _ALT):
        return ""
    return _ARROWS.get(event.key, "") if event.letter == "\0" else str(event.letter)
