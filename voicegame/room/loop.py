"""The one loop, where the parts meet. Games and menus take turns at calling `poll`."""

import math
from collections.abc import Callable

from voicegame.base.background import Result, in_background
from voicegame.base.clock import Clock
from voicegame.contract.cue import Cue, Lasts
from voicegame.page.display import Display
from voicegame.room.controls import Controls, gain
from voicegame.room.equipment import Equipment
from voicegame.room.expecting import Expecting
from voicegame.room.inputs import Input, Leave, Recovered, Stalled
from voicegame.room.interpreter import Interpreter
from voicegame.room.keyboard import Keyboard
from voicegame.room.menu_phrases import MENU
from voicegame.room.narrator import Narrator
from voicegame.room.trace import Trace
from voicegame.room.watchdog import Watchdog
from voicegame.store import settings as options
from voicegame.store.settings import Settings

STEP = 0.02
_PATIENCE = 3.0


class Loop:
    """Its parts are fixed when it is made, and callers change none of its state but by `poll`."""

    simulated = False

    def __init__(
        self,
        clock: Clock,
        settings: Settings,
        trace: Trace,
        equipment: Equipment,
        narrator: Narrator,
        keyboard: Keyboard,
    ) -> None:
        self.clock, self.settings, self.trace = clock, settings, trace
        self.equipment, self.narrator, self.keyboard = equipment, narrator, keyboard
        self.display = Display(opens_browser=not self.simulated)
        self.watchdog = Watchdog(clock, narrator, equipment)
        self.controls = Controls(narrator, settings, self.display, equipment.microphone)
        self._interpreter = Interpreter(clock, trace, narrator)
        self._expecting = Expecting(MENU)
        self._put_back: list[Input] = []
        self._stop_asked = False
        self._awake_at = clock.now()

    @property
    def expecting(self) -> Expecting:
        """As the latest poll gave it. A question in mid-play builds on that."""
        return self._expecting

    @property
    def heard_until(self) -> float:
        return self.equipment.microphone.heard_until if self.equipment.microphone else math.inf

    @property
    def input_waiting(self) -> bool:
        return bool(self._put_back)

    def put_back(self, *items: Input) -> None:
        self._put_back[:0] = items

    def ask_to_stop(self) -> None:
        """The next poll raises `Leave`. A signal handler may call this."""
        self._stop_asked = True

    def poll(self, expecting: Expecting) -> list[Input]:
        """Let a moment pass, and return what players did in it."""
        self._leave_if_asked()
        self._expecting = expecting
        if self._put_back:
            items, self._put_back = self._put_back, []
            return items
        self._show()
        found = self._gather()
        self.narrator.update()
        return [item for item in found if not self.controls.handle(item)]

    def wait_for(self, slow_job: Callable[[], Result]) -> Result:
        job = in_background(slow_job)
        while not job.done():
            self._idle()
        return job.result()

    def wait_for_equipment(self) -> None:
        remark_at = self.clock.now() + _PATIENCE
        while not self.equipment.settled:
            if self.clock.now() > remark_at and self.narrator.has_sound:
                remark_at = math.inf
                self.narrator.say([Cue("One moment.")], remember=False)
            self._idle()

    def let_narrator_finish(self, seconds: float) -> None:
        """At the very end. Another Ctrl-C does not wait."""
        self._stop_asked = False
        clock, narrator, until = self.clock, self.narrator, self.clock.now() + seconds
        while narrator.busy and narrator.has_voice and not self._stop_asked and clock.now() < until:
            clock.wait(STEP)
            narrator.update()
            self._show()
        if narrator.has_sound:
            clock.wait(0.1)
        narrator.flush()

    def close(self) -> None:
        self.keyboard.close()
        self.display.update(self.narrator.caption, self._interpreter.caption, False)
        self.display.close()
        self.equipment.close()
        self.trace.close()

    def _leave_if_asked(self) -> None:
        if self._stop_asked:
            raise Leave

    def _idle(self) -> None:
        """Keep sound running during a short wait. What is typed meanwhile is read afterwards."""
        self._leave_if_asked()
        self._put_back += [item for item in self._step() if isinstance(item, Recovered | Stalled)]
        self.narrator.update()

    def _show(self) -> None:
        self.display.update(self.narrator.caption, self._interpreter.caption, self.watchdog.hearing)

    def _gather(self) -> list[Input]:
        found, expecting = self._step(), self._expecting
        if entered := self.keyboard.poll(racing=expecting.racing):
            found += self._interpreter.entered(entered, expecting.phrasebook)
        elif self.keyboard.closed and expecting.a_person and self._deserted():
            raise Leave
        return found

    def _step(self) -> list[Input]:
        self.clock.wait(STEP)
        found: list[Input] = []
        if stall := self.clock.stall():
            found.append(self.watchdog.stalled(stall, since=self._awake_at))
        self._awake_at = self.clock.now()
        for complaint in self.equipment.update():
            self.narrator.tell(complaint, "fault", Lasts.UNTIL_SAID)
        return found + self._listen()

    def _listen(self) -> list[Input]:
        equipment, expecting = self.equipment, self._expecting
        microphone, speaker = equipment.microphone, equipment.speaker
        results = microphone.poll(speaker, expecting, self.narrator.saying) if microphone else []
        if equipment.earpiece:
            equipment.earpiece.blocks()
        equipment.set_levels(gain(self.settings.number(options.VOLUME)))
        found: list[Input] = [Recovered()] if self.watchdog.check() else []
        spoken = [said for result in results for said in self._interpreter.heard(result, expecting)]
        if spoken and microphone:
            microphone.gate.heard_a_command()
        return [*found, *spoken]

    def _deserted(self) -> bool:
        """Input has ended. With a pipe, play goes on by voice if anything can hear."""
        microphone = self.equipment.microphone
        if self.keyboard.has_keys or microphone is None:
            return True
        never_opened = microphone.device.fault and not microphone.device.openings
        return bool(never_opened) or (self.equipment.settled and microphone.recognizer is None)
