"""What one seat's phone shows besides the table: its buttons, and the words for it alone."""

import math
from collections.abc import Sequence
from typing import Any

from voicegame.base.clock import Clock, RealClock
from voicegame.contract.game import Choices
from voicegame.language.phrasebook import Intent

SETTLING_SECONDS = 1.0
"""A press this soon after a button's meaning changed was meant for what it was before."""

_TOO_LATE = "Too late. The buttons had just changed."
_BACK = "Back"
_MOST_LINES = 4


class Handset:
    def __init__(self, clock: Clock) -> None:
        self._clock, self._settled_at = clock, -math.inf
        self._lists: list[Choices] = []
        self._extras: list[tuple[str, Intent]] = []
        self._serial = 0
        self._lines: list[str] = []
        self._answer, self._answers = "", 0

    def offer(self, moves: Choices | None, extras: list[tuple[str, Intent]]) -> None:
        """The player keeps their place in a list for as long as the moves stay the same."""
        old = self._lists[0] if self._lists else None
        if (moves is not old and moves != old) or extras != self._extras:
            if moves and moves.follows_on and extras == self._extras:
                self._settled_at = -math.inf
            elif self._entries():
                self._unsettle()
            self._lists, self._extras = [moves] if moves else [], extras
            self._serial += 1

    def press(self, serial: int, button: int) -> Intent | None:
        """None if it only opened a list, or was aimed at buttons that have since gone."""
        entries = [*self._entries(), *self._extras, *self._aside()]
        is_current = serial == self._serial and 0 <= button < len(entries)
        is_constant = is_current and entries[button] in self._extras
        if self._clock.now() < self._settled_at and not is_constant:
            self.answer(_TOO_LATE)
            return None
        if not is_current:
            return None
        self._serial += 1
        action = entries[button][1]
        if isinstance(action, Intent):
            del self._lists[1:]
            if not (is_constant or self._lists[0].follows_on):
                self._unsettle()  # The same word may now stand for the next card.
            return action
        self._lists = [*self._lists, action] if action else self._lists[:-1]
        return None

    def whisper(self, line: str, asked_for: bool) -> None:
        """Show a secret. It is spoken only if asked for, as the phone may lie on the table."""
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
            "extras": [label for label, _ in (*self._extras, *self._aside())],
            "serial": self._serial,
            "private": self._lines,
            "answer": self._answer,
            "answers": self._answers,
        }

    def _unsettle(self) -> None:
        # Piped play has no haste: each press takes its second.
        if isinstance(self._clock, RealClock):
            self._settled_at = self._clock.now() + SETTLING_SECONDS

    def _aside(self) -> Sequence[tuple[str, Intent]]:
        return self._lists[0].aside if self._lists else ()

    def _entries(self) -> list[tuple[str, Intent | Choices | None]]:
        if not self._lists:
            return []
        return [*self._lists[-1].entries, *([(_BACK, None)] if len(self._lists) > 1 else [])]
