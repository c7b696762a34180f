"""Names the shouters in one microphone, by their colours or their voices."""

from dataclasses import replace
from itertools import pairwise

from voicegame.hearing.results import Heard
from voicegame.hearing.shouts.heap import SAME_WORD, Heap
from voicegame.hearing.shouts.onsets import STEP, loudness, onset_in, peak_of
from voicegame.hearing.shouts.opening import opening_of
from voicegame.hearing.shouts.voices import Voiceprints

# Seconds.
_FIRST_WORD = 0.28
_APART = 0.15
_SOFT_START = 0.04


def shouts_in(heap: Heap, voices: Voiceprints | None, *, repeats: bool = False) -> list[Heard]:
    """Earliest first. With `repeats`, a cry counts again even if it may be from the same mouth."""
    clip, reader, words = heap.clip, heap.reader, heap.whole.words
    power = loudness(clip.sound)
    voices = voices if voices and voices.seats else None

    def shout(start: float, seat: str | None) -> Heard:
        offset = max(0.0, start - clip.start)
        peak = peak_of(power[round(offset / STEP) : round((offset + _FIRST_WORD) / STEP)])
        onset = onset_in(power, offset, peak)
        by_voice = not seat and voices is not None
        if voices and by_voice:
            seat = voices.identify(clip.sound, onset)
        end = max(clip.start + onset, heap.end)
        return Heard(reader.intent, clip.start + onset, end, end, seat, tie=by_voice and not seat)

    opening = opening_of(replace(heap, enrolled=voices is not None))
    read_starts = [
        word.start for word in heap.shouted if abs(word.start - opening.start) < SAME_WORD
    ]
    start = min([opening.start - _SOFT_START, *read_starts])
    shouts = [shout(start, reader.seats.get(opening.word))]
    if opening.word in reader.seats and not opening.sure:
        shouts = [replace(shouts[0], seat=None, tie=True)]
    later: list[tuple[float, str | None]] = [
        (word.start, reader.seats[word.text])
        for word, after in pairwise(words)
        if word.text in reader.seats and reader.is_shouted(after)
    ]
    for start, seat in later or [(cry.start, None) for cry in reader.cries(words)[1:]]:
        if start >= shouts[-1].onset + _APART:
            rival = shout(start, seat)
            new = rival.seat and rival.seat not in [earlier.seat for earlier in shouts]
            if new or (repeats and not seat):
                shouts.append(replace(rival, tie=False))
    return shouts
