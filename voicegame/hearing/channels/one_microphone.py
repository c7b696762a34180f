"""Everybody shares one microphone."""

from dataclasses import dataclass, replace

from voicegame.hearing.commands.detector import CommandDetector, Report
from voicegame.hearing.fitted import Features, fitted
from voicegame.hearing.results import Heard, Ignored, Shouting, Unclear
from voicegame.hearing.shouts.cries import LONGEST_SHOUTING, Excerpt, ShoutReader, likely
from voicegame.hearing.shouts.first_shouter import shouts_in
from voicegame.hearing.shouts.heap import Heap
from voicegame.hearing.shouts.shouting import shouting_features
from voicegame.hearing.shouts.voices import Voiceprints
from voicegame.sound.tape import Samples


@dataclass(frozen=True)
class OneMicrophoneParams:
    """In seconds, unless said."""

    imminent: float = -2.0
    """The log odds from which speech is taken for shouts, once somebody's dice are complete."""
    expected: float = -0.75
    """The same earlier in a race, or with voices enrolled."""
    unexpected: float = 0.5
    """The same at other times."""
    before: float = 0.95
    """Read before an utterance, as a soft colour may have been taken for noise."""
    after: float = 0.2
    longest_command: float = 0.9
    """In a race, a longer one may be shouts heaped on each other."""
    talk: float = 1.5
    """Longer speech that came to nothing was talk, and so is what follows it within as long."""
    echo_of_a_shout: float = 0.15
    breath: float = 0.6
    """Between a name and its cry. Speech that came to nothing so lately is read with the rest."""


class OneMicrophone:
    def __init__(
        self, detector: CommandDetector, params: OneMicrophoneParams = OneMicrophoneParams()
    ) -> None:
        self._params = params
        self.detectors = [detector]
        self._reader: ShoutReader | None = None
        self._voices: Voiceprints | None = None
        self._detector = detector
        self._shouted_until = self._commanded_until = -1.0
        self._unexplained: Shouting | Ignored | None = None

    @property
    def heard_until(self) -> float:
        return self._detector.heard_until

    def use(self, reader: ShoutReader | None) -> None:
        self._reader = reader

    def know(self, voices: Voiceprints | None) -> None:
        self._voices = voices

    def feed(self, sound: Samples) -> list[Heard | Unclear]:
        return self._judged(self._detector.feed(sound[:, 0]))

    def finish(self) -> list[Heard | Unclear]:
        return self._judged(self._detector.finish())

    def _judged(self, reports: list[Report]) -> list[Heard | Unclear]:
        results: list[Heard | Unclear] = []
        for report in reports:
            if isinstance(report, Heard) and (shouts := self._misheard_shouts(report)):
                results += shouts
                self._shouted_until = report.end
            elif isinstance(report, Heard | Unclear):
                # The tail of a rival's shout is no command.
                if report.onset > self._shouted_until + self._params.echo_of_a_shout:
                    results.append(report)
                # "Oh no" is as often a groan, and may have run into a name.
                if isinstance(report, Heard) and not report.intent.answer:
                    self._commanded_until = report.end
            elif self._reader and (shouts := self._shouts(report, self._reader)):
                results = [found for found in results if found != Unclear(report.onset)] + shouts
                self._shouted_until = report.end
            else:
                self._unexplained = self._with_its_beginning(report)
        return results

    def is_shouting(self, features: Features, report: Shouting | Ignored, least: float) -> bool:
        """Fitting listens in here."""
        return fitted("shouting").log_odds(features) > least

    def _with_its_beginning(self, report: Shouting | Ignored) -> Shouting | Ignored:
        before = self._unexplained
        if before is None or before.over_narration:
            return report
        joined = report.onset - before.end < self._params.breath
        return replace(report, onset=before.onset) if joined else report

    def _misheard_shouts(self, heard: Heard) -> list[Heard]:
        long = heard.end - heard.onset > self._params.longest_command
        if not (self._reader and self._detector.situation.racing and long):
            return []
        report = Ignored(heard.onset, heard.end, heard.decided, heard.over_narration)
        return self._shouts(report, self._reader)

    def _shouts(self, report: Shouting | Ignored, reader: ShoutReader) -> list[Heard]:
        """Overlapping shouts pass for chatter, so short talk gets a second look."""
        racing = self._detector.situation.racing
        sure = isinstance(report, Shouting) and not report.doubtful
        expected = racing or bool(self._voices and self._voices.seats)
        if not (racing or sure) and not reader.could_be_shouting(report):
            return []
        if isinstance(report, Ignored) and not expected and self._is_more_talk(report):
            return []
        heap = self._heap(report, reader)
        if heap.shouted:
            least = self._params.expected if expected else self._params.unexpected
            if racing and heap.racers:
                least = self._params.imminent
            features = shouting_features(heap, report, expected=expected)
            if not self.is_shouting(features, report, least):
                return []
        elif isinstance(report, Shouting) and reader.backs(report, racing):
            heap = replace(heap, whole=replace(heap.whole, words=report.words))
        else:
            return []
        shouts = shouts_in(heap, self._voices, repeats=racing)
        return [replace(shout, over_narration=report.over_narration) for shout in shouts]

    def _is_more_talk(self, report: Ignored) -> bool:
        """Reading every sentence of a conversation twice would cost too much."""
        before, talk = self._unexplained, self._params.talk
        return before is not None and before.end - before.onset > talk > report.onset - before.end

    def _heap(self, report: Shouting | Ignored, reader: ShoutReader) -> Heap:
        params, began = self._params, self._with_its_beginning(report).onset
        start = min(report.onset - params.before, began - params.after)
        clip = self._clip(max(start, report.end - LONGEST_SHOUTING - params.before), report)
        # The detector may have taken a quiet colour for noise, and begun again at a louder sound.
        earliest = max(clip.start, self._shouted_until, self._commanded_until)
        whole = reader.read_heap(clip)
        readings = (tuple(w for w in r.words if w.start > earliest - 0.1) for r in likely(whole))
        words = next((each for each in readings if any(map(reader.is_shouted, each))), ())
        racers = self._detector.situation.racers
        return Heap(clip, replace(whole, words=words), earliest, report.end, reader, racers)

    def _clip(self, start: float, report: Shouting | Ignored) -> Excerpt:
        start, end = max(start, 0.0), min(report.end + self._params.after, report.decided)
        return Excerpt(self._detector.recent(start, end), start)
