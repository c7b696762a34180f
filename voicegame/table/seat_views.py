"""A sitting as one seat may know it, which is all that its phone is given."""

from dataclasses import replace
from typing import Any

import msgspec

from voicegame.contract.game import Choices, KeyRole, Reply, Scene
from voicegame.language.agreement import with_plural_verbs
from voicegame.language.phrasebook import Intent
from voicegame.store.roster import Roster
from voicegame.table.sitting import Sitting


class SeatViews:
    def __init__(self, sitting: Sitting) -> None:
        self._sitting, self._script = sitting, sitting.game.script
        self._buttons: dict[str, tuple[int, Choices | None]] = {}

    @property
    def roster(self) -> Roster:
        return self._sitting.roster

    @property
    def paused(self) -> bool:
        return self._sitting.clock.paused

    def view(self, seat: str) -> Any:
        return msgspec.to_builtins(self._sitting.match.view(seat))

    def buttons(self, seat: str) -> Choices | None:
        """They are slow to list, and change only with a move, or with time in a race."""
        moves = self._sitting.moves
        if self._sitting.racing or self._buttons.get(seat, (None,))[0] != moves:
            self._buttons[seat] = moves, self._script.buttons(seat, self._scene(seat))
        return self._buttons[seat][1]

    def answer(self, question: KeyRole, seat: str) -> str:
        """The answer that its key would get. The narrator is not interrupted."""
        scene = self._scene(seat)
        intent = self._script.key(question, seat, scene)
        reply = isinstance(intent, Intent) and self._script.understand(intent, seat, scene, None)
        cues = reply.cues if isinstance(reply, Reply) else ()
        own = [cue.text for cue in cues if cue.to == seat]
        line = " ".join(own or (cue.text for cue in cues if cue.to is None))
        return with_plural_verbs(line, self.roster.pairs)

    def _scene(self, seat: str) -> Scene[Any]:
        """Whomever a script asks about, it finds no hand in here but this seat's."""
        own = self._sitting.match.view(seat)
        return replace(self._sitting.scene(), view_of=lambda anyone: own)
