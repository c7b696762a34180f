"""All that can happen in Bake-Off. Times are on the game clock."""

from collections.abc import Mapping, Sequence

from msgspec import UNSET, UnsetType

from voicegame.engine import events as common
from voicegame.engine.events import Event, Seconds, Secret
from voicegame.games.bakeoff.cards import Card, WrittenCard


class Shuffled(Event):
    reveals = True
    deck: Secret[Sequence[WrittenCard]]
    rounds: int | UnsetType = UNSET
    """In a quick game."""


class Turn(common.Turn):
    reveals = True
    seconds: Seconds | None
    began: Seconds
    ends_at: Seconds | None
    carried: Seconds
    """Time left over from a turn that an Overbaked card ended."""


class RoundEnded(Event):
    """In a quick game. An unfinished recipe waits on the deck until after the round's race."""

    reveals = passes_play = True


class _AboutCard(Event):
    reveals = True
    type: str
    dessert: str
    recipe: Sequence[str]

    @property
    def card(self) -> Card:
        return Card(self.type, self.dessert, tuple(self.recipe))


class CardTurned(_AboutCard, tag="card"):
    style: str
    shown: Seconds


class Tiebreak(_AboutCard):
    style: str
    shown: Seconds
    seats: Sequence[str]


class Taken(_AboutCard):
    seat: str
    points: int
    when: Seconds
    overruled: bool | UnsetType = UNSET
    """It had been given back, and play has moved on since."""


class Returned(Event):
    """A claim was wrong. With real dice, play goes back to that moment."""

    reveals = True
    seat: str
    points: int
    when: Seconds
    overruled: bool | UnsetType = UNSET
    """Only the points go back, and those who had finished roll off."""


class Baked(_AboutCard):
    """In Hot Oven, a finished Solo Bake goes into the oven."""

    seat: str
    when: Seconds


class Choosing(Event):
    """To serve, or to go on."""

    when: Seconds


class Served(Event):
    reveals = True
    seat: str
    points: int
    when: Seconds


class Burnt(Event):
    reveals = True
    seat: str
    count: int
    when: Seconds


class Rolled(Event):
    reveals = True
    seat: str
    faces: Sequence[str]
    kept: Sequence[str]
    fell: Seconds
    missing: Sequence[str]
    """Like `kept`, as it was before this roll."""
    racing: bool
    due_at: Seconds | None = None
    """When they next fall by themselves."""
    misses: int | UnsetType = UNSET
    """Rolls running before it that had nothing needed, on this card, if any."""


class Kept(Event):
    seat: str
    faces: Sequence[str]
    when: Seconds | UnsetType = UNSET


class Nudged(Event):
    """A person's turn has gone by for a while with no move."""

    seat: str
    due: Seconds


class TimeWarning(Event, tag="warning"):
    seconds: Seconds


class Ring(Event):
    reveals = True


class TimeUp(Event):
    """All that was said before the ring has been heard."""

    seat: str
    racing: bool
    short_of: Sequence[str] | UnsetType = UNSET
    """What a Solo Bake still lacked, if it had been begun."""


class RaceStarted(Event):
    reveals = True
    began: Seconds
    due: Mapping[str, Seconds]
    """When each seat's dice first fall by themselves."""
    waiting: Seconds | None
    """Since when it waits for people to roll."""


class Shaken(Event):
    seat: str
    due_at: Seconds


class Complete(Event):
    seat: str
    heard: Seconds


class Frozen(Event):
    reveals = True
    seat: str
    until: Seconds


class Shouted(Event):
    reveals = True
    seats: Sequence[str]
    """All whose shout it may have been."""
    onset: Seconds
    doubt: str
    judge_at: Seconds
    spoken: bool | UnsetType = UNSET


class Prompted(Event):
    """A race has waited long for people."""


class Stalled(Event):
    """It has waited as long again."""

    when: Seconds


class RollOff(Event):
    reveals = True
    seats: Sequence[str]
    winner: str
    faces: Mapping[str, str]
    rounds: int
    doubt: str


class Verdict(Event):
    winner: str
    when: Seconds
    margin: Seconds | None = None
    rival: str | None = None
    head_start: bool | UnsetType = UNSET
    """With a rival, whether it was the head start that won."""
    roll_off: Sequence[str] | UnsetType = UNSET
    overruled: bool | UnsetType = UNSET
    """It replaces one that the table called wrong."""


class Closing(Event):
    """The last claim can be taken back until the game ends."""

    when: Seconds
    until: Seconds
    winner: str | None
    """Of the tie-break, if that was the claim."""


class HandedOver(Event):
    """The dice of a seat that has changed hands, as its new player finds them."""

    seat: str
    due_at: Seconds | None
    complete_at: Seconds | None
    waiting: Seconds | None
    """Since when play waits for people."""


class HouseRules(common.HouseRules):
    seconds: Seconds | UnsetType | None = UNSET
    ends_at: Seconds | UnsetType | None = UNSET
    """Both are set if the change restarts this turn's timer, or turns it off."""


class GameOver(common.GameOver):
    winner: str
    scores: Mapping[str, int]
