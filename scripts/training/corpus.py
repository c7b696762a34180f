"""Dry speech to train on, real and synthetic. What is slow to make is made once, when drawn."""

import json
import zlib
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numpy as np
import soundfile
import vosk

from benchmarks import RATE, Samples, cache_folder
from benchmarks.hearing_scenes import speech_in
from benchmarks.split import Recordings, manifest
from benchmarks.voices import Voice, say
from scripts.training import texts
from voicegame.hearing.recognizers.vosk_model import find_model
from voicegame.menu.names import COMMON_NAMES
from voicegame.sound.tape import pcm

Luck = np.random.Generator
T = TypeVar("T")

_PIPER = ("en_US-ljspeech-medium", "en_US-john-medium")
KOKORO = (
    *("af_alloy", "af_aoede", "af_bella", "af_heart", "af_kore", "af_nicole", "af_nova", "af_sky"),
    *("am_adam", "am_echo", "am_fenrir", "am_michael", "am_onyx", "am_santa"),
    *("bf_alice", "bf_emma", "bf_lily", "bm_daniel", "bm_fable", "bm_lewis"),
)
_ACCENTS = ("en-us", "en-gb-x-rp", "en-gb-scotland", "en-gb-x-gbclan", "en-029", "en-us-nyc")
_VARIANTS = ("m1", "m3", "m7", "f2", "f4", "klatt", "klatt2", "Annie", "linda", "steph", "edward")
_Lines = Callable[[], list[str]]
_KOKORO_TAKES: dict[_Lines, int] = {texts.lone_commands: 7, texts.phrases: 1}
_KOKORO_SAMPLE: dict[_Lines, int] = {texts.near_words: 90, texts.common_words: 60}
"""Kokoro takes over a second a clip, so it says only this many of each list."""
_LONGEST_SENTENCE = 6.5


class Clip(NamedTuple):
    sound: Samples
    text: str
    names: tuple[str, ...] = ()
    """Those of its words that could not be written unless they were shown."""
    onsets: tuple[float, ...] = ()
    """Of its shouts, in seconds."""
    is_in_a_room: bool = False


def pick(luck: Luck, items: Sequence[T]) -> T:
    return items[int(luck.integers(len(items)))]


@cache
def kokoro_lines(listed: _Lines) -> list[tuple[Voice, str]]:
    luck = np.random.default_rng(zlib.crc32(listed.__name__.encode()))
    chosen = listed() * _KOKORO_TAKES.get(listed, 0) or [
        pick(luck, listed()) for _ in range(_KOKORO_SAMPLE[listed])
    ]
    blends = (kokoro_blend(luck) for _ in chosen)
    return [
        (Voice(blend, pick(luck, (1.0, 1.0, 1.2))), _punctuated(luck, text))
        for blend, text in zip(blends, chosen, strict=True)
    ]


def kokoro_blend(luck: Luck) -> str:
    return "+".join(luck.choice(KOKORO, pick(luck, (1, 1, 2)), replace=False))


def _punctuated(luck: Luck, text: str) -> str:
    return text[0].upper() + text[1:].rstrip(".!?") + pick(luck, "...!!?")


def quick_voice(luck: Luck) -> Voice:
    espeak = f"{pick(luck, _ACCENTS)}+{pick(luck, _VARIANTS)}"
    return Voice(pick(luck, _PIPER) if luck.random() < 0.72 else espeak, luck.uniform(0.65, 1.25))


def synthetic(luck: Luck, listed: _Lines, kokoro_share: float) -> Clip:
    if luck.random() < kokoro_share:
        voice, text = pick(luck, kokoro_lines(listed))
    else:
        voice, text = quick_voice(luck), _punctuated(luck, pick(luck, listed()))
    return Clip(say(voice, text), texts.written(text))


def word_by_word(luck: Luck) -> Clip:
    """Slow speech, with a gap after each word."""
    voice, text = quick_voice(luck), pick(luck, [t for t in texts.phrases() if t.count(" ") < 3])
    words = [say(voice, f"{word}{pick(luck, ',.')}") for word in text.split()]
    gapped = [np.pad(word, (0, round(luck.uniform(0.15, 0.8) * RATE))) for word in words[:-1]]
    return Clip(np.concatenate([*gapped, words[-1]]), text)


def about_somebody(luck: Luck) -> Clip:
    name = any_name(luck)
    words = pick(luck, [*texts.about_a_player(), *["{}", "{} bake off", "attack {}"] * 4])
    text = words.format(name)
    return Clip(say(quick_voice(luck), _punctuated(luck, text)), text, (name,))


def names_to_show(clip: Clip, luck: Luck) -> list[str]:
    """Mostly of people whom it does not mention. A real voice's word may stand in for a name."""
    words = [word for word in clip.text.replace(",", "").split() if len(word) > 2]
    own = [*clip.names, *(word for word in words if word in COMMON_NAMES)]
    if words and not own and luck.random() < 0.08:
        own = [pick(luck, words)]
    others = [_bystander(luck) for _ in range(pick(luck, (1, 2, 3, 4, 4, 4)) - len(own))]
    return list(map(str, luck.permutation(list(dict.fromkeys([*own, *others])))))


def _bystander(luck: Luck) -> str:
    """Of the same kinds as the names that are said, or those would give themselves away."""
    if (chance := luck.random()) < 0.5:
        return pick(luck, COMMON_NAMES)
    return pick(luck, texts.common_words() if chance < 0.8 else texts.rare_names())


def any_name(luck: Luck) -> str:
    return pick(luck, COMMON_NAMES if luck.random() < 0.35 else texts.rare_names())


class RealSpeech:
    """A folder with a manifest.tsv, less all that is kept for scoring or for fitting."""

    def __init__(self, folder: Path, recordings: Recordings) -> None:
        self._folder = folder
        self._rows = list(filter(recordings.may_train_on, manifest(folder)))
        self._words: dict[str, list[dict[str, str]]] = {}
        for row in self.rows("word"):
            if not texts.is_a_homophone(row["text"]):
                self._words.setdefault(texts.written(row["text"]), []).append(row)
        self._sentences = self.rows("chatter")
        self._holding = {
            word: rows
            for word in texts.lone_commands()
            if (rows := [row for row in self._sentences if word in row["text"].split()])
        }

    def rows(self, kind: str) -> list[dict[str, str]]:
        return [row for row in self._rows if row["kind"] == kind]

    def read(self, row: dict[str, str]) -> Samples:
        return np.asarray(soundfile.read(self._folder / row["path"], dtype="float32")[0])

    def word(self, luck: Luck) -> Clip:
        """Not quite by its count, or a few words would crowd out the rest and be heard in them."""
        commands = texts.lone_commands()
        chances = np.array(
            [len(r) ** (0.85 if w in commands else 0.6) for w, r in self._words.items()]
        )
        text = str(luck.choice(list(self._words), p=chances / chances.sum()))
        sound = self.read(pick(luck, self._words[text]))
        start, end = speech_in(sound)
        return Clip(_cut(sound, start - 0.08, end + 0.08), text)

    def sentence(self, luck: Luck) -> Clip:
        while True:
            sound, words = self._aligned(luck)
            if words[-1]["end"] - words[0]["start"] < _LONGEST_SENTENCE:
                return _run_of(sound, words)

    def scrap(self, luck: Luck) -> Clip:
        """One to three words, cut out of a sentence."""
        while True:
            sound, words = self._aligned(luck)
            first = luck.integers(len(words))
            clip = _run_of(sound, words[first : first + pick(luck, (1, 1, 1, 2, 2, 3))])
            if len(clip.sound) > 0.36 * RATE and not texts.is_a_homophone(clip.text):
                return clip

    def command(self, luck: Luck) -> Clip:
        """A word of the game, cut out of a sentence that happens to hold it."""
        chances = np.array([len(rows) for rows in self._holding.values()]) ** 0.6
        while True:
            text = str(luck.choice(list(self._holding), p=chances / chances.sum()))
            sound, words = self._alignment(pick(luck, self._holding[text]))
            found = [word for word in words if word["word"] == text]
            if found and len((clip := _run_of(sound, [pick(luck, found)])).sound) > 0.28 * RATE:
                return clip

    def talk(self, luck: Luck) -> Samples:
        return self.read(pick(luck, self._sentences))

    def _aligned(self, luck: Luck) -> tuple[Samples, list[dict[str, Any]]]:
        while True:
            sound, words = self._alignment(pick(luck, self._sentences))
            if words:
                return sound, words

    def _alignment(self, row: dict[str, str]) -> tuple[Samples, list[dict[str, Any]]]:
        """A sentence and the times of its words. It has none if Vosk cannot follow it."""
        sound, text = self.read(row), texts.written(row["text"])
        file = cache_folder("alignments") / f"{Path(row['path']).stem}.json"
        if not file.exists():
            aligner = vosk.KaldiRecognizer(self._vosk, RATE, json.dumps([text]))
            aligner.SetWords(True)
            aligner.AcceptWaveform(pcm(sound))
            file.write_text(aligner.FinalResult())
        found = json.loads(file.read_text() or "{}")
        return sound, found["result"] if found.get("text") == text else []

    @cached_property
    def _vosk(self) -> Any:
        vosk.SetLogLevel(-2)
        return vosk.Model(str(find_model()))


def _run_of(sound: Samples, words: list[dict[str, Any]]) -> Clip:
    said = _cut(sound, words[0]["start"] - 0.02, words[-1]["end"] + 0.02)
    return Clip(said, " ".join(word["word"] for word in words))


def _cut(sound: Samples, start: float, end: float) -> Samples:
    part = sound[max(0, round(start * RATE)) : round(end * RATE)]
    places = np.arange(len(part))
    fade = np.minimum(np.minimum(places, places[::-1]) / (0.015 * RATE), 1)
    return (part * fade).astype(np.float32)
