"""The one loop, where the parts meet. Games and menus take turns at calling `poll`."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from voicegame.base.background import Result, in_background
from voicegame.base.clock import Clock
from voicegame.contract.cue import Cue, Lasts
from voicegame.equipment.equipment import Equipment
from voicegame.input.expecting import Expecting, Question
from voicegame.input.items import Input, Key, Leave, Recovered, Said, Stalled
from voicegame.input.keyboard import Keyboard, Typed
from voicegame.input.menu_phrases import MENU
from voicegame.loop.controls import Controls, gain
from voicegame.loop.pacing import LIVE
from voicegame.loop.reception import Reception
from voicegame.loop.watchdog import Watchdog
from voicegame.narration.narrator import Narrator
from voicegame.narration.trace import Trace
from voicegame.page.display import Display
from voicegame.phones.phone_host import PhoneHost
from voicegame.phones.phones import Phones, TableAnswer
from voicegame.store import settings as options
from voicegame.store.settings import Settings

STEP = 0.02
_PATIENCE = 3.0


class Loop:
    """Its parts are fixed when it is made, and callers change none of its state but by `poll`."""

    pacing = LIVE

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
        self.display = Display(self.pacing.opens_browser)
        self.watchdog = Watchdog(clock, narrator, equipment, keyboard.has_keys)
        self.phones = Phones(clock, self.display, self.pacing.settling)
        self._phone_host = PhoneHost(self.phones, narrator, self.pacing.settling)
        self.controls = Controls(
            narrator, settings, self.display, equipment.microphone, self._phone_host
        )
        narrator.confide_in(self.phones.confide)
        narrator.caption_with(self.display.captions.add)
        self._reception = Reception(clock, trace, narrator)
        self._expecting = Expecting(MENU)
        self._put_back: list[Input] = []
        self._stop_asked = False
        self._awake_at = clock.now()

    @property
    def expecting(self) -> Expecting:
        """What the latest poll was waiting for. A question in mid-play builds on that."""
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
        if expecting.racing and not self._expecting.racing:
            self.display.captions.clear_lines()  # Nothing is said in a race, so they would linger.
        self._expecting = expecting
        if self._put_back:
            items, self._put_back = self._put_back, []
            return items
        if question := self._phone_host.ask_the_table(expecting, self.clock.now()):
            return self._await_answer(question)
        return self._moment()

    def pass_time(self, seconds: float) -> None:
        """Wait, and drop whatever players do meanwhile."""
        until = self.clock.now() + seconds
        while self.clock.now() < until:
            self.poll(Expecting(self._expecting.phrasebook))

    def use_phones(self, address: str) -> None:
        """Serve phones at this address, or else the home network's. Raises `UserError`."""
        self._phone_host.invite(address)
        self._phone_host.open_once_warned()
        while self._phone_host.is_opening:
            self._idle()
            self._phone_host.open_once_warned()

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
        """Wait for the last words of the evening. Another Ctrl-C does not wait."""
        self._stop_asked, self._expecting = False, Expecting(MENU)
        clock, narrator, until = self.clock, self.narrator, self.clock.now() + seconds
        while narrator.busy and narrator.is_heard and not self._stop_asked and clock.now() < until:
            clock.wait(STEP)
            narrator.update()
            self._show()
        if narrator.has_sound:
            clock.wait(0.1)
        narrator.flush()

    def close(self) -> None:
        self.keyboard.close()
        self._expecting = Expecting(MENU)
        self._show()
        self.display.close()
        self.phones.close()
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

    def _moment(self) -> list[Input]:
        self._show()
        found = self._gather()
        self.phones.note_words(found, self._expecting)
        self.narrator.update()
        self._phone_host.update()
        # Beside any other words it might outlive its question, and reach the game.
        if answer := self.phones.take_answer(is_alone=not found):
            return self._unhandled(self._from_a_phone(answer))
        items = self._unhandled(found)
        if any(isinstance(item, Said | Key) for item in items):
            self.display.captions.clear_lines()
        return items

    def _unhandled(self, items: Sequence[Input]) -> list[Input]:
        return [item for item in items if not self.controls.handle(item)]

    def _from_a_phone(self, answer: TableAnswer) -> Sequence[Input]:
        self.display.captions.clear_lines()
        if answer.credit:
            self.narrator.cut(Lasts.UNTIL_COMMAND)
            self.narrator.say([Cue(answer.credit, lasts=Lasts.UNTIL_SAID)], remember=False)
        return self._reception.entered(Typed(answer.words, self.clock.now()), self._expecting)

    def _await_answer(self, question: Question) -> list[Input]:
        """Wait for a yes or no about a phone. The caller learns only that time stood still."""
        since, before = self.clock.now(), self._expecting
        self._expecting = Expecting(
            before.phrasebook, question, ("yes", "no"), speakers=before.speakers
        )
        others: list[Input] = []
        while self._phone_host.is_asking:
            self._leave_if_asked()
            others += [item for item in self._moment() if not self._phone_host.takes_answer(item)]
        self._expecting, self._put_back = before, others or [Recovered()]
        return [Stalled(since, "")]

    def _show(self) -> None:
        expecting = self._expecting
        self.display.update(
            question=self._for_the_room(expecting.listed or expecting.question),
            takes_moves=expecting.takes_moves,
            heard=self._reception.caption,
            listening=self.watchdog.hearing,
            joining=self._phone_host.joining,
        )
        self.phones.show(expecting)

    def _for_the_room(self, question: Question | None) -> dict[str, Any] | None:
        if question is None:
            return None
        if question.secret and self.narrator.keeps_secrets:
            return {"to": question.to}
        return {"to": question.to, "text": question.text, "choices": list(question.choices)}

    def _gather(self) -> list[Input]:
        found, expecting = [*self._step(), *self.phones.poll()], self._expecting
        if entered := self.keyboard.poll(racing=expecting.racing):
            found += self._reception.entered(entered, expecting)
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
        spoken = [said for result in results for said in self._reception.heard(result, expecting)]
        if spoken and microphone:
            microphone.gate.heard_a_command()
        return [*found, *spoken]

    def _deserted(self) -> bool:
        """Whether nobody can play, now that input has ended. After a pipe, a voice still can."""
        microphone = self.equipment.microphone
        if self.keyboard.has_keys or microphone is None:
            return True
        never_opened = microphone.device.fault and not microphone.device.openings
        return bool(never_opened) or (self.equipment.settled and microphone.recognizer is None)
