"""Notices a microphone or speaker that fails or returns, and says so."""

from voicegame.base import advice
from voicegame.contract.cue import Lasts
from voicegame.room.microphone import Ears
from voicegame.room.narrator import Narrator

_DEAD_SECONDS = 2.0
_ALIVE_SECONDS = 1.5
_SILENT = "The microphone is silent, so the clock is stopped."
_KEYS_WORK = "To go on by keys, press Space."


class Watchdog:
    def __init__(self, narrator: Narrator, ears: Ears) -> None:
        self._narrator, self._ears = narrator, ears
        self._faults: set[str] = set()
        self._stopping: set[str] = set()
        self._had_worked: set[str] = set()

    @property
    def stops_clock(self) -> bool:
        return bool(self._stopping)

    @property
    def hearing(self) -> bool:
        return self._ears.listening and not ("muted" in self._faults and self._ears.dead_for)

    def carry_on(self) -> None:
        """Someone played anyway, so the fault is not keeping them from the game."""
        self._stopping.clear()

    def check(self) -> bool:
        """True when something has just come back, and players may have lost their place."""
        ears, speaker = self._ears, self._narrator.speaker
        returned = speaker is not None and self._follow("speaker", speaker.working, speaker.fault)
        returned |= self._follow("microphone", ears.microphone.working, ears.microphone.fault)
        if ears.microphone.stand_in and "stand-in" not in self._faults:
            self._faults.add("stand-in")
            self._tell("Your chosen microphone is missing, so I'm using the system's.")
        if ears.fell_behind:
            ears.fell_behind = False
            self._tell("This computer fell behind, and I missed some words. Say them again.")
        # Some microphones give zeros between words. Once is enough to say it, until one proves
        # itself with steady room noise.
        if "muted" not in self._faults and ears.listening and ears.dead_for >= _DEAD_SECONDS:
            self._begin("muted", f"{_SILENT} {advice.fix_for('muted')} {_KEYS_WORK}")
        elif "muted" in self._faults and not ears.dead_for:
            if "muted" in self._stopping:
                self._stopping.discard("muted")
                self._narrator.cut(Lasts.UNTIL_COMMAND)
            if ears.alive_for >= _ALIVE_SECONDS:
                self._end("muted", "I can hear you again.")
                returned = True
        return returned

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
                self._tell(f"I found no {device}. {advice.fix_for(fault)}")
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
