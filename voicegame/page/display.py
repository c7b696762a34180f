"""Gathers what the whole room knows, and hands it to the large-print page when it changes."""

import threading
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import msgspec

from voicegame.base import system
from voicegame.page.captions import Captions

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
        self.revision = 0
        """Goes up whenever the snapshot changes."""
        self.captions = Captions()
        self._opens_browser = opens_browser
        self._board, self._game_time = _IN_A_MENU, 0.0
        self._family: Mapping[str, Any] = {}
        self._screen: Screen | None = None
        self._shown: Mapping[str, Any] = _IN_A_MENU

    @property
    def in_a_game(self) -> bool:
        return self._board is not _IN_A_MENU

    def show_game(self, board: Mapping[str, Any], game_time: float) -> None:
        self._board, self._game_time = board, game_time

    def show_menu(self) -> None:
        self._board = _IN_A_MENU

    def show_family(self, family: Mapping[str, Any]) -> None:
        """Tonight's tally and the recipe books, to be drawn between games."""
        self._family = family

    def open(self) -> str:
        """Serve the page, and return its address."""
        import webbrowser

        from voicegame.page.server import Screen

        self._screen = self._screen or Screen()
        self._screen.show(self.snapshot())
        if self._opens_browser and system.has_desktop():
            address = self._screen.address
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        return self._screen.address

    def update(self, **room: Any) -> None:
        """`room` is the rest of the snapshot: the open question, what was heard, and so on."""
        shown = {**self._board, **self._family, **self.captions.show(), **room}
        if shown != self._shown:
            self._shown = shown
            self.revision += 1
            if self._screen:
                self._screen.show(self.snapshot())

    def snapshot(self) -> dict[str, Any]:
        view = msgspec.to_builtins(self._shown["view"])
        return {**self._shown, "view": view, "now": self._game_time}

    def close(self) -> None:
        if self._screen:
            self._screen.close()
