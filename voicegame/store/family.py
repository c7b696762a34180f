"""What the game remembers of a family: its people, the tables they sat at, and their records."""

import json
import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from copy import deepcopy
from dataclasses import replace
from pathlib import Path

import msgspec

from voicegame.base.errors import UserError, reason
from voicegame.base.files import changing, write_whole
from voicegame.base.usertext import read_lines
from voicegame.contract.game import Feat, Value
from voicegame.engine.events import GameOver
from voicegame.engine.rules import SEATS
from voicegame.language.names import said_as
from voicegame.store import results
from voicegame.store.family_format import Person, Records, Tally, TooNew, decode, is_playable
from voicegame.store.lineup import Lineup

__all__ = ["Family", "Lineup"]

_MOST_BYTES = 1_000_000
_MOST_TABLES = 40


class Family:
    """Each method that changes something returns any news or complaint that is worth saying."""

    def __init__(self, file: Path | None) -> None:
        """A file that cannot be read is named in `complaint`, and never written over."""
        self._file = file
        self._records = Records.empty()
        self.complaint = self._read()

    @property
    def records(self) -> Records:
        """To read only."""
        return self._records

    @property
    def tables(self) -> list[Lineup]:
        """The latest first, with the help that each person has by now."""
        return [self.with_help(table) for table in self._records.tables if table.people]

    @property
    def last(self) -> Lineup | None:
        return next(iter(self.tables), None)

    @property
    def names(self) -> list[str]:
        """Whoever played last comes first. Guests are left out."""
        seated = [name for table in self._records.tables for name in table.named.values()]
        return [n for n in dict.fromkeys([*seated, *self._records.people]) if not is_guest(n)]

    def person(self, name: str) -> Person:
        """A blank for a stranger."""
        return self._records.people.get(name) or Person()

    def tally(self, name: str, game: str) -> Tally:
        return self.person(name).games.get(game) or Tally()

    def spelt(self, name: str) -> str:
        """As the family writes it, if it is one of theirs."""
        alike = (known for known in self.names if said_as(known) == said_as(name))
        return name if name in self._records.people else next(alike, name)

    def names_now(self, names: Mapping[str, str]) -> dict[str, str]:
        """For a save, whose people may have been renamed since."""
        people = self._records.people
        now = {old: new for new, p in people.items() for old in p.earlier_names}
        return {seat: n if n in people else now.get(n, n) for seat, n in names.items()}

    def with_help(self, lineup: Lineup) -> Lineup:
        """A copy. Help follows a known person, and stays with the seat of anyone else."""
        people, named = self._records.people, lineup.named
        young = {seat: people[name].young for seat, name in named.items() if name in people}
        children = [seat for seat in lineup.people if young.get(seat, seat in lineup.children)]
        return replace(deepcopy(lineup), children=children)

    def own_rules(self, names: Mapping[str, str]) -> dict[str, Value]:
        """As house rules for the seats that these people have."""
        return {
            f"{rule}_{seat}": value
            for seat, name in names.items()
            for rule, value in self.person(name).rules.items()
        }

    def was_asked(self, question: str) -> bool:
        return question in self._records.asked

    def hints(self, game: str) -> int:
        """Hints fade as games are finished."""
        return max(0, 2 - self._records.finished.get(game, 0) // 2)

    def note_asked(self, question: str) -> str:
        def change(records: Records) -> None:
            if question not in records.asked:
                records.asked.append(question)

        return self._change(change)

    def note_lineup(self, lineup: Lineup) -> str:
        def kind(table: Lineup) -> object:
            return table.game, table.company, table.ladder

        def change(records: Records) -> None:
            others = [table for table in records.tables if kind(table) != kind(lineup)]
            records.tables = [deepcopy(lineup), *others][:_MOST_TABLES]
            for seat, name in lineup.named.items():
                person = records.person(name)
                person.young = seat in lineup.children

        return self._change(change)

    def note_result(self, lineup: Lineup, result: GameOver, feats: Sequence[Feat] = ()) -> str:
        if not lineup.people or lineup.mode == "tutorial":
            return ""
        return self._change(lambda records: " ".join(results.count(records, lineup, result, feats)))

    def note_young(self, name: str, young: bool) -> str:
        def change(records: Records) -> None:
            person = records.person(name)
            person.young = young

        return self._change(change)

    def note_rules(self, name: str, rules: Mapping[str, Value | None]) -> str:
        """None takes a value of their own away."""

        def change(records: Records) -> None:
            person = records.person(name)
            merged = {**person.rules, **rules}
            person.rules = {rule: value for rule, value in merged.items() if value is not None}

        return self._change(change)

    def note_voices_copied(self) -> str:
        return self._change(lambda records: records.voices_by_seat.clear())

    def rename(self, old: str, new: str) -> str:
        def change(records: Records) -> str:
            if new in records.people:
                return f"There is already someone called {new}."
            person = records.people[new] = records.people.pop(old, Person())
            person.earlier_names = [n for n in (*person.earlier_names, old) if n != new]
            for table in records.tables:
                table.names |= {seat: new for seat in table.people if table.name(seat) == old}
            winners = [records.last_result.winners] if records.last_result else []
            for names in (*(best.names for best in records.best), *winners):
                names[:] = [new if name == old else name for name in names]
            records.voices_by_seat |= {
                seat: new for seat, name in records.voices_by_seat.items() if name == old
            }
            return ""

        return self._change(change)

    def forget(self, name: str) -> str:
        """With their joint scores. A table that can be played without them is kept."""

        def change(records: Records) -> None:
            records.people.pop(name, None)
            left = (_without(table, name) for table in records.tables)
            records.tables = [table for table in left if table.people and is_playable(table)]
            records.best = [best for best in records.best if name not in best.names]
            if records.last_result and name in records.last_result.winners:
                records.last_result = None
            records.voices_by_seat = {s: n for s, n in records.voices_by_seat.items() if n != name}

        return self._change(change)

    def _change(self, change: Callable[[Records], str | None]) -> str:
        """Made to the file as it now stands, since another copy of the game may have written."""
        with ExitStack() as stack:
            complaint = ""
            try:
                if self._file:
                    stack.enter_context(changing(self._file))
                    complaint = self._read()
            except OSError as error:
                complaint = self._give_up(error)
            news = change(self._records) or ""
            complaint = complaint or self._write()
        return f"{news} {complaint}".strip()

    def _read(self) -> str:
        try:
            if self._file and os.path.exists(self._file):
                text = "".join(read_lines(self._file, "records file", _MOST_BYTES))
                self._records = decode(text)
        except (UserError, msgspec.DecodeError, RecursionError, TooNew) as error:
            self._file = None
            cause = "from a newer voicegame" if isinstance(error, TooNew) else "damaged"
            return f"The file family.json is {cause}, so records are off."
        return ""

    def _write(self) -> str:
        try:
            if self._file:
                text = json.dumps(msgspec.to_builtins(self._records), indent=1)
                write_whole(self._file, text + "\n")
        except OSError as error:
            return self._give_up(error)
        return ""

    def _give_up(self, error: OSError) -> str:
        self._file = None
        return f"I can't keep records: {reason(error)}."


def _without(table: Lineup, name: str) -> Lineup:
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
