"""A terminal that gives each key as it is pressed, with arrows as the sequences that Unix uses."""

import codecs
import contextlib
import os
import signal
import sys

if sys.platform == "win32":
    from voicegame.base.windows_console import Terminal, is_terminal
else:
    import termios
    import tty

    def is_terminal() -> bool:
        return os.isatty(0)

    class Terminal:
        def __init__(self, by_key: bool = True) -> None:
            """Without `by_key` it still edits whole lines, which the caller reads for itself."""
            self._by_key, self._device = by_key, os.dup(0)
            self._before = termios.tcgetattr(self._device)
            self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
            self._handlers = {
                signal.SIGTSTP: signal.signal(signal.SIGTSTP, self._suspend),
                signal.SIGCONT: signal.signal(signal.SIGCONT, self._come_back),
            }
            self._take_over(termios.TCSANOW)

        def read(self) -> str | None:
            """Blocks, and gives all that has arrived. None once the terminal has gone."""
            try:
                arrived = os.read(self._device, 65536)
            except OSError:
                return None
            return self._decoder.decode(arrived) if arrived else None

        def restore(self) -> None:
            for number, handler in self._handlers.items():
                signal.signal(number, handler)
            self._give_back()

        def _take_over(self, when: int) -> None:
            with contextlib.suppress(termios.error):
                if self._by_key:
                    tty.setcbreak(self._device, when)
                modes = termios.tcgetattr(self._device)
                modes[tty.IFLAG] &= ~termios.IXON  # Or Ctrl-S would stop all output, and the game.
                termios.tcsetattr(self._device, termios.TCSANOW, modes)

        def _give_back(self) -> None:
            with contextlib.suppress(termios.error):
                termios.tcsetattr(self._device, termios.TCSANOW, self._before)

        def _suspend(self, number: int, frame: object) -> None:
            self._give_back()
            signal.signal(signal.SIGTSTP, signal.SIG_DFL)
            signal.raise_signal(signal.SIGTSTP)
            signal.signal(signal.SIGTSTP, self._suspend)
            self._take_over(termios.TCSANOW)  # With no shell to go to, it never stopped.

        def _come_back(self, number: int, frame: object) -> None:
            """The shell has put its own modes back. Keys pressed meanwhile are stale."""
            self._take_over(termios.TCSAFLUSH)


__all__ = ["Terminal", "is_terminal"]
