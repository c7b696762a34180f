"""Examples of syllables that do and do not open the first shout on one microphone."""

from collections.abc import Iterator
from dataclasses import replace

from benchmarks import RATE
from benchmarks import race_scenes as scenes
from benchmarks.fitting.regression import Example
from benchmarks.race_scenes import Scene, Stage
from benchmarks.split import Recordings
from voicegame.engine.rules import SEATS
from voicegame.games import phrasebook
from voicegame.hearing.channels.one_microphone import OneMicrophoneParams
from voicegame.hearing.recognizers.interface import Recognizer
from voicegame.hearing.shouts.cries import Excerpt, ShoutReader
from voicegame.hearing.shouts.heap import Heap
from voicegame.hearing.shouts.opening_features import opening_features

_LEADS = ((0.3, 0.6), (0.3, 0.6), (0.3, 0.9), (0.05, 0.15), (0.05, 0.3), None)
_CHEER_ENDS = ((-0.25, 0.25), (-0.25, 0.25), (-0.6, 0.4), None)
# How often each of these is so.
_NAMED, _BARE, _NOTES, _RACERS_KNOWN, _TOO_EARLY = 0.3, 0.15, 0.1, 0.5, 0.04
# Seconds by which a syllable may miss a shout's onset.
_EARLY, _LATE, _LATEST = 0.13, 0.15, 0.5
_UNCHEERED_WEIGHT = 2
"""Most scenes have a cheer, as there is most to learn from those. Most races have none."""
_LATE_CREDIT = 0.2
"""For naming the right seat from a later syllable, when a cheer has drowned the first."""


def openings(recordings: Recordings, recognizer: Recognizer, races: int) -> Iterator[Example]:
    for number in range(races):
        scene, heap = staged_heap(Stage(recordings, 1_000_000 + number), recognizer)
        if heap.shouted and (example := _example(scene, heap)):
            yield example


def staged_heap(stage: Stage, recognizer: Recognizer) -> tuple[Scene, Heap]:
    """Of any kind of race on one microphone, cut out as the listener would."""
    rng, params = stage.rng, OneMicrophoneParams()
    lead = _LEADS[rng.integers(len(_LEADS))]
    cheer_ends = _CHEER_ENDS[rng.integers(len(_CHEER_ENDS))]
    if lead and lead[0] < 0.3 and rng.random() < 0.7:
        cheer_ends = None  # Little can be learnt from three voices at once.
    if rng.random() < _NAMED:
        stage.name_the_players()
    bare = rng.random() < _BARE
    order = stage.order(range(len(SEATS)), lead or (0, 0))[: None if lead else 1]
    lines = [(seat, scenes.CRY if bare else stage.with_colour(seat), lag) for seat, lag in order]
    scene = stage.scene(lines, notes=rng.random() < _NOTES, cheer_ends=cheer_ends)
    end = max(said.end for said in scene.said) + rng.uniform(-0.05, 0.1)
    start = max(0, scene.said[0].onset - params.before)
    clip = Excerpt(scene.sound[round(start * RATE) : round((end + 0.2) * RATE), 0], start)
    reader = ShoutReader(recognizer, phrasebook("bakeoff", scene.names))
    heap = Heap(clip, reader.read_heap(clip), start, end, reader)
    shouters = [shout.seat for shout in scene.shouts]
    racers = [s for s in SEATS if rng.random() < (1 - _TOO_EARLY if s in shouters else 0.15)]
    return scene, replace(
        heap,
        racers=tuple(racers) if rng.random() < _RACERS_KNOWN else (),
        enrolled=bool(rng.random() < (0.5 if bare else 0.02)),
    )


def _example(scene: Scene, heap: Heap) -> Example | None:
    first = scene.shouts[0]
    lags = {each: each.start - first.onset for each in heap.syllables}
    lags = {each: lag for each, lag in lags.items() if lag < _LATEST}
    credit = [0 if lag < -_EARLY else 1 if lag < _LATE else _LATE_CREDIT for lag in lags.values()]
    if not any(credit):
        return None
    steps = [list(opening_features(heap, syllable).values()) for syllable in lags]
    truth = heap.reader.first_words.index(first.text.split()[0].strip(","))
    return Example(steps, truth, credit, 1 if scene.said[0] is not first else _UNCHEERED_WEIGHT)
