"""Typed lines and single keys, each stamped with when it arrived."""

import math
import queue
import re
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from voicegame.base import system
from voicegame.base.clock import now
from voicegame.base.terminal import Terminal, is_terminal

LONGEST_LINE = 1000
# A terminal reports no key release. A held key comes once, again after a delay, and then in a
# stream; so a press that might be the start of a stream waits a moment to see.
_REPEAT_GAP = 0.15
_REPEAT_DELAY = 1.1
_FORGOTTEN_LINE = 4.0
# A long paste comes in pieces.
_PASTE_GAP = 0.02
_NAMES = {
    **{
        f"\x1b{lead}{code}": name
        for lead in "[O"
        for code, name in zip("ABCD", ("up", "down", "right", "left"), strict=True)
    },
    "\x1b": "escape",
    "\r": "enter",
    "\n": "enter",
    "\r\n": "enter",
    "\t": "tab",
    " ": "space",
    "\x7f": "backspace",
    "\x08": "backspace",
    "\x13": "save",
}


@dataclass(frozen=True)
class Typed:
    text: str
    at: float


@dataclass(frozen=True)
class Pressed:
    key: str
    """A character, or a name such as `space`. `unsent` says that a typed line lies forgotten."""
    at: float


class Keyboard(Protocol):
    closed: bool
    has_keys: bool

    def poll(self, racing: bool = False, wait: float = 0.0) -> Typed | Pressed | None: ...

    def close(self) -> None: ...


class NoKeyboard:
    closed = has_keys = False

    def poll(self, racing: bool = False, wait: float = 0.0) -> None:
        return None

    def close(self) -> None:
        pass


class Lines:
    """Whole lines from a pipe, or from a terminal that does its own editing."""

    has_keys = False

    def __init__(self, wake: Callable[[], None] = lambda: None) -> None:
        self.closed = False
        self._terminal = Terminal(by_key=False) if is_terminal() else None
        self._input = system.take_input()
        self._lines: queue.Queue[Typed | None] = queue.Queue(100)
        threading.Thread(target=self._read, args=(wake,), daemon=True).start()

    def poll(self, racing: bool = False, wait: float = 0.0) -> Typed | None:
        try:
            line = self._lines.get(timeout=wait) if wait else self._lines.get_nowait()
        except queue.Empty:
            return None
        self.closed = line is None
        return line

    def close(self) -> None:
        if self._terminal:
            self._terminal.restore()

    def _read(self, wake: Callable[[], None]) -> None:
        rest = b""
        while True:
            try:
                chunk = self._input.read(65536)
            except OSError:
                chunk = b""
            *lines, rest = re.split(rb"[\r\n]", rest + (chunk or b"\n"))
            rest = rest[: 4 * LONGEST_LINE + 1]
            for line in filter(bytes.strip, lines):
                self._lines.put(Typed(line.decode(errors="replace"), now()))
                wake()
            if not chunk:
                self._lines.put(None)
                return


def _is_pasted(codes: list[str], racing: bool) -> bool:
    """Fingers give one key at a time, unless it is held down or racers press theirs together."""
    printed = {code for code in codes if code.isprintable() or code.isspace()}
    return len(printed) > 1 and not (racing and all(map(str.isdigit, printed)))


class KeyDecoder:
    """A letter begins a typed line; with no line begun, every other key acts at once."""

    def __init__(self, echo: Callable[[str], None]) -> None:
        self._echo = echo
        self._line = ""
        self._pasting_until = -math.inf
        self._typed_at: float | None = None
        self._last_seen: dict[str, float] = {}
        self._doubtful: dict[str, float] = {}

    def feed(self, text: str, at: float, racing: bool = False) -> list[Typed | Pressed]:
        found = self.settle(at)
        codes = re.findall(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1bO.|\r\n|.", text, re.DOTALL)
        pasted = at < self._pasting_until or _is_pasted(codes, racing)
        if pasted:
            self._pasting_until = at + _PASTE_GAP
        for code in codes:
            key = _NAMES.get(code, code)
            if pasted and not self._line and code.isspace():
                continue
            shout = racing and code.isdigit()
            if pasted or code.isalpha() or (self._line and not shout and key != "save"):
                found += self._edit(code, key, at)
            elif key in _NAMES.values() or code.isprintable():
                found += self._press(key, at)
        return found

    def settle(self, at: float) -> list[Typed | Pressed]:
        ripe = {key: when for key, when in self._doubtful.items() if at - when >= _REPEAT_GAP}
        for key in ripe:
            del self._doubtful[key]
        if self._line and self._typed_at is not None and at - self._typed_at > _FORGOTTEN_LINE:
            self._typed_at, ripe["unsent"] = None, at
        return [Pressed(key, when) for key, when in ripe.items()]

    def _press(self, key: str, at: float) -> list[Pressed]:
        gap = at - self._last_seen.get(key, -math.inf)
        self._last_seen[key] = at
        if gap < _REPEAT_GAP:
            self._doubtful.pop(key, None)
        elif gap < _REPEAT_DELAY:
            self._doubtful[key] = at
        else:
            return [Pressed(key, at)]
        return []

    def _edit(self, code: str, key: str, at: float) -> list[Typed | Pressed]:
        if code.isalpha() or not self._line:
            self._typed_at = at
        if key in ("enter", "escape"):
            line, self._line = self._line, ""
            self._last_seen[key] = at
            self._echo("\n")
            return [Typed(line, at) if key == "enter" else Pressed(key, at)]
        if key == "backspace":
            self._line, self._last_seen[key] = self._line[:-1], at
            self._echo("\b \b")
        elif code.isprintable() and len(self._line) <= LONGEST_LINE:
            self._line += code
            self._echo(code)
        return []


class Keys:
    """A terminal, read a key at a time."""

    has_keys = True

    def __init__(self, wake: Callable[[], None], echo: Callable[[str], None]) -> None:
        self.closed = False
        self._terminal = Terminal()
        self._decoder = KeyDecoder(echo)
        self._arrived: queue.SimpleQueue[tuple[str | None, float]] = queue.SimpleQueue()
        self._found: list[Typed | Pressed] = []
        threading.Thread(target=self._read, args=(wake,), daemon=True).start()

    def poll(self, racing: bool = False, wait: float = 0.0) -> Typed | Pressed | None:
        while not self._arrived.empty():
            text, at = self._arrived.get()
            self.closed = self.closed or text in (None, "\x04")
            self._found += self._decoder.feed(text or "", at, racing)
        self._found += self._decoder.settle(now())
        return self._found.pop(0) if self._found else None

    def close(self) -> None:
        self._terminal.restore()

    def _read(self, wake: Callable[[], None]) -> None:
        text: str | None = ""
        while text is not None:
            text = self._terminal.read()
            self._arrived.put((text, now()))
            wake()
