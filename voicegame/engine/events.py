"""What an event is, the four that every game has, and how one is written down."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from types import ModuleType
from typing import Annotated, Any, ClassVar, Literal, Self, TypeVar, dataclass_transform

import msgspec

Seconds = int | float
"""A whole number reads back from a save as a whole number."""

_Outcome = TypeVar("_Outcome")
_SECRET = "secret"
Secret = Annotated[_Outcome, _SECRET]
"""A field that holds a hidden outcome of chance. It reaches `apply` and the save, and no more."""


def _snake_case(name: str) -> str:
    return re.sub(r"(?<=.)(?=[A-Z])", "_", name).lower()


@dataclass_transform(frozen_default=True)  # Subclasses are frozen too, which mypy must be told.
class Event(msgspec.Struct, frozen=True, tag_field="name", tag=_snake_case):
    """Something that happened. `TimeUp` is saved as "time_up", unless it has a `tag` of its own.

    Saves hold these names and fields for good, so a field added later needs a default.
    """

    reveals: ClassVar[bool] = False
    """Someone learned something new, so there is no undoing it."""
    passes_play: ClassVar[bool] = False
    """A move that was begun before it was meant for the turn before."""

    @property
    def name(self) -> str:
        return str(self.__struct_config__.tag)

    def public(self) -> Self:
        hidden = dict.fromkeys(_secrets_of(type(self)), msgspec.UNSET)
        return msgspec.structs.replace(self, **hidden) if hidden else self


class Turn(Event):
    passes_play = True
    seat: str


class HouseRules(Event):
    rules: Mapping[str, Any]


class Seat(Event):
    """A seat has passed to a bot, back to its person, or to a newcomer."""

    seat: str
    by: Literal["bot", "person"]
    strength: str = ""
    called: str | None = None
    """A newcomer's name, or empty if they go by their colour. None leaves the name as it was."""
    player: str | msgspec.UnsetType = msgspec.UNSET
    """The identity of a newcomer who has a name."""
    partner: str | msgspec.UnsetType = msgspec.UNSET
    """The name of a newcomer who only joins the seat's person, to share it."""


class GameOver(Event):
    winner: str | None


_Kind = TypeVar("_Kind", bound=Event)


def find(kind: type[_Kind], move: Iterable[Event]) -> _Kind | None:
    """The first event of that kind."""
    return next((event for event in move if isinstance(event, kind)), None)


Vocabulary = Mapping[str, type[Event]]


def vocabulary_of(module: ModuleType) -> Vocabulary:
    """A game's events by name: the four above, and the public classes of its `events.py`."""
    own: list[type[Event]] = [
        kind
        for name, kind in vars(module).items()
        if isinstance(kind, type) and issubclass(kind, Event)
        if kind is not Event and not name.startswith("_")
    ]
    kinds: list[type[Event]] = [Turn, HouseRules, Seat, GameOver, *own]
    return {str(kind.__struct_config__.tag): kind for kind in kinds}


class Written(msgspec.Struct, frozen=True, omit_defaults=True):
    """An event as plain JSON values, with its secrets apart."""

    name: str
    data: dict[str, Any] = {}
    secret: dict[str, Any] = {}
    reveals: bool = False

    @classmethod
    def of(cls, event: Event) -> "Written":
        data = msgspec.to_builtins(event)
        secret = {name: data.pop(name) for name in _secrets_of(type(event)) if name in data}
        return cls(data.pop("name"), data, secret, event.reveals)

    def read(self, vocabulary: Vocabulary) -> Event:
        """Raises `msgspec.ValidationError` if the game has no such event."""
        if self.name not in vocabulary:
            raise msgspec.ValidationError(f"no event is called {self.name}")
        return msgspec.convert(self.data | self.secret, vocabulary[self.name])


@cache
def _secrets_of(kind: type[Event]) -> list[str]:
    fields = msgspec.structs.fields(kind)
    return [field.name for field in fields if _SECRET in getattr(field.type, "__metadata__", ())]
