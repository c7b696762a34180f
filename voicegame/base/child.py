"""Child processes for what can hang or crash: PortAudio, the speech engine and an untried model.

A stuck one is killed and started afresh, which is also the only sure way to find a device that
was plugged in since. Each child leaves as soon as its parent's pipe closes.
"""

import contextlib
import io
import os
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

from voicegame.base import system

Message = tuple[Any, ...]
GONE: Message = ("gone",)
BUNDLED_CHILD = "--child-process"
"""The download has no Python to start, so its one program is told to be the child."""
_PACKAGE_ROOT = str(Path(__file__).resolve().parents[2])


def _command_for(module: str) -> list[str]:
    if getattr(sys, "frozen", False):
        return [sys.executable, BUNDLED_CHILD, module]
    start = f"import sys; sys.path.append({_PACKAGE_ROOT!a}); import {module} as m; m.main()"
    return [sys.executable, "-P", "-c", start]


class Child:
    def __init__(
        self,
        module: str,
        *arguments: str,
        on_message: Callable[[], None] = lambda: None,
    ) -> None:
        self.inbox: queue.SimpleQueue[Message] = queue.SimpleQueue()
        self._outbox: queue.SimpleQueue[Message | None] = queue.SimpleQueue()
        self._on_message = on_message
        self._process = subprocess.Popen(
            [*_command_for(module), *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
            **system.apart_from_terminal(),
        )
        for job, pipe in ((self._read, self._process.stdout), (self._write, self._process.stdin)):
            threading.Thread(target=job, args=(pipe,), daemon=True).start()

    @property
    def pid(self) -> int:
        return self._process.pid

    def send(self, *message: Any) -> None:
        self._outbox.put(message)

    def messages(self) -> list[Message]:
        return [self.inbox.get() for _ in range(self.inbox.qsize())]

    def answer(self, timeout: float, if_late: Message = GONE) -> Message:
        try:
            return self.inbox.get(timeout=timeout)
        except queue.Empty:
            return if_late

    def kill(self) -> None:
        self._outbox.put(None)
        system.kill_with_children(self._process)
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(1)

    def _read(self, pipe: IO[bytes]) -> None:
        with contextlib.suppress(OSError, EOFError, pickle.UnpicklingError), pipe:
            while True:
                self.inbox.put(pickle.load(pipe))
                self._on_message()
        self.inbox.put(GONE)

    def _write(self, pipe: IO[bytes]) -> None:
        with contextlib.suppress(OSError), pipe:
            while (message := self._outbox.get()) is not None:
                pickle.dump(message, pipe)
                pipe.flush()


class Parent:
    """The child's end. Sending never blocks, so an audio callback may do it."""

    def __init__(self) -> None:
        self.inbox: queue.SimpleQueue[Message] = queue.SimpleQueue()
        self._outbox: queue.SimpleQueue[Message] = queue.SimpleQueue()
        self._input = io.BufferedReader(system.take_input())
        self._pipe = os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)  # Libraries print, and that must not reach the pipe.
        for job in (self._read, self._write):
            threading.Thread(target=self._until_orphaned, args=(job,), daemon=True).start()

    def send(self, *message: Any) -> None:
        self._outbox.put(message)

    def wait_to_be_stopped(self) -> None:
        threading.Event().wait()

    def _until_orphaned(self, job: Callable[[], None]) -> None:
        try:
            while True:
                job()
        finally:
            system.die_with_children()

    def _read(self) -> None:
        self.inbox.put(pickle.load(self._input))

    def _write(self) -> None:
        pickle.dump(self._outbox.get(), self._pipe)
        self._pipe.flush()
