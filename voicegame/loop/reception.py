"""Takes in what was heard, typed or pressed: notes it for the trace, or asks for it again."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from voicegame.base.clock import Clock
from voicegame.base.usertext import plain
from voicegame.contract.cue import Cue, Lasts
from voicegame.input import interpretation
from voicegame.input.expecting import Expecting
from voicegame.input.interpretation import Doubt, Reading
from voicegame.input.items import Key, Said
from voicegame.input.keyboard import LONGEST_LINE, Pressed, Typed
from voicegame.language.phrasebook import Intent
from voicegame.narration.narrator import Narrator
from voicegame.narration.trace import Trace, heard_fields, typed_fields

if TYPE_CHECKING:
    from voicegame.hearing.results import Heard, Unclear

_SAME_ATTEMPT = 15.0


class Reception:
    def __init__(self, clock: Clock, trace: Trace, narrator: Narrator) -> None:
        self.caption = ""
        """The latest words, if the whole room may see them."""
        self._clock, self._trace, self._narrator = clock, trace, narrator
        self._unclear_at = -math.inf

    def heard(self, heard: Heard | Unclear, expecting: Expecting) -> list[Said]:
        from voicegame.hearing.results import Heard  # Here, as text play loads no hearing.

        reading = interpretation.of_speech(heard, expecting, self._narrator.busy)
        if reading.recognised and isinstance(heard, Heard):
            self._unclear_at = -math.inf
            self._note(reading.recognised, heard_fields(heard, self._trace.origin or 0))
        return self._pass_on(reading, heard.onset, expecting)

    def entered(self, entered: Typed | Pressed, expecting: Expecting) -> Sequence[Said | Key]:
        if isinstance(entered, Pressed):
            return [interpretation.of_key(entered, expecting.phrasebook)]
        if len(entered.text) > LONGEST_LINE:
            self._narrator.tell(f"That line is over {LONGEST_LINE} letters. Type help.", "refused")
            return []
        text, at = plain(entered.text), entered.at
        reading = interpretation.of_line(text, at, expecting, self._narrator.busy)
        if (intent := reading.recognised) and isinstance(reading.meant, Said):
            since_origin = at - (self._trace.origin or 0)
            self._note(intent, typed_fields(intent, reading.meant.seat, since_origin))
        return self._pass_on(reading, at, expecting)

    def _pass_on(self, reading: Reading, at: float, expecting: Expecting) -> list[Said]:
        match reading.meant:
            case Said() as said:
                return [said]
            case Doubt.MAYBE_YES:
                self._narrator.cut(Lasts.UNTIL_MOVE)
                self._narrator.say([Cue("Was that a yes?")], remember=False)
            case Doubt.UNCLEAR:
                self._unclear(at, expecting.racing)
        return []

    def _unclear(self, at: float, racing: bool) -> None:
        again = at - self._unclear_at < _SAME_ATTEMPT
        self._unclear_at = -math.inf if again else at
        self._narrator.chime("unclear", "I didn't catch that.")
        if again and not racing and not self._narrator.busy:
            self._narrator.say([Cue("Say it again, or say help me.", stops_clock=True)], False)

    def _note(self, intent: Intent, fields: dict[str, object]) -> None:
        # A move's words can name cards, and the page is for the whole room.
        self.caption = "" if self._narrator.keeps_secrets else intent.text
        self._trace.write(self._clock.now(), "heard", **fields)
