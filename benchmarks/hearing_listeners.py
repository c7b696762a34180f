"""Our listener and stock Vosk, each turned into a function from a scene to what it heard."""

import argparse
import json
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np
import vosk

from benchmarks import RATE, Samples
from benchmarks.hearing_scenes import MOMENTS, Scene
from benchmarks.wording_moments import expecting_at
from voicegame.equipment.microphone import situation_of
from voicegame.hearing.commands.expectation import is_expected
from voicegame.hearing.listener import BLOCK_SECONDS, Listener
from voicegame.hearing.recognizers.choice import load_recognizer
from voicegame.hearing.recognizers.interface import Recognizer
from voicegame.hearing.recognizers.vosk_backend import OTHER_SPEECH
from voicegame.hearing.recognizers.vosk_model import find_model
from voicegame.hearing.results import Heard, Unclear
from voicegame.hearing.second.model_files import find_second
from voicegame.sound.mixer import DUCKED
from voicegame.sound.tape import pcm

Hear = Callable[[Scene], list[Heard]]

_PASSES = {"both": "Both passes", "first": "The first pass alone"}
_BLOCK = round(BLOCK_SECONDS * RATE)
_DUCK_LAG, _RECOVERY = 0.06, 0.25


def ours(recognizer: Recognizer) -> Hear:
    hear = results_of(recognizer)
    return lambda scene: [heard for heard in hear(scene) if isinstance(heard, Heard)]


def results_of(recognizer: Recognizer) -> Callable[[Scene], list[Heard | Unclear]]:
    def hear(scene: Scene) -> list[Heard | Unclear]:
        listener = Listener(recognizer, scene.book, RATE)
        listener.attend_to(scene.situation)
        ducker = _Ducker(scene) if scene.echo_of else None
        found = []
        for start in range(0, len(scene.sound), _BLOCK):
            block = slice(start, start + _BLOCK)
            if ducker:
                ducker.step(start, speaking=listener.speaking)
            source = ducker or scene
            if source.playback is not None:
                listener.played(source.playback[block], RATE, start / RATE)
            found += listener.feed(source.sound[block, None])
        return [*found, *listener.finish()]

    return hear


def add_listener_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--recognizer", choices=["vosk", "pocketsphinx"], default="vosk")
    parser.add_argument("--passes", action="append", choices=_PASSES, help="default: each")


def our_listeners(arguments: argparse.Namespace) -> dict[str, Hear]:
    return {
        _PASSES[passes]: ours(recognizer_with(passes, arguments.recognizer))
        for passes in arguments.passes or _PASSES
    }


def recognizer_with(passes: str = "both", name: str = "vosk") -> Recognizer:
    second = find_second() if passes == "both" else None
    if passes == "both" and second is None:
        raise SystemExit("There is no second model; set VOICEGAME_SECOND_MODEL.")
    return load_recognizer(name, find_model(), second)


def in_play(hear: Hear) -> Hear:
    """At the first of the game's moments that invites what is said, or else at its usual one."""

    def told(scene: Scene) -> list[Heard]:
        moments = [situation_of(expecting_at(moment)) for moment in MOMENTS[scene.book]]
        meant = [intent for said in scene.said if (intent := scene.book.parse(said.text))]
        fitting = (m for m in moments for i in meant if is_expected(i, m.expected, scene.book))
        situation = next(fitting, moments[0])
        asked = situation.question_open or any(intent.answer for intent in meant)
        return hear(replace(scene, situation=replace(situation, question_open=asked)))

    return told


def stock_vosk(folder: Path) -> Hear:
    """The same model and phrases, its own end-pointing, and any result that is a phrase."""
    vosk.SetLogLevel(-2)
    model = vosk.Model(str(folder))

    def hear(scene: Scene) -> list[Heard]:
        kaldi = vosk.KaldiRecognizer(model, RATE, json.dumps([*scene.book.sentences, OTHER_SPEECH]))
        kaldi.SetWords(True)
        results = [
            (json.loads(kaldi.Result()), start + _BLOCK)
            for start in range(0, len(scene.sound), _BLOCK)
            if kaldi.AcceptWaveform(pcm(scene.sound[start : start + _BLOCK]))
        ]
        found = []
        for result, read in [*results, (json.loads(kaldi.FinalResult()), len(scene.sound))]:
            words = [word for word in result.get("result", ()) if word["word"] != OTHER_SPEECH]
            if intent := scene.book.parse(" ".join(word["word"] for word in words)):
                found.append(Heard(intent, words[0]["start"], words[-1]["end"], read / RATE))
        return found

    return hear


class _Ducker:
    """Turns the narrator down while the listener says that someone is speaking."""

    def __init__(self, scene: Scene) -> None:
        assert scene.playback is not None and scene.echo_of
        self.sound, self.playback = scene.sound.copy(), scene.playback.copy()
        self._full, self._echo_of = scene.playback, scene.echo_of
        self._rest = scene.sound - scene.echo_of(scene.playback)
        self._gains: Samples = np.ones(len(scene.playback), np.float32)
        self._ducked = False

    def step(self, position: int, *, speaking: bool) -> None:
        if speaking != self._ducked:
            self._ducked, start = speaking, position + round(_DUCK_LAG * RATE)
            recovering = DUCKED + np.arange(len(self._gains[start:])) / (_RECOVERY * RATE)
            self._gains[start:] = DUCKED if speaking else np.minimum(recovering, 1)
            self.playback = self._full * self._gains
            self.sound = self._rest + self._echo_of(self.playback)
