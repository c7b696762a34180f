"""Examples of what the command detector read, each with the phrase that was meant, if any."""

from collections.abc import Iterable, Iterator
from copy import deepcopy
from dataclasses import dataclass, replace

from benchmarks.hearing_scenes import Scene, meaning
from scripts.training.fitting.regression import Example
from voicegame.hearing.commands.confidence import candidates
from voicegame.hearing.commands.detector import CommandDetector
from voicegame.hearing.commands.judge import Decision, Judge, Kind
from voicegame.hearing.commands.reader import Readings
from voicegame.hearing.recognizers.interface import Recognizer
from voicegame.hearing.results import Situation
from voicegame.hearing.segments.utterances import Utterance
from voicegame.language.phrasebook import Phrasebook

# Most of what is said at a table is not for the game, but most of these scenes are.
_TALK_WEIGHT = 1.5
_REAL_WEIGHT = 2
"""With both passes. The first alone only takes more words for others."""
_SLACK = 0.15
# Staged scenes hold too few of these to show even which way they point.
SIGNS = dict.fromkeys(
    ("no strong voice", "decibels too faint", "untaught", "spare seconds", "stretched"),
    -1,
)


@dataclass(frozen=True)
class Moment:
    """What both passes had made of a scene, at a pause after which nothing more was said."""

    scene: Scene
    utterance: Utterance
    readings: Readings


def moments_in(scene: Scene, recognizer: Recognizer) -> list[Moment]:
    judge = _Undecided()
    detector = CommandDetector(recognizer, scene.book, judge=judge)
    detector.attend_to(scene.situation)
    detector.feed(scene.sound)
    detector.finish()
    return [
        Moment(replace(scene, sound=scene.sound[:0].copy()), then, readings)
        for utterance, then, readings in judge.asked
        if readings.second and (then.end > utterance.end - _SLACK or _is_over(scene, then))
    ]


def examples(moments: Iterable[Moment], *, first_pass_alone: bool) -> Iterator[Example]:
    for moment in moments:
        scene, utterance, book = moment.scene, moment.utterance, moment.scene.book
        readings = replace(moment.readings, second=()) if first_pass_alone else moment.readings
        found = candidates(readings, utterance, book, scene.situation)
        near = [s for s in scene.said if s.start < utterance.end and s.end > utterance.onset]
        meant = near and meaning(book, near[0].text)
        meanings = [meaning(book, candidate.reading.text) for candidate in found]
        truth = meanings.index(meant) if meant and meant in meanings else None
        if found:
            options = [candidate.features for candidate in found]
            real = _REAL_WEIGHT if scene.is_real and not first_pass_alone else 1
            yield Example(options, truth, weight=real * (1 if scene.said else _TALK_WEIGHT))


def _is_over(scene: Scene, utterance: Utterance) -> bool:
    """What goes on after a command is only noise."""
    return any(utterance.onset < said.end < utterance.end + _SLACK for said in scene.said)


class _Undecided(Judge):
    """Has both passes read everything, so that a fit never depends on the fit before it."""

    def __init__(self) -> None:
        super().__init__()
        self.asked: list[tuple[Utterance, Utterance, Readings]] = []
        """Each utterance, a copy of it as it then was, and its readings."""

    def decide(
        self, readings: Readings, utterance: Utterance, book: Phrasebook, situation: Situation
    ) -> Decision:
        self.asked.append((utterance, deepcopy(utterance), readings))
        return Decision(Kind.NOISE, self.waits.wary, readings.best, self.params.possible, readings)
