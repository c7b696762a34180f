"""Hands the large-print page what the whole room knows, whenever that changes."""

import threading
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import msgspec

from voicegame.base import system

if TYPE_CHECKING:
    from voicegame.page.server import Screen

_IN_A_MENU: Mapping[str, Any] = {
    "game": None,
    "title": "voicegame",
    "view": None,
    "names": {},
    "bots": [],
    "running": False,
    "paused": False,
}


class Display:
    def __init__(self, opens_browser: bool) -> None:
        self._opens_browser = opens_browser
        self._board, self._game_time = _IN_A_MENU, 0.0
        self._screen: Screen | None = None
        self._shown: tuple[object, ...] = ()

    def show_game(self, board: Mapping[str, Any], game_time: float) -> None:
        self._board, self._game_time = board, game_time

    def show_menu(self) -> None:
        self._board = _IN_A_MENU

    def open(self) -> str:
        """Serve the page, and return its address."""
        import webbrowser

        from voicegame.page.server import Screen

        self._screen = self._screen or Screen()
        if self._opens_browser and system.has_desktop():
            address = self._screen.address
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        return self._screen.address

    def update(self, said: str, heard: str, listening: bool) -> None:
        if self._screen is None or self._shown == (self._board, said, heard, listening):
            return
        self._shown = (self._board, said, heard, listening)
        view = msgspec.to_builtins(self._board["view"])
        captions = {"said": said, "heard": heard, "listening": listening}
        self._screen.show({**self._board, "view": view, "now": self._game_time, **captions})

    def close(self) -> None:
        if self._screen:
            self._screen.close()
