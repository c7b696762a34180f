"""Judges a burst of sound in the seats' microphones: who shouted, and when each began."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import dropwhile

import numpy as np

from voicegame.hearing.channels.cheers import AMONG_CHEERS, second_features, shout_features
from voicegame.hearing.channels.nearness import Nearness
from voicegame.hearing.channels.order import Ordering, OrderParams
from voicegame.hearing.channels.separation import LEAK, separated
from voicegame.hearing.fitted import Features, fitted
from voicegame.hearing.recognizers.grammars import Scope
from voicegame.hearing.results import Heard, Ignored, Shouting, Transcript
from voicegame.hearing.shouts.bells import Bells
from voicegame.hearing.shouts.cries import Cry, ShoutReader
from voicegame.hearing.shouts.excerpt import Excerpt
from voicegame.hearing.shouts.shared import shouts_in
from voicegame.hearing.shouts.voices import Voiceprints
from voicegame.sound.tape import RATE, Samples

_WIDER_LEAK = 0.15


@dataclass(frozen=True)
class BurstParams:
    """In seconds, unless said."""

    order: OrderParams = field(default_factory=OrderParams)
    rival_reach: float = 0.35
    own: float = 0.09
    """Of a channel's own sound, for it to be read at all."""
    surely_spoke: float = 2.0
    maybe_spoke: float = -1.0
    """Both are log odds."""
    plainly_shouted: float = 2.5
    """The log odds by the first pass, under which the second is asked too."""
    surely_shouted: float = 1.0
    """The log odds from which a drowned voice makes a claim, when no other has."""
    shouted: float = 0.0
    """The log odds from which a drowned voice makes a claim."""
    cheering: float = -1.2
    """The log odds under which a voice makes no claim, though it was read as the cry."""
    maybe_shouted: float = -2.2
    """The log odds from which a voice that began first forces a roll-off."""


_SAME_START, _MOVED = 0.2, 0.1
_BEFORE, _LEAD = 0.08, 0.35

Reports = Sequence[tuple[int, Shouting | Ignored]]
"""What the detectors reported, each with its channel."""


class Burst:
    def __init__(
        self,
        sound: Samples,
        start: float,
        gains: Samples,
        seats: Sequence[str],
        params: BurstParams = BurstParams(),
    ) -> None:
        self._params = params
        self._readings: dict[tuple[int, Scope, float], Transcript] = {}
        self._odds: dict[int, float] = {}
        self.nearness = Nearness(sound, start, gains)
        self._sound, self._gains, self._seats = sound, gains, seats
        self._start, self._end = start, start + len(sound) / RATE
        self._separated: dict[float, Samples] = {}

    def may_be_part_of_a_shout(self, channel: int, heard: Heard, reader: ShoutReader) -> bool:
        """Under a rival's voice, a detector can take the end of a shout for a command."""
        seconds = self.nearness.seconds(heard.onset - self._params.rival_reach, heard.end)
        if max(seconds[:channel] + seconds[channel + 1 :], default=0) < self._params.own:
            return False
        if (
            self.nearness.seconds(heard.onset - 0.25, heard.onset - 0.05, heard.end)[channel]
            >= self._params.own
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
        speakers = [channel for channel, own in enumerate(seconds) if own >= self._params.own]
        scope = reader.in_a_race if racing or len(speakers) > 1 else reader.outside_a_race
        words = {c: self._reading(c, reader, scope).words if scope else () for c in speakers}
        sure = [r for _, r in reports if isinstance(r, Shouting) and not r.doubtful]
        cried = (word.text in reader.cry_words for _, report in reports for word in report.words)
        overlapped = len(speakers) > 1 and any(cried)
        if not (racing or sure or overlapped or any(map(reader.is_only_shouting, words.values()))):
            return []
        shouted = [heard for heard in lately if heard.intent.shout]
        shouts: list[Heard] = []
        for channel in speakers:
            by_detector = [r.words for c, r in reports if c == channel and isinstance(r, Shouting)]
            cries = next(filter(None, map(reader.cries, [words[channel], *by_detector])), [])
            shouts += self._claims(channel, cries, reader)[: None if racing else 1]
        if len(speakers) > 1:
            shouts = self._without_bent_cheers(shouts, reader)
            # With no word of the cry in any reading, it was only dishes.
            read = (word.text in reader.cry_words for own in words.values() for word in own)
            shouts = shouts or (self._drowned(speakers, reader) if overlapped or any(read) else [])
        if not shouts:
            return self._from_afar(sure, reader, voices, shouted)
        first = min(shouts, key=lambda shout: shout.onset)
        for channel, odds in enumerate(self._spoke(first.onset, first.end)):
            if odds > 0 and self._seats[channel] not in [shout.seat for shout in shouts]:
                shouts += self._drowned_rival(channel, first, reader, lately)
        shouts = [shout for shout in shouts if not self._may_echo(first, shout)]
        channel = self._seats.index(str(first.seat))
        alone = len(shouts) == 1 and not self._is_spoken_over(first, reader, lately)
        if alone and not self.nearness.is_near(channel, first.onset, first.end):
            unplaced = [replace(first, seat=None, tie=True)]
            if any(shout.end > first.onset for shout in shouted):
                return []
            return self._from_afar(sure, reader, voices, shouted) or unplaced
        over_narration = any(report.over_narration for _, report in reports)
        order = Ordering(self.nearness, self._clip, self._seats, reader, self._params.order)
        return [
            replace(shout, over_narration=over_narration)
            for shout in order.of(shouts, self._hidden(first, shouts, reader))
            if not _repeats(shout, shouted)
        ]

    def shout_features(self, channel: int, reader: ShoutReader) -> Features:
        readings = {
            "alone": self._reading(channel, reader, reader.in_a_race),
            AMONG_CHEERS: self._reading(channel, reader, Scope.SHOUT_OR_CHEER),
        }
        return shout_features(readings, self.nearness.speech_of(channel), reader)

    def second_features(self, channel: int, reader: ShoutReader, odds: float) -> Features | None:
        """`odds` are the first pass's. None if there is no second."""
        began, ended = self.nearness.speech_of(channel)
        reading = reader.read_race(self._clip(channel).cut(began - _LEAD, ended + _LEAD))
        own = self.nearness.seconds(self._start, self._end)[channel]
        return second_features(reading, odds, own) if reading else None

    def _shouted(self, channel: int, reader: ShoutReader) -> float:
        """The log odds that a channel's own speech was the cry, and not some exclamation."""
        if channel not in self._odds:
            odds = fitted("not_a_cheer").log_odds(self.shout_features(channel, reader))
            is_in_doubt = odds < self._params.plainly_shouted
            if is_in_doubt and (features := self.second_features(channel, reader, odds)):
                odds = fitted("not_a_cheer_by_both").log_odds(features)
            self._odds[channel] = odds
        return self._odds[channel]

    def _hidden(self, first: Heard, shouts: Sequence[Heard], reader: ShoutReader) -> list[int]:
        """Channels with no claim, whose players may yet have been shouting under the first."""
        return [
            channel
            for channel, odds in enumerate(self._spoke(first.onset, first.end))
            if odds > self._params.maybe_spoke
            and self._seats[channel] not in [shout.seat for shout in shouts]
            and self._shouted(channel, reader) > self._params.shouted
        ]

    def _without_bent_cheers(self, shouts: list[Heard], reader: ShoutReader) -> list[Heard]:
        """Under a rival's shout an exclamation can be read as the cry, and would then win."""

        def is_a_cheer(shout: Heard) -> bool:
            channel = self._seats.index(str(shout.seat))
            return self._shouted(channel, reader) < self._params.cheering

        return list(dropwhile(is_a_cheer, sorted(shouts, key=lambda shout: shout.onset)))

    def _drowned(self, speakers: Sequence[int], reader: ShoutReader) -> list[Heard]:
        """Shouts under a neighbour's voice, of which no reading holds the whole."""
        shouters = (c for c in speakers if self._shouted(c, reader) > self._params.surely_shouted)
        cries = {channel: Cry(*self.nearness.speech_of(channel)) for channel in shouters}
        return [each for c, cry in cries.items() for each in self._claims(c, [cry], reader)]

    def _is_spoken_over(self, shout: Heard, reader: ShoutReader, lately: Sequence[Heard]) -> bool:
        """A neighbour's command or cheer hides how near a shout is."""
        commands = (said for said in lately if not said.intent.shout)
        if any(said.onset < shout.end and shout.onset < said.end + 0.1 for said in commands):
            return True
        return any(
            self._seats[channel] != shout.seat
            and odds > self._params.surely_spoke
            and self._shouted(channel, reader) < self._params.cheering
            for channel, odds in enumerate(self._spoke(shout.onset, shout.end))
        )

    def _reading(
        self, channel: int, reader: ShoutReader, scope: Scope, leak: float = LEAK
    ) -> Transcript:
        key = channel, scope, leak
        if key not in self._readings:
            self._readings[key] = reader.read_as(scope, self._clip(channel, leak))
        return self._readings[key]

    def _clip(self, channel: int, leak: float = LEAK) -> Excerpt:
        if leak not in self._separated:
            self._separated[leak] = separated(self._sound, self._gains, leak)
        return Excerpt(self._separated[leak][:, channel], self._start)

    def _spoke(self, start: float, end: float) -> list[float]:
        return self.nearness.spoke(start - _BEFORE, end)

    def _may_echo(self, first: Heard, shout: Heard) -> bool:
        """A later claim needs better odds: it cannot win, but a false one freezes its player."""
        if (
            not first.onset + self._params.order.too_close <= shout.onset < first.end
            or shout.seat == first.seat
        ):
            return False
        return (
            self._spoke(shout.onset, shout.end)[self._seats.index(str(shout.seat))]
            < self._params.surely_spoke
        )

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
        nearness, reach = self.nearness, first.onset - self._params.rival_reach
        began = nearness.first_sound(channel, reach, first.end)
        if began is None:
            return []
        if _repeats(replace(first, onset=began, end=began, seat=self._seats[channel]), lately):
            return []
        odds = self._shouted(channel, reader)
        if odds < self._params.maybe_shouted:
            return []
        cry = reader.drowned_cry(self._reading(channel, reader, Scope.SHOUT, _WIDER_LEAK))
        # The neighbour that leaked in may have moved the word's start.
        if cry is None or abs(began - cry.start) < _MOVED:
            cry = Cry(began - 0.03, (cry or first).end)
            unsure = odds < self._params.shouted
        else:
            unsure = odds < self._params.shouted or began < first.onset < cry.start
            cry = Cry(began - 0.03, first.end) if unsure else cry
        claims = self._claims(channel, [cry], reader)
        return [replace(c, tie=unsure) for c in claims if not unsure or c.onset < first.onset]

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
        shouts = shouts_in(clip, sure[0], reader, Bells(), voices)
        return [replace(shout, tie=shout.seat is None) for shout in shouts]


def _repeats(shout: Heard, earlier: Sequence[Heard]) -> bool:
    middle = (shout.onset + shout.end) / 2
    return any(
        other.seat == shout.seat
        and (other.onset < middle < other.end or abs(other.onset - shout.onset) < _SAME_START)
        for other in earlier
    )
