"""People leave, come back, turn up late or need help. A bot keeps the seat warm."""

import contextlib
import re

from voicegame import games
from voicegame.contract.cue import Cue, Lasts
from voicegame.dialog.answers import Choice
from voicegame.dialog.asking import Back, Dialog
from voicegame.engine.rules import Command, Data, Source
from voicegame.language import manners
from voicegame.language.names import is_no_name, said_as, tidy_name
from voicegame.language.phrasebook import Intent
from voicegame.menu.names import ask_how_said_once, ask_name
from voicegame.menu.ready import explain_help
from voicegame.store.family_format import Person
from voicegame.table.header import rules_for_newcomer
from voicegame.table.sitting import Sitting

INTENTS = ("leaving", "returning", "joining", "sharing", "young_child", "change_players")
_STAND_IN = "steady"
_BEFORE_THE_VERB = re.compile(
    r"(?:can )?(\S+(?: \S+)??) (is|wants|would|will|takes|joins?|play|shares)\b"
)
_SOMEONE = ("someone", "i")


class SeatChanges:
    def __init__(self, sitting: Sitting, dialog: Dialog) -> None:
        self._sitting, self._dialog = sitting, dialog

    def handle(self, intent: Intent, speaker: str | None) -> str:
        """Returns what to tell the table."""
        seat = intent.get("who")
        with contextlib.suppress(Back):
            match intent.name:
                case "leaving":
                    return self._leave(seat or speaker)
                case "returning":
                    return self._come_back(seat)
                case "joining":
                    name = _newcomer(intent)
                    # "Nobody wants to play" is only table talk.
                    return "" if is_no_name(name) else self._join(name, seat)
                case "sharing":
                    return self._share(seat or "", _newcomer(intent))
                case "young_child":
                    return self._give_help(seat)
            return self._by_list()
        return ""

    def _leave(self, seat: str | None) -> str:
        seat = seat or self._which("Who is leaving?", list(self._sitting.people))
        if seat is None:
            return "Only bots are playing."
        if seat not in self._sitting.people:
            return f"No person is playing as {self._name(seat)}."
        both = "both " if self._name(seat) in self._sitting.roster.pairs else ""
        if not self._dialog.confirm([Cue(f"Shall a bot play for {both}{self._name(seat)}?")]):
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
            return self._join()
        if seat not in sitting.roster.away:
            return self._join(seat=seat)
        if not self._dialog.confirm([Cue(f"Shall {self._name(seat)} take over from the bot?")]):
            return ""
        return self._give_back(seat)

    def _give_back(self, seat: str) -> str:
        self._reseat(seat, "person")
        return f"Welcome back, {self._name(seat)}."

    def _join(self, name: str = "", seat: str | None = None) -> str:
        sitting, roster = self._sitting, self._sitting.roster
        name = sitting.family.spelt(name)
        if own := self._seat_called(name):
            return self._come_back(own)
        bots = list(roster.setup.bots)
        if seat and seat not in roster.setup.seats:
            return f"Nobody is playing as {seat}."
        if not (seat or bots):
            alone = [each for each in roster.people if not roster.players[each][1:]]
            how = "shares with" if alone else "takes over from"
            example = f"{name or 'someone'} {how} {self._name((alone or roster.people)[-1])}"
            return f"No bot has a seat to give up. Join the next game, or say: {example}."
        free = [each for each in bots if each not in roster.away]
        seat = seat or self._which("Which bot's seat?", free or bots) or bots[0]
        question = f"Shall {name or 'a person'} take {self._name(seat)}'s seat?"
        if not self._dialog.confirm([Cue(question)]):
            return ""
        return self._welcome(seat, name)

    def _welcome(self, seat: str, name: str = "") -> str:
        sitting, roster, family = self._sitting, self._sitting.roster, self._sitting.family
        others = [other for s in roster.people if s != seat for other in roster.called.get(s, ())]
        if (not name and roster.names) or (name and games.name_clash(name, others)):
            name = ask_name(self._dialog, seat, others, family=family.names)
        if own := self._seat_called(name):
            return self._give_back(own) if own in roster.away else self._come_back(own)
        identity = {"player": self._meet(name, seat)} if name else {}
        self._reseat(seat, "person", called=name, **identity)
        sitting.change_rules(self._rules_for(seat, family.person(name)))
        return f"Welcome, {name}. You're {seat}." if name else f"Welcome, {seat.capitalize()}."

    def _share(self, seat: str, name: str) -> str:
        roster, family = self._sitting.roster, self._sitting.family
        name = family.spelt(name)
        if is_no_name(name):
            return ""
        if own := self._seat_called(name):
            return self._come_back(own)
        if seat not in roster.people:
            return f"No person is playing as {self._name(seat)}."
        if roster.players[seat][1:]:
            return f"{self._name(seat)} share that seat already."
        if seat in roster.guests:
            return f"Any two of you can play as {seat}. Just take turns to speak."
        host = self._name(seat)
        if not self._dialog.confirm([Cue(f"Shall {name or 'a person'} share {host}'s seat?")]):
            return ""
        others = [other for names in roster.called.values() for other in names]
        if not name or games.name_clash(name, others):
            name = ask_name(self._dialog, seat, others, "What's their name?", family=family.names)
        if name:
            self._reseat(seat, "person", partner=name, player=self._meet(name, seat))
            self._add_rules(seat, family.person(name))
        return f"Welcome{name and ', '}{name}. You play with {host}."

    def _give_help(self, seat: str | None) -> str:
        sitting, dialog, family = self._sitting, self._dialog, self._sitting.family
        seat = seat or self._which("Who is the young child?", list(sitting.people))
        if seat is None or seat not in sitting.people:
            return "Only a person can have a young child's help."
        if not dialog.confirm([Cue(f"Shall {self._name(seat)} have a young child's help?")]):
            return ""
        self._add_rules(seat, Person(young=True))
        explain_help(dialog, family, sitting.game.name, [self._name(seat)])
        # Of two who share, it is not known which is the child.
        names = sitting.roster.called.get(seat, ())
        return family.note_young(names[0], True) if len(names) == 1 else ""

    def _meet(self, name: str, seat: str) -> str:
        """Returns their identity, with which the family knows them from now on."""
        family = self._sitting.family
        if complaint := family.note_people([name]):
            self._dialog.tell(complaint, "fault", Lasts.UNTIL_SAID)
        ask_how_said_once(self._dialog, family, name, seat)
        return family.records.player(name).id

    def _rules_for(self, seat: str, person: Person) -> Data:
        game, in_force = self._sitting.game, self._sitting.house_rules
        return rules_for_newcomer(game, in_force, self._dialog.settings, seat, person)

    def _add_rules(self, seat: str, person: Person) -> None:
        """Nothing that the seat has already is taken away."""
        in_force, brought = self._sitting.house_rules, self._rules_for(seat, person)
        self._sitting.change_rules({k: v for k, v in brought.items() if k not in in_force})

    def _seat_called(self, name: str) -> str | None:
        """The seat that this person already has."""
        held = self._sitting.roster.players.items()
        return next((seat for seat, each in held if name and name in (p.name for p in each)), None)

    def _by_list(self) -> str:
        sitting = self._sitting

        def label(seat: str) -> str:
            if seat in sitting.people:
                return f"{self._name(seat)} is leaving"
            name = self._name(seat)
            return f"{name} is back" if seat in sitting.roster.away else f"take {name}'s seat"

        choices = [Choice(label(seat), seat, seat) for seat in sitting.match.setup.seats]
        seat = self._dialog.choose("Who is coming or going?", choices)
        if seat in sitting.people:
            return self._hand_over(seat)
        return self._give_back(seat) if seat in sitting.roster.away else self._welcome(seat)

    def _which(self, question: str, seats: list[str]) -> str | None:
        if len(seats) < 2:
            return next(iter(seats), None)
        return self._dialog.choose(question, [Choice(self._name(s), s, s) for s in seats])

    def _reseat(self, seat: str, by: str, **newcomer: str) -> None:
        sitting = self._sitting
        strength = next(iter(sitting.header.setup.bots.values()), _STAND_IN)
        args = {"seat": seat, "by": by, "strength": strength if by == "bot" else "", **newcomer}
        sitting.play(Command("seat", args, at=sitting.now, source=Source.CLOCK))

    def _name(self, seat: str | None) -> str:
        return self._sitting.scene().name(seat or "")


def _newcomer(intent: Intent) -> str:
    """Their name, or nothing. A typed name may be any word, or any two."""
    words = intent.text.split()
    # The last opening is the longest, so that "now Zork" is only Zork.
    begin = max(begin for begin, _ in manners.openings(words))
    written = _BEFORE_THE_VERB.match(" ".join(words[begin:]))
    name = written[1] if written else ""
    known = intent.get("newcomer") or ""
    name = known if known and len(name.split()) <= len(said_as(known).split()) else name
    return "" if name in _SOMEONE else tidy_name(name)
