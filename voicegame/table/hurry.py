"""Keeps back the telling of the bots' moves, so that they can be summed up instead."""

from collections.abc import Sequence
from typing import Any

from voicegame.contract.cue import Cue
from voicegame.contract.game import Scene, Script
from voicegame.engine.events import Event


class Hurry:
    def __init__(self, script: Script[Any]) -> None:
        self.asked = False
        """For once, until a person is next awaited."""
        self._script = script
        self._untold: list[Event] = []
        self._scene: Scene[Any] | None = None

    def ask(self) -> None:
        self.asked = True

    def keep_back(self, move: Sequence[Event], scene: Scene[Any]) -> None:
        self._untold += move
        self._scene = scene

    def catch_up(self) -> Sequence[Cue]:
        untold, scene = self._untold, self._scene
        self.asked, self._untold, self._scene = False, [], None
        return self._script.summary(untold, scene) if scene else ()
