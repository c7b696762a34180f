"""People leave, come back and turn up late. A bot keeps the seat warm."""

import contextlib
import re

from voicegame import games
from voicegame.contract.cue import Cue
from voicegame.dialog.answers import Choice
from voicegame.dialog.asking import Back, Dialog
from voicegame.engine.rules import Command, Source
from voicegame.language.names import tidy_name
from voicegame.language.phrasebook import Intent
from voicegame.menu.names import ask_name
from voicegame.table.sitting import Sitting

INTENTS = ("leaving", "returning", "joining", "change_players")
_STAND_IN = "steady"


class Comings:
    def __init__(self, sitting: Sitting, dialog: Dialog) -> None:
        self._sitting, self._dialog = sitting, dialog

    def meet(self, intent: Intent, speaker: str | None) -> str:
        """Returns what to tell the table."""
        seat = intent.get("who")
        with contextlib.suppress(Back):
            match intent.name:
                case "leaving":
                    return self._leave(seat or speaker)
                case "returning":
                    return self._come_back(seat)
                case "joining":
                    return self._join(_newcomer(intent), seat)
            return self._by_list()
        return ""

    def _leave(self, seat: str | None) -> str:
        seat = seat or self._which("Who is leaving?", list(self._sitting.people))
        if seat is None:
            return "Only bots are playing."
        if seat not in self._sitting.people:
            return f"No person is playing as {self._name(seat)}."
        if not self._dialog.confirm([Cue(f"Shall a bot play for {self._name(seat)}?")]):
            return ""
        return self._hand_over(seat)

    def _hand_over(self, seat: str) -> str:
        self._reseat(seat, "bot")
        name = self._name(seat)
        return f"A bot plays for {name}, until you say: {name} is back."

    def _come_back(self, seat: str | None) -> str:
        sitting = self._sitting
        if seat in sitting.people:
            return f"{self._name(seat)} is playing already."
        if seat not in sitting.match.setup.seats:
            return self._join(None)
        if seat not in sitting.away:
            return self._join(None, seat)
        if not self._dialog.confirm([Cue(f"Shall {self._name(seat)} take over from the bot?")]):
            return ""
        return self._give_back(seat)

    def _give_back(self, seat: str) -> str:
        self._reseat(seat, "person")
        return f"Welcome back, {self._name(seat)}."

    def _join(self, newcomer: str | None, seat: str | None = None) -> str:
        sitting = self._sitting
        bots = list(sitting.match.setup.bots)
        if not bots:
            return "No bot has a seat to give up. Join the next game."
        if seat and seat not in bots:
            return "Only a bot's seat can be taken."
        own = [each for each in bots if each not in sitting.away]
        seat = seat or self._which("Which bot's seat?", own or bots) or bots[0]
        name = tidy_name(newcomer or "")
        question = f"Shall {name or 'a person'} take {self._name(seat)}'s seat?"
        if not self._dialog.confirm([Cue(question)]):
            return ""
        return self._welcome(seat, name)

    def _welcome(self, seat: str, name: str = "") -> str:
        others = [name for each, name in self._sitting.names.items() if each != seat]
        if (not name and self._sitting.names) or (name and games.name_clash(name, others)):
            name = ask_name(self._dialog, seat, others)
        self._reseat(seat, "person", name)
        return f"Welcome, {name}. You're {seat}." if name else f"Welcome, {seat.capitalize()}."

    def _by_list(self) -> str:
        sitting = self._sitting

        def label(seat: str) -> str:
            if seat in sitting.people:
                return f"{self._name(seat)} is leaving"
            name = self._name(seat)
            return f"{name} is back" if seat in sitting.away else f"take {name}'s seat"

        choices = [Choice(label(seat), seat, seat) for seat in sitting.match.setup.seats]
        seat = self._dialog.choose("Who is coming or going?", choices)
        if seat in sitting.people:
            return self._hand_over(seat)
        return self._give_back(seat) if seat in sitting.away else self._welcome(seat)

    def _which(self, question: str, seats: list[str]) -> str | None:
        if len(seats) < 2:
            return next(iter(seats), None)
        return self._dialog.choose(question, [Choice(self._name(s), s, s) for s in seats])

    def _reseat(self, seat: str, by: str, called: str | None = None) -> None:
        sitting = self._sitting
        strength = next(iter(sitting.header.setup.bots.values()), _STAND_IN)
        args = {"seat": seat, "by": by, "strength": strength * (by == "bot"), "called": called}
        sitting.play(Command("seat", args, at=sitting.now, source=Source.CLOCK))

    def _name(self, seat: str | None) -> str:
        return self._sitting.scene().name(seat or "")


def _newcomer(intent: Intent) -> str | None:
    """A typed name may be any word."""
    unlisted = re.match(r"(?!someone)(\w+) (is joining|wants to|would like)", intent.text)
    return intent.get("newcomer") or (unlisted[1] if unlisted else None)
