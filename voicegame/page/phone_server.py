"""Serves the phones' page on the home network, and queues what phones send for the game."""

import asyncio
import contextlib
import secrets
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import msgspec
from aiohttp import web

from voicegame.base.errors import UserError
from voicegame.page import ports
from voicegame.page.feed import LONGEST_MESSAGE, Allowance, Feed, converse, send_events
from voicegame.page.hosting import Site
from voicegame.page.phone_messages import Gone, Message

_EASY_PORTS = range(8000, 8010)
_MOST_UNREAD = 1000
_SILENCE_SECONDS = 6.0


@dataclass(eq=False, frozen=True)
class Link:
    """One connection of one phone."""

    peer: str
    feed: Feed


class _PlainLine:
    """The way back from a phone with no WebSocket. It hangs up as one would."""

    def __init__(self, request: web.BaseRequest, hear: Callable[[str], None]) -> None:
        self.peer, self._transport, self._hear = request.remote, request.transport, hear
        self._allowance = Allowance()
        self._patience = asyncio.get_running_loop().call_later(_SILENCE_SECONDS, self.hang_up)

    async def take(self, post: web.BaseRequest) -> bool:
        """False if it is over a limit."""
        length = post.content_length
        if length is None or length >= LONGEST_MESSAGE or not self._allowance.allows_another():
            self.hang_up()
            return False
        self._patience.cancel()
        self._patience = asyncio.get_running_loop().call_later(_SILENCE_SECONDS, self.hang_up)
        if length:  # An empty one only shows that the phone is still there.
            self._hear((await post.content.readexactly(length)).decode(errors="replace"))
        return True

    def hang_up(self) -> None:
        self._patience.cancel()
        if self._transport:
            self._transport.abort()


class PhoneServer:
    def __init__(self, host: str, now: Callable[[], float]) -> None:
        self._now = now
        self._links: set[Link] = set()
        self._plain_lines: dict[str, _PlainLine] = {}
        self._unread: deque[tuple[Link, Message | Gone, float]] = deque()
        wanted = [*ports.last_used("phones"), *_EASY_PORTS]
        try:
            self._site = Site(host, wanted, "phone.html", self._stream, self._post)
        except OSError as error:
            raise UserError(
                f"Phones cannot be served on {host}. Check that it is this computer's address."
            ) from error
        ports.remember("phones", self._site.port)
        self.address = self._site.address

    def messages(self) -> Iterator[tuple[Link, Message | Gone, float]]:
        """Those since last time, each with the moment that it arrived."""
        for _ in range(len(self._unread)):
            yield self._unread.popleft()

    def close(self) -> None:
        for link in self._links.copy():
            link.feed.close()
        self._site.close()

    async def _stream(self, request: web.BaseRequest) -> web.StreamResponse:
        link, spoke = Link(request.remote or "", Feed()), False

        def hear(text: str) -> None:
            nonlocal spoke
            with contextlib.suppress(msgspec.DecodeError):
                message: Message = msgspec.json.decode(text, type=Message)
                # A post can finish after its stream has ended.
                if link in self._links and len(self._unread) < _MOST_UNREAD:
                    spoke = True
                    self._unread.append((link, message, self._now()))

        self._links.add(link)
        key = secrets.token_urlsafe(32)
        try:
            if "Upgrade" in request.headers:
                return await converse(request, link.feed, hear)
            self._plain_lines[key] = _PlainLine(request, hear)
            return await send_events(request, link.feed, key)
        finally:
            self._plain_lines.pop(key, None)
            self._links.discard(link)
            if spoke:
                self._unread.append((link, Gone(), self._now()))

    async def _post(self, request: web.BaseRequest) -> int:
        line = self._plain_lines.get(request.headers.get("Line-Key", ""))
        if line is None or line.peer != request.remote:
            return 403
        return 200 if await line.take(request) else 429
