"""Examples of what the command detector weighed, each with the phrase that was meant, if any."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, cycle, islice, repeat

import numpy as np

from benchmarks import hearing_scenes as scenes
from benchmarks import wording_files
from benchmarks.fitting.regression import Example
from benchmarks.hearing_scenes import GAMES, MOMENTS, Scene, meaning
from benchmarks.split import Recordings
from benchmarks.wording_moments import expecting_at
from voicegame.hearing.commands.detector import CommandDetector
from voicegame.hearing.commands.judge import Judge
from voicegame.hearing.commands.reader import Reading
from voicegame.hearing.fitted import Features
from voicegame.hearing.recognizers.interface import Recognizer
from voicegame.hearing.results import Situation
from voicegame.hearing.segments.utterances import Utterance
from voicegame.language.talk import talk
from voicegame.language.usage import usage
from voicegame.room.menu_phrases import MENU
from voicegame.room.microphone import situation_of

_SNRS = (None, 6, 12)
_TAKES, _SENTENCES, _CHATTER_ROUNDS = 12, 48, 3
# How often the game expects something, and how often a command is then one of those.
_EXPECTS, _AS_EXPECTED = 0.4, 0.8
# Most of what is said at a table is not for the game, but most of these scenes are.
_TALK_WEIGHT = 2
_SLACK = 0.15
# Staged scenes hold too few of these to show even which way they point.
COMMAND_SIGNS = dict.fromkeys(
    (
        *("no strong voice", "decibels too faint", "untaught", "spare seconds"),
        "behind more words",
        *("beaten by a doubt", "a rhyme fits, in the clear", "words that could be any"),
    ),
    -1,
)


def commands(recordings: Recordings, recognizer: Recognizer) -> Iterator[Example]:
    for scene in staged(recordings):
        yield from examples_in(scene, recognizer)


def staged(recordings: Recordings) -> Iterator[Scene]:
    for number, scene in enumerate(chain(_words(recordings), _sentences(recordings))):
        yield at_some_moment(scene, number)
    yield from _everyday_english(recordings)


def _words(recordings: Recordings) -> Iterator[Scene]:
    for snr in _SNRS:
        yield from scenes.real_words(recordings, snr)
    commands = {word: book for book in GAMES.values() for word in scenes.one_word_commands(book)}
    for word, book in commands.items():
        yield from scenes.lone_words(recordings, book, word, _TAKES)
    near = scenes.near_words(recordings.part, next(iter(GAMES.values())))
    for word, book in zip(near, cycle(GAMES.values())):
        yield from scenes.lone_words(recordings, book, word, _TAKES // 2)
    for number, book in enumerate(GAMES.values()):
        yield from islice(scenes.other_real_words(recordings, _SNRS[number], book), 0, None, 3)
    yield from other_wordings(recordings)


def _sentences(recordings: Recordings) -> Iterator[Scene]:
    for book in GAMES.values():
        yield from scenes.own_phrases(recordings, book, 0, step=3)
        yield from scenes.dry_phrases(recordings.part, [book], step=3)
        yield from scenes.sentences(recordings, book, talk(book), _SENTENCES // 2)
    for book in (*GAMES.values(), MENU):
        yield from scenes.chatter(recordings, book, _CHATTER_ROUNDS)
        yield from scenes.noises(recordings, book)


def _everyday_english(recordings: Recordings) -> Iterator[Scene]:
    """At the moments that it was written for, with what the real game is then waiting for."""
    for name in wording_files.FITTED:
        said = [(row["situation"], row["said"], True) for row in wording_files.wordings(name)]
        said += zip(cycle(("bake", "sugar")), wording_files.remarks(name), repeat(False))
        for moment, text, is_meant in said:
            expecting, rng = expecting_at(moment), np.random.default_rng([0, *text.encode()])
            meant = text if is_meant else None
            if not is_meant or expecting.phrasebook.parse(text):
                scene = scenes.across_a_kitchen(recordings, expecting.phrasebook, text, meant, rng)
                yield replace(scene, situation=situation_of(expecting))


def other_wordings(recordings: Recordings) -> Iterator[Scene]:
    """Of one or two words, which are the hardest, and mostly not in the manual."""
    for book in GAMES.values():
        for most in (1, 2):
            short = [text for text in usage(book) if len(text.split()) == most]
            yield from scenes.sentences(recordings, book, short, _SENTENCES // 2)


def at_some_moment(scene: Scene, number: int) -> Scene:
    """With what a game might be waiting for. Most answers come when a question is open."""
    rng, book = np.random.default_rng([number, 5]), scene.book
    said = [said.text for said in scene.said]
    answers = any(intent and intent.answer for intent in map(book.parse, said))
    expected: list[str] = []
    if rng.random() < _EXPECTS:
        moment = MOMENTS[book][rng.integers(len(MOMENTS[book]))]
        expected = list(expecting_at(moment).likely)
        expected += said * (rng.random() < _AS_EXPECTED)
    asked = book is MENU or rng.random() < (0.9 if answers else 0.4)
    return replace(scene, situation=Situation(question_open=asked, expected=tuple(expected)))


def examples_in(scene: Scene, recognizer: Recognizer) -> Iterator[Example]:
    judge = _ListeningIn()
    detector = CommandDetector(recognizer, scene.book, judge=judge)
    detector.attend_to(scene.situation)
    detector.feed(scene.sound)
    detector.finish()
    for utterance, end, found in judge.weighed:
        if end < utterance.end - _SLACK:
            continue  # The speech went on, so nothing came of this.
        near = [said for said in scene.said if said.start < end and said.end > utterance.onset]
        meanings = [
            reading.intent and meaning(scene.book, reading.intent.text) for reading, _ in found
        ]
        meant = near and meaning(scene.book, near[0].text)
        truth = meanings.index(meant) if meant in meanings else None
        options = [features for _, features in found]
        yield Example([options], truth, weight=1 if scene.said else _TALK_WEIGHT)


class _ListeningIn(Judge):
    def __init__(self) -> None:
        super().__init__()
        self.weighed: list[tuple[Utterance, float, Sequence[tuple[Reading, Features]]]] = []

    def weigh(
        self, found: Sequence[tuple[Reading, Features]], utterance: Utterance
    ) -> tuple[Reading, float]:
        """By a rule of thumb, so that a fit never depends on the fit before it."""
        self.weighed.append((utterance, utterance.end, found))
        best = min((reading for reading, _ in found), key=lambda reading: reading.talk_llr)
        return best, 1.0 - max(best.talk_llr, 0) / 2
