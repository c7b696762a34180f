"""All that can happen in Game of Sugar."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from voicegame.engine import events as common
from voicegame.engine.events import Event, Secret
from voicegame.games.sugar.cards import Packed

Ending = Literal["kept", "broken", "lapsed"]


@dataclass(frozen=True)
class Deal:
    """A `pact`, `trade` or `promise` that `seat` put to `partner` in turn number `made`."""

    kind: str
    seat: str
    partner: str
    made: int
    target: str | None = None
    """A pact's victim, or whom a promise is to heal or attack."""
    count: int = 1
    """A pact's candies, or the cards that each side of a trade gives."""
    deed: str | None = None
    give: str | None = None
    get: str | None = None
    give_squares: int | None = None
    get_squares: int | None = None

    def other(self, seat: str) -> str | None:
        """That seat's opposite number, if it is in this deal."""
        return {self.seat: self.partner, self.partner: self.seat}.get(seat)


class Dealt(Event):
    reveals = True
    health: Mapping[str, int]
    hands: Secret[Mapping[str, Packed]]
    deck: Secret[Packed]


class Turn(common.Turn):
    hand_size: int


class _Aimed(Event):
    seat: str
    target: str
    colour: str
    amount: int
    health: int
    """The target's, after."""
    change: int
    cards: Packed
    part: int = 0
    """Counts the targets of a divided move."""


class Attack(_Aimed):
    pass


class Heal(_Aimed):
    pass


class Swap(Event):
    seat: str
    count: int
    """0 for a pass."""
    cards: Packed


class Reshuffled(Event):
    deck: Secret[Packed]


class Drew(Event):
    reveals = True
    seat: str
    count: int
    cards: Secret[Packed]


class KnockedOut(Event):
    seat: str
    by: str
    candy: Mapping[str, int]
    """What each seat holds after."""
    taken: int
    """By the attacker, once pacts are paid."""


class Offer(Event):
    deal: Deal


class Declined(Event):
    deal: Deal
    lacking: bool
    """A trade, for which a hand has not the cards."""


class _Accepted(Event):
    deal: Deal
    seat: str
    partner: str


class Pact(_Accepted):
    victim: str | None
    share: int


class Trade(_Accepted):
    reveals = True
    count: int
    given: Secret[Packed]
    got: Secret[Packed]


class Promise(_Accepted):
    pass


class PactEnded(Event):
    deal: Deal
    by: str
    paid: int | None
    """None if the knock-out did not call it in."""


class PromiseEnded(Event):
    deal: Deal
    how: Ending


class Stalled(Event):
    """Nobody has attacked for so long that the players are asked whether to stop."""


class PlayedOn(Event):
    """They said no."""
