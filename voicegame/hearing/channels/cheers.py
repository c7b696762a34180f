"""The signs that a player who spoke along with a rival was shouting, and not just exclaiming."""

from collections.abc import Callable, Mapping, Sequence
from math import log

from voicegame.hearing.fitted import Features
from voicegame.hearing.results import Transcript, Word
from voicegame.hearing.shouts.cries import ShoutReader, best_fit
from voicegame.hearing.shouts.reading import RaceReading

AMONG_CHEERS = "among cheers"
_SAME_START = 0.2
_LEAST = 0.002


def shout_features(
    readings: Mapping[str, Transcript], spoke: tuple[float, float], reader: ShoutReader
) -> Features:
    """`readings` are of the player's own share of the sound, who `spoke` between two times."""
    began, ended = spoke
    first, last = reader.cry_words[0], reader.cry_words[-1]
    kinds: dict[str, Callable[[Sequence[Word]], bool]] = {
        "a whole cry": lambda words: bool(reader.cries(words)),
        "a cry from the start": lambda words: any(
            word.text == first and abs(word.start - began) < _SAME_START for word in words
        ),
        "a cry's ending": lambda words: any(word.text == last for word in words),
        "nothing shouted": lambda words: not any(map(reader.is_shouted, words)),
    }
    fits = {
        f"{name}: fit of {kind}": best_fit(transcript, holds)
        for name, transcript in readings.items()
        for kind, holds in kinds.items()
    }
    fits["fit of a cheer"] = best_fit(
        readings[AMONG_CHEERS], lambda words: any(w.text in reader.cheer_words for w in words)
    )
    return fits | {"seconds": min(ended - began, 0.7), "seconds over": max(ended - began - 0.7, 0)}


def second_features(reading: RaceReading, first_odds: float, own_seconds: float) -> Features:
    """An exclamation shows as some other word. Speech that is drowned shows as nothing."""
    other = max((o.chance for o in reading.orders if o.words and not o.seats), default=0)
    return {
        "log odds by the first pass": first_odds,
        "log chance of the cry": log(reading.chance(lambda order: order.seats) + _LEAST),
        "chance of the likeliest other words": other,
        "log chance of those": log(other + _LEAST),
        "log chance of a beginning": log(reading.peaks[0][1] + _LEAST),
        "seconds of its own": min(own_seconds, 0.6),
    }
