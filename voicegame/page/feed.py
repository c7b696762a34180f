"""Snapshots on their way to a browser, down a WebSocket or else a plain request."""

import asyncio
import contextlib
import json
import time
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from aiohttp import WSMsgType, web

LONGEST_MESSAGE, MOST_MESSAGES_A_SECOND = 512, 20
_HEARTBEAT_SECONDS = 2.0
_PING_SECONDS = 4.0


def _plain(value: Any) -> Any:
    return dict(value) if isinstance(value, Mapping) else list(value)


class Feed:
    """Holds only the newest snapshot, so a slow reader skips some and nothing piles up."""

    def __init__(self) -> None:
        self._newest = ("null", time.monotonic())
        self._readers: set[tuple[asyncio.AbstractEventLoop, asyncio.Event]] = set()
        self._closed = False

    def publish(self, snapshot: Mapping[str, Any]) -> None:
        text = json.dumps(snapshot, default=_plain)
        if text != self._newest[0]:
            self._newest = (text, time.monotonic())
            self._wake_readers()

    def close(self) -> None:
        self._closed = True
        self._wake_readers()

    async def stream_to(self, send: Callable[[str], Awaitable[None]]) -> None:
        """Until it is closed. It repeats itself, so that a page can tell a dead game by silence."""
        news = asyncio.Event()
        reader = (asyncio.get_running_loop(), news)
        self._readers.add(reader)
        try:
            while True:
                news.clear()
                closed, (text, published) = self._closed, self._newest
                # With its age, a page loaded later can still tell the time left.
                age = time.monotonic() - published
                await send(f'{{"snapshot":{text},"age":{age:.3f},"closed":{json.dumps(closed)}}}')
                if closed:
                    return
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(news.wait(), _HEARTBEAT_SECONDS)
        except ConnectionError:
            pass
        finally:
            self._readers.discard(reader)

    def _wake_readers(self) -> None:
        for loop, news in self._readers.copy():
            with contextlib.suppress(RuntimeError):  # Its site has just closed.
                loop.call_soon_threadsafe(news.set)


class Allowance:
    """Of one connection's messages."""

    def __init__(self) -> None:
        self._second, self._count = 0, 0

    def allows_another(self) -> bool:
        now = int(time.monotonic())
        self._second, self._count = now, self._count + 1 if now == self._second else 1
        return self._count <= MOST_MESSAGES_A_SECOND


async def converse(
    request: web.BaseRequest, feed: Feed, hear: Callable[[str], None]
) -> web.StreamResponse:
    """Send a feed down a WebSocket, and pass on what comes back. Over a limit, it hangs up."""
    line = web.WebSocketResponse(
        timeout=0.1, heartbeat=_PING_SECONDS, compress=False, max_msg_size=LONGEST_MESSAGE
    )
    await line.prepare(request)

    async def send_feed() -> None:
        await feed.stream_to(line.send_str)
        await line.close()

    sending, allowance = asyncio.create_task(send_feed()), Allowance()
    try:
        async for message in line:
            if message.type is not WSMsgType.TEXT or not allowance.allows_another():
                break
            hear(message.data)
    finally:
        sending.cancel()
    return line


async def send_events(request: web.BaseRequest, feed: Feed, key: str = "") -> web.StreamResponse:
    """Send a feed as server-sent events, after any `key` with which the page may post."""
    events = web.StreamResponse(
        headers={"Content-Type": "text/event-stream", "Cache-Control": "no-store"}
    )
    await events.prepare(request)
    if key:
        await events.write(f"event: key\ndata: {key}\n\n".encode())
    await feed.stream_to(lambda text: events.write(f"data: {text}\n\n".encode()))
    return events
