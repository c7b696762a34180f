"""Who plays what."""

from dataclasses import dataclass, field

from voicegame.engine.rules import SEATS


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

    @property
    def seats(self) -> tuple[str, ...]:
        return tuple(seat for seat in SEATS if seat in self.people or seat in self.bots)

    @property
    def named(self) -> dict[str, str]:
        """The people who are not guests, by seat."""
        return {seat: self.names[seat] for seat in self.people if self.names.get(seat)}

    @property
    def company(self) -> list[str]:
        """The same for the same people, wherever they sit."""
        return sorted(self.names.get(seat, "") for seat in self.people)

    def name(self, seat: str) -> str:
        return self.names.get(seat) or seat.capitalize()
