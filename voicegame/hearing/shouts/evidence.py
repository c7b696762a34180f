"""The signs that a reading of one microphone holds a shout at all, and of whose each shout is."""

from collections.abc import Sequence
from math import exp, log

from voicegame.engine.rules import SEATS
from voicegame.hearing.fitted import Features
from voicegame.hearing.shouts.bells import Bells
from voicegame.hearing.shouts.onsets import first_sound
from voicegame.hearing.shouts.reading import Order, Peak, RaceReading

_LEAST, _UNLIKELY = 0.002, 0.1
_MOST_WORDS = 6
# Seconds.
_CLOSE, _SHORTEST_CHEER = 0.2, 0.12


def shouting_features(reading: RaceReading, bells: Bells, *, enrolled: bool) -> Features:
    order, shouts = reading.likeliest, reading.chance(lambda each: each.seats)
    talk = min(order.words_before + order.words_within, _MOST_WORDS)
    return {
        "log chance of a shout": log(shouts + _LEAST),
        "log chance of none": log(reading.chance(lambda each: not each.seats) + _LEAST),
        "log chance of all its texts": log(reading.chance() + _LEAST),
        "log chance of a beginning": log(reading.peaks[0][1] + _LEAST),
        "named": any(order.seats),
        "other words within it": min(order.words_within, _MOST_WORDS),
        "other words, with no race": talk * (not bells.racing),
        "expected": bells.racing or enrolled,
        "somebody may shout": bool(bells.complete_at(reading.clip.end)),
    }


def onsets_in(reading: RaceReading, bells: Bells) -> list[float]:
    """Roughly, of each shout. A cheer's beginning can look like a shout's, and comes too soon."""
    order = reading.likeliest
    cheer_until = first_sound(reading.clip) + _SHORTEST_CHEER if order.words_before else 0

    def likelihood(peak: Peak) -> float:
        time, chance = peak
        chance *= _UNLIKELY if time < cheer_until else 1
        return chance if bells.would_count(None, time) else chance * _UNLIKELY

    likeliest = sorted(reading.peaks, key=likelihood, reverse=True)
    return sorted(time for time, _ in likeliest[: len(order.seats)])


def shouter_features(
    reading: RaceReading,
    onsets: Sequence[float],
    earlier: Sequence[str | None],
    bells: Bells,
    voice: str | None,
) -> dict[str, Features]:
    """For each seat, that the shout after the `earlier` ones was theirs.

    `voice` is whose enrolled voice that shout is in, if that is plain.
    """
    onset, *later = onsets[len(earlier) :]
    shouts = reading.chance(lambda order: _after(earlier, order)) + _LEAST
    bare = bare_share(reading, earlier)
    complete = bells.complete_at(onset)
    unread = [c for time, c in reading.peaks if time < onset and time not in onsets]
    doubts = {
        "a rival close behind": exp((onset - later[0]) / _CLOSE) if later else 0,
        "no rival": not later,
        "log chance of its beginning": log(dict(reading.peaks)[onset] + _LEAST),
        "an unread beginning before it": max(unread, default=0) ** 0.5,
        "a cheer before it": bool(reading.likeliest.words_before),
        "log chance of all its texts": log(reading.chance() + _LEAST),
        "not the first": bool(earlier),
    }

    # A seat that is in none of the texts may be in a bare cry, or in a text that was not found.
    anybodys = (bare * shouts + max(1 - reading.chance(), 0) / 2) / len(SEATS)

    def features(seat: str) -> Features:
        first = reading.chance(lambda order: _after(earlier, order)[:1] == [seat]) / shouts
        anywhere = reading.chance(lambda order: seat in _after(earlier, order)) / shouts
        return {
            "log share as first": log(first + _LEAST),
            "log chance as first": log(first * shouts + anybodys + _LEAST / 2),
            "share as first": first,
            "log share of the rest": log(1 - first + 0.01),
            "log share anywhere": log(anywhere + _LEAST),
            "written twice": (not earlier) * reading.chance(lambda o: seat in o.twice) ** 0.5,
            "log share of a bare cry": log(bare + _LEAST),
            "their voice": bare * (voice == seat),
            "dice incomplete": bool(complete) and seat not in complete,
            "readiness": bells.readiness(seat, onset),
            "overdue, and not read": bells.overdue(seat, onset) * (1 - anywhere),
            **{f"first, with {name}": first * doubt for name, doubt in doubts.items()},
        }

    return {seat: features(seat) for seat in SEATS if seat not in earlier}


def bare_share(reading: RaceReading, earlier: Sequence[str | None]) -> float:
    """The chance that the shout after the `earlier` ones had no name before it."""
    bare = reading.chance(lambda order: _after(earlier, order)[:1] == [None])
    return bare / (reading.chance(lambda order: _after(earlier, order)) + _LEAST)


def _after(earlier: Sequence[str | None], order: Order) -> list[str | None]:
    rest = list(order.seats)
    for seat in earlier:
        if seat in rest or None in rest:
            rest.remove(seat if seat in rest else None)
    return rest
