"""The real game in a process of its own, and phones that speak to it as the page does."""

import contextlib
import json
import re
import socket
import subprocess
import threading
import time
from urllib.parse import urlsplit

import websocket

from tests.rigs.command import VOICEGAME

PATIENCE = 60
CARDS = re.compile(
    r"\b(one|two|three|four|five|double) (red|blue|green|yellow|purple|orange)\b"
    r"|\b(?:hit [\w ,]+ for \d|knock out|heal \d|no card helps)",
    re.IGNORECASE,
)
"""Cards, or what a hand can do."""


def until(condition, explain=lambda: ""):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, explain()
        time.sleep(0.005)
    return found


class Evening:
    def __init__(self, arguments, command=VOICEGAME):
        self.process = subprocess.Popen(
            [*command, *arguments.split(), "--text"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        self.lines, self._read_to, self._phones = [], 0, []
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        for line in self.process.stdout:
            self.lines.append(line.strip())

    def type(self, line):
        print(line, file=self.process.stdin, flush=True)

    def expect(self, words):
        """The next line that has them."""

        def found():
            unread = enumerate(self.lines[self._read_to :], self._read_to + 1)
            return next((number for number, line in unread if words in line), None)

        self._read_to = until(found, lambda: (words, self.lines[-12:]))
        return self.lines[self._read_to - 1]

    def address(self):
        """Of the phones' page, which comes after any shared page's."""
        self.expect("If a firewall asks")
        self.url = self.expect("http://")
        return self.url

    def phone(self, token="", url=None, **how):
        self._phones.append(Phone(url or self.url, token, **how))
        return self._phones[-1]

    def seat(self, seat):
        phone = self.phone()
        phone.send("ask", seat=seat)
        self.expect(f"{seat}'s seat. Yes or no?")
        self.type("yes")
        phone.until(lambda shown: shown.get("me") == seat)
        return phone

    def close(self):
        with contextlib.suppress(OSError):
            self.process.stdin.close()
        try:
            self.process.wait(PATIENCE)
        finally:
            self.process.kill()
        self._reader.join()
        self.process.stdout.close()
        for phone in self._phones:
            phone.hang_up()


def connect(url, source="127.0.0.1", **how):
    place = urlsplit(url)
    line = socket.create_connection((place.hostname, place.port), PATIENCE, (source, 0))
    return websocket.create_connection(f"ws://{place.netloc}/events", socket=line, **how)


class Phone:
    def __init__(self, url, token="", **how):
        self.line = connect(url, **how)
        self.received = []
        self.listener = threading.Thread(target=self._listen, daemon=True)
        self.listener.start()
        self.send("hello", token=token)

    def _listen(self):
        with contextlib.suppress(OSError, websocket.WebSocketException):
            while text := self.line.recv():
                if snapshot := json.loads(text)["snapshot"]:
                    self.received.append(snapshot)

    @property
    def shown(self):
        return self.received[-1] if self.received else {}

    def send(self, kind, **fields):
        self.line.send(json.dumps({"type": kind, **fields}))

    def until(self, wanted):
        return until(lambda: (shown := self.shown) and wanted(shown) and shown, lambda: self.shown)

    def press(self, label):
        shown = self.until(lambda shown: label in shown["buttons"] + shown["extras"])
        index = (shown["buttons"] + shown["extras"]).index(label)
        self.send("press", serial=shown["serial"], button=index)
        self.until(lambda now: now["serial"] > shown["serial"])

    def hang_up(self):
        with contextlib.suppress(OSError):
            self.line.abort()
        self.line.shutdown()
