"""The loop for piped play, where the clock moves only as the input says."""

import re
from dataclasses import replace

from voicegame.base.usertext import plain
from voicegame.engine.rules import Source
from voicegame.input.items import Input, Leave
from voicegame.input.keyboard import LONGEST_LINE, Typed
from voicegame.loop.loop import STEP, Loop
from voicegame.loop.pacing import PIPED


class PipedLoop(Loop):
    """A line or a press takes a second, `wait 30` lets time pass, and bots take no real time."""

    pacing = PIPED
    LONGEST_WAIT = 3600
    # Arriving a hair after a deadline keeps rounding from leaving the clock just short of it.
    _HAIR = 1e-7
    _owed_until = 0.0

    def _gather(self) -> list[Input]:
        now, due, awaiting = self.clock.now(), self.expecting.due, self.expecting.a_person
        owing = self._owed_until > now + self._HAIR
        if due is not None and (due <= self._owed_until + 1e-4 or not awaiting):
            self.clock.wait(max(0.0, due - now) + self._HAIR)
        elif owing:
            self.clock.wait(self._owed_until - now)
        elif awaiting:
            return self._next_line(now)
        return []

    def _next_line(self, now: float) -> list[Input]:
        if pressed := self.phones.poll():
            self._owed_until = now + 1
            return [replace(press, at=now, source=Source.TYPED) for press in pressed]
        if self.phones.has_an_answer:
            return []
        wait = STEP if self.phones.address else 0.1
        line = self.keyboard.poll(wait=wait)
        if not isinstance(line, Typed):
            if self.keyboard.closed:
                raise Leave
            # A phone cannot type "wait", so its race runs by itself.
            if self.expecting.racing and any(map(self.phones.is_present, self.phones.people)):
                self._owed_until = now + wait
            return []
        self._owed_until = now + 1
        words = plain(line.text[: LONGEST_LINE + 1]).casefold()
        if not re.match(r"wait\W*\d", words):
            return [*self._reception.entered(Typed(line.text, now), self.expecting)]
        waiting = re.fullmatch(r"wait (\d{1,6}(\.\d+)?|\.\d+) ?(s|seconds?)?\W*", words, re.ASCII)
        if waiting and float(waiting[1]) <= self.LONGEST_WAIT:
            self._owed_until = now + float(waiting[1])
        else:
            self.narrator.tell(f"Wait needs a number of seconds, up to {self.LONGEST_WAIT}.")
        return []
