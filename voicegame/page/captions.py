"""The narrator's public lines, from the moment that they are true, however far speech lags."""

from collections.abc import Sequence
from typing import Any

from voicegame.contract.cue import Cue

_MOST_LINES = 16


def with_lines(old: Sequence[str], new: Sequence[str]) -> list[str]:
    """The latest lines, with none twice."""
    return [*(line for line in old if line not in new), *dict.fromkeys(new)][-_MOST_LINES:]


class Captions:
    def __init__(self) -> None:
        self._lines: list[str] = []
        self._latest: list[str] = []
        self._lesson: list[str] = []
        self._latest_was_shown = False

    def add(self, cues: Sequence[Cue]) -> None:
        lines = [line for cue in cues if (line := cue.text or cue.caption)]
        if not lines:
            return
        self._lines = with_lines(self._lines, lines)
        self._latest = with_lines([] if self._latest_was_shown else self._latest, lines)
        self._latest_was_shown = False
        if taught := [cue.text for cue in cues if cue.teaches and cue.text]:
            self._lesson = taught

    def clear_lines(self) -> None:
        self._lines, self._latest = [], []

    def end_lesson(self) -> None:
        self._lesson = []

    def show(self) -> dict[str, Any]:
        """All since a player last acted, the part that is newest, and any help or lesson."""
        self._latest_was_shown = True
        return {"lines": self._lines, "latest": self._latest, "lesson": self._lesson}
