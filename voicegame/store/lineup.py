"""Who plays what."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from voicegame.engine.rules import SEATS
from voicegame.language.english import listed

MOST_IN_A_SEAT = 2


@dataclass(frozen=True)
class Player:
    id: str
    """It outlives a rename. Empty in a save of the first release, which knew only names."""
    name: str = ""
    """A guest has none."""


@dataclass
class Lineup:
    game: str = ""
    mode: str = "full"
    people: list[str] = field(default_factory=list)
    bots: dict[str, str] = field(default_factory=dict)
    first: str = ""
    names: dict[str, str] = field(default_factory=dict)
    """Of bots too. A guest has none, and goes by their colour."""
    children: list[str] = field(default_factory=list)
    ladder: bool = False
    """Its bots are whoever is next on its one person's ladder."""
    partners: dict[str, str] = field(default_factory=dict)
    """The second person, in each seat that two share."""

    @property
    def seats(self) -> tuple[str, ...]:
        return tuple(seat for seat in SEATS if seat in self.people or seat in self.bots)

    @property
    def named(self) -> dict[str, str]:
        """The first person in each seat that is not a guest's."""
        return {seat: self.names[seat] for seat in self.people if self.names.get(seat)}

    @property
    def company(self) -> list[str]:
        """The same for the same people, wherever they sit."""
        return sorted(name for seat in self.people for name in self.at(seat) or [""])

    @property
    def everyone(self) -> dict[str, str]:
        """The seat of each person who has a name."""
        return {name: seat for seat in self.people for name in self.at(seat)}

    def at(self, seat: str) -> list[str]:
        """The names in this seat. A guest has none."""
        return [name for name in (self.names.get(seat), self.partners.get(seat)) if name]

    def name(self, seat: str) -> str:
        return listed(self.at(seat)) or seat.capitalize()

    def seating(self, seat: str, names: Sequence[str]) -> "Lineup":
        """A copy in which these one or two have the seat, or with no names a guest."""
        first, second, *_ = *names, "", ""
        return replace(
            self,
            names={s: name for s, name in (self.names | {seat: first}).items() if name},
            partners={s: name for s, name in (self.partners | {seat: second}).items() if name},
        )
