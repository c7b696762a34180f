"""Judges a burst of sound in the seats' microphones: who shouted, and when each began."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from voicegame.hearing.channels.nearness import Nearness
from voicegame.hearing.channels.separation import LEAK, separated
from voicegame.hearing.results import Heard, Ignored, Shouting, Transcript
from voicegame.hearing.shouts.cries import Cry, Excerpt, ShoutReader
from voicegame.hearing.shouts.first_shouter import shouts_in
from voicegame.hearing.shouts.voices import Voiceprints
from voicegame.sound.tape import RATE, Samples

# Seconds.
TOO_CLOSE = 0.02
_RIVAL_REACH = 0.35
_SAME_START, _MOVED = 0.2, 0.1
_BEFORE = 0.08
# Seconds of a channel's own sound.
_OWN = 0.09
_WIDER_LEAK = 0.15
_SURELY = 2.0
"""Log odds."""

Reports = Sequence[tuple[int, Shouting | Ignored]]
"""What the detectors reported, each with its channel."""


class Burst:
    def __init__(self, sound: Samples, start: float, gains: Samples, seats: Sequence[str]) -> None:
        self.nearness = Nearness(sound, start, gains)
        self._sound, self._gains, self._seats = sound, gains, seats
        self._start, self._end = start, start + len(sound) / RATE
        self._separated: dict[float, Samples] = {}

    def may_be_part_of_a_shout(self, channel: int, heard: Heard, reader: ShoutReader) -> bool:
        """Under a rival's voice, a detector can take the end of a shout for a command."""
        seconds = self.nearness.seconds(heard.onset - _RIVAL_REACH, heard.end)
        if max(seconds[:channel] + seconds[channel + 1 :], default=0) < _OWN:
            return False
        if (
            self.nearness.seconds(heard.onset - 0.25, heard.onset - 0.05, heard.end)[channel]
            >= _OWN
        ):
            return True
        words = reader.read(self._clip(channel)).words
        return any(word.text in reader.cry_words and word.end > heard.onset for word in words)

    def shouts(
        self,
        reports: Reports,
        reader: ShoutReader,
        voices: Voiceprints | None,
        *,
        racing: bool,
        lately: Sequence[Heard],
    ) -> list[Heard]:
        """Earliest first. `lately` is what has been handed over already."""
        seconds = self.nearness.seconds(self._start, self._end)
        speakers = [channel for channel, own in enumerate(seconds) if own >= _OWN]
        read = reader.read_rival if racing or len(speakers) > 1 else reader.read
        words = {channel: read(self._clip(channel)).words for channel in speakers}
        sure = [r for _, r in reports if isinstance(r, Shouting) and not r.doubtful]
        if not (racing or sure or any(map(reader.is_only_shouting, words.values()))):
            return []
        shouted = [heard for heard in lately if heard.intent.shout]
        shouts: list[Heard] = []
        for channel in speakers:
            by_detector = [r.words for c, r in reports if c == channel and isinstance(r, Shouting)]
            cries = next(filter(None, map(reader.cries, [words[channel], *by_detector])), [])
            shouts += self._claims(channel, cries, reader)[: None if racing else 1]
        if not shouts:
            return self._from_afar(sure, reader, voices, shouted)
        first = min(shouts, key=lambda shout: shout.onset)
        for channel, odds in enumerate(self._spoke(first.onset, first.end)):
            if odds > 0 and self._seats[channel] not in [shout.seat for shout in shouts]:
                texts = {word.text for word in words.get(channel, ())}
                other_word = bool(texts) and texts.isdisjoint(reader.cry_words)
                rivals = self._drowned_rival(channel, first, reader, lately)
                shouts += [rival for rival in rivals if not (rival.tie and other_word)]
        shouts = [shout for shout in shouts if not self._may_echo(first, shout)]
        channel = self._seats.index(str(first.seat))
        # A neighbour's command hides how near a shout is.
        alone = len(shouts) == 1 and not any(
            not said.intent.shout and said.onset < first.end and first.onset < said.end + 0.1
            for said in lately
        )
        if alone and not self.nearness.is_near(channel, first.onset, first.end):
            unplaced = [replace(first, seat=None, tie=True)]
            if any(shout.end > first.onset for shout in shouted):
                return []
            return self._from_afar(sure, reader, voices, shouted) or unplaced
        over_narration = any(report.over_narration for _, report in reports)
        return [
            replace(shout, over_narration=over_narration)
            for shout in _with_ties(sorted(shouts, key=lambda shout: shout.onset))
            if not _repeats(shout, shouted)
        ]

    def _clip(self, channel: int, leak: float = LEAK) -> Excerpt:
        if leak not in self._separated:
            self._separated[leak] = separated(self._sound, self._gains, leak)
        return Excerpt(self._separated[leak][:, channel], self._start)

    def _spoke(self, start: float, end: float) -> list[float]:
        return self.nearness.spoke(start - _BEFORE, end)

    def _may_echo(self, first: Heard, shout: Heard) -> bool:
        """A later claim needs better odds: it cannot win, but a false one freezes its player."""
        if not first.onset + TOO_CLOSE <= shout.onset < first.end or shout.seat == first.seat:
            return False
        return self._spoke(shout.onset, shout.end)[self._seats.index(str(shout.seat))] < _SURELY

    def _claims(self, channel: int, cries: Iterable[Cry], reader: ShoutReader) -> list[Heard]:
        """Without the cries that are only a neighbour's, leaking in."""
        own = [cry for cry in cries if self._spoke(cry.start, cry.end)[channel] > 0]
        onsets = [self.nearness.onset(channel, cry.start, cry.end) for cry in own]
        return [
            Heard(reader.intent, onset, max(onset, cry.end), self._end, self._seats[channel])
            for cry, onset in zip(own, onsets, strict=True)
        ]

    def _drowned_rival(
        self, channel: int, first: Heard, reader: ShoutReader, lately: Sequence[Heard]
    ) -> list[Heard]:
        """Somebody who spoke along with the first shout, and was not understood."""
        nearness, reach = self.nearness, first.onset - _RIVAL_REACH
        began = nearness.first_sound(channel, reach, first.end)
        if began is None:
            return []
        if _repeats(replace(first, onset=began, end=began, seat=self._seats[channel]), lately):
            return []
        drowned = reader.read_drowned(self._clip(channel, _WIDER_LEAK), began)
        cry = drowned.cry
        # The neighbour that leaked in may have moved the word's start.
        if cry and abs(began - cry.start) < _MOVED:
            return self._claims(channel, [replace(cry, start=began - 0.03)], reader)
        if cry and not began < first.onset < cry.start < began + _SAME_START:
            return self._claims(channel, [cry], reader)
        was_talking = nearness.seconds(reach - _RIVAL_REACH, reach, first.end)[channel] >= _OWN
        lasted = nearness.seconds(began + _RIVAL_REACH, self._end)[channel] >= _OWN
        if was_talking or began > first.onset or not (lasted or drowned.is_a_scrap):
            return []
        doubt = self._claims(channel, [Cry(began - 0.03, first.end)], reader)
        return [replace(shout, tie=True) for shout in doubt if shout.onset < first.onset]

    def _from_afar(
        self,
        sure: Sequence[Shouting],
        reader: ShoutReader,
        voices: Voiceprints | None,
        shouted: Sequence[Heard],
    ) -> list[Heard]:
        """A shout near no microphone: its player's is dead, or they have none."""
        if not sure or any(shout.end > sure[0].onset for shout in shouted):
            return []
        clip = Excerpt(self._sound[:, np.square(self._sound).sum(axis=0).argmax()], self._start)
        span = sure[0].onset - 0.1, sure[0].end
        shouts = shouts_in(clip, Transcript(sure[0].words, 0.0), span, reader, voices)
        return [replace(shout, tie=shout.seat is None) for shout in shouts]


def _repeats(shout: Heard, earlier: Sequence[Heard]) -> bool:
    middle = (shout.onset + shout.end) / 2
    return any(
        other.seat == shout.seat
        and (other.onset < middle < other.end or abs(other.onset - shout.onset) < _SAME_START)
        for other in earlier
    )


def _with_ties(shouts: list[Heard]) -> list[Heard]:
    """Marks those too close to the first to order. If the first is in doubt, so is the next."""
    first = next(shout for shout in shouts if not shout.tie)
    close = [shout.onset - first.onset < TOO_CLOSE for shout in shouts]
    return [replace(s, tie=near and sum(close) > 1) for s, near in zip(shouts, close, strict=True)]
