"""Examples of what the command detector weighed, each with the phrase that was meant, if any."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle, islice

import numpy as np

from benchmarks import hearing_scenes as scenes
from benchmarks.fitting.regression import Example
from benchmarks.hearing_scenes import GAMES, Scene, meaning
from benchmarks.split import Recordings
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

_SNRS = (None, 6, 12)
_TAKES, _SENTENCES = 12, 48
# How often the game expects something, and how often a command is then one of those.
_EXPECTS, _AS_EXPECTED = 0.4, 0.8
_SLACK = 0.15
# Staged scenes hold too few of these to show even which way they point.
COMMAND_SIGNS = {
    "no strong voice": -1,
    "decibels too faint": -1,
    "untaught": -1,
    "spare seconds": -1,
    "more words as talk": -1,
}


def commands(recordings: Recordings, recognizer: Recognizer) -> Iterator[Example]:
    for number, scene in enumerate(staged(recordings)):
        yield from examples_in(at_some_moment(scene, number), recognizer)


def staged(recordings: Recordings) -> Iterator[Scene]:
    books, part = list(GAMES.values()), recordings.part
    for snr in _SNRS:
        yield from scenes.real_words(recordings, snr)
    commands = {word: book for book in GAMES.values() for word in scenes.one_word_commands(book)}
    for word, book in commands.items():
        yield from scenes.lone_words(recordings, book, word, _TAKES)
    for word, book in zip(scenes.near_words(part, books[0]), cycle(GAMES.values())):
        yield from scenes.lone_words(recordings, book, word, _TAKES // 2)
    for number, book in enumerate(books):
        yield from islice(scenes.other_real_words(recordings, _SNRS[number], book), 0, None, 3)
        yield from scenes.own_phrases(recordings, book, 0, step=7)
        yield from scenes.dry_phrases(part, [book], step=6)
        yield from scenes.sentences(recordings, book, usage(book), _SENTENCES)
        yield from scenes.sentences(recordings, book, talk(book), _SENTENCES // 3)
        yield from islice(scenes.chatter(recordings, book, 3), number, None, 3)
    yield from other_wordings(recordings)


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
        expected = rng.choice([e for phrase in book.phrases for e in phrase.examples], 4).tolist()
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
        yield Example([features for _, features in found], truth)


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
