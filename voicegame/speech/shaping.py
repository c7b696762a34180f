"""What is done to a sentence's sound between the engine and the speaker."""

import numpy as np

from voicegame.sound.clips import Clip
from voicegame.sound.tape import Samples

PEAK = 0.7
# Pauses at 200 words a minute. Engines leave far longer ones, and those cost the player time.
_AT_A_COMMA = 0.09
_BETWEEN_SENTENCES = 0.2
# Seconds. A grain holds a few periods of a voice, and the search covers one of the lowest.
_GRAIN, _SEARCH = 0.024, 0.007


def audible(clip: Clip | None) -> Clip | None:
    return clip if clip and np.abs(clip.samples).max() > 0.001 else None


def gap_between_sentences(rate: int) -> float:
    return _BETWEEN_SENTENCES * 200 / rate


def joined(clips: list[Clip], rate: int) -> Clip:
    sample_rate = clips[0].rate if clips else 16000
    gap = np.zeros(round(gap_between_sentences(rate) * sample_rate), np.float32)
    parts = [part for clip in clips for part in (gap, clip.at_rate(sample_rate))]
    return Clip(np.concatenate(parts[1:] or [gap]), sample_rate)


def tightened(clip: Clip, rate: int) -> Clip:
    """Levelled, with no silence at either end and no long pause inside."""
    longest_pause = round(_AT_A_COMMA * 200 / rate * clip.rate)
    samples = clip.samples * np.float32(PEAK / np.abs(clip.samples).max())
    loud = np.flatnonzero(np.abs(samples) > 0.004)
    keep = np.zeros(len(samples), bool)
    keep[loud[0] : loud[-1] + 1] = True
    for index in np.flatnonzero(np.diff(loud) > longest_pause):
        keep[loud[index] + longest_pause // 2 : loud[index + 1] - longest_pause // 2] = False
    return Clip(samples[keep], clip.rate)


def hurried(clip: Clip, times: float) -> Clip:
    """Faster at the same pitch: overlapping grains, each taken where it best goes on (WSOLA)."""
    if times <= 1:
        return clip
    hop, search = round(_GRAIN * clip.rate / 2), round(_SEARCH * clip.rate)
    length = round(len(clip.samples) / times)
    source = np.pad(clip.samples, (hop + search, round((4 + 2 * times) * hop) + 2 * search))
    window = np.hanning(2 * hop + 1)[:-1].astype(np.float32)
    result: Samples = np.zeros(length + 3 * hop, np.float32)
    follows = search
    for place in range(0, length + hop, hop):
        earliest = round(place * times)
        nearby = source[earliest : earliest + 2 * (search + hop)]
        start = earliest + int(np.correlate(nearby, source[follows : follows + 2 * hop]).argmax())
        result[place : place + 2 * hop] += window * source[start : start + 2 * hop]
        follows = start + hop
    return Clip(result[hop : hop + length], clip.rate)
