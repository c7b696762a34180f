"""Hands the large-print page what the whole room knows, whenever that changes."""

import threading
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import msgspec

from voicegame.base import system

if TYPE_CHECKING:
    from voicegame.page.server import Screen

IN_A_MENU: Mapping[str, Any] = {
    "game": None,
    "title": "voicegame",
    "view": None,
    "names": {},
    "bots": [],
    "running": False,
    "paused": False,
}


class Display:
    def __init__(self) -> None:
        self.board = IN_A_MENU
        self.game_time = 0.0
        self._screen: Screen | None = None
        self._shown: tuple[object, ...] = ()

    def open(self, browser: bool) -> str:
        """Serve the page, and return its address."""
        import webbrowser

        from voicegame.page.server import Screen

        self._screen = self._screen or Screen()
        if browser and system.has_desktop():
            address = self._screen.address
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        return self._screen.address

    def update(self, said: str, heard: str, listening: bool) -> None:
        if self._screen is None or self._shown == (self.board, said, heard, listening):
            return
        self._shown = (self.board, said, heard, listening)
        view = msgspec.to_builtins(self.board["view"])
        captions = {"said": said, "heard": heard, "listening": listening}
        self._screen.show({**self.board, "view": view, "now": self.game_time, **captions})

    def close(self) -> None:
        if self._screen:
            self._screen.close()
