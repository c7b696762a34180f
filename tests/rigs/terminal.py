"""A program in a real pseudo-terminal."""

import contextlib
import os
import pty
import re
import select
import subprocess
import termios
import time


class Terminal:
    def __init__(self, command, environment=None):
        self.outside, self.inside = pty.openpty()
        self.modes = termios.tcgetattr(self.inside)
        ends = dict.fromkeys(("stdin", "stdout", "stderr"), self.inside)
        command = ["setsid", "--ctty", "--wait", *command]
        self.process = subprocess.Popen(command, **ends, env=environment)
        self.shown, self._read_to = "", 0

    def expect(self, pattern):
        until = time.monotonic() + 90
        while not (found := re.compile(pattern).search(self.shown, self._read_to)):
            assert time.monotonic() < until, self.shown[-1500:]
            if select.select([self.outside], [], [], 0.1)[0]:
                self.shown += os.read(self.outside, 4096).decode(errors="replace")
        self._read_to = found.end()
        return found[0]

    def press(self, keys):
        time.sleep(0.35)  # Any quicker, and it would be a key held down.
        os.write(self.outside, keys.encode())

    def close(self):
        self.process.kill()
        self.process.wait()
        for end in (self.outside, self.inside):
            with contextlib.suppress(OSError):
                os.close(end)
