"""Tells which microphone a player is speaking into."""

import numpy as np

from voicegame.sound.hearing.tape import Samples


def whose_microphone(sound: Samples) -> int | None:
    """The channel nearest to the one speaker in `sound` (frames, channels), if that is clear."""
    power = np.square(sound).sum(axis=0)
    order = np.argsort(power)[::-1]
    clear = power[order[0]] > 2 * power[order[1:]].max(initial=0)
    return int(order[0]) if clear else None
