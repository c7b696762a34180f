"""The signs that a reading of one microphone holds a shout at all, and of whose each shout is."""

from collections.abc import Sequence
from math import log

from voicegame.engine.rules import SEATS
from voicegame.hearing.fitted import Features
from voicegame.hearing.shouts.bells import Bells
from voicegame.hearing.shouts.reading import Order, RaceReading

_LEAST = 0.002
# Seconds.
_CLOSE = 0.25
_MOST_WORDS = 6


def shouting_features(reading: RaceReading, bells: Bells, *, enrolled: bool) -> Features:
    order, shouts = reading.likeliest, reading.chance(lambda each: each.seats)
    talk = min(order.words_before + order.words_within, _MOST_WORDS)
    return {
        "log chance of a shout": log(shouts + _LEAST),
        "log chance of none": log(reading.chance(lambda each: not each.seats) + _LEAST),
        "log chance of a beginning": log(reading.peaks[0][1] + _LEAST),
        "named": any(order.seats),
        "other words within it": min(order.words_within, _MOST_WORDS),
        "other words, with no race": talk * (not bells.racing),
        "expected": bells.racing or enrolled,
        "somebody may shout": bool(bells.complete_at(reading.clip.end)),
    }


def shouter_features(
    reading: RaceReading, earlier: Sequence[str | None], bells: Bells, voice: str | None
) -> dict[str, Features]:
    """For each seat, that the shout after the `earlier` ones was theirs.

    `voice` is whose enrolled voice that shout is in, if that is plain.
    """
    onset, *later = reading.onsets[len(earlier) :]
    shouts = reading.chance(lambda order: _after(earlier, order)) + _LEAST
    bare = bare_share(reading, earlier)
    complete = bells.complete_at(onset)
    unread = [c for time, c in reading.peaks if time < onset and time not in reading.onsets]
    doubts = {
        "a rival close behind": max(1 - (later[0] - onset) / _CLOSE, 0) if later else 0,
        "an unread beginning before it": max(unread, default=0) ** 0.5,
        "a cheer before it": bool(reading.likeliest.words_before),
        "chance left out": max(1 - reading.chance(lambda order: True), 0),
        "not the first": bool(earlier),
    }

    def features(seat: str) -> Features:
        first = reading.chance(lambda order: _after(earlier, order)[:1] == [seat]) / shouts
        anywhere = reading.chance(lambda order: seat in _after(earlier, order)) / shouts
        return {
            "log share as first": log(first + _LEAST),
            "share as first": first,
            "log share anywhere": log(anywhere + _LEAST),
            "log share of a bare cry": log(bare + _LEAST),
            "their voice": bare * (voice == seat),
            "dice incomplete": bool(complete) and seat not in complete,
            "readiness": bells.readiness(seat, onset),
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
