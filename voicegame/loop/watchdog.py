"""Notices a microphone or speaker that fails or returns, or a machine that stalls."""

import math

from voicegame.base import advice
from voicegame.base.clock import Clock, Stall
from voicegame.contract.cue import Lasts
from voicegame.equipment.equipment import Equipment
from voicegame.input.items import Stalled
from voicegame.narration.narrator import Narrator

_DEAD_SECONDS = 2.0
_ALIVE_SECONDS = 1.5
_LONG_STALL = 6.0
_KEEPING_UP = 600.0
_OVERLOADED = (
    "This computer fell behind, so I may miss words. Say them again, and close other programs."
)
_SILENT = "The microphone is silent, so the clock is stopped."
_PRESS_TAB = "Press Tab each time before you speak."
_KEYS_WORK = "To go on by keys, press Space."


class Watchdog:
    def __init__(
        self, clock: Clock, narrator: Narrator, equipment: Equipment, has_keys: bool
    ) -> None:
        self._clock, self._narrator, self._equipment = clock, narrator, equipment
        self._times_behind, self._overloaded_at = 0, -math.inf
        self._dismissed = self._key_explained = False
        self._has_keys = has_keys
        self._faults: set[str] = set()
        self._stopping: set[str] = set()
        self._had_worked: set[str] = set()

    @property
    def stops_clock(self) -> bool:
        return bool(self._stopping)

    @property
    def hearing(self) -> bool:
        microphone = self._equipment.microphone
        if microphone is None:
            return False
        return microphone.listening and not ("muted" in self._faults and microphone.dead_for)

    def dismiss(self) -> None:
        """Stop watching, for a caller that reports faults itself."""
        self._dismissed = True

    def stalled(self, stall: Stall, since: float) -> Stalled:
        if self._equipment.microphone:
            self._equipment.microphone.start_afresh()
        if stall.asleep or stall.seconds > _LONG_STALL:
            return Stalled(since, "The computer slept" if stall.asleep else "The game was held up")
        self._overloaded()
        return Stalled(since, "")

    def carry_on(self) -> None:
        """Someone played anyway, so the fault is not keeping them from the game."""
        self._stopping.clear()

    def check(self) -> bool:
        """True when something has just come back, and players may have lost their place."""
        microphone, speaker = self._equipment.microphone, self._equipment.speaker
        if microphone is None or self._dismissed:
            return False
        returned = speaker is not None and self._follow("speaker", speaker.working, speaker.fault)
        returned |= self._follow("microphone", microphone.device.working, microphone.device.fault)
        for device in filter(None, (speaker, microphone.device)):
            if device.working and device.news:
                self._narrator.tell(device.news, "ok", Lasts.UNTIL_MOVE)
                device.news, returned = "", returned or device.openings > 1
        self.explain_the_key()
        if microphone.device.stand_in and "stand-in" not in self._faults:
            self._faults.add("stand-in")
            self._tell("Your chosen microphone is missing, so I'm using the system's.")
        if microphone.times_behind > self._times_behind:
            self._times_behind = microphone.times_behind
            self._overloaded()
        # Some microphones give zeros between words. Once is enough to say it, until one proves
        # itself with steady room noise.
        if (
            "muted" not in self._faults
            and microphone.listening
            and microphone.dead_for >= _DEAD_SECONDS
        ):
            self._begin("muted", f"{_SILENT} {advice.fix_for('muted')} {_KEYS_WORK}")
        elif "muted" in self._faults and not microphone.dead_for:
            if "muted" in self._stopping:
                self._stopping.discard("muted")
                self._narrator.cut(Lasts.UNTIL_COMMAND)
            if microphone.alive_for >= _ALIVE_SECONDS:
                self._end("muted", "I can hear you again.")
                returned = True
        return returned

    def explain_the_key(self) -> None:
        """Each time that the microphone comes to need one."""
        microphone = self._equipment.microphone
        if microphone is None or not self._has_keys:
            return
        gate = microphone.gate
        if gate.will_need_key and not self._key_explained:
            other_way = " With headphones, change that in settings." * gate.overhears_reader
            self._narrator.tell(f"{_PRESS_TAB}{other_way}", lasts=Lasts.UNTIL_SAID)
        self._key_explained = gate.will_need_key

    def _overloaded(self) -> None:
        """Said once, until the machine has kept up for a good while."""
        if self._clock.now() > self._overloaded_at + _KEEPING_UP and not self._dismissed:
            self._tell(_OVERLOADED)
        self._overloaded_at = self._clock.now()

    def _follow(self, device: str, working: bool, fault: str) -> bool:
        if working:
            self._had_worked.add(device)
        if working and device in self._faults:
            self._end(device, f"The {device} is back.")
            return True
        if fault and device not in self._faults:
            if device in self._had_worked:
                self._begin(
                    device, f"I've lost the {device}, so the clock is stopped. {_KEYS_WORK}"
                )
            else:
                self._faults.add(device)
                trouble = "can't open the" if advice.is_refusal(fault) else "found no"
                self._tell(f"I {trouble} {device}. {advice.fix_for(fault)}")
        return False

    def _begin(self, fault: str, news: str) -> None:
        self._faults.add(fault)
        self._stopping.add(fault)
        self._narrator.interrupt(news, "fault")

    def _end(self, fault: str, news: str) -> None:
        self._faults.discard(fault)
        self._stopping.discard(fault)
        self._narrator.tell(news, "ok", Lasts.UNTIL_MOVE)

    def _tell(self, news: str) -> None:
        self._narrator.tell(news, "fault", Lasts.UNTIL_MOVE)
