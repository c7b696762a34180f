"""The narrator's part in seating phones: the address, the asking, and the taking back."""

import math
import re
import sys
from collections import Counter
from collections.abc import Iterator
from typing import Any

from voicegame.base import advice
from voicegame.base import clock as real_time
from voicegame.base.errors import UserError
from voicegame.contract.cue import Cue, Lasts
from voicegame.input.expecting import YES_NO, Expecting, Question
from voicegame.input.items import UNKNOWN, Input, Key, Said
from voicegame.language.english import number, sentence
from voicegame.narration.narrator import Narrator
from voicegame.page import home_network
from voicegame.phones.phones import Caller, Phones

REFUSALS_EACH, REFUSALS_IN_ALL = 3, 6
# These are real seconds, as phones are real even when the game's clock is simulated.
ANSWER_SECONDS = 20.0
NOBODY_SECONDS = 75.0
_WARNING = "Opening the game to your home network. If a firewall asks, allow it."
_SHUT = "The table is taking no more requests. Ask them to say: use our phones."
_ANSWERS = {"yes": True, "enter": True, "no": False, "back": False}


class PhoneHost:
    def __init__(self, phones: Phones, narrator: Narrator, settling: float) -> None:
        self._phones, self._narrator, self._settling = phones, narrator, settling
        self._opening = False
        self._hosts: list[str] = []
        """This computer's addresses, with the one in use first."""
        self._offered_another = False
        self._code: list[str] = []
        self._refusals: Counter[str] = Counter()
        self._answers_from = 0.0
        self._quiet_since, self._advise_at = -math.inf, math.inf

    @property
    def is_opening(self) -> bool:
        return self._opening

    @property
    def is_asking(self) -> bool:
        return self._phones.asker is not None

    @property
    def joining(self) -> dict[str, Any] | None:
        """The address and its code, for the shared page, while anyone has no phone."""
        phones = self._phones
        if not phones.address or all(seat in phones.seats for seat in phones.people):
            return None
        return {"address": phones.address, "code": self._code}

    def invite(self, address: str = "") -> None:
        """Nothing listens until the warning has been said. Raises `UserError`."""
        self._refusals.clear()
        self._narrator.cut(Lasts.UNTIL_COMMAND)
        if self._offered_another and not self._phones.visited:
            self._hosts, self._opening = [*self._hosts[1:], self._hosts[0]], True
        elif self._phones.address:
            self._give_address()
        elif not self._opening:
            self._hosts, self._opening = home_network.addresses_to_serve(address), True
            self._narrator.tell(_WARNING, lasts=Lasts.UNTIL_SAID)

    def open_once_warned(self) -> None:
        """Raises `UserError`."""
        if self._opening and not self._narrator.busy:
            self._opening = self._offered_another = False
            self._serve()
            self._code = home_network.code_rows(self._phones.address)
            self._give_address()

    def take_back(self, seat: str | None) -> None:
        name = sentence(self._name(seat) if seat else "that seat")
        if seat is None or seat not in self._phones.seats:
            news = f"{name} has no phone. To add one, say use our phones."
            self._narrator.reply(news, "refused")
        else:
            self._phones.seats.take_back(seat)
            self._narrator.reply(f"{name}'s phone has lost its seat.", "ok")

    def update(self) -> None:
        try:
            self.open_once_warned()
        except UserError as error:
            self._narrator.tell(str(error), "fault")
        while self._phones.given_up:
            name = sentence(self._name(self._phones.given_up.pop()))
            self._narrator.tell(f"{name}'s phone has given up its seat.", "ok", Lasts.UNTIL_SAID)
        now = real_time.now()
        if self._narrator.busy:
            self._quiet_since = now
        if self._phones.asker:
            if self._phones.asker.wants not in self._phones.people:
                self._refuse("That phone has gone.", "")
            elif now > self._quiet_since + ANSWER_SECONDS:
                self._refuse("No answer, so no seat.", "Nobody answered. Ask again.")
        elif now > self._advise_at:
            self._advise_at = math.inf
            if not self._phones.visited:
                news = f"No phone has got through. {advice.fix_for('phones')}"
                self._offered_another = len(self._hosts) > 1
                if self._offered_another:
                    news += f" Or say use our phones, to try my other address, {self._hosts[1]}."
                self._narrator.tell(news, "fault", Lasts.UNTIL_MOVE)

    def ask_the_table(self, expecting: Expecting, now: float) -> Question | None:
        """Ask about a waiting phone, if this is a moment when a yes can mean nothing else."""
        while (caller := self._phones.next_asker()) and self._is_shut_to(caller):
            self._phones.turn_away(caller, _SHUT)
        if caller is None or expecting.racing or "yes" in expecting.likely:
            return None
        self._phones.asker, self._quiet_since = caller, real_time.now()
        # A yes that was already on its way is for the question that this one displaces.
        self._answers_from = now + (self._settling if expecting.question else 0.0)
        text = f"{self._question(caller)} Yes or no?"
        self._narrator.cut(Lasts.UNTIL_MOVE)
        self._narrator.tell(text, "ok", Lasts.UNTIL_MOVE)
        is_held = caller.wants and self._phones.is_present(caller.wants)
        return Question(text, to=caller.wants if is_held else None, answers=YES_NO)

    def takes_answer(self, item: Input) -> bool:
        """Any other command ends the question, and is left for the game."""
        if self._phones.asker is None or not isinstance(item, Said | Key):
            return False
        word = item.role if isinstance(item, Key) else item.intent.name
        if word in ("help", UNKNOWN) or (word in _ANSWERS and item.at < self._answers_from):
            self._narrator.reply(
                f"Does that phone get {self._name(self._phones.asker.wants)}'s seat? Say yes or no."
            )
            return True
        self._narrator.cut(Lasts.UNTIL_MOVE)
        if word not in _ANSWERS:
            self._refuse("", "The table was busy. Ask again.")
        elif _ANSWERS[word] and (seat := self._phones.asker.wants):
            self._phones.admit(self._phones.asker)
            self._phones.asker = None
            self._narrator.tell(
                f"{sentence(self._name(seat))} has a phone.", "ok", Lasts.UNTIL_SAID
            )
        else:
            self._refuse("No seat for that phone.", "The table said no.")
        return word in _ANSWERS

    def _serve(self) -> None:
        """On the first address that will open. Windows lists those of unplugged adapters too."""
        while True:
            try:
                return self._phones.serve(self._hosts[0])
            except UserError:
                del self._hosts[0]
                if not self._hosts:
                    raise

    def _name(self, seat: str | None) -> str:
        return (seat and self._phones.name(seat)) or str(seat)

    def _question(self, caller: Caller) -> str:
        seat, name = caller.wants, self._name(caller.wants)
        if caller.stayed and name == seat:
            return f"{sentence(name)} is a new player. Is the {seat} phone theirs?"
        if caller.stayed:
            return f"Is the {seat} phone {name}'s now?"
        if seat in self._phones.seats:
            return f"Another phone asks to take over {name}'s seat."
        return f"A phone asks for {name}'s seat."

    def _refuse(self, news: str, for_the_phone: str) -> None:
        caller, self._phones.asker = self._phones.asker, None
        assert caller
        self._refusals[caller.link.peer] += not caller.stayed
        if self._is_shut_to(caller):
            news += " I'll ask no more for it, until you say use our phones."
            for_the_phone = _SHUT
        self._phones.turn_away(caller, for_the_phone)
        self._narrator.cut(Lasts.UNTIL_MOVE)
        if news:
            self._narrator.tell(news.strip(), lasts=Lasts.UNTIL_SAID)

    def _is_shut_to(self, caller: Caller) -> bool:
        refusals = self._refusals
        return refusals[caller.link.peer] >= REFUSALS_EACH or refusals.total() >= REFUSALS_IN_ALL

    def _give_address(self) -> None:
        narrator, address = self._narrator, self._phones.address
        self._advise_at = real_time.now() + NOBODY_SECONDS
        # A screen reader would read out every square of it.
        has_code = sys.stdout.isatty() and not narrator.has_a_reader
        if has_code:
            narrator.print(home_network.code_for_terminal(address))
        narrator.print(address)
        parts = list(_in_words(address))
        lines = [
            f"On each phone, {'scan the code, or ' if has_code else ''}open this address.",
            *(parts if narrator.has_voice else [" ".join(parts)]),
            "To hear it again, say use our phones.",
        ]
        narrator.say(
            Cue(
                line,
                lasts=Lasts.UNTIL_MOVE,
                delay=0.5 if narrator.has_voice else 0.0,
                stops_clock=True,
            )
            for line in lines
        )


def _in_words(address: str) -> Iterator[str]:
    """A group at a time, digit by digit, for someone who is typing it."""
    for digits, mark in re.findall(r"(\d+)([.:/])", address):
        spelt = ", ".join(number(int(digit)) if int(digit) else "zero" for digit in digits)
        yield sentence(spelt) + {".": ", dot.", ":": ", colon.", "/": "."}[mark]
