"""Two ways to judge a staged race: our listener, and the baseline of Vosk's word times."""

import json
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import vosk

from benchmarks import RATE
from benchmarks.race_scenes import CRY, Scene, voiceprints
from voicegame.engine.rules import SEATS
from voicegame.games import phrasebook
from voicegame.hearing.listener import BLOCK_SECONDS, Listener
from voicegame.hearing.recognizers.interface import Recognizer
from voicegame.hearing.results import Heard, Situation, Unclear
from voicegame.language.phrasebook import Intent, Phrasebook
from voicegame.sound.tape import pcm

BOOK = phrasebook("bakeoff")
# As the game has them.
_SAME_MOMENT = 0.01
_WAIT_FOR_RIVALS = 0.35


@dataclass(frozen=True)
class Hearing:
    heard: list[Heard]
    verdict_at: float | None = None
    """When the game could judge, counting the time spent thinking."""
    cpu_seconds: float = 0.0
    asked_again: bool = False
    """The game would have given its sound for speech that it did not catch."""


def winner(heard: Sequence[Heard]) -> str | None:
    """None for a roll-off, and if no shout was heard."""
    shouts = sorted((h for h in heard if h.text == CRY), key=lambda shout: shout.onset)
    if not shouts or shouts[0].tie:
        return None
    seats = {shout.seat for shout in shouts if shout.onset - shouts[0].onset < _SAME_MOMENT}
    return seats.pop() if len(seats) == 1 else None


@cache
def _book_for(names: tuple[tuple[str, str], ...]) -> Phrasebook:
    return phrasebook("bakeoff", dict(names))


class Ours:
    def __init__(self, recognizer: Recognizer) -> None:
        self._recognizer = recognizer

    def hear(self, scene: Scene, situation: Situation) -> Hearing:
        channels = scene.sound.shape[1]
        listener = Listener(
            self._recognizer,
            _book_for(tuple(scene.names.items())),
            RATE,
            channels,
            seats=scene.seats,
            voices=voiceprints(scene.enrolment),
        )
        listener.attend_to(situation)
        results: list[Heard | Unclear] = []
        verdict_at = None
        clock = spent = 0.0
        step = round(BLOCK_SECONDS * RATE)
        for start in range(0, len(scene.sound), step):
            began, used = time.perf_counter(), time.process_time()
            if scene.bells:
                rung = tuple(seat for seat, at in scene.bells.items() if at <= start / RATE)
                listener.attend_to(replace(situation, racers=rung))
            if scene.playback is not None:
                listener.played(scene.playback[start : start + step], RATE, start / RATE)
            results += listener.feed(scene.sound[start : start + step])
            spent += time.process_time() - used
            clock = max(clock, (start + step) / RATE) + time.perf_counter() - began
            shouts = (h for h in results if isinstance(h, Heard) and h.text == CRY)
            first = min((shout.onset for shout in shouts), default=float("inf"))
            if verdict_at is None and listener.heard_until > first + _WAIT_FOR_RIVALS:
                verdict_at = clock
        results += listener.finish()
        heard = [result for result in results if isinstance(result, Heard)]
        if verdict_at is None and any(h.text == CRY for h in heard):
            verdict_at = clock
        return Hearing(heard, verdict_at, spent, asked_again=len(heard) < len(results))


class WordTimes:
    """Stock Vosk on each channel, with the same phrases. A shout begins with its first word."""

    def __init__(self, model: Path) -> None:
        vosk.SetLogLevel(-2)
        self._model = vosk.Model(str(model))
        self._grammar = json.dumps([*BOOK.sentences, "[unk]"])

    def hear(self, scene: Scene) -> Hearing:
        heard = []
        for channel, sound in enumerate(scene.sound.T):
            kaldi = vosk.KaldiRecognizer(self._model, RATE, self._grammar)
            kaldi.SetWords(True)
            words = []
            for start in range(0, len(sound), RATE // 5):
                if kaldi.AcceptWaveform(pcm(sound[start : start + RATE // 5])):
                    words += json.loads(kaldi.Result()).get("result", [])
            words += json.loads(kaldi.FinalResult()).get("result", [])
            for text, key in ((CRY, "bake"), ("roll", "roll")):
                said = next((word for word in words if word["word"] == key), None)
                named = next((word for word in words if word["word"] in SEATS), None)
                intent = Intent(text, text)
                if said and scene.seats:
                    heard.append(Heard(intent, said["start"], said["end"], 0, scene.seats[channel]))
                elif said and named:
                    heard.append(Heard(intent, named["start"], said["end"], 0, named["word"]))
        return Hearing(heard)
