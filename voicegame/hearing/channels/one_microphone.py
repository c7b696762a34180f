"""Everybody shares one microphone."""

from dataclasses import dataclass, replace

from voicegame.hearing.commands.detector import CommandDetector, Report
from voicegame.hearing.results import Heard, Ignored, Shouting, Transcript, Unclear, Word
from voicegame.hearing.shouts.cries import LONGEST_SHOUTING, Excerpt, ShoutReader, likely
from voicegame.hearing.shouts.first_shouter import shouts_in
from voicegame.hearing.shouts.heap import Heap
from voicegame.hearing.shouts.voices import Voiceprints
from voicegame.sound.tape import Samples


@dataclass(frozen=True)
class OneMicrophoneParams:
    """In seconds."""

    before: float = 0.95
    """Read before an utterance, as a soft colour may have been taken for noise."""
    after: float = 0.2
    ending: float = 0.72
    longest_command: float = 0.9
    """In a race, a longer one may be shouts heaped on each other."""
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
        if isinstance(report, Ignored) and not expected and not self._ends_in_a_cry(report, reader):
            return []
        joined = self._with_its_beginning(report)
        start = min(report.onset - self._params.before, joined.onset - self._params.after)
        clip = self._clip(max(start, report.end - LONGEST_SHOUTING - self._params.before), report)
        # The detector may have taken a quiet colour for noise, and begun again at a louder sound.
        earliest = max(clip.start, self._shouted_until, self._commanded_until)
        whole = reader.read_heap(clip)
        words = _as_shouting(whole, report, earliest, reader, racing=racing, expected=expected)
        if words is None and racing and joined is not report:
            words = _as_shouting(whole, joined, earliest, reader, racing=True, expected=True)
        if words is None or (not (sure or expected) and reader.is_a_weak_bare_cry(whole)):
            return []
        whole = replace(whole, words=words)
        heap = Heap(clip, whole, earliest, report.end, reader, self._detector.situation.racers)
        shouts = shouts_in(heap, self._voices, repeats=racing)
        return [replace(shout, over_narration=report.over_narration) for shout in shouts]

    def _ends_in_a_cry(self, report: Ignored, reader: ShoutReader) -> bool:
        """The last shout's ending is in the clear, and is far cheaper to read than the whole."""
        ending = reader.read(self._clip(report.end - self._params.ending, report))
        return any(w.text == reader.cry_words[-1] for each in likely(ending) for w in each.words)

    def _clip(self, start: float, report: Shouting | Ignored) -> Excerpt:
        start, end = max(start, 0.0), min(report.end + self._params.after, report.decided)
        return Excerpt(self._detector.recent(start, end), start)


def _as_shouting(
    whole: Transcript,
    report: Shouting | Ignored,
    earliest: float,
    reader: ShoutReader,
    *,
    racing: bool,
    expected: bool,
) -> tuple[Word, ...] | None:
    """The words of the shouts, if that is what the report was of."""
    readings = [tuple(w for w in r.words if w.start > earliest - 0.1) for r in likely(whole)]
    insides = [[w for w in r if w.end > report.onset and w.start < report.end] for r in readings]
    # "Take it off" bends into a bare cry, but then other readings fit nearly as well.
    plain = all(map(reader.cries, insides))
    for words, inside in zip(readings, insides, strict=True):
        shouting = reader.without_cheers(inside)
        named = any(word.text in reader.seats for word in shouting[:1])
        if reader.is_only_shouting(shouting if named or expected else inside) and (
            named or plain or expected
        ):
            return words
        if racing and reader.cries(words):
            return words
    if isinstance(report, Shouting) and reader.backs(report, insides[0], racing):
        return readings[0] if any(map(reader.is_shouted, readings[0])) else report.words
    return None
