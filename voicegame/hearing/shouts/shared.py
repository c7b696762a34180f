"""Hears the shouts in a microphone that is nobody's own, with the second pass if there is one."""

from collections.abc import Sequence

from voicegame.hearing.results import Heard, Ignored, Shouting
from voicegame.hearing.shouts.bells import Bells
from voicegame.hearing.shouts.cries import ShoutReader
from voicegame.hearing.shouts.excerpt import Excerpt
from voicegame.hearing.shouts.plain import plain_claims
from voicegame.hearing.shouts.shouters import Claim, claims_in, is_plainly_shouting, is_shouting
from voicegame.hearing.shouts.voices import Voiceprints


def shouts_in(
    clip: Excerpt,
    report: Shouting | Ignored,
    reader: ShoutReader,
    bells: Bells,
    voices: Voiceprints | None,
) -> list[Heard]:
    """Earliest first."""
    voices = _if_enrolled(voices)
    if reading := reader.read_race(clip):
        is_sure = isinstance(report, Shouting) and not report.doubtful
        is_a_shout = is_shouting(reading, bells, voices, heard_before=is_sure)
        claims = claims_in(reading, bells, voices) if is_a_shout else []
    else:
        claims = plain_claims(clip, report, reader, bells, voices)
    return _heard(claims, reader, report.end, over_narration=report.over_narration)


def overlooked_in(
    clip: Excerpt, reader: ShoutReader, bells: Bells, voices: Voiceprints | None
) -> list[Heard]:
    """Nothing here was taken for speech, so only a plain shout counts."""
    voices, reading = _if_enrolled(voices), reader.read_race(clip)
    if not reading or not is_plainly_shouting(reading):
        return []
    return _heard(claims_in(reading, bells, voices), reader, clip.end, over_narration=False)


def _if_enrolled(voices: Voiceprints | None) -> Voiceprints | None:
    return voices if voices and voices.seats else None


def _heard(
    claims: Sequence[Claim], reader: ShoutReader, until: float, *, over_narration: bool
) -> list[Heard]:
    ends = (max(claim.onset, until) for claim in claims)
    return [
        Heard(reader.intent, c.onset, end, end, c.seat, c.in_doubt, over_narration)
        for c, end in zip(claims, ends, strict=True)
    ]
