"""What one seat's phone shows besides the table: its buttons, and the words for it alone."""

from typing import Any

from voicegame.contract.game import Choices
from voicegame.language.phrasebook import Intent

SETTLING_SECONDS = 1.0
_BACK = "Back"
_MOST_LINES = 4


class Handset:
    def __init__(self) -> None:
        self._lists: list[Choices] = []
        self._extras: list[tuple[str, Intent]] = []
        self._serial = 0
        self._lines: list[str] = []
        self._answer, self._answers = "", 0

    def offer(self, moves: Choices | None, extras: list[tuple[str, Intent]]) -> None:
        """The player keeps their place in a list for as long as the moves stay the same."""
        old = self._lists[0] if self._lists else None
        if (moves is not old and moves != old) or extras != self._extras:
            self._lists, self._extras = [moves] if moves else [], extras
            self._serial += 1

    def press(self, serial: int, button: int) -> Intent | None:
        """None if it only opened a list, or was aimed at buttons that have since gone."""
        entries = [*self._entries(), *self._extras]
        if serial != self._serial or not 0 <= button < len(entries):
            return None
        self._serial += 1
        action = entries[button][1]
        if isinstance(action, Intent):
            del self._lists[1:]
            return action
        self._lists = [*self._lists, action] if action else self._lists[:-1]
        return None

    def whisper(self, line: str, asked_for: bool) -> None:
        """Only what was asked for is spoken, as the phone may be lying on the table."""
        self._lines = [*(old for old in self._lines if old != line), line][-_MOST_LINES:]
        if asked_for:
            self.answer(line)

    def answer(self, words: str) -> None:
        self._answer, self._answers = words, self._answers + 1

    def clear_words(self) -> None:
        self._lines, self._answer = [], ""

    def shown(self) -> dict[str, Any]:
        return {
            "prompt": self._lists[-1].prompt if self._lists else "",
            "buttons": [label for label, _ in self._entries()],
            "extras": [label for label, _ in self._extras],
            "serial": self._serial,
            "private": self._lines,
            "answer": self._answer,
            "answers": self._answers,
        }

    def _entries(self) -> list[tuple[str, Intent | Choices | None]]:
        if not self._lists:
            return []
        return [*self._lists[-1].entries, *[(_BACK, None)] * (len(self._lists) > 1)]
