"""Everybody shares one microphone."""

from dataclasses import replace

from voicegame.sound.hearing.ear import Ear, Report
from voicegame.sound.hearing.results import Heard, Ignored, Shouting, Unclear
from voicegame.sound.hearing.tape import Samples
from voicegame.sound.shouts.first_shouter import shouts_in
from voicegame.sound.shouts.voices import Voices
from voicegame.sound.shouts.words import LONGEST_SHOUTING, Clip, ShoutReader

# Seconds.
_BEFORE, _AFTER = 0.45, 0.25
_SAME_BURST, _LONGEST_OPENING = 0.25, 0.9
_ECHO_OF_A_SHOUT = 0.15


class OneMicrophone:
    def __init__(self, ear: Ear) -> None:
        self.ears = [ear]
        self.reader: ShoutReader | None = None
        self.voices: Voices | None = None
        self._ear = ear
        self._ignored = Ignored(-1.0, -1.0, -1.0)
        self._shouted_until = -1.0

    @property
    def heard_until(self) -> float:
        return self._ear.heard_until

    def feed(self, sound: Samples) -> list[Heard | Unclear]:
        return self._judged(self._ear.feed(sound[:, 0]))

    def finish(self) -> list[Heard | Unclear]:
        return self._judged(self._ear.finish())

    def _judged(self, reports: list[Report]) -> list[Heard | Unclear]:
        results: list[Heard | Unclear] = []
        for report in reports:
            if isinstance(report, Heard) and (shouts := self._misheard_shouts(report)):
                results += shouts
                self._shouted_until = report.end
            elif isinstance(report, Heard | Unclear):
                # The tail of a rival's shout is no command.
                if report.onset > self._shouted_until + _ECHO_OF_A_SHOUT:
                    results.append(report)
            elif self.reader and (shouts := self._shouts(report, self.reader)):
                results = [found for found in results if found != Unclear(report.onset)] + shouts
                self._shouted_until = report.end
            elif isinstance(report, Ignored):
                self._ignored = report
        return results

    def _misheard_shouts(self, heard: Heard) -> list[Heard]:
        """In a race, a long command may be shouts heaped on each other."""
        long = heard.end - heard.onset > _LONGEST_OPENING
        if not (self.reader and self._ear.situation.racing and long):
            return []
        report = Ignored(heard.onset, heard.end, heard.decided, heard.over_narration)
        return self._shouts(report, self.reader)

    def _shouts(self, report: Shouting | Ignored, reader: ShoutReader) -> list[Heard]:
        """Overlapping shouts sound like chatter to the ear, so short talk gets a second look."""
        racing = self._ear.situation.racing
        sure = isinstance(report, Shouting) and not report.doubtful
        if not (racing or sure) and not reader.could_be_shouting(report):
            return []
        onset = max(report.onset, report.end - LONGEST_SHOUTING)
        earlier = self._ignored
        if onset - earlier.end < _SAME_BURST and onset - earlier.onset < _LONGEST_OPENING:
            onset = earlier.onset
        start = max(onset - _BEFORE, 0.0)
        clip = Clip(self._ear.recent(start, min(report.end + _AFTER, report.decided)), start)
        words = [
            word for word in reader.read(clip.quietened) if word.start > self._shouted_until - 0.1
        ]
        inside = [word for word in words if word.end > report.onset and word.start < report.end]
        if not (reader.is_only_shouting(inside) or (racing and reader.cries(words))):
            if not isinstance(report, Shouting) or not reader.backs(report, inside, racing):
                return []
            if not any(map(reader.is_shouted, words)):
                words = list(report.words)
        span = max(onset - 0.1, self._shouted_until), report.end
        shouts = shouts_in(clip, words, span, reader, self.voices, repeats=racing)
        return [replace(shout, over_narration=report.over_narration) for shout in shouts]
