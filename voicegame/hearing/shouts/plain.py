"""Shouts in one microphone with no second pass: a plain colour, or else nobody's in particular."""

from voicegame.hearing.recognizers.grammars import Scope
from voicegame.hearing.results import Ignored, Shouting, Word
from voicegame.hearing.shouts.bells import Bells
from voicegame.hearing.shouts.cries import ShoutReader, likely
from voicegame.hearing.shouts.excerpt import Excerpt
from voicegame.hearing.shouts.onsets import onset_near
from voicegame.hearing.shouts.shouters import Claim
from voicegame.hearing.shouts.voices import Voiceprints

_AT_ONCE = 0.12
"""Seconds of speech before a colour, beyond which it may be covering another."""


def plain_claims(
    clip: Excerpt,
    report: Shouting | Ignored,
    reader: ShoutReader,
    bells: Bells,
    voices: Voiceprints | None,
) -> list[Claim]:
    """Of the first shout, and of a rival's if that one came too soon."""
    heard = report.words if isinstance(report, Shouting) else ()
    readings = [heard]
    if reader.can_refuse:
        readings = [each.words for each in likely(reader.read_as(Scope.SHOUT_OR_CHEER, clip))]
    is_backed = isinstance(report, Shouting) and reader.is_backed(report, bells.racing)
    if not (is_backed or (bells.racing and reader.is_only_shouting(readings[0]))):
        return []
    first = next(filter(reader.is_shouted, (*readings[0], *heard)))
    onset = onset_near(clip, first.start, rough=True)
    if first.text not in reader.seats:
        seat = voices.identify(clip.sound, onset - clip.start) if voices else None
        return [Claim(onset, seat, in_doubt=voices is not None and not seat)]
    seat = reader.seats[first.text]
    is_plain = onset < report.onset + _AT_ONCE and all(
        _opening_seat(words, reader) == seat for words in (*readings, heard or readings[0])
    )
    claim = Claim(onset, seat) if is_plain else Claim(onset, None, in_doubt=True)
    if bells.would_count(claim.seat, onset):
        return [claim]
    named = (word for word in (*readings[0], *heard) if word.text in reader.seats)
    rivals = [w.start for w in named if bells.would_count(reader.seats[w.text], w.start)]
    return [claim, *(Claim(at, None, in_doubt=True) for at in rivals[:1] if at > onset)]


def _opening_seat(words: tuple[Word, ...], reader: ShoutReader) -> str | None:
    return next((reader.seats.get(word.text) for word in words if reader.is_shouted(word)), None)
