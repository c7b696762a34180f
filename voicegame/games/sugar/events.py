"""All that can happen in Game of Sugar."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

from msgspec import UNSET, UnsetType

from voicegame.engine import events as common
from voicegame.engine.events import Event, Secret
from voicegame.games.sugar.cards import Packed

Ending = Literal["kept", "broken", "lapsed"]
TRUCE_ROUNDS = 2


@dataclass(frozen=True)
class Favour:
    """To `attack`, `heal` or `spare` someone."""

    deed: str
    target: str


@dataclass(frozen=True)
class Deal:
    """What `seat` put to `partner` in turn number `made`."""

    kind: str
    """A `pact`, `trade`, `promise`, `truce` or `bargain`."""
    seat: str
    partner: str
    made: int
    target: str | None = None
    """A pact's victim, or whom `seat` gives their word to attack, heal or spare."""
    count: int = 1
    """A pact's candies, the cards that each side of a trade gives, or the rounds of sparing."""
    deed: str | None = None
    give: str | None = None
    get: str | None = None
    give_squares: int | None = None
    get_squares: int | None = None
    asks: Favour | UnsetType = UNSET
    """What a truce or a bargain asks of `partner`."""

    def other(self, seat: str) -> str | None:
        """That seat's opposite number, if it is in this deal."""
        return {self.seat: self.partner, self.partner: self.seat}.get(seat)

    def seen_from(self, seat: str) -> "Deal":
        """The same terms, as if that one of its two players had offered them."""
        if seat == self.seat:
            return self
        turned = replace(self, seat=seat, partner=self.seat, give=self.get, get=self.give)
        turned = replace(turned, give_squares=self.get_squares, get_squares=self.give_squares)
        if not self.asks:
            return turned
        own = Favour(self.deed or "", self.target or "")
        return replace(turned, deed=self.asks.deed, target=self.asks.target, asks=own)

    def is_one_with(self, other: "Deal") -> bool:
        """Whether the two are one deal, from either side."""
        same_pair = other.other(self.seat) == self.partner
        return same_pair and (other.kind, other.made) == (self.kind, self.made)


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
    """One that does not come from the mover is a counter-offer, and replaces what it answers."""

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


class Agreed(_Accepted):
    """A truce or a bargain: a promise by each."""


class PartnerAttacked(Event):
    deal: Deal
    """Their pact, as seen from the attacker."""


class HeadStart(Event):
    """Extra health for someone who was not owed it at the deal."""

    seat: str
    amount: int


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
