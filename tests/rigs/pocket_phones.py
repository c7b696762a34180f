"""Phones within this process, which stand in for the network and keep all that they are sent."""

from collections import deque
from collections.abc import Iterator
from typing import Any

from voicegame.loop.loop import Loop
from voicegame.page.phone_messages import Ask, Gone, Hello, Message


class Network:
    """Takes the place of the loop's server."""

    address = "http://phones/"

    def __init__(self, loop: Loop) -> None:
        self.unread: deque[tuple[Phone, Message | Gone, float]] = deque()
        loop.phones._server = self

    def messages(self) -> Iterator[tuple["Phone", Message | Gone, float]]:
        while self.unread:
            yield self.unread.popleft()

    def close(self) -> None:
        pass


class Phone:
    """It is its own link and its own feed, and keeps its token as the page does."""

    def __init__(self, network: Network, token: str = "") -> None:
        self.peer, self.feed, self.token = str(id(self)), self, token
        self.received: list[dict[str, Any]] = []
        self.connect(network)

    @property
    def seat(self) -> str | None:
        return self.received[-1].get("me")

    @property
    def hands(self) -> list[str]:
        return list((self.received[-1].get("view") or {}).get("hands", ()))

    def connect(self, network: Network) -> None:
        self._network = network
        network.unread.append((self, Hello(self.token), 0.0))

    def ask(self, seat: str) -> None:
        self._network.unread.append((self, Ask(seat), 0.0))

    def publish(self, snapshot: dict[str, Any]) -> None:
        self.received.append(snapshot)
        self.token = snapshot.get("token", self.token)
