"""The one loop, where the parts meet. Games and menus take turns at calling `poll`."""

import math
from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import TYPE_CHECKING, TypeVar

from voicegame.base.clock import Clock
from voicegame.base.usertext import plain
from voicegame.contract.cue import Cue, Lasts
from voicegame.engine.rules import SEATS, Source
from voicegame.hearing.results import Heard, Situation, Unclear
from voicegame.language.phrasebook import Intent, Phrasebook
from voicegame.page.display import Display
from voicegame.room import controls
from voicegame.room.bindings import BY_KEY
from voicegame.room.inputs import UNKNOWN, Input, Key, Leave, Notice, Said
from voicegame.room.keyboard import LONGEST_LINE, Keyboard, Pressed, Typed
from voicegame.room.menu_phrases import MENU
from voicegame.room.narrator import Narrator
from voicegame.room.trace import Trace, heard_fields
from voicegame.store import settings as options
from voicegame.store.settings import Settings

if TYPE_CHECKING:
    from voicegame.hearing.shouts.voices import Voices
    from voicegame.room.equipment import Equipment
    from voicegame.room.microphone import Ears
    from voicegame.room.watchdog import Watchdog

STEP = 0.02
_SAME_ATTEMPT = 15.0

Result = TypeVar("Result")


def in_background(job: Callable[[], Result]) -> Future[Result]:
    """On a thread that, unlike an executor's, never holds up the program's exit."""
    future: Future[Result] = Future()

    def run() -> None:
        try:
            future.set_result(job())
        except Exception as error:
            future.set_exception(error)

    Thread(target=run, daemon=True).start()
    return future


class Loop:
    simulated = False

    def __init__(
        self, clock: Clock, settings: Settings, trace: Trace, narrator: Narrator, keyboard: Keyboard
    ) -> None:
        self.clock, self.settings, self.trace = clock, settings, trace
        self.narrator, self.keyboard = narrator, keyboard
        self.display = Display()
        self.ears: Ears | None = None
        self.watchdog: Watchdog | None = None
        self.equipment: Equipment | None = None
        self.voices: Voices | None = None
        self.open_settings: Callable[[], None] | None = None
        self.phrasebook = MENU
        self.question_open = self.racing = self._raced = False
        self.stop_asked = self.farewell_said = False
        self.awake_at = clock.now()
        """The last moment at which the machine is known to have been running."""
        self._put_back: list[Input] = []
        self._last_heard = ""
        self._unclear_at = -math.inf
        self._levels: tuple[object, ...] = ()

    def attach(self, ears: "Ears") -> None:
        from voicegame.room.watchdog import Watchdog

        self.ears, self.watchdog = ears, Watchdog(self.narrator, ears)
        ears.use(self.phrasebook)

    def set_microphone(self) -> bool:
        """Open or close it as the settings say. True if it now waits for its key."""
        keyed = controls.needs_microphone_key(self.settings) and self.keyboard.has_keys
        if self.ears:
            self.ears.open = not controls.needs_microphone_key(self.settings)
        return keyed and self.ears is not None

    @property
    def hearing(self) -> bool:
        return self.watchdog is not None and self.watchdog.hearing

    @property
    def heard_until(self) -> float:
        return self.ears.heard_until if self.ears else math.inf

    def use(
        self,
        phrasebook: Phrasebook,
        seats: tuple[str | None, ...] = (),
        voices: "Voices | None" = None,
    ) -> None:
        self.phrasebook = phrasebook
        if self.ears:
            self.ears.use(phrasebook, seats, voices)

    def announce_ready(self, game_time: float) -> None:
        """The trace's time begins here: with the menu, or with a game and its time so far."""
        if self.trace.origin is None:
            self.trace.origin = self.clock.now() - game_time
            self.trace.write(self.clock.now(), "ready")

    @property
    def input_waiting(self) -> bool:
        return bool(self._put_back)

    def put_back(self, *items: Input) -> None:
        self._put_back[:0] = items

    def poll(self, due: float | None = None, awaiting: bool = True) -> list[Input]:
        """Let a moment pass, and return what players did in it.

        Simulated time needs to know when something is next `due`, and whether a person's word
        is `awaiting`.
        """
        if self.stop_asked:
            raise Leave
        if self._put_back:
            items, self._put_back = self._put_back, []
            return items
        self.show()
        found = self._gather(due, awaiting)
        self.narrator.update()
        return [item for item in found if not controls.handle(self, item)]

    def idle(self) -> None:
        """Keep sound running during a short wait. What is typed meanwhile is read afterwards."""
        if self.stop_asked:
            raise Leave
        self._put_back += [item for item in self._step() if isinstance(item, Notice)]
        self.narrator.update()

    def wait_for(self, slow_job: Callable[[], Result]) -> Result:
        job = in_background(slow_job)
        while not job.done():
            self.idle()
        return job.result()

    def show(self) -> None:
        self.display.update(self.narrator.caption, self._last_heard, self.hearing)

    def said(self, sentence: str, at: float, seat: str | None = None) -> Said | None:
        """The sentence that a key stands for, if it means anything here."""
        intent = self.phrasebook.parse(sentence)
        return Said(intent, at, Source.KEY, seat) if intent else None

    def close(self) -> None:
        self.keyboard.close()
        self.display.update(self.narrator.caption, self._last_heard, False)
        self.display.close()
        if self.equipment:
            self.equipment.close()
        self.trace.close()

    def _step(self) -> list[Input]:
        self.awake_at = self.clock.now()
        self.clock.wait(STEP)
        found: list[Input] = []
        if self.clock.slept():
            found.append(Notice.SLEPT)
        if self.equipment:
            self.equipment.update()
        return found + self._listen()

    def _gather(self, due: float | None, awaiting: bool) -> list[Input]:
        found = self._step()
        match self.keyboard.poll(racing=self.racing):
            case Typed() as line:
                found += self._typed(line)
            case Pressed() as press:
                found += self._pressed(press)
            case None if self.keyboard.closed and awaiting and self._deserted():
                raise Leave
        return found

    def _deserted(self) -> bool:
        """Input has ended. With a pipe, play goes on by voice if there is a microphone."""
        never_heard = self.ears is None or (
            self.ears.microphone.fault and not self.ears.microphone.openings
        )
        return self.keyboard.has_keys or bool(never_heard)

    def _listen(self) -> list[Input]:
        narrator, speaker = self.narrator, self.narrator.speaker
        if narrator.earpiece:
            narrator.earpiece.blocks()
        if self.ears is None:
            if speaker:
                speaker.blocks()
            self._set_levels(ducked=False)
            return []
        if self._raced != self.racing and controls.needs_microphone_key(self.settings):
            self.ears.open = self.racing  # Nobody has time for a key before a shout.
        self._raced = self.racing
        situation = Situation(self.question_open, self.racing, narrator.saying)
        results = self.ears.poll(speaker, situation)
        self._set_levels(self.ears.speaking)
        found: list[Input] = [Notice.RECOVERED] if self.watchdog and self.watchdog.check() else []
        for result in results:
            found += self._unclear(result) if isinstance(result, Unclear) else self._heard(result)
        return found

    def _set_levels(self, ducked: bool) -> None:
        outputs = list(filter(None, (self.narrator.speaker, self.narrator.earpiece)))
        volume = controls.gain(self.settings.number(options.VOLUME))
        levels = (volume, ducked, *((output, output.openings) for output in outputs))
        if levels != self._levels:
            self._levels = levels
            for output in outputs:
                output.set_levels(volume, ducked and output is self.narrator.speaker)

    def _heard(self, heard: Heard) -> list[Input]:
        intent = heard.intent
        if intent.answer and not self.question_open:
            return []
        self._unclear_at = -math.inf
        self._note(heard)
        if intent.name == "yes" and heard.over_narration:
            self.narrator.cut(Lasts.UNTIL_MOVE)
            self.narrator.say([Cue("Was that a yes?")], remember=False)
            return []
        if not self.racing and controls.needs_microphone_key(self.settings):
            self.set_microphone()
        return [Said(intent, heard.onset, Source.VOICE, heard.seat, heard.tie)]

    def _unclear(self, unclear: Unclear) -> list[Input]:
        again = unclear.onset - self._unclear_at < _SAME_ATTEMPT
        self._unclear_at = -math.inf if again else unclear.onset
        self.narrator.chime("unclear", "I didn't catch that.")
        if again and not self.racing and not self.narrator.busy:
            self.narrator.say([Cue("Say it again, or say help me.", stops_clock=True)], False)
        return []

    def _typed(self, line: Typed) -> list[Input]:
        if len(line.text) > LONGEST_LINE:
            self.narrator.tell(f"That line is over {LONGEST_LINE} letters. Type help.", "refused")
            return []
        text = plain(line.text)
        prefix, colon, rest = text.partition(":")
        seat = prefix.strip().casefold() if colon and prefix.strip().casefold() in SEATS else None
        intent = (seat and self.phrasebook.parse(rest)) or self.phrasebook.parse(text)
        if not intent:
            return [Said(Intent(UNKNOWN, text), line.at, Source.TYPED)]
        self._note(Heard(intent, line.at, line.at, line.at, seat))
        return [Said(intent, line.at, Source.TYPED, seat)]

    def _pressed(self, press: Pressed) -> list[Input]:
        binding = BY_KEY.get(press.key)
        if binding and binding.sentence:
            return [self.said(binding.sentence, press.at) or Key("unused", press.at)]
        if binding or press.key == "unsent" or press.key in tuple("123456789"):
            return [Key(binding.role if binding else press.key, press.at)]
        return [Key("unused", press.at)]

    def _note(self, heard: Heard) -> None:
        # A move's words can name cards, and the page is for the whole room.
        self._last_heard = "" if self.narrator.keeps_secrets else heard.text
        self.trace.write(self.clock.now(), "heard", **heard_fields(heard, self.trace.origin or 0))
