"""Gathers what the whole room knows, and hands it to the large-print page when it changes."""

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
_LINES_IN_A_GAME, _LINES_IN_A_MENU = 5, 12


class Display:
    def __init__(self, opens_browser: bool) -> None:
        self.revision = 0
        """Goes up whenever the snapshot changes."""
        self._opens_browser = opens_browser
        self._board, self._game_time = _IN_A_MENU, 0.0
        self._family: Mapping[str, Any] = {}
        self._lines: list[str] = []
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

    def add_line(self, said: str) -> None:
        most = _LINES_IN_A_GAME if self.in_a_game else _LINES_IN_A_MENU
        self._lines = [*self._lines, said][-most:]

    def clear_lines(self) -> None:
        self._lines = []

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
        shown = {**self._board, **self._family, "lines": self._lines, **room}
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
