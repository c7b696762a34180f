"""All that family.json holds, and how older versions of it are read. See docs/files.md."""

import hashlib
import itertools
import json
import secrets
from typing import Annotated

import msgspec

from voicegame import games
from voicegame.contract.game import Option, Value
from voicegame.engine.rules import SEATS, STRENGTHS
from voicegame.store.lineup import Lineup, Player

VERSION = 2
_Count = Annotated[int, msgspec.Meta(ge=0)]
_BETWEEN_EVENINGS = 6 * 3600
_BOTS_IN_VERSION_1 = "The bots"
# A change that is made again, after a failed write, must give a stranger the same identity.
_THIS_RUN = secrets.token_hex(8)


class Tally(msgspec.Struct, omit_defaults=True):
    """One person's records in one game."""

    played: _Count = 0
    wins: _Count = 0
    streak: _Count = 0
    longest_streak: _Count = 0
    rungs: _Count = 0
    """Opponents of the ladder beaten so far."""
    seconds: dict[str, Annotated[float, msgspec.Meta(ge=0, le=1e9)]] = {}
    """The least for each record of a `Feat`."""
    recipes: list[str] = []
    """Their book: each that they have baked, in the order that they first did."""


class Person(msgspec.Struct, omit_defaults=True):
    young: bool = False
    rules: dict[str, Value] = {}
    """Their own values of the house rules that may differ by seat."""
    games: dict[str, Tally] = {}
    earlier_names: list[str] = []
    """An unfinished game may still have one of these."""
    id: str = ""
    """Empty for someone from an older file, until they are renamed. See `id_from`."""
    said: str = ""
    """How their name sounds, once they have been asked."""

    def __post_init__(self) -> None:
        options = {option.name: option for option in games.all_options(()) if option.per_seat}
        for name, value in self.rules.items():
            if name not in options or not _is_allowed(options[name], value):
                raise ValueError(f"{name} cannot be {value}")


class Best(msgspec.Struct):
    """The highest score of one person, or of several together."""

    game: str
    names: list[str]
    score: int


class Result(msgspec.Struct):
    game: str
    winners: list[str]
    """Empty if a nameless bot won, or nobody."""
    score: int | None = None


class Tonight(msgspec.Struct):
    """The wins of one evening, in all games together."""

    at: float = 0.0
    """When its latest game ended, in seconds since 1970."""
    wins: dict[str, _Count] = {}
    bot_wins: _Count = 0


class Records(msgspec.Struct, omit_defaults=True):
    version: int
    people: dict[str, Person]
    """By name. The records of guests are under their colours."""
    tables: list[Lineup]
    """The latest first."""
    finished: dict[str, int]
    bot_wins: dict[str, int]
    best: list[Best]
    last_result: Result | None
    asked: list[str]
    """Questions that are put only once."""
    voices_by_seat: dict[str, str]
    """Seat to name, for voices that version 1 knew by seat and that are still to be copied."""
    forgotten: list[str] = []
    """Identities, which an unfinished game may still have, and nobody else may get."""
    latest_evening: Tonight | None = None

    def __post_init__(self) -> None:
        if not all(map(is_playable, self.tables)):
            raise ValueError("a table cannot be played")

    @classmethod
    def empty(cls) -> "Records":
        return cls(VERSION, {}, [], {}, {}, [], None, [], {})

    def person(self, name: str) -> Person:
        return self.people.setdefault(name, Person(id=self.player(name).id))

    def player(self, name: str) -> Player:
        """For a stranger, with the identity that they will be given."""
        if name in self.people:
            return Player(self.people[name].id or id_from(name), name)
        taken = {*self.forgotten, *(person.id for person in self.people.values())}
        fresh = (id_from(f"{_THIS_RUN} {attempt} {name}") for attempt in itertools.count())
        return Player(next(own for own in fresh if own not in taken), name)

    def may_be(self, saved: Player) -> list[Player]:
        """Who someone in a save is by now, the likeliest first. The forgotten are guests."""
        if not saved.name:
            return [saved] if saved.id else []
        own, known = saved.id or id_from(saved.name), list(map(self.player, self.people))
        same = [player for player in known if player.id == own]
        if not same and own in self.forgotten:
            return [Player(own)]
        namesake = [player for player in known if player.name == saved.name]
        if saved.id:
            return same or namesake or [saved]
        renamed = [p for p in known if saved.name in self.people[p.name].earlier_names]
        stranger = Player(f"stranger {saved.name}", saved.name)
        return list(dict.fromkeys([*same, *namesake, *renamed])) or [stranger]

    def tonight(self, now: float) -> Tonight:
        """A blank one, once the latest evening is over."""
        latest = self.latest_evening
        return latest if latest and abs(now - latest.at) < _BETWEEN_EVENINGS else Tonight()

    def tally(self, name: str, game: str) -> Tally:
        return self.person(name).games.setdefault(game, Tally())


def id_from(name: str) -> str:
    """So those whom older files know only by name have an identity, and always the same one."""
    return hashlib.sha256(ascii(name).encode()).hexdigest()[:12]


class TooNew(Exception):
    """A later release wrote the file."""


class _Versioned(msgspec.Struct):
    version: Annotated[int, msgspec.Meta(ge=1)]


class _Version1(msgspec.Struct):
    """Counts are by game, and then by name."""

    last: Lineup | None
    finished: dict[str, int]
    wins: dict[str, dict[str, _Count]]
    best: dict[str, dict[str, int]]
    asked: list[str]


def encode(records: Records) -> str:
    written = msgspec.to_builtins(records)
    for table in written["tables"]:
        if not table["partners"]:
            del table["partners"]
    return json.dumps(written, indent=1) + "\n"


def decode(text: str) -> Records:
    """Raises `msgspec.DecodeError` if it is damaged, or `TooNew`."""
    version = msgspec.json.decode(text, type=_Versioned, strict=False).version
    if version > VERSION:
        raise TooNew
    if version == VERSION:
        return msgspec.json.decode(text, type=Records, strict=False)
    old = msgspec.json.decode(text, type=_Version1, strict=False)
    if old.last and not is_playable(old.last):
        raise msgspec.DecodeError("the last table cannot be played")
    return _from_version_1(old)


def _from_version_1(old: _Version1) -> Records:
    records = Records.empty()
    records.finished, records.asked = old.finished, old.asked
    if last := old.last:
        records.tables, records.voices_by_seat = [last], last.named
        for seat, name in last.named.items():
            records.people[name] = Person(young=seat in last.children)
    for game, wins in old.wins.items():
        for name, count in wins.items():
            if name == _BOTS_IN_VERSION_1:
                records.bot_wins[game] = count
            else:
                person = records.people.setdefault(name, Person())
                person.games[game] = Tally(played=count, wins=count)
    for game, scores in old.best.items():
        for name, score in scores.items():
            records.people.setdefault(name, Person())
            records.best.append(Best(game, [name], score))
    return records


def is_playable(lineup: Lineup) -> bool:
    mode = games.load(lineup.game).mode(lineup.mode) if lineup.game in games.NAMES else None
    return (
        mode is not None
        and mode.fewest <= len(lineup.seats) == len(lineup.people) + len(lineup.bots) <= mode.most
        and lineup.first in lineup.seats
        and set(lineup.bots.values()) <= set(STRENGTHS)
        and set(lineup.children) <= set(lineup.people) <= set(SEATS)
        and set(lineup.partners) <= set(lineup.named)
        and (len(lineup.company) == 1 or not lineup.ladder)
    )


def _is_allowed(option: Option, value: Value) -> bool:
    if isinstance(option.default, bool) or isinstance(value, bool):
        return isinstance(option.default, bool) and isinstance(value, bool)
    if option.limits and not isinstance(value, str):
        return option.limits[0] <= value <= option.limits[1]
    return value in dict(option.choices).values()
