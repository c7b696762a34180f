"""A small web site on one address, served from a thread of its own so that it delays nothing."""

import asyncio
import contextlib
import logging
import socket
import threading
import time
from collections.abc import Awaitable, Callable, Iterable
from pathlib import Path
from typing import cast

from aiohttp import web

from voicegame.page.files import TYPES, page_files

MOST_CONNECTIONS, MOST_FROM_ONE_ADDRESS = 128, 32
_LONGEST_LINE = 8190
_REQUEST_SECONDS = 15.0
_FAREWELL_SECONDS = 0.3

# Not aiohttp's own, which would print on the narrator's terminal.
log = logging.getLogger(__name__)
log.addHandler(logging.NullHandler())

Stream = Callable[[web.BaseRequest], Awaitable[web.StreamResponse]]
Post = Callable[[web.BaseRequest], Awaitable[int]]
"""Returns the status to answer with."""


class Site:
    """The page's files, with `stream` and `post` at /events. Raises `OSError` if none listens."""

    def __init__(
        self, host: str, ports: Iterable[int], front: str, stream: Stream, post: Post | None = None
    ) -> None:
        self.socket = _listening(host, ports)
        self.port: int = self.socket.getsockname()[1]
        self.address = f"http://{host}:{self.port}/"
        names = (host, "localhost") if host == "127.0.0.1" else (host,)
        self._hosts = [f"{name}:{self.port}" for name in names]
        self._files = {
            f"/{name}": content
            for name, content in page_files().items()
            if name == front or not name.endswith(".html")
        }
        self._front, self._stream, self._post = f"/{front}", stream, post
        self._peers: dict[asyncio.Transport, str] = {}
        self._streaming: set[asyncio.Transport | None] = set()
        self._loop = asyncio.SelectorEventLoop()
        self._loop.set_exception_handler(lambda _, what: log.error("%s", what))
        self._closing = asyncio.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def close(self) -> None:
        """Readers get a moment to pass on the last snapshot, which often names the winner."""
        with contextlib.suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join(2.0)

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        self._server = web.Server(
            self._answer,
            handler_cancellation=True,
            logger=log,
            access_log=None,
            max_line_size=_LONGEST_LINE,
            max_field_size=_LONGEST_LINE,
            lingering_time=0,
            auto_decompress=False,
        )
        listener = await self._loop.create_server(
            lambda: _ConnectionLimiter(self._admit), sock=self.socket
        )
        await self._closing.wait()
        listener.close()
        until = time.monotonic() + _FAREWELL_SECONDS
        while self._streaming and time.monotonic() < until:
            await asyncio.sleep(0.01)
        for transport in self._peers:
            transport.abort()
        await asyncio.sleep(0)

    def _admit(self, transport: asyncio.Transport) -> None:
        peer = (transport.get_extra_info("peername") or ("",))[0]
        self._peers = {old: at for old, at in self._peers.items() if not old.is_closing()}
        alike = sum(at == peer for at in self._peers.values())
        if len(self._peers) >= MOST_CONNECTIONS or alike >= MOST_FROM_ONE_ADDRESS:
            transport.abort()
            return
        self._peers[transport] = peer
        handler = self._server()
        transport.set_protocol(handler)
        handler.connection_made(transport)
        self._loop.call_later(_REQUEST_SECONDS, self._drop_unless_streaming, transport)

    def _drop_unless_streaming(self, transport: asyncio.Transport) -> None:
        if transport not in self._streaming:
            transport.abort()

    async def _answer(self, request: web.BaseRequest) -> web.StreamResponse:
        host = ",".join(request.headers.getall("Host", ())).lower()
        path = self._front if request.path == "/" else request.path
        # Any other name may be a web site's, pointed at this machine in order to read the page.
        if host not in self._hosts:
            return self._reply(403)
        if request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            return self._reply(403)
        if self._post and (request.method, path) == ("POST", "/events"):
            return self._reply(await self._post(request))
        if request.method != "GET":
            return self._reply(501)
        if path == "/events":
            return await self._keep_streaming(request)
        if path not in self._files:
            return self._reply(404)
        return self._reply(200, self._files[path], TYPES[Path(path).suffix])

    async def _keep_streaming(self, request: web.BaseRequest) -> web.StreamResponse:
        transport = request.transport
        self._streaming.add(transport)
        try:
            return await self._stream(request)
        finally:
            self._streaming.discard(transport)
            if transport:
                self._loop.call_later(1.0, transport.abort)

    def _reply(self, status: int, body: bytes = b"", kind: str = "text/plain") -> web.Response:
        # Older Safari does not count a page's own WebSocket as 'self'.
        sockets = " ".join(f"ws://{host}" for host in self._hosts)
        headers = {
            "Content-Security-Policy": f"default-src 'self'; connect-src 'self' {sockets}; "
            "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
            "Cross-Origin-Resource-Policy": "same-origin",
            "X-Content-Type-Options": "nosniff",
            "Cache-Control": "no-store",
        }
        reply = web.Response(
            status=status, body=body, headers=headers, content_type=kind, charset="utf-8"
        )
        reply.force_close()
        return reply


class _ConnectionLimiter(asyncio.Protocol):
    """Sees each connection before aiohttp, which sets no limit on their number."""

    def __init__(self, admit: Callable[[asyncio.Transport], None]) -> None:
        self._admit = admit

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._admit(cast(asyncio.Transport, transport))


def _listening(host: str, ports: Iterable[int]) -> socket.socket:
    """A socket on the first of these ports that is free, or else on any."""
    for port in ports:
        with contextlib.suppress(OSError):
            return socket.create_server((host, port))
    return socket.create_server((host, 0))
