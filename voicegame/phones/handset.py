"""What one seat's phone shows besides the table: its buttons, and the words for it alone."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from voicegame.base.clock import Clock
from voicegame.contract.cue import Cue
from voicegame.contract.game import Choices
from voicegame.language.phrasebook import Intent
from voicegame.page.captions import with_lines

_TOO_LATE = "Too late. The buttons had just changed."
_BACK = "Back"
_MOST_LINES = 4


class Buttons(NamedTuple):
    moves: Choices | None = None
    constants: Sequence[tuple[str, Intent]] = ()
    """They stay while the moves change, so a press is never too late."""
    takes_words: bool = False


class Handset:
    def __init__(self, clock: Clock, settling: float) -> None:
        """A press within `settling` seconds of a button's change was meant for what it was."""
        self._clock, self._settling, self._settled_at = clock, settling, -math.inf
        self._offered = Buttons()
        self._lists: list[Choices] = []
        self._serial = 0
        self._lines: list[str] = []
        self._lesson: list[str] = []
        self._answer, self._answers = "", 0

    def offer(self, buttons: Buttons) -> None:
        """The player keeps their place in a list for as long as the moves stay the same."""
        if buttons == self._offered:
            return
        moves = buttons.moves
        if moves and moves.follows_on and buttons.constants == self._offered.constants:
            self._settled_at = -math.inf
        elif self._entries():
            self._unsettle()
        self._offered, self._lists = buttons, [moves] if moves else []
        self._serial += 1

    def press(self, serial: int, button: int) -> tuple[str, Intent] | None:
        """Its label and meaning. None if it only opened a list, or the buttons have since gone."""
        entries = [*self._entries(), *self._extras()]
        is_current = serial == self._serial and 0 <= button < len(entries)
        is_constant = is_current and entries[button] in self._offered.constants
        if self._clock.now() < self._settled_at and not is_constant:
            self.answer(_TOO_LATE)
            return None
        if not is_current:
            return None
        self._serial += 1
        self.clear_answer()
        label, action = entries[button]
        if isinstance(action, Intent):
            del self._lists[1:]
            if not (is_constant or self._lists[0].follows_on):
                self._unsettle()  # The same word may now stand for the next card.
            return label, action
        self._lists = [*self._lists, action] if action else self._lists[:-1]
        return None

    def takes_words(self, serial: int) -> bool:
        """Whether the question that was typed at is still open. It is then taken as answered."""
        is_open = self._offered.takes_words and serial == self._serial
        self._serial += is_open
        return is_open

    def whisper(self, cue: Cue, asked_for: bool) -> None:
        """Show a secret. It is spoken only if asked for, as the phone may lie on the table."""
        self._lines = with_lines(self._lines, [cue.text])[-_MOST_LINES:]
        if cue.teaches:
            self._lesson = with_lines(self._lesson, [cue.text])
        if asked_for:
            self.answer(cue.text)

    def answer(self, words: str) -> None:
        self._answer, self._answers = words, self._answers + 1

    def clear_answer(self) -> None:
        self._answer = ""

    def clear_words(self) -> None:
        self._lines, self._lesson, self._answer = [], [], ""

    def shown(self) -> dict[str, Any]:
        return {
            "prompt": self._lists[-1].prompt if self._lists else "",
            "buttons": [label for label, _ in self._entries()],
            "extras": [label for label, _ in self._extras()],
            "takes_words": self._offered.takes_words,
            "serial": self._serial,
            "private": self._lines,
            "private_lesson": self._lesson,
            "answer": self._answer,
            "answers": self._answers,
        }

    def _unsettle(self) -> None:
        self._settled_at = self._clock.now() + self._settling

    def _extras(self) -> list[tuple[str, Intent]]:
        return [*self._offered.constants, *(self._lists[0].aside if self._lists else ())]

    def _entries(self) -> list[tuple[str, Intent | Choices | None]]:
        if not self._lists:
            return []
        return [*self._lists[-1].entries, *([(_BACK, None)] if len(self._lists) > 1 else [])]
