"""Examples of speech on one microphone that was shouting, and of speech that only seemed so."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from benchmarks import RATE, Samples
from benchmarks import race_scenes as scenes
from benchmarks.fitting.regression import Example, yes_or_no
from benchmarks.hearing_scenes import Scene, chatter, lone_words, noises
from benchmarks.kitchen import add, loudest
from benchmarks.race_judges import BOOK
from benchmarks.race_scenes import Stage
from benchmarks.split import Recordings
from voicegame.games import phrasebook
from voicegame.hearing.channels.one_microphone import OneMicrophone
from voicegame.hearing.commands.detector import CommandDetector
from voicegame.hearing.fitted import Features
from voicegame.hearing.recognizers.interface import Recognizer
from voicegame.hearing.results import Ignored, Shouting, Situation
from voicegame.hearing.shouts.cries import ShoutReader
from voicegame.language.phrasebook import Phrasebook

_CLEAR, _NEAR = (0.3, 0.6), (0.05, 0.3)
_SCRIPTS = (
    scenes.colour_first(_CLEAR),
    scenes.colour_first(_CLEAR, cheer_ends=(-0.25, 0.25)),
    scenes.colour_first(_NEAR),
    scenes.colour_first(_CLEAR, names=True),
    scenes.colour_first(None, names=True, cheer_ends=(-0.6, 0.25)),
    scenes.colour_first(None),
    scenes.bare_cries(None),
    scenes.bare_cries(_NEAR),
    scenes.colour_first(_CLEAR, names=True, cheer_ends=(-0.25, 0.25)),
)
# Model-written.
_LIKE_THE_CRY = (
    *("take off", "back off", "shake it off", "make up", "break it off", "cake", "baker"),
    *("big one", "day off", "pay up", "hands off", "get off", "bacon", "red cup", "fake cough"),
    *("turn the oven off", "take your shoes off", "blue one", "green bag", "yellow cake"),
    *("I need butter", "I've got eggs"),
    *("red", "blue", "green", "yellow", "go on red", "come on green", "well done blue", "oh blue"),
    *("red or blue", "yellow and green", "it's you yellow", "hurry up green", "red wins"),
    *("not yellow", "blue is off again", "get off red", "green can bake", "yellow, switch it off"),
)
# Staged only outside a race, since in one they sound like a shout after a cheer.
_ABOUT_THE_CRY = (
    *("we saw the bake off last night", "I love the bake off", "is the bake off on tonight"),
    *("that bake off card was hard", "it was a good bake off", "she won the last bake off"),
    *("I hope I get a bake off", "nobody said bake off", "you have to shout bake off"),
)
# How often a race is announced, and how often somebody is then talking as the shouts begin.
_RACING, _TALKED_INTO = 0.6, 0.2
# Beside a race. A table has far more talk than shouting, and few rhymes.
_RHYME_WEIGHT, _CHEER_WEIGHT, _TALK_WEIGHT = 0.5, 2, 3
_TAKES = 6
_SLACK = 0.25


def heaps(recordings: Recordings, recognizer: Recognizer, races: int) -> Iterator[Example]:
    for number in range(races):
        stage = Stage(recordings, 3_000_000 + number)
        scene, racing = _SCRIPTS[number % len(_SCRIPTS)](stage), stage.rng.random() < _RACING
        sound = scene.sound[:, 0].copy()
        if racing and stage.rng.random() < _TALKED_INTO:
            _add_talk(sound, scene.shouts[0].onset, stage, recordings)
        book, ends = phrasebook("bakeoff", scene.names), [shout.end for shout in scene.shouts]
        yield from _examples(sound, ends, book, recognizer, racing=racing)
    for text in _ABOUT_THE_CRY:
        for talk in lone_words(recordings, BOOK, text, _TAKES):
            yield from _examples(talk.sound, [], BOOK, recognizer, racing=False)
    for talks, weight in _other_speech(recordings):
        for number, talk in enumerate(talks):
            found = _examples(talk.sound, [], BOOK, recognizer, racing=number % 3 > 0)
            yield from (replace(example, weight=weight) for example in found)


def _other_speech(recordings: Recordings) -> Iterator[tuple[Iterator[Scene], float]]:
    cheers = {Stage(recordings, number).remark() for number in range(200)}
    for text in _LIKE_THE_CRY:
        yield lone_words(recordings, BOOK, text, _TAKES), _RHYME_WEIGHT
    for text in [*sorted(cheers), "roll", "keep and roll"]:
        yield lone_words(recordings, BOOK, text, _TAKES), _CHEER_WEIGHT
    yield chain(chatter(recordings, BOOK, 3), noises(recordings, BOOK)), _TALK_WEIGHT


def _add_talk(sound: Samples, until: float, stage: Stage, recordings: Recordings) -> None:
    rows, rng = recordings.speech("chatter"), stage.rng
    talk = recordings.read(rows[rng.integers(len(rows))]["path"])[RATE // 2 :]
    talk = stage.room.carry(talk[: round((until + rng.uniform(-0.5, 0.5)) * RATE)], 0)[:, 0]
    gain = loudest(sound) / loudest(talk) * 10 ** rng.uniform(-0.6, -0.1)
    add(sound, talk * np.float32(gain), 0.3)


def _examples(
    sound: Samples, ends: Sequence[float], book: Phrasebook, recognizer: Recognizer, *, racing: bool
) -> list[Example]:
    detector = CommandDetector(recognizer, book)
    detector.attend_to(Situation(question_open=False, racing=racing))
    microphone = _ListeningIn(detector, ends)
    microphone.use(ShoutReader(recognizer, book))
    for block in np.array_split(sound, len(sound) // (RATE // 10)):
        microphone.feed(block[:, None])
    microphone.finish()
    return microphone.examples


class _ListeningIn(OneMicrophone):
    def __init__(self, detector: CommandDetector, ends: Sequence[float]) -> None:
        super().__init__(detector)
        self.examples: list[Example] = []
        self._ends = ends

    def is_shouting(self, features: Features, report: Shouting | Ignored, least: float) -> bool:
        """By the truth, so that a fit never depends on the fit before it."""
        truth = any(report.onset < end < report.end + _SLACK for end in self._ends)
        # A scrap of a shout may be taken either way, and so may what follows the first whole one.
        if not self._ends or (truth and not self.examples):
            self.examples.append(yes_or_no(features, truth))
        return truth
