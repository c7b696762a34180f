"""Works out who sits where, from those who are playing and how they sat before."""

from collections.abc import Sequence
from dataclasses import replace

from voicegame import games
from voicegame.contract.game import Mode
from voicegame.engine.rules import SEATS
from voicegame.language.english import counted, listed
from voicegame.menu import bots
from voicegame.menu.who import Company
from voicegame.store.family import Family, Lineup


def mode_of(lineup: Lineup) -> Mode:
    game = games.load(lineup.game)
    return game.mode(lineup.mode) or game.modes[0]


def describe(lineup: Lineup) -> str:
    people = listed(name for seat in lineup.people for name in _names_in(lineup, seat))
    if lineup.ladder or not lineup.bots:
        return people
    named = [lineup.names[seat] for seat in lineup.bots if seat in lineup.names]
    if len(named) < len(lineup.bots):
        return f"{people}, against {counted(len(lineup.bots), 'bot')}"
    return f"{people}, against the bot{'s' * (len(named) > 1)} {listed(named)}"


def room_for_bots(lineup: Lineup) -> tuple[int, int]:
    """The fewest and the most. A joint score is the people's own."""
    people, mode = len(lineup.people), mode_of(lineup)
    return (0, 0) if mode.score else (max(0, mode.fewest - people), mode.most - people)


def with_bots_that_fit(lineup: Lineup, like: Lineup, count: int | None = None) -> Lineup:
    """As near to `count` as there is room for, or else to as many as `like` has."""
    fewest, most = room_for_bots(lineup)
    wanted = len(like.bots) if count is None else count
    return bots.with_same_bots(lineup, like, min(max(wanted, fewest), most))


def for_company(family: Family, table: Lineup, company: Company) -> tuple[Lineup, bool]:
    """These people at an empty `table`, and whether they have never played together."""
    seated = _in_order(table, _paired(family, company.seats, mode_of(table).most))
    seated = family.with_help(seated)
    theirs = [each for each in family.tables if each.company == seated.company]
    if any(names[1:] for names in company.seats):
        theirs = [each for each in theirs if _pairs(each) == _pairs(seated)]
    lineup = as_before(family, table, _for_this_game(theirs, table) or seated)
    return with_bots_that_fit(lineup, lineup, company.bots), not theirs


def as_before(family: Family, table: Lineup, before: Lineup) -> Lineup:
    """The people of `before`, in the seats and with the bots that they last had in this game."""
    theirs = [t for t in family.tables if t.company == before.company and not t.ladder]
    like = next((t for t in theirs if t.game == table.game and _pairs(t) == _pairs(before)), None)
    sat = like or before
    lineup = replace(
        table,
        people=sat.people[:],
        first=sat.first if sat.first in sat.people else (sat.children or sat.people)[0],
        names=sat.named,
        children=sat.children[:],
        partners=dict(sat.partners),
    )
    return with_bots_that_fit(lineup, like or Lineup())


def sharing(family: Family, lineup: Lineup, name: str, partner: str) -> Lineup | None:
    """With `name` beside `partner`, or alone if that is empty. None if there are too few seats."""
    seat, moved = lineup.everyone[name], lineup
    left_over = [each for each in lineup.at(seat) if each not in (name, partner)]
    if (theirs := lineup.everyone.get(partner, seat)) != seat:
        rest = [each for each in lineup.at(theirs) if each != partner]
        moved = moved.seating(theirs, rest)
        moved.people = [each for each in lineup.people if each != theirs or rest]
    moved = moved.seating(seat, [name, partner])
    if left_over:
        if len(moved.people) == mode_of(lineup).most:
            return None
        free = next(each for each in SEATS if each not in moved.people)
        moved = moved.seating(free, left_over)
        moved.people = [each for each in SEATS if each in (*moved.people, free)]
    moved.first = moved.first if moved.first in moved.people else seat
    return with_bots_that_fit(family.with_help(moved), lineup)


def _names_in(lineup: Lineup, seat: str) -> list[str]:
    return lineup.at(seat) or [lineup.name(seat)]


def _pairs(lineup: Lineup) -> list[list[str]]:
    return sorted(sorted(lineup.at(seat)) for seat in lineup.partners)


def _for_this_game(tables: Sequence[Lineup], table: Lineup) -> Lineup | None:
    return next((each for each in tables if each.game == table.game), next(iter(tables), None))


def _in_order(table: Lineup, seats: Sequence[Sequence[str]]) -> Lineup:
    lineup = replace(table, people=list(SEATS[: len(seats)]))
    for seat, names in zip(SEATS, seats, strict=False):
        lineup = lineup.seating(seat, names)
    return lineup


def _paired(family: Family, seats: Sequence[list[str]], most: int) -> list[list[str]]:
    """While there are too many, the last who is alone joins a young child, or else a neighbour."""
    places = dict(enumerate(seats))
    alone = [place for place, names in places.items() if not names[1:]]
    while len(places) > most:
        young = [place for place in alone if any(family.person(n).young for n in places[place])]
        host = young[-1] if young else alone[-2]
        alone.remove(host)
        joiner = next((place for place in reversed(alone) if place not in young), alone[-1])
        alone.remove(joiner)
        places[host] = [*places[host], *places.pop(joiner)]
    return list(places.values())
