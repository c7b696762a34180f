"""Runs in a child process, and tries a Vosk model. If it dies, the model is no good."""

import sys
from pathlib import Path

import numpy as np

from voicegame.base.child import Parent
from voicegame.hearing import libraries
from voicegame.hearing.recognizers.grammars import Scope
from voicegame.hearing.recognizers.vosk_backend import Vosk
from voicegame.language.phrasebook import Phrase, Phrasebook
from voicegame.sound.tape import RATE

_WORDS = ("yes", "no", "one")


def main() -> None:
    parent = Parent()
    complaint = libraries.VOSK.complaint("its model is of no use")
    if not complaint:
        recognizer = Vosk(Path(sys.argv[1]))
        if not all(map(recognizer.knows, _WORDS)):
            complaint = "That model is damaged, or is not for English, so get a fresh copy."
        else:
            book = Phrasebook(Phrase(word, word, "", (word,)) for word in _WORDS)
            noise = np.random.default_rng(0).normal(0, 0.1, 2 * RATE).astype(np.float32)
            recognizer.read(noise, book, Scope.COMMAND)
            recognizer.transcribe(noise)  # This leads it all through its graph.
    parent.send(complaint)
    parent.wait_to_be_stopped()
