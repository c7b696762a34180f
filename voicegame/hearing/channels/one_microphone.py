"""Everybody shares one microphone."""

from dataclasses import dataclass, replace
from math import inf

from voicegame.hearing.commands.detector import CommandDetector, Report
from voicegame.hearing.results import Heard, Ignored, Shouting, Unclear
from voicegame.hearing.shouts.bells import Bells
from voicegame.hearing.shouts.cries import LONGEST_SHOUTING, ShoutReader
from voicegame.hearing.shouts.excerpt import Excerpt
from voicegame.hearing.shouts.shared import overlooked_in, shouts_in
from voicegame.hearing.shouts.voices import Voiceprints
from voicegame.sound.tape import RATE, Samples


@dataclass(frozen=True)
class OneMicrophoneParams:
    """In seconds."""

    before: float = 0.6
    """Read before an utterance, as a soft colour may have been taken for noise."""
    since_a_bell: float = 1.5
    """Or so long before, since the whole of a quiet shout may have been."""
    after: float = 0.2
    talk: float = 1.5
    """Longer speech that came to nothing was talk, and so is what follows it within as long."""
    echo_of_a_shout: float = 0.15
    breath: float = 0.9
    """Between a name and its cry. Speech that came to nothing so lately is read with the rest."""
    shortest_shout: float = 0.35
    overlooked: float = 2.0
    """After a bell, so long a silence is read too, as a faint shout may be taken for noise."""


class OneMicrophone:
    def __init__(
        self, detector: CommandDetector, params: OneMicrophoneParams = OneMicrophoneParams()
    ) -> None:
        self._params = params
        self.detectors = [detector]
        self._reader: ShoutReader | None = None
        self._voices: Voiceprints | None = None
        self._detector = detector
        self._bells = Bells()
        self._fed = 0
        self._shouted_until = self._attended_until = -1.0
        self._unexplained: Shouting | Ignored | None = None
        self._lost: tuple[float, float] | None = None
        """The onset and end of speech after a bell that came to nothing, until it is asked for."""

    @property
    def heard_until(self) -> float:
        """In a race, a name holds it back for as long as its cry may still come."""
        until, before = self._detector.heard_until, self._unexplained
        if not (before and self._reader and self._bells.racing):
            return until
        is_named = any(word.text in self._reader.seats for word in before.words)
        may_go_on = until < min(before.end + self._params.breath, before.onset + LONGEST_SHOUTING)
        return min(until, before.onset) if is_named and may_go_on else until

    def use(self, reader: ShoutReader | None) -> None:
        self._reader = reader

    def know(self, voices: Voiceprints | None) -> None:
        self._voices = voices

    def feed(self, sound: Samples) -> list[Heard | Unclear]:
        self._bells.follow(self._detector.situation, self._fed / RATE)
        self._fed += len(sound)
        results = self._judged(self._detector.feed(sound[:, 0]))
        return results + self._overlooked() + self._asked_again(self._detector.heard_until)

    def finish(self) -> list[Heard | Unclear]:
        return self._judged(self._detector.finish()) + self._asked_again(inf)

    def _judged(self, reports: list[Report]) -> list[Heard | Unclear]:
        results: list[Heard | Unclear] = []
        for report in reports:
            self._attended_until = max(self._attended_until, self._detector.heard_until)
            if isinstance(report, Unclear) and self._bells.first_bell() < report.onset:
                self._note_as_lost(report.onset, self._detector.heard_until)
            elif isinstance(report, Heard | Unclear):
                # The tail of a rival's shout is no command.
                if report.onset > self._shouted_until + self._params.echo_of_a_shout:
                    results.append(report)
            elif self._reader and (shouts := self._shouts(report, self._reader)):
                results = [found for found in results if found != Unclear(report.onset)] + shouts
                self._shouted_until, self._unexplained = report.end, None
            else:
                self._keep_in_mind(report)
        self._lost = None if results else self._lost
        return results

    def _overlooked(self) -> list[Heard]:
        params, now = self._params, self._fed / RATE
        if self._detector.situation.narration:
            self._attended_until = now + 2 * params.before  # The narrator says the cry too.
        since = max(self._bells.first_bell(), self._attended_until)
        is_quiet = now - self._detector.heard_until < params.shortest_shout
        if not (self._reader and is_quiet and now - since > params.overlooked):
            return []
        self._attended_until = now
        start = max(since - params.before, now - LONGEST_SHOUTING, self._shouted_until, 0)
        clip = Excerpt(self._detector.recent(start, now), start)
        if shouts := overlooked_in(clip, self._reader, self._bells, self._voices):
            self._shouted_until, self._unexplained, self._lost = now, None, None
        return shouts

    def _keep_in_mind(self, report: Shouting | Ignored) -> None:
        seconds = report.end - report.onset
        if report.words or seconds > self._params.talk:
            self._unexplained = self._with_its_beginning(report)
        # With real dice there are no bells, and a race is full of talk.
        has_the_cry = isinstance(report, Shouting) and self._bells.complete_at(report.end)
        is_owed = self._bells.first_bell() < report.end and seconds > self._params.shortest_shout
        goes_on = self._lost and report.words
        if (has_the_cry or is_owed or goes_on) and not report.over_narration:
            self._note_as_lost(report.onset, report.end)

    def _note_as_lost(self, onset: float, end: float) -> None:
        is_a_rivals_tail = onset < self._shouted_until + self._params.breath
        self._lost = self._lost if is_a_rivals_tail else (onset, end)

    def _asked_again(self, quiet_until: float) -> list[Heard | Unclear]:
        """Only after a breath, or the game's sound would cover the shout that follows a cheer."""
        if not self._lost or quiet_until < self._lost[1] + self._params.breath:
            return []
        (onset, _), self._lost = self._lost, None
        return [Unclear(onset)] if self._bells.racing else []

    def _with_its_beginning(self, report: Shouting | Ignored) -> Shouting | Ignored:
        before = self._unexplained
        if before is None or before.over_narration:
            return report
        joined = report.onset - before.end < self._params.breath
        return replace(report, onset=before.onset) if joined else report

    def _shouts(self, report: Shouting | Ignored, reader: ShoutReader) -> list[Heard]:
        """Overlapping shouts pass for chatter, so short talk gets a second look."""
        sure = isinstance(report, Shouting) and not report.doubtful
        expected = self._bells.racing or bool(self._voices and self._voices.seats)
        # The model for words misreads some shouts, and after a bell one is likely.
        is_owed = self._bells.first_bell() < report.end
        if isinstance(report, Ignored) and not (report.may_be_shouts or is_owed):
            return []
        is_due = self._bells.complete_at(report.end)
        if not (is_due or sure or reader.could_be_shouting(report)):
            return []
        if isinstance(report, Ignored) and not expected and self._is_more_talk(report):
            return []
        shouts = shouts_in(self._clip(report), report, reader, self._bells, self._voices)
        for shout in shouts:
            if shout.seat:
                self._bells.note_shout(shout.seat, shout.onset)
        return shouts

    def _is_more_talk(self, report: Ignored) -> bool:
        """Reading every sentence of a conversation twice would cost too much."""
        before, talk = self._unexplained, self._params.talk
        return before is not None and before.end - before.onset > talk > report.onset - before.end

    def _clip(self, report: Shouting | Ignored) -> Excerpt:
        params, began = self._params, self._with_its_beginning(report).onset
        start = min(report.onset - params.before, began - params.after)
        start = min(start, max(self._bells.first_bell(), report.onset - params.since_a_bell))
        start = max(start, report.end - LONGEST_SHOUTING, min(self._shouted_until, began), 0.0)
        end = min(report.end + params.after, report.decided)
        return Excerpt(self._detector.recent(start, end), start)
