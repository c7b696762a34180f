"""A microphone for each seat. Every one hears everybody, yet each thing said counts once."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from voicegame.hearing.channels.balance import Balance
from voicegame.hearing.channels.burst import Burst
from voicegame.hearing.channels.separation import Separator
from voicegame.hearing.commands.detector import CommandDetector, Report
from voicegame.hearing.results import Heard, Ignored, Shouting, Unclear
from voicegame.hearing.shouts.cries import LONGEST_SHOUTING, ShoutReader
from voicegame.hearing.shouts.voices import Voiceprints
from voicegame.sound.spectrum import ratio
from voicegame.sound.tape import RATE, Samples, Tape

_BLOCK, _VOWEL_BINS = 512, slice(5, 48)
# Seconds.
_KEPT = 12
_BEFORE = 0.4
_QUIET = 0.2
_UNNOTICED = 0.1
_LONGEST_WAIT = 0.8
_SAME_MOMENT = 0.3
# Seconds of a channel's own sound.
_OWN, _OWN_IF_A_COPY, _OWN_IN_A_RACE = 0.05, 0.09, 0.14
# Decibels.
_FALLEN, _FAINT = 12, 20
_NEW_BALANCE = 5


class SeatMicrophones:
    def __init__(self, detectors: Sequence[CommandDetector], seats: Sequence[str]) -> None:
        self.detectors = detectors
        self._reader: ShoutReader | None = None
        self._voices: Voiceprints | None = None
        self._seats = seats
        self._tapes = [Tape(_KEPT * RATE) for _ in detectors]
        self._ahead: list[Samples] = [np.zeros(0, np.float32) for _ in detectors]
        self._separator = Separator(len(detectors))
        self._balance = Balance(len(detectors))
        self._rebalanced_at = -1.0
        self._waiting: list[tuple[int, Shouting | Ignored]] = []
        self._unless_shouting: list[Heard | Unclear] = []
        self._lately: deque[Heard] = deque(maxlen=8)
        self._from_afar: Heard | None = None
        self._settled = [0.0] * len(detectors)
        """For each channel, the time before which its detector can have no more shouts."""
        self._claimed = [-1.0] * len(detectors)

    @property
    def heard_until(self) -> float:
        detectors = [
            max(e.heard_until, at) for e, at in zip(self.detectors, self._settled, strict=True)
        ]
        return min(detectors + [report.onset for _, report in self._waiting])

    def use(self, reader: ShoutReader | None) -> None:
        self._reader = reader

    def know(self, voices: Voiceprints | None) -> None:
        self._voices = voices

    def feed(self, sound: Samples) -> list[Heard | Unclear]:
        cleaned = self._cleaned(sound)
        for tape, channel in zip(self._tapes, cleaned, strict=True):
            tape.append(channel)
        results = self._listen(self._separator.separate(np.stack(cleaned, 1), self._balance.gains))
        return results + (self._shouts() if self._waiting and self._rivals_have_ended() else [])

    def finish(self) -> list[Heard | Unclear]:
        results = self._listen(self._separator.flush(self._balance.gains))
        for channel, detector in enumerate(self.detectors):
            results += self._taken(
                channel, detector.listen(self._ahead[channel]) + detector.finish()
            )
        return results + (self._shouts() if self._waiting else [])

    @property
    def _now(self) -> float:
        return self._tapes[0].end / RATE

    def _cleaned(self, sound: Samples) -> list[Samples]:
        """All of one length, though each echo canceller holds back what it needs."""
        parts = zip(self._ahead, self.detectors, sound.T, strict=True)
        cleaned = [
            np.concatenate([ahead, detector.clean(channel)]) for ahead, detector, channel in parts
        ]
        length = min(map(len, cleaned))
        self._ahead = [channel[length:] for channel in cleaned]
        return [channel[:length] for channel in cleaned]

    def _listen(self, separated: Samples) -> list[Heard | Unclear]:
        results: list[Heard | Unclear] = []
        for channel, detector in enumerate(self.detectors):
            results += self._taken(
                channel, detector.listen(np.ascontiguousarray(separated[:, channel]))
            )
        return results

    def _taken(self, channel: int, reports: list[Report]) -> list[Heard | Unclear]:
        results: list[Heard | Unclear] = []
        for report in reports:
            if isinstance(report, Heard):
                results += self._command(channel, report)
            elif isinstance(report, Unclear):
                self._unless_shouting += self._if_own(channel, report)
            elif self._is_news(channel, report) and self._may_be_a_shout(channel, report):
                self._waiting.append((channel, report))
        return results if self._waiting else results + self._released()

    def _released(self) -> list[Heard | Unclear]:
        held, self._unless_shouting = self._unless_shouting, []
        commands = [h for h in held if isinstance(h, Heard) and not self._overlaps_a_shout(h)]
        self._lately += commands
        unclear = [found for found in held if isinstance(found, Unclear)]
        return [*commands] if commands else [*unclear[:1]]

    def _is_news(self, channel: int, report: Shouting | Ignored) -> bool:
        settled = self._settled[channel]
        return report.onset >= settled or report.end > settled + _SAME_MOMENT

    def _may_be_a_shout(self, channel: int, report: Shouting | Ignored) -> bool:
        if not self._reader:
            return False
        if isinstance(report, Shouting) and not report.doubtful:
            return True
        return self.detectors[channel].situation.racing or self._reader.could_be_shouting(report)

    def _if_own(self, channel: int, unclear: Unclear) -> list[Unclear]:
        if unclear.onset < self._settled[channel]:
            return []
        seconds = self._burst_from(unclear.onset).nearness.seconds(unclear.onset, self._now)
        return [unclear] if seconds[channel] == max(seconds) >= _OWN else []

    def _if_lost(self, channel: int, report: Shouting | Ignored) -> list[Unclear]:
        """Part of the cry, by a player who may shout, that came to no claim."""
        may_shout = self._seats[channel] in self.detectors[channel].situation.racers
        is_a_tail = any(h.intent.shout and report.onset < h.end + _QUIET for h in self._lately)
        is_lost = isinstance(report, Shouting) and may_shout and not is_a_tail
        return self._if_own(channel, Unclear(report.onset)) if is_lost else []

    def _command(self, channel: int, heard: Heard) -> list[Heard]:
        """The command with its seat, unless it is a neighbour's or has been handed over."""
        burst = self._burst_from(heard.onset - _QUIET)
        seconds = burst.nearness.seconds(heard.onset, heard.end)
        if heard.onset < self._rebalanced_at and seconds[channel] < _OWN <= max(seconds):
            # A weak microphone's player was taken for a neighbour until just now.
            channel = seconds.index(max(seconds))
        if heard.onset < self._claimed[channel] - _QUIET:
            return []
        copies = [earlier.seat for earlier in self._lately if _is_a_copy(heard, earlier)]
        shouting = self._overlaps_a_shout(heard)
        if seconds[channel] >= (_OWN_IN_A_RACE if shouting else _OWN_IF_A_COPY if copies else _OWN):
            heard = replace(heard, seat=self._seats[channel])
        else:
            loudest = max(burst.nearness.seconds(heard.onset - _QUIET, heard.end))
            if copies or shouting or loudest >= _OWN_IF_A_COPY or not self._is_seconded(heard):
                return []
        if heard.seat in copies or None in copies:
            return []
        if (
            self._reader
            and heard.seat
            and burst.may_be_part_of_a_shout(channel, heard, self._reader)
        ):
            self._waiting.append((channel, Ignored(heard.onset - _QUIET, heard.end, heard.decided)))
            self._unless_shouting.append(heard)
            return []
        self._lately.append(heard)
        return [heard]

    def _is_seconded(self, heard: Heard) -> bool:
        """Speech from afar reaches every channel alike. What one makes of a clatter does not."""
        earlier, self._from_afar = self._from_afar, heard
        return earlier is not None and _is_a_copy(heard, earlier)

    def _overlaps_a_shout(self, heard: Heard) -> bool:
        shouts = [s for s in self._lately if s.intent.shout]
        return any(shout.onset < heard.end and heard.onset < shout.end for shout in shouts)

    def _burst_from(self, onset: float) -> Burst:
        """The sound until now, once the microphones' balance has been learnt from it."""
        start = max(0.0, onset - _BEFORE)
        sound = np.stack([tape.read(round(start * RATE), tape.end) for tape in self._tapes], 1)
        before = self._balance.gains
        self._balance.learn(sound)
        change = self._balance.gains / before
        if change.max() > change.min() * ratio(_NEW_BALANCE):
            self._rebalanced_at = self._now
        return Burst(sound, start, self._balance.gains, self._seats)

    def _rivals_have_ended(self) -> bool:
        reports = [report for _, report in self._waiting]
        return self._now > min(r.end for r in reports) + _LONGEST_WAIT or not self._still_speaking()

    def _still_speaking(self) -> set[int]:
        """Channels where speech that began during the waiting reports has not died down."""
        onset = min(report.onset for _, report in self._waiting)
        end = max(report.end for _, report in self._waiting)
        start = max(onset, self._now - LONGEST_SHOUTING) - _QUIET
        sound = np.stack([detector.recent(start, self._now) for detector in self.detectors])
        blocks = sound[:, sound.shape[1] % _BLOCK :].reshape(len(sound), -1, _BLOCK)
        vowels = np.abs(np.fft.rfft(blocks)[..., _VOWEL_BINS]) ** 2
        power = vowels.sum(axis=2) * self._balance.gains[:, None]
        latest = power[:, -round(_QUIET * RATE / _BLOCK) :].max(axis=1)
        loud = latest > np.maximum(power.max(axis=1) / ratio(_FALLEN), power.max() / ratio(_FAINT))
        return {
            channel
            for channel, detector in enumerate(self.detectors)
            if detector.speaking and detector.heard_until < end and loud[channel]
        }

    def _shouts(self) -> list[Heard | Unclear]:
        unfinished = self._still_speaking()
        onsets = [report.onset for _, report in self._waiting] + [self.heard_until]
        onset = max(min(onsets), self._now - LONGEST_SHOUTING - _QUIET)
        waiting, self._waiting = self._waiting, []
        if not self._reader:
            return self._released()
        burst = self._burst_from(onset)
        shouts = burst.shouts(
            waiting,
            self._reader,
            self._voices,
            racing=self.detectors[0].situation.racing,
            lately=list(self._lately),
        )
        if not shouts:
            self._unless_shouting += [lost for each in waiting for lost in self._if_lost(*each)]
            return self._released()
        self._lately += shouts
        self._unless_shouting = []
        spoke = burst.nearness.spoke(shouts[0].onset, self._now)
        for channel, seat in enumerate(self._seats):
            claimed = any(shout.seat == seat for shout in shouts)
            if claimed or channel not in unfinished or spoke[channel] < 0:
                self._settled[channel] = self._now - _UNNOTICED
            if claimed:
                self._claimed[channel] = self._now
        return [*shouts]


def _is_a_copy(heard: Heard, earlier: Heard) -> bool:
    return heard.text == earlier.text and abs(heard.onset - earlier.onset) < _SAME_MOMENT
