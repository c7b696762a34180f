"""Runs in a child process, as a screen reader's interface can hang. Finds one, and serves it."""

import queue
import sys
import time
from typing import Protocol

from voicegame.base.child import Parent

_RETRY_SECONDS = 5.0
_EVERY = 0.02


class Reader(Protocol):
    name: str
    tells_the_end: bool

    def say(self, spoken: str, written: str, faster: int) -> None:
        """`faster` is in words a minute, from the reader's own speed."""

    def stop(self) -> None: ...

    def is_speaking(self) -> bool: ...


def main() -> None:
    parent = Parent()
    while True:
        try:
            serve(parent, _connect())
        except Exception as error:
            parent.send("lost", repr(error))
        time.sleep(_RETRY_SECONDS)


def _connect() -> Reader:
    if sys.platform == "win32":
        from voicegame.speech.windows_readers import running_reader

        return running_reader()
    from voicegame.speech.speech_dispatcher import SpeechDispatcher

    return SpeechDispatcher()


def serve(parent: Parent, reader: Reader) -> None:
    """Until the reader fails."""
    while not parent.inbox.empty():
        parent.inbox.get()  # These lines were printed instead.
    parent.send("found", reader.name, reader.tells_the_end)
    awaited = None
    while True:
        try:
            kind, *details = parent.inbox.get(timeout=_EVERY if awaited else None)
        except queue.Empty:
            if not reader.is_speaking():
                parent.send("ended", awaited)
                awaited = None
            continue
        if kind == "say":
            line, *words = details
            reader.say(*words)
            parent.send("taken")
            awaited = line if reader.tells_the_end else None
        else:
            reader.stop()
            awaited = None
