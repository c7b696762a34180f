"""What the game remembers of a family: its people, the tables they sat at, and their records."""

import os
import time
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import ExitStack
from copy import deepcopy
from dataclasses import replace
from pathlib import Path

import msgspec

from voicegame.base.errors import UserError, reason
from voicegame.base.files import changing, write_whole
from voicegame.base.usertext import read_lines
from voicegame.contract.game import Baking, Feat, Value
from voicegame.engine.events import GameOver
from voicegame.engine.rules import SEATS
from voicegame.language.names import said_as, written_as
from voicegame.store import results
from voicegame.store.family_format import (
    Person,
    Records,
    Tally,
    Tonight,
    TooNew,
    decode,
    encode,
    id_from,
    is_playable,
)
from voicegame.store.lineup import Lineup
from voicegame.store.roster import Roster

__all__ = ["Family", "Lineup"]

_MOST_BYTES = 1_000_000
_MOST_TABLES = 40

_Change = Callable[[Records], str | None]


class Family:
    """Each method that changes something returns any news or complaint that is worth saying."""

    def __init__(self, file: Path | None) -> None:
        """A file that cannot be read is named in `complaint`, and never written over."""
        self._file = file
        self._stored = Records.empty()
        self._missed: list[_Change] = []
        """Changes that the file has still to take."""
        self._off = "" if file else "piped play keeps no records"
        self._failure = ""
        self.complaint = self._read()
        self._records = self._stored

    @property
    def records(self) -> Records:
        """To read only. Each change makes new ones."""
        return self._records

    @property
    def failure(self) -> str:
        """Why some changes are waiting to be written, if any are."""
        return self._failure

    @property
    def caveat(self) -> str:
        """To follow any word of a record or a change that is not in the file."""
        if self._off:
            return f"That isn't saved, as {self._off}."
        return self._failure and f"That isn't saved yet: {self._failure}. I'll keep trying."

    @property
    def tables(self) -> list[Lineup]:
        """The latest first, with the help that each person has by now."""
        return [self.with_help(_no_namesake(t)) for t in self._records.tables if t.people]

    @property
    def last(self) -> Lineup | None:
        return next(iter(self.tables), None)

    @property
    def names(self) -> list[str]:
        """Whoever played last comes first. Guests are left out."""
        seated = [name for table in self._records.tables for name in table.everyone]
        return [n for n in dict.fromkeys([*seated, *self._records.people]) if not is_guest(n)]

    @property
    def in_order(self) -> list[str]:
        """The same names as they were first known, so that each keeps its number in a menu."""
        return [name for name in self._records.people if not is_guest(name)]

    @property
    def tonight(self) -> Tonight:
        return self._records.tonight(time.time())

    @property
    def sayings(self) -> dict[str, str]:
        """How each name sounds, of those who were asked."""
        return {name: person.said for name, person in self._records.people.items() if person.said}

    def person(self, name: str) -> Person:
        """A blank for a stranger."""
        return self._records.people.get(name) or Person()

    def tally(self, name: str, game: str) -> Tally:
        return self.person(name).games.get(game) or Tally()

    def recipes(self, name: str) -> list[str]:
        return [recipe for tally in self.person(name).games.values() for recipe in tally.recipes]

    def spelt(self, name: str, seated: Collection[str] = ()) -> str:
        """As the family writes it, if it is one of theirs who is not `seated` already."""
        return written_as(name, [known for known in self.names if known not in seated])

    def with_help(self, lineup: Lineup) -> Lineup:
        """A copy. Help follows a known person, and stays with the seat of anyone else."""

        def is_helped(seat: str) -> bool:
            known = [people[name].young for name in lineup.at(seat) if name in people]
            return any(known) if known else seat in lineup.children

        people = self._records.people
        children = list(filter(is_helped, lineup.people))
        return replace(deepcopy(lineup), children=children)

    def own_rules(self, lineup: Lineup) -> dict[str, Value]:
        """As house rules for these people's seats. Of two who share, the first has the say."""
        return {
            f"{rule}_{seat}": value
            for name, seat in reversed(lineup.everyone.items())
            for rule, value in self.person(name).rules.items()
        }

    def was_asked(self, question: str) -> bool:
        return question in self._records.asked

    def hints(self, lineup: Lineup) -> int:
        """Hints fade as games are finished, and come back for anyone's first."""
        game = lineup.game
        all_know_it = all(game in self.person(name).games for name in lineup.everyone)
        return max(0, 2 - self._records.finished.get(game, 0) // 2) if all_know_it else 2

    def note_asked(self, question: str) -> str:
        def change(records: Records) -> None:
            if question not in records.asked:
                records.asked.append(question)

        return self._change(change)

    def note_lineup(self, lineup: Lineup) -> str:
        """A tutorial is nobody's usual table."""

        def kind(table: Lineup) -> object:
            return table.game, table.company, table.ladder

        def change(records: Records) -> None:
            others = [table for table in records.tables if kind(table) != kind(noted)]
            records.tables = [deepcopy(noted), *others][:_MOST_TABLES]
            for name, seat in noted.everyone.items():
                person = records.person(name)
                # A shared seat's help does not say which of the two is the child.
                person.young = person.young if seat in noted.partners else seat in noted.children

        noted = deepcopy(lineup)
        return self._change(change) if is_playable(noted) and noted.mode != "tutorial" else ""

    def note_people(self, names: Collection[str]) -> str:
        """They have sat down, so from now on they can be renamed or forgotten."""

        def change(records: Records) -> None:
            for name in strangers:
                records.person(name)

        strangers = [name for name in names if name not in self._records.people]
        return self._change(change) if strangers else ""

    def note_baking(self, roster: Roster, baked: Sequence[Baking]) -> str:
        def change(records: Records) -> str:
            return " ".join(results.fill_books(records, replace(roster, records=records), baked))

        return self._change(change) if baked and _counts(roster) and not self._off else ""

    def note_result(self, roster: Roster, result: GameOver, feats: Sequence[Feat] = ()) -> str:
        def change(records: Records) -> str:
            players = replace(roster, records=records)
            return " ".join(results.count(records, players, result, feats, now))

        now = time.time()
        return self._change(change) if _counts(roster) else ""

    def note_young(self, name: str, young: bool) -> str:
        def change(records: Records) -> None:
            person = records.person(name)
            person.young = young

        return self._change(change, announced=True)

    def note_saying(self, name: str, said: str) -> str:
        def change(records: Records) -> None:
            records.person(name).said = said

        return self._change(change, announced=True)

    def note_rules(self, name: str, rules: Mapping[str, Value | None]) -> str:
        """None takes a value of their own away."""

        def change(records: Records) -> None:
            person = records.person(name)
            merged = {**person.rules, **rules}
            person.rules = {rule: value for rule, value in merged.items() if value is not None}

        return self._change(change, announced=True)

    def note_voices_copied(self) -> str:
        return self._change(lambda records: records.voices_by_seat.clear())

    def rename(self, old: str, new: str) -> str:
        def change(records: Records) -> str:
            if new in records.people:
                return f"There is already someone called {new}."
            own = records.player(old).id
            person = records.person(old)
            # In their old place, which is their number in the menus.
            records.people = {new if n == old else n: each for n, each in records.people.items()}
            person.id, person.said = own, ""
            person.earlier_names = [n for n in (*person.earlier_names, old) if n != new]
            for table in records.tables:
                firsts = {s: table.names.get(s) or s.capitalize() for s in table.people}
                seats = [seat for seat, name in firsts.items() if name == old]
                # A guest's help is noted only at their table.
                person.young |= is_guest(old) and any(seat in table.children for seat in seats)
                table.names |= dict.fromkeys(seats, new)
                table.partners |= {s: new for s, name in table.partners.items() if name == old}
            if (evening := records.latest_evening) and old in evening.wins:
                evening.wins[new] = evening.wins.pop(old)
            winners = [records.last_result.winners] if records.last_result else []
            for names in (*(best.names for best in records.best), *winners):
                names[:] = [new if name == old else name for name in names]
            records.voices_by_seat |= {
                seat: new for seat, name in records.voices_by_seat.items() if name == old
            }
            return ""

        return self._change(change, announced=True)

    def forget(self, name: str) -> str:
        """With their joint scores. A table that can be played without them is kept."""

        def change(records: Records) -> None:
            own, person = records.player(name).id, records.people.pop(name, None)
            if person and not is_guest(name):
                known_by = [own, *map(id_from, (name, *person.earlier_names))]
                records.forgotten = list(dict.fromkeys([*records.forgotten, *known_by]))
            left = (_without(table, name) for table in records.tables)
            records.tables = [table for table in left if table.people and is_playable(table)]
            records.best = [best for best in records.best if name not in best.names]
            if records.last_result and name in records.last_result.winners:
                records.last_result = None
            if records.latest_evening:
                records.latest_evening.wins.pop(name, None)
            records.voices_by_seat = {s: n for s, n in records.voices_by_seat.items() if n != name}

        return self._change(change, announced=True)

    def catch_up(self) -> str:
        """Writes what was missed, if there is room by now."""
        return self._change(None) if self._missed else ""

    def _change(self, change: _Change | None, announced: bool = False) -> str:
        """A failure is told once, and again with whatever is news or is `announced`."""
        was_failing = self._failure
        news, complaint = self._make(change)
        if not complaint and (news or announced) and self.caveat:
            complaint = self.caveat
        elif self._failure and not was_failing:
            complaint = f"I can't keep records: {self._failure}. I'll keep trying."
        elif was_failing and not self.caveat:
            complaint = "The records are saved now, and nothing is lost."
        return f"{news} {complaint}".strip()

    def _make(self, change: _Change | None) -> tuple[str, str]:
        """To the file as it now stands, since another copy of the game may have written."""
        complaint, self._failure = "", ""
        with ExitStack() as stack:
            try:
                if self._file:
                    stack.enter_context(changing(self._file))
                    complaint = self._read()
            except OSError as error:
                self._failure = reason(error)
            self._records = deepcopy(self._stored)
            for missed in self._missed:
                missed(self._records)
            news = change(self._records) if change else ""
            self._failure = self._failure or self._write()
        if not self._failure:
            self._stored, self._missed = self._records, []
        elif change:
            self._missed.append(change)
        return news or "", complaint

    def _read(self) -> str:
        try:
            if self._file and os.path.exists(self._file):
                text = "".join(read_lines(self._file, "records file", _MOST_BYTES))
                self._stored = decode(text)
        except (UserError, msgspec.DecodeError, RecursionError, TooNew) as error:
            cause = "from a newer voicegame" if isinstance(error, TooNew) else "damaged"
            self._file, self._off = None, f"family.json is {cause}"
            return f"The file {self._off}, so records and children's help are off."
        return ""

    def _write(self) -> str:
        """Returns why it failed, if it did."""
        try:
            if self._file:
                write_whole(self._file, encode(self._records))
        except OSError as error:
            return reason(error)
        return ""


def _counts(roster: Roster) -> bool:
    return bool(roster.people) and roster.header.mode != "tutorial"


def _no_namesake(table: Lineup) -> Lineup:
    """A bot gives its name up to a person."""
    taken = set(map(said_as, table.everyone))
    names = {s: n for s, n in table.names.items() if s in table.people or said_as(n) not in taken}
    return replace(table, names=names)


def _without(table: Lineup, name: str) -> Lineup:
    if (shared := table.everyone.get(name)) in table.partners:
        return table.seating(shared, [each for each in table.at(shared) if each != name])
    gone = [seat for seat, each in table.named.items() if each == name]
    people = [seat for seat in table.people if seat not in gone]
    return replace(
        table,
        people=people,
        first=people[0] if table.first in gone and people else table.first,
        names={seat: each for seat, each in table.names.items() if seat not in gone},
        children=[seat for seat in table.children if seat not in gone],
    )


def is_guest(name: str) -> bool:
    """Whether records under this name are those of whoever played as a colour."""
    return name in map(str.capitalize, SEATS)
