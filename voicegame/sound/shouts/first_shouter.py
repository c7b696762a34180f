"""Names the shouters in one microphone, by their colours or their voices."""

from dataclasses import replace

import numpy as np

from voicegame.sound.hearing.results import Heard, Word
from voicegame.sound.hearing.tape import Samples
from voicegame.sound.shouts.onsets import STEP, loudness, onset_in, peak_of
from voicegame.sound.shouts.opening import Opening, opening_of
from voicegame.sound.shouts.spectrum import ratio
from voicegame.sound.shouts.voices import Voices
from voicegame.sound.shouts.words import Clip, ShoutReader

# Seconds.
_FIRST_WORD, _FIRST_SOUND = 0.28, 0.05
_APART, _WELL_APART = 0.15, 0.24
_SAME_WORD, _EARLY = 0.08, 0.01
# Decibels.
_DROWNED = 11.5
_SOMEBODY_BEFORE, _NEW_SOUND = 11, 8
_TRACE, _FEWEST_VOTES = 0.1, 0.4
_HALF, _MAJORITY, _MOST, _NEARLY_ALL = 0.5, 0.6, 0.7, 0.88


def shouts_in(
    clip: Clip,
    words: list[Word],
    span: tuple[float, float],
    reader: ShoutReader,
    voices: Voices | None,
    *,
    repeats: bool = False,
) -> list[Heard]:
    """The shouts within `span`, earliest first. `words` are a reading of the whole clip.

    With `repeats`, a cry counts again even if it may be from the same mouth.
    """
    power = loudness(clip.sound)
    in_whole = next(filter(reader.is_shouted, words))
    opening = opening_of(clip, power, span[0], in_whole, reader)
    if in_whole.text == reader.cry_words[0] and _same_start(in_whole, opening.word):
        # Any colour was imagined: there is no time for one before the cry.
        opening = replace(opening, word=in_whole)

    def shout(start: float, seat: str | None) -> Heard:
        offset = max(0.0, start - clip.start)
        onset = onset_in(power, offset, _peak(power, offset, _FIRST_WORD))
        by_voice = not seat and voices is not None and bool(voices.seats)
        if voices and by_voice:
            seat = voices.identify(clip.sound, onset)
        end = max(clip.start + onset, span[1])
        return Heard(reader.cry, clip.start + onset, end, end, seat, tie=by_voice and not seat)

    shouts = [shout(opening.word.start, reader.seats.get(opening.word.text))]
    if _in_doubt(opening, words, clip, power, reader):
        shouts = [replace(shouts[0], seat=None, tie=True)]
    named = [word for word in words if word.text in reader.seats]
    later: list[tuple[float, str | None]] = [(w.start, reader.seats[w.text]) for w in named]
    for start, seat in later or [(cry.start, None) for cry in reader.cries(words)[1:]]:
        if start >= shouts[-1].onset + _APART:
            rival = shout(start, seat)
            new = rival.seat and rival.seat not in [earlier.seat for earlier in shouts]
            if new or (repeats and not seat):
                shouts.append(replace(rival, tie=False))
    return shouts


def _in_doubt(
    opening: Opening, words: list[Word], clip: Clip, power: Samples, reader: ShoutReader
) -> bool:
    """Whether the first word may be misread, or be the second shouter's."""
    first = opening.word
    if first.text not in reader.seats:
        # With no colour to get wrong, the voice decides, or else the rules.
        return first.text not in reader.first_words
    named = [word for word in words if word.text in reader.seats]
    in_whole = next((word.text for word in named if _same_start(word, first)), None)
    needed = {first.text: _HALF, None: _MAJORITY}.get(in_whole, _NEARLY_ALL)
    if opening.votes < _FEWEST_VOTES or opening.share < needed:
        return True
    cries = [word.start for word in words if word.text == reader.cry_words[0]]
    rival_later = any(word.start > first.start + _WELL_APART for word in named)
    if rival_later and in_whole == first.text:
        return False
    start = max(0.0, first.start - clip.start)
    peak = _peak(power, start, _FIRST_WORD)
    # A sound that began just before the word may be a quiet rival. A longer one is noise.
    before, long_before = _level(power, start - 0.09, 0.09), _level(power, start - 0.3, 0.12)
    if before > max(peak / ratio(_SOMEBODY_BEFORE), long_before * ratio(_NEW_SOUND)):
        return True
    # A word that swells this much may be a quiet voice with a loud one on its heels.
    begins = onset_in(power, start, peak / 4)
    swells = peak > _peak(power, begins, _FIRST_SOUND) * ratio(_DROWNED)
    if swells and not (in_whole == first.text and opening.share >= _NEARLY_ALL):
        return True
    if rival_later or (cries and cries[-1] - cries[0] > _FIRST_WORD):
        return False
    # A rival too close to be read apart muddles the word's beginning.
    return opening.at_once < _TRACE or opening.share < _MOST or start > begins + _EARLY


def _level(power: Samples, start: float, seconds: float) -> float:
    stretch = power[max(0, round(start / STEP)) : max(0, round((start + seconds) / STEP))]
    return float(np.median(stretch)) if len(stretch) else 0.0


def _same_start(one: Word, other: Word) -> bool:
    return abs(one.start - other.start) < _SAME_WORD


def _peak(power: Samples, start: float, seconds: float) -> float:
    return peak_of(power[max(0, round(start / STEP)) : round((start + seconds) / STEP)])
