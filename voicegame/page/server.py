"""Serves the shared page on loopback, and streams the newest snapshot to each browser."""

from collections.abc import Mapping
from typing import Any

from aiohttp import web

from voicegame.base.errors import UserError, reason
from voicegame.page import ports
from voicegame.page.feed import Feed, converse, send_events
from voicegame.page.hosting import Site


class Screen:
    """A read-only page at `address`. No browser, however slow, can hold up the caller."""

    def __init__(self) -> None:
        self._feed = Feed()
        try:
            self._site = Site("127.0.0.1", ports.last_used("table"), "index.html", self._stream)
        except OSError as error:
            raise UserError(f"The table cannot be shown: {reason(error)}.") from error
        ports.remember("table", self._site.port)
        self.address = self._site.address

    def show(self, snapshot: Mapping[str, Any]) -> None:
        """Replace what the page shows. Hand it only what the whole room may see."""
        self._feed.publish(snapshot)

    def close(self) -> None:
        self._feed.close()
        self._site.close()

    async def _stream(self, request: web.BaseRequest) -> web.StreamResponse:
        """The page prefers a WebSocket, as a browser allows only six event streams to a site."""
        if "Upgrade" in request.headers:
            return await converse(request, self._feed, lambda message: None)
        return await send_events(request, self._feed)
