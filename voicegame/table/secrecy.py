"""Keeps secret hands secret when the way to a player is lost."""

from voicegame.contract.cue import Cue
from voicegame.dialog.asking import Dialog
from voicegame.table.sitting import Sitting


class Secrecy:
    def __init__(self, sitting: Sitting, dialog: Dialog) -> None:
        self._sitting, self._dialog, self._loop = sitting, dialog, sitting.loop

    def pause_if_cut_off(self) -> None:
        if self._earpiece_missing() and not self._sitting.clock.paused:
            self._sitting.pause()
            news = "I've lost the earpiece. Plug it in, then say continue."
            self._loop.narrator.interrupt(news, "fault")

    def lets_play_go_on(self) -> bool:
        """Without the earpiece, only with open hands."""
        if self._earpiece_missing():
            if not self._dialog.confirm([Cue("The earpiece is missing. Play with open hands?")]):
                return False
            self._sitting.change_rules({"secret_hands": False})
        return True

    def _earpiece_missing(self) -> bool:
        earpiece = self._loop.equipment.earpiece
        return self._loop.narrator.keeps_secrets and not (earpiece and earpiece.working)
