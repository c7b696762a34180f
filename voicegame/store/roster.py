"""Who is in each seat now. Phones, help, voices, records, menus and "play again" all ask here."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from voicegame import games
from voicegame.engine.events import Event, Seat
from voicegame.engine.rules import Setup
from voicegame.language.english import listed
from voicegame.language.names import said_as
from voicegame.store.family_format import Records
from voicegame.store.lineup import Lineup, Player
from voicegame.store.savefile import Header


@dataclass(frozen=True)
class Roster:
    """Worked out from a game's own events and the family's records, so it cannot drift."""

    header: Header
    changes: Sequence[Seat]
    records: Records
    occasion: str = ""
    """Tells this game's guests from those of any other."""

    @classmethod
    def of(
        cls, header: Header, history: Iterable[Event], records: Records, occasion: str = ""
    ) -> "Roster":
        return cls(header, [e for e in history if isinstance(e, Seat)], records, occasion)

    @cached_property
    def setup(self) -> Setup:
        setup = self.header.setup
        for change in self.changes:
            setup = setup.after(change)
        return setup

    @cached_property
    def players(self) -> Mapping[str, Sequence[Player]]:
        """Whose each seat is, even while a bot keeps it. Two people may share one."""
        header, saved = self.header, dict[str, Sequence[Player]]()
        for seat in header.setup.people:
            saved[seat] = header.players.get(seat) or [Player("", header.names.get(seat, ""))]
        for change in self.changes:
            if change.called is not None:
                saved[change.seat] = [Player(change.player or "", change.called)]
            elif change.partner:
                saved[change.seat] = [
                    *saved.get(change.seat, ()),
                    Player(change.player or "", change.partner),
                ]
        options = [(seat, self.records.may_be(one)) for seat in saved for one in saved[seat]]
        found: dict[str, list[Player]] = {seat: [] for seat in header.setup.seats if seat in saved}
        # Nobody has two seats, so those who can be only one person settle who the others are.
        for seat, possible in sorted(options, key=lambda option: len(option[1])):
            free = (one for one in possible if all(one not in each for each in found.values()))
            found[seat].append(next(free, self._guest(seat)))
        return found

    @cached_property
    def called(self) -> Mapping[str, Sequence[str]]:
        """The names in each seat. A guest has none, and a bot gives its own up to a person."""
        taken = {said_as(one.name) for each in self.players.values() for one in each}
        bots = {
            seat: [name] for seat, name in self.header.names.items() if said_as(name) not in taken
        }
        people = {s: [p.name for p in each if p.name] for s, each in self.players.items()}
        return {seat: names for seat, names in (bots | people).items() if names}

    @cached_property
    def names(self) -> Mapping[str, str]:
        """What the narrator calls each of those seats, such as "Theo and Grandma"."""
        return {seat: listed(names) for seat, names in self.called.items()}

    @property
    def pairs(self) -> list[str]:
        """Those of the `names` that take a plural verb."""
        return [self.names[seat] for seat, names in self.called.items() if names[1:]]

    @property
    def people(self) -> Sequence[str]:
        """The seats that people are playing."""
        return self.setup.people

    @property
    def guests(self) -> dict[str, Sequence[Player]]:
        """Those playing who have no name."""
        return {seat: self.players[seat] for seat in self.people if seat not in self.names}

    @property
    def away(self) -> list[str]:
        """The seats that a bot is keeping for someone."""
        return [seat for seat in self.setup.bots if seat in self.players]

    @property
    def taken_over(self) -> set[str]:
        """The seats that have gone to a latecomer."""
        return {change.seat for change in self.changes if change.called is not None}

    def name(self, seat: str) -> str:
        return self.names.get(seat) or seat.capitalize()

    def seat_of(self, identity: str) -> str | None:
        held = self.players.items()
        return next((seat for seat, each in held if any(p.id == identity for p in each)), None)

    def in_records(self, *seats: str) -> list[str]:
        """The names that these seats' results are kept under. A guest's is their colour."""
        return [p.name or seat.capitalize() for seat in seats for p in self.players.get(seat, ())]

    def at_the_start(self) -> "Roster":
        return replace(self, changes=())

    def lineup(self) -> Lineup:
        """For another game. Whoever has left is left out, and a bot fills in only if one must."""
        header, setup = self.header, self.setup
        mode = games.load(header.game).mode(header.mode)
        gone = self.away[: max(0, len(setup.seats) - mode.fewest)] if mode else []
        bots = {seat: strength for seat, strength in setup.bots.items() if seat not in gone}
        lineup = Lineup(header.game, header.mode, list(self.people), bots, setup.first)
        for seat, names in self.called.items():
            lineup = lineup if seat in self.away else lineup.seating(seat, names)
        return replace(lineup, first=lineup.seats[0]) if setup.first in gone else lineup

    def _guest(self, seat: str) -> Player:
        before = sum(c.seat == seat and c.called is not None for c in self.changes)
        return Player(f"{self.occasion} {seat} {before}")
