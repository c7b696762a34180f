"""Examples for one microphone: whether a reading holds a shout, and whose each shout is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from math import log

import numpy as np

from benchmarks import RATE, Samples
from benchmarks import race_scenes as scenes
from benchmarks.hearing_scenes import speech_in
from benchmarks.kitchen import SINK, stretch_of, with_noise
from benchmarks.race_scenes import Stage, Utterance
from benchmarks.split import Recordings
from scripts.training.fitting.regression import Example, yes_or_no
from scripts.training.fitting.stage import VariedStage
from voicegame.engine.rules import SEATS
from voicegame.games import phrasebook
from voicegame.hearing.channels.one_microphone import OneMicrophoneParams
from voicegame.hearing.recognizers.interface import Recognizer
from voicegame.hearing.results import Situation
from voicegame.hearing.shouts.bells import Bells
from voicegame.hearing.shouts.cries import LONGEST_SHOUTING, ShoutReader
from voicegame.hearing.shouts.evidence import (
    bare_share,
    onsets_in,
    shouter_features,
    shouting_features,
)
from voicegame.hearing.shouts.excerpt import Excerpt
from voicegame.hearing.shouts.onsets import onset_near
from voicegame.hearing.shouts.reading import RaceReading
from voicegame.hearing.shouts.shouters import voice_at
from voicegame.hearing.shouts.voices import Voiceprints

_LEADS = ((0.3, 0.6), (0.3, 0.9), (0.05, 0.15), (0.05, 0.3), None)
_CHEER_ENDS = ((-0.25, 0.25), (-0.6, 0.4), None, None, None)
# How often each of these is so. They are assumed; nobody has counted them in real play.
_NAMED, _BARE, _NOTES, _TOO_EARLY, _SILENT_BELL = 0.45, 0.15, 0.1, 0.05, 0.15
_DAWDLES = 0.2
_WHAT_IS_KNOWN = ("nothing", "a race", "whose dice", "when they rang")
_SAME_SHOUT = 0.25
# Model-written.
_LIKE_THE_CRY = (
    *("shake it off", "break it off", "baker", "big one", "pay up", "hands off", "get off"),
    *("red cup", "fake cough", "turn the oven off", "blue one", "yellow cake", "I need butter"),
    *("red", "blue", "green", "yellow", "go on red", "come on green", "well done blue"),
    *("red or blue", "hurry up green", "blue is off again", "green can bake", "keep and roll"),
    *("we saw the bake off last night", "I love the bake off", "is the bake off on tonight"),
    *("that bake off card was hard", "it was a good bake off", "she won the last bake off"),
    *("I hope I get a bake off", "nobody said bake off", "you have to shout bake off"),
)
_TALK_WEIGHT, _TALK_WEIGHT_AFTER_A_BELL = 3, 0.2
"""Beside a race. A table has far more talk than shouting, except just after somebody's bell."""


@dataclass(frozen=True)
class Reading:
    """What the second pass made of a scene, and the truth."""

    reading: RaceReading
    shouts: Sequence[Utterance] = ()
    voices: Voiceprints | None = None


def staged(recordings: Recordings, recognizer: Recognizer, races: int) -> Iterator[Reading]:
    for number in range(races):
        yield _race(VariedStage(recordings, 1_000_000 + number), recognizer)
    for number, (sound, span) in enumerate(chain(_cheers(recordings), _talk(recordings))):
        yield Reading(_read(sound, span, {}, recognizer, np.random.default_rng(number)))


def shouting(readings: Sequence[Reading]) -> Iterator[Example]:
    for each, bells in _at_every_moment(readings):
        if each.reading.likeliest.seats:
            features = shouting_features(each.reading, bells, enrolled=each.voices is not None)
            example = yes_or_no(features, bool(each.shouts))
            has_rung = bells.complete_at(each.reading.clip.end)
            talk = _TALK_WEIGHT_AFTER_A_BELL if has_rung else _TALK_WEIGHT
            yield example.weighted(1 if each.shouts else talk)


def shouters(readings: Sequence[Reading]) -> Iterator[Example]:
    for each, bells in _at_every_moment(readings):
        reading, earlier = each.reading, list[str | None]()
        for rough, shout in zip(onsets := onsets_in(reading, bells), each.shouts, strict=False):
            voice = None
            if bare_share(reading, earlier) > 0.5:
                voice = voice_at(reading, onset_near(reading.clip, rough), each.voices)
            options = shouter_features(reading, onsets, earlier, bells, voice)
            is_known = shout.text != scenes.CRY or voice is not None
            truth = list(options).index(shout.seat) if is_known else None
            yield Example(list(options.values()), truth)
            if abs(rough - shout.onset) > _SAME_SHOUT:
                break
            earlier.append(shout.seat if is_known else None)


def _at_every_moment(readings: Sequence[Reading]) -> Iterator[tuple[Reading, Bells]]:
    for number, each in enumerate(readings):
        for known in _WHAT_IS_KNOWN:
            yield each, bells_for(each, known, np.random.default_rng([number, len(known)]))


def bells_for(each: Reading, known: str, luck: np.random.Generator) -> Bells:
    clip, bells = each.reading.clip, Bells()
    onsets = {shout.seat: shout.onset for shout in each.shouts}
    rang = {s: at - luck.lognormal(log(0.6), 0.5) for s, at in onsets.items()}
    rang = {seat: at for seat, at in rang.items() if luck.random() > _TOO_EARLY}
    for seat in SEATS:
        if seat not in onsets and luck.random() < _SILENT_BELL:
            # Most who have not shouted have not had time to.
            latest = max(onsets.values(), default=clip.start)
            rang[seat] = luck.uniform(latest - (0.3 if luck.random() > _DAWDLES else 2), clip.end)
    if known == "whose dice":
        bells.follow(Situation(racing=True, racers=tuple(rang)), 0)
    elif known != "nothing":
        bells.follow(Situation(racing=True, racers=SEATS if known == "a race" else ()), -99)
    for at in sorted(rang.values()) if known == "when they rang" else ():
        bells.follow(Situation(racing=True, racers=tuple(s for s in rang if rang[s] <= at)), at)
    return bells


def _race(stage: Stage, recognizer: Recognizer) -> Reading:
    rng = stage.rng
    lead = _LEADS[rng.integers(len(_LEADS))]
    cheer_ends = _CHEER_ENDS[rng.integers(len(_CHEER_ENDS))]
    if rng.random() < _NAMED:
        stage.name_the_players()
    bare = rng.random() < _BARE
    order = stage.order(range(len(SEATS)), lead or (0, 0))[: None if lead else 1]
    lines = [(seat, scenes.CRY if bare else stage.with_colour(seat), lag) for seat, lag in order]
    scene = stage.scene(lines, notes=rng.random() < _NOTES, cheer_ends=cheer_ends)
    span = scene.said[0].onset, max(said.end for said in scene.said)
    voices = scenes.voiceprints(stage.enrolment()) if bare and rng.random() < 0.6 else None
    reading = _read(scene.sound[:, 0], span, scene.names, recognizer, rng)
    return Reading(reading, scene.shouts, voices)


def _cheers(recordings: Recordings) -> Iterator[tuple[Samples, tuple[float, float]]]:
    texts = [*scenes.cheers_of(recordings.part), *_LIKE_THE_CRY]
    for number, text in enumerate(texts * 3):
        stage = VariedStage(recordings, 3_000_000 + number)
        scene = stage.scene([(0, text, 0), (1, stage.remark(), 0.3)][: 1 + (number % 3 == 0)])
        yield scene.sound[:, 0], (scene.said[0].onset, max(said.end for said in scene.said))


def _talk(recordings: Recordings) -> Iterator[tuple[Samples, tuple[float, float]]]:
    for number, row in enumerate([*recordings.speech("chatter"), *recordings.speech("word")[::3]]):
        rng, room = np.random.default_rng(number), recordings.part.kitchen(number)
        sound = room.carry(np.pad(recordings.read(row["path"]), RATE), number % 4)[:, 0]
        noise = room.carry(stretch_of(recordings.noise(), len(sound), rng), SINK)[: len(sound), 0]
        span = speech_in(sound)
        yield with_noise(sound, noise, rng.uniform(12, 30), span), span


def _read(
    sound: Samples,
    span: tuple[float, float],
    names: dict[str, str],
    recognizer: Recognizer,
    rng: np.random.Generator,
) -> RaceReading:
    """Cut out as the listener would."""
    params, end = OneMicrophoneParams(), span[1] + rng.uniform(-0.05, 0.1)
    start = max(span[0] - params.before, end - LONGEST_SHOUTING, 0)
    clip = Excerpt(sound, 0).cut(start, end + params.after)
    reading = ShoutReader(recognizer, phrasebook("bakeoff", names)).read_race(clip)
    assert reading
    return reading
