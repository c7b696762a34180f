"""Hears the shouts in a microphone that is nobody's own, with the second pass if there is one."""

from voicegame.hearing.results import Heard, Ignored, Shouting
from voicegame.hearing.shouts.bells import Bells
from voicegame.hearing.shouts.cries import ShoutReader
from voicegame.hearing.shouts.excerpt import Excerpt
from voicegame.hearing.shouts.plain import plain_claims
from voicegame.hearing.shouts.shouters import claims_in, is_shouting
from voicegame.hearing.shouts.voices import Voiceprints


def shouts_in(
    clip: Excerpt,
    report: Shouting | Ignored,
    reader: ShoutReader,
    bells: Bells,
    voices: Voiceprints | None,
) -> list[Heard]:
    """Earliest first."""
    voices = voices if voices and voices.seats else None
    if reading := reader.read_race(clip):
        is_sure = isinstance(report, Shouting) and not report.doubtful
        is_a_shout = is_shouting(reading, bells, voices, heard_before=is_sure)
        claims = claims_in(reading, bells, voices) if is_a_shout else []
    else:
        claims = plain_claims(clip, report, reader, bells, voices)
    ends = (max(claim.onset, report.end) for claim in claims)
    return [
        Heard(reader.intent, c.onset, end, end, c.seat, c.in_doubt, report.over_narration)
        for c, end in zip(claims, ends, strict=True)
    ]
