"""Keeps secret hands secret, and a player in the game, when the way to them is lost."""

from voicegame.contract.cue import Cue, Lasts
from voicegame.dialog.asking import Dialog
from voicegame.input.items import Recovered
from voicegame.phones.phones import Phones
from voicegame.table.sitting import Sitting

_NO_EARPIECE = "I've lost the earpiece. Plug it in, then say continue."


class Secrecy:
    def __init__(self, sitting: Sitting, dialog: Dialog, phones: Phones) -> None:
        self._sitting, self._dialog, self._loop = sitting, dialog, sitting.loop
        self._phones, self._narrator, self._equipment = phones, dialog.narrator, dialog.equipment
        self._seats_given = self._phones.seats_given
        self._excused: set[str] = set()
        """Seats that play on without their phones, until those are back."""

    def pause_if_cut_off(self) -> None:
        """Pause for a missing earpiece or phone, and go on when that phone is back."""
        sitting = self._sitting
        if self._earpiece_missing() and not sitting.clock.paused:
            sitting.pause(why=_NO_EARPIECE)
            self._narrator.interrupt(_NO_EARPIECE, "fault")
        self._hide_hands_once_all_have_phones()
        if sitting.clock.paused and sitting.why_paused in ("", _NO_EARPIECE):
            return
        seat = self._cut_off_seat()
        if seat and sitting.why_paused != (why := self._plea_for(seat)):
            sitting.pause(why=why)
            self._narrator.tell(why, lasts=Lasts.UNTIL_MOVE)
        elif not seat and sitting.clock.paused:
            sitting.clock.resume()
            sitting.advance()
            if not self._loop.input_waiting:
                self._loop.put_back(Recovered())

    def lets_play_go_on(self) -> bool:
        """Whether play may go on. With no private way to a player, only with open hands."""
        if self._earpiece_missing():
            return self._opens_hands("The earpiece is missing.")
        seat = self._cut_off_seat()
        if seat is None or not self._narrator.keeps_secrets:
            agreed = True
        elif self._has_earpiece():
            question = f"Use the earpiece in place of {self._name(seat)}'s phone?"
            if agreed := self._agree(question, seat):
                self._phones.seats.take_back(seat)
        else:
            agreed = self._opens_hands(f"{self._name(seat)} has no phone here.", seat)
        if seat and self._phones.is_present(seat):
            self._narrator.cut(Lasts.UNTIL_MOVE)
            return True
        if seat and agreed:
            self._excused.update(self._sitting.people)
        elif seat:
            self._sitting.pause(why=self._plea_for(seat))
        return agreed

    def _agree(self, question: str, seat: str | None) -> bool:
        """The question ends when that seat's phone is back."""

        def is_back() -> bool:
            return seat is not None and self._phones.is_present(seat)

        return bool(self._dialog.confirm([Cue(question)], is_moot=is_back))

    def _opens_hands(self, why: str, seat: str | None = None) -> bool:
        agreed = self._agree(f"{why} Play with open hands?", seat)
        if agreed:
            self._sitting.change_rules({"secret_hands": False})
        return agreed

    def _hide_hands_once_all_have_phones(self) -> None:
        sitting, phones = self._sitting, self._phones
        joined, self._seats_given = phones.seats_given > self._seats_given, phones.seats_given
        hands_open = sitting.game.has_secrets and not self._narrator.keeps_secrets
        if joined and hands_open and all(seat in phones.seats for seat in sitting.people):
            sitting.change_rules({"secret_hands": True})
            self._narrator.tell("Hands are secret from now on.", lasts=Lasts.UNTIL_SAID)

    def _cut_off_seat(self) -> str | None:
        """A seat that the game is waiting for, whose phone is missing."""
        phones, secret = self._phones, self._narrator.keeps_secrets
        if not (phones.address or (secret and phones.seats)):
            return None
        self._excused = {seat for seat in self._excused if not (secret or phones.is_present(seat))}
        for seat in self._sitting.awaited_people:
            needs_one = seat in phones.seats or (secret and not self._has_earpiece())
            if needs_one and not phones.is_present(seat) and seat not in self._excused:
                return seat
        return None

    def _plea_for(self, seat: str) -> str:
        name, otherwise = self._name(seat), "To play without it, say continue."
        if not self._phones.address:
            return f"{name}'s phone can't reach me. Say use our phones. {otherwise}"
        if seat in self._phones.seats:
            return f"{name}'s phone is away. Wake it, and we go on. {otherwise}"
        return f"Waiting for {name}'s phone to join. {otherwise}"

    def _name(self, seat: str) -> str:
        return self._sitting.scene().name(seat)

    def _has_earpiece(self) -> bool:
        earpiece = self._equipment.earpiece
        return earpiece is not None and earpiece.working

    def _earpiece_missing(self) -> bool:
        """Whether all play must wait for it. With phones, each seat is waited for in its turn."""
        no_phones = not (self._phones.address or self._phones.seats)
        return self._narrator.keeps_secrets and no_phones and not self._has_earpiece()
