"""Serves the phones' page on the home network, and queues what phones send for the game."""

import contextlib
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import msgspec
from aiohttp import web

from voicegame.base.errors import UserError
from voicegame.page import ports
from voicegame.page.hosting import Feed, Site, converse
from voicegame.page.phone_messages import Gone, Message

_EASY_PORTS = range(8000, 8010)
_MOST_UNREAD = 1000


@dataclass(eq=False, frozen=True)
class Link:
    """One connection of one phone."""

    peer: str
    feed: Feed


class PhoneServer:
    def __init__(self, host: str, now: Callable[[], float]) -> None:
        self._now = now
        self._links: set[Link] = set()
        self._unread: deque[tuple[Link, Message | Gone, float]] = deque()
        wanted = [*ports.last_used("phones"), *_EASY_PORTS]
        try:
            self._site = Site(host, wanted, "phone.html", self._stream)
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
                if len(self._unread) < _MOST_UNREAD:
                    spoke = True
                    self._unread.append((link, message, self._now()))

        self._links.add(link)
        try:
            return await converse(request, link.feed, hear)
        finally:
            self._links.discard(link)
            if spoke:
                self._unread.append((link, Gone(), self._now()))
