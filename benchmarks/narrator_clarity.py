"""How much of the narration Vosk makes out with no grammar, as a stand-in for a newcomer's ear."""

import json
import re
from collections import Counter
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import cache
from itertools import combinations_with_replacement, islice
from typing import Any
from unittest.mock import patch

import numpy as np

from benchmarks import RATE
from tests.rigs.typed_play import TypedTable, sensible_lines
from voicegame import games
from voicegame.games.bakeoff import wording
from voicegame.games.bakeoff.state import FACES
from voicegame.hearing.recognizers.vosk_model import find_model
from voicegame.narration.narrator import Narrator
from voicegame.narration.voicing import BRISK
from voicegame.sound.clips import Clip
from voicegame.sound.tape import pcm
from voicegame.speech import shaping
from voicegame.speech.diction import sentences_of
from voicegame.speech.natural_voice import NaturalVoice
from voicegame.speech.passage import Delivery, Passage
from voicegame.speech.synthesis import Speech
from voicegame.store import settings as options

Voices = tuple[Speech, NaturalVoice | None]
Line = tuple[str, bool]
"""Its text, and whether it is said briskly."""

USUAL_RATE = int(options.RATE.default)
_HOMOPHONES = {
    other: word
    for word, *others in map(
        str.split,
        (
            *("two to too", "four for fore", "one won", "eight ate", "red read", "blue blew"),
            *("flour flower", "roll role", "right write", "no know", "heal heel he'll", "or oar"),
            *("heals heels", "pact packed", "need knead", "by buy bye", "your you're", "not knot"),
            *("cancelled canceled", "colour color", "accepts excepts", "whacks wax", "bot bought"),
        ),
    )
    for other in others
}
_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
    " fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SHORT = 3
_MOST_MOVES = 2000


def _spelled(digits: re.Match[str]) -> str:
    count, small = int(digits[0]), _SMALL.split()
    if not 20 <= count < 100:
        return small[count] if count < 20 else digits[0]
    return f"{_TENS.split()[count // 10 - 2]} {small[count % 10] if count % 10 else ''}"


def _words(text: str) -> list[str]:
    words = re.findall(r"[\w']+", re.sub(r"\d+", _spelled, text.lower()))
    return [_HOMOPHONES.get(word, word).replace("'", "") for word in words]


@cache
def _kaldi() -> Any:
    import vosk

    vosk.SetLogLevel(-2)
    return vosk.KaldiRecognizer(vosk.Model(str(find_model())), RATE)


def spoken(voices: Voices, line: Line, rate: int = USUAL_RATE) -> Clip:
    pace = max(rate, min(400, round(rate * BRISK))) if line[1] else rate
    passage, clips = Passage(line[0], Delivery(pace, rate, "", False), *voices), []
    while not passage.finished:
        if passage.is_ready() and (clip := passage.take()):
            clips.append(clip)
    return shaping.joined(clips, pace)


def _transcript(clip: Clip) -> str:
    samples = np.pad(clip.at_rate(RATE), RATE // 4)
    hiss = np.random.default_rng(0).normal(0, 3e-4, len(samples)).astype(np.float32)
    _kaldi().AcceptWaveform(pcm(samples + hiss))
    return str(json.loads(_kaldi().FinalResult())["text"])


def _score(voices: Voices, lines: Counter[Line], rate: int = USUAL_RATE, show: bool = False) -> str:
    right = added = total = 0
    seconds = 0.0
    for line, times in lines.items():
        clip = spoken(voices, line, rate)
        said, heard = _words(line[0]), _words(transcript := _transcript(clip))
        matched = sum(run.size for run in SequenceMatcher(None, said, heard).get_matching_blocks())
        right, total = right + times * matched, total + times * len(said)
        added += times * max(0, len(heard) - len(said))
        seconds += times * clip.seconds
        if show and matched < len(said):
            print(f"    {times} x {line[0]} -> {transcript}")
    pace = f"{60 * total / seconds:.0f} words a minute"
    return f"{right / total:.1%} of {total} words right, {added} added, at {pace}"


@cache
def whole_game(name: str) -> Counter[Line]:
    """All that is said to two people and a bot."""
    table, lines = TypedTable(), Counter[Line]()

    def note(cues: Iterable[Any], remember: bool = True) -> None:
        lines.update((cue.text, cue.brisk) for cue in cues if cue.text)

    with patch.object(Narrator, "has_sound", True), patch.object(table.loop.narrator, "say", note):
        sitting = table.begin(name, ["red", "blue"], ["green"], seed=1)
        if table.play(islice(sensible_lines(sitting), _MOST_MOVES)) is None:
            raise AssertionError(f"{name} did not end")
    return lines


def words(voices: Voices, show: bool) -> None:
    for name in games.NAMES:
        print(f"  A whole game of {name}: {_score(voices, whole_game(name), show=show)}")


def short_lines(voices: Voices, show: bool) -> None:
    """Each alone, with no neighbour to help the recogniser."""
    readings = Counter(
        (wording.outcome(hits, faces), True)
        for count in (1, 2)
        for faces in combinations_with_replacement(FACES, count)
        for hits in (faces, ())
    )
    fixed = Counter(
        (sentence, brisk)
        for name in games.NAMES
        for text, brisk in whole_game(name)
        for sentence in sentences_of(text)
        if len(sentence.split()) <= _SHORT and not brisk and not re.search(r"\d", sentence)
    )
    for title, lines in (("Readings of one or two dice", readings), ("Short lines", fixed)):
        print(f"  {title}: {_score(voices, Counter(list(lines)), show=show)}")


def speeds(voices: Voices, show: bool) -> None:
    sample = Counter(line for name in games.NAMES for line in list(whole_game(name))[:60:6])
    for rate in (80, 130, 190, 260, 400):
        print(f"  Set to {rate}: {_score(voices, sample, rate)}")
