"""Run by benchmarks.hearing in a process of its own, so that its memory is the listener's."""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

from benchmarks import RATE, Samples
from voicegame.games import phrasebook
from voicegame.hearing.listener import BLOCK_SECONDS, Listener
from voicegame.hearing.recognizers.choice import load_recognizer
from voicegame.hearing.recognizers.vosk_backend import OTHER_SPEECH
from voicegame.hearing.recognizers.vosk_model import find_model
from voicegame.hearing.second.model_files import find_second
from voicegame.sound.tape import pcm

STOCK = "stock Vosk"


def _feeder(name: str) -> Callable[[Samples, Samples, float], object]:
    book = phrasebook("bakeoff")
    if name == STOCK:
        import vosk

        vosk.SetLogLevel(-2)
        grammar = json.dumps([*book.sentences, OTHER_SPEECH])
        kaldi = vosk.KaldiRecognizer(vosk.Model(str(find_model())), RATE, grammar)
        return lambda sound, _, __: kaldi.AcceptWaveform(pcm(sound)) and kaldi.Result()
    second = find_second() if name.startswith("Both") else None
    listener = Listener(load_recognizer("vosk", find_model(), second), book, RATE)

    def feed(sound: Samples, played: Samples, at: float) -> object:
        listener.played(played, RATE, at)
        return listener.feed(sound[:, None])

    return feed


def _peak_memory() -> str:
    status = Path("/proc/self/status")
    if not status.exists():
        return "memory is measured on Linux only"
    return f"{int(status.read_text().partition('VmHWM:')[2].split()[0]) / 1024:.0f} MB"


def main(name: str, path: str, times: str) -> None:
    """The file holds a microphone's samples and the loudspeaker's, played over and over."""
    sound, played = np.load(path).reshape(2, -1, round(BLOCK_SECONDS * RATE))
    feed, blocks = _feeder(name), len(sound) * int(times)
    started = time.process_time()
    for index in range(blocks):
        feed(sound[index % len(sound)], played[index % len(sound)], index * BLOCK_SECONDS)
    share = (time.process_time() - started) / (blocks * BLOCK_SECONDS)
    print(f"{share:.1%} of a core, {_peak_memory()}")


if __name__ == "__main__":
    main(*sys.argv[1:])
