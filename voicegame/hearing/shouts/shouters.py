"""Names the shouters in one microphone, from the second pass's reading and what the game knows."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import exp

from voicegame.hearing.fitted import Features, fitted
from voicegame.hearing.shouts.bells import Bells
from voicegame.hearing.shouts.evidence import (
    bare_share,
    onsets_in,
    shouter_features,
    shouting_features,
)
from voicegame.hearing.shouts.onsets import onset_near
from voicegame.hearing.shouts.reading import RaceReading
from voicegame.hearing.shouts.voices import Voiceprints


@dataclass(frozen=True)
class ShouterParams:
    sure: float = 0.9
    """The chance that a seat needs. Under it, the race is rolled off."""
    sure_too_soon: float = 0.8
    """Or for a shout that came too soon. Unnamed, it would win the race for somebody else."""
    owed: float = 0.25
    """The least share of a reading that the cry needs. Where a shout is likely, that will do."""
    plain: float = 0.7
    plain_beginning: float = 0.3
    """The chances that a shout and its beginning need, in what was taken for noise."""


@dataclass(frozen=True)
class Claim:
    onset: float
    seat: str | None
    in_doubt: bool = False
    """Somebody was named, or might have been known by their voice, and it is not clear who."""


def is_shouting(
    reading: RaceReading,
    bells: Bells,
    voices: Voiceprints | None,
    params: ShouterParams = ShouterParams(),
    *,
    heard_before: bool = False,
) -> bool:
    """`heard_before` means that the detector was sure of a shout too."""
    if reading.chance(lambda order: order.seats) <= params.owed * reading.chance():
        return False
    cried = reading.chance(lambda order: order.seats and order.words_within <= 1)
    is_likely = heard_before or voices or bells.complete_at(reading.clip.end)
    if is_likely and cried > params.owed * reading.chance():
        return True
    features = shouting_features(reading, bells, enrolled=voices is not None)
    return fitted("shouting").log_odds(features) > 0


def is_plainly_shouting(reading: RaceReading, params: ShouterParams = ShouterParams()) -> bool:
    cried = reading.chance(lambda order: order.seats and not order.words_within)
    return cried > params.plain and reading.peaks[0][1] > params.plain_beginning


def claims_in(
    reading: RaceReading,
    bells: Bells,
    voices: Voiceprints | None,
    params: ShouterParams = ShouterParams(),
) -> list[Claim]:
    """Earliest first. A doubtful one is left out once an earlier one counts."""
    claims: list[Claim] = []
    earlier: list[str | None] = []
    one_counts = False
    onsets = onsets_in(reading, bells)
    for rough, read in zip(onsets, reading.likeliest.seats, strict=False):
        onset = onset_near(reading.clip, rough)
        is_bare = bare_share(reading, earlier) > 0.5
        voice = voice_at(reading, onset, voices) if is_bare else None
        chances = chances_of(shouter_features(reading, onsets, earlier, bells, voice))
        seat = max(chances, key=chances.__getitem__, default=None)
        needed = params.sure if bells.would_count(seat, onset) else params.sure_too_soon
        is_sure = seat and chances[seat] >= needed
        if is_sure:
            claims.append(Claim(onset, seat))
        elif not one_counts:
            claims.append(Claim(onset, None, in_doubt=not is_bare or voices is not None))
        earlier.append(seat if is_sure else read)
        one_counts = any(bells.would_count(claim.seat, claim.onset) for claim in claims)
    return claims


def voice_at(reading: RaceReading, onset: float, voices: Voiceprints | None) -> str | None:
    return voices.identify(reading.clip.sound, onset - reading.clip.start) if voices else None


def chances_of(features: Mapping[str, Features]) -> dict[str, float]:
    """That a shout was each seat's. What is left over is that nobody can tell."""
    odds = {seat: exp(fitted("shouter").log_odds(each)) for seat, each in features.items()}
    return {seat: each / (1 + sum(odds.values())) for seat, each in odds.items()}
