"""Serves the page on loopback, and streams the newest snapshot to each browser."""

import json
import socketserver
import sys
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from typing import Any

from voicegame.base.errors import UserError
from voicegame.page.files import TYPES, page_files

_POLICY = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
_HEARTBEAT_SECONDS = 5.0
_FAREWELL_SECONDS = 0.2


class Screen:
    """A read-only page at `address`. No browser, however slow, can hold up the caller."""

    def __init__(self) -> None:
        self._feed = _Feed()
        try:
            self._server = _Server(self._feed)
        except OSError as error:
            raise UserError(f"The table cannot be shown: {error.strerror}.") from error
        self.address = f"http://127.0.0.1:{self._server.port}/"
        threading.Thread(target=self._server.serve_forever, args=(0.1,), daemon=True).start()

    def show(self, snapshot: Mapping[str, Any]) -> None:
        """Replace what the page shows. Hand it only what the whole room may see."""
        self._feed.publish(json.dumps(snapshot, default=_plain))

    def close(self) -> None:
        self._feed.close()
        self._server.shutdown()
        self._server.server_close()


def _plain(value: Any) -> Any:
    return dict(value) if isinstance(value, Mapping) else list(value)


class _Feed:
    """Holds only the newest snapshot, so a slow reader skips some and nothing piles up."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._snapshot = "null"
        self._published = time.monotonic()
        self._readers = 0
        self._closed = False

    def publish(self, snapshot: str) -> None:
        with self._changed:
            if snapshot != self._snapshot:
                self._snapshot, self._published = snapshot, time.monotonic()
                self._changed.notify_all()

    def close(self) -> None:
        """Gives readers a moment to pass on the last snapshot, which often names the winner."""
        with self._changed:
            self._closed = True
            self._changed.notify_all()
            self._changed.wait_for(lambda: not self._readers, _FAREWELL_SECONDS)

    @contextmanager
    def reading(self) -> Iterator[Iterator[str]]:
        with self._changed:
            self._readers += 1
        try:
            yield self._messages()
        finally:
            with self._changed:
                self._readers -= 1
                self._changed.notify_all()

    def _messages(self) -> Iterator[str]:
        sent, closed = "", False

        def has_news() -> bool:
            return self._closed or self._snapshot != sent

        while not closed:
            with self._changed:
                self._changed.wait_for(has_news, _HEARTBEAT_SECONDS)
                sent, closed = self._snapshot, self._closed
                # With its age, a page loaded later can still tell the time left.
                age = time.monotonic() - self._published
            yield f'{{"snapshot": {sent}, "age": {age:.3f}, "closed": {json.dumps(closed)}}}'


class _Server(socketserver.ThreadingTCPServer):
    """Not HTTPServer, which looks up its own host name and can stall on that for seconds."""

    daemon_threads = True
    request_queue_size = 32

    def __init__(self, feed: _Feed) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.feed = feed
        self.port = self.server_address[1]
        self.files = {f"/{name}": content for name, content in page_files().items()}

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), OSError):  # which is only a browser going away
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: _Server
    timeout = 30
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        path = self.path.partition("?")[0]
        path = "/index.html" if path == "/" else path
        hosts = [host.lower() for host in self.headers.get_all("Host", [])]
        # Any other name may be a web site's, pointed at this machine in order to read the page.
        if hosts not in ([f"127.0.0.1:{self.server.port}"], [f"localhost:{self.server.port}"]):
            self.send_error(HTTPStatus.FORBIDDEN)
        elif path == "/events":
            self._begin("text/event-stream")
            with self.server.feed.reading() as messages:
                for message in messages:
                    self.wfile.write(f"retry: 500\ndata: {message}\n\n".encode())
        elif path in self.server.files:
            self._begin(TYPES[Path(path).suffix])
            self.wfile.write(self.server.files[path])
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def _begin(self, content_type: str) -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", f"{content_type}; charset=utf-8")
        self.send_header("Content-Security-Policy", _POLICY)
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("Cache-Control", "no-store")
        self.end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal is the narrator's."""
