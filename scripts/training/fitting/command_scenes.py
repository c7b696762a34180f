"""The scenes on which the weighing of commands is fitted."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, cycle, islice, repeat
from random import Random

import numpy as np
import soxr

from benchmarks import hearing_kinds, wording_files
from benchmarks import hearing_scenes as scenes
from benchmarks.hearing_scenes import GAMES, MOMENTS, Scene
from benchmarks.kitchen import SINK, at_level
from benchmarks.split import Recordings
from benchmarks.wording_moments import expecting_at
from scripts.training.corpus import RealSpeech
from scripts.training.texts import written
from scripts.training.walks import walks
from scripts.training.wordings import table_talk, wordings_for
from voicegame.equipment.microphone import situation_of
from voicegame.hearing.recognizers.grammars import documented
from voicegame.hearing.results import Situation
from voicegame.input.menu_phrases import MENU
from voicegame.language.phrasebook import Phrase, Phrasebook, words_of

_SNRS = (None, 6, 12)
_TAKES = 6
_DENIALS = ("don't {}", "never {}", "if I {}", "you should {}")
# How often the game expects something, and how often a command is then one of those.
_EXPECTS, _AS_EXPECTED = 0.4, 0.8
_WALKS, _MOSTLY, _SCRAPS, _READINGS = 60, 0.5, 500, 2
_PITCHES = (0.6, 0.7, 0.8, 0.9, 1.1, 1.25)


def staged(recordings: Recordings) -> Iterator[Scene]:
    for number, scene in enumerate(chain(_words(recordings), _sentences(recordings))):
        yield _at_some_moment(scene, number)
    yield from _everyday_english(recordings)
    yield from short_wordings(recordings)


def staged_for_both_passes(recordings: Recordings, real: RealSpeech) -> Iterator[Scene]:
    """Where they disagree. The first pass alone hears commands worse for learning these."""
    yield from _long_phrases(recordings)
    yield from _sentences_like_phrases(recordings)
    yield from _clatter(recordings)
    yield from _scraps_of_talk(recordings, real)
    yield from _real_sentences_as_phrases(recordings)


def _words(recordings: Recordings) -> Iterator[Scene]:
    for snr in _SNRS:
        yield from scenes.real_words(recordings, snr)
    yield from scenes.real_words(recordings, 15, across_a_room=True)
    commands = {word: book for book in GAMES.values() for word in scenes.one_word_commands(book)}
    said = [
        s for w, book in commands.items() for s in scenes.lone_words(recordings, book, w, _TAKES)
    ]
    near = zip(scenes.near_words(recordings.part, GAMES["Bake-Off"]), cycle(GAMES.values()))
    said += [s for w, book in near for s in scenes.lone_words(recordings, book, w, _TAKES // 2)]
    said += [s for book in GAMES.values() for s in scenes.own_phrases(recordings, book, 0, step=4)]
    yield from said
    # Or noise itself would seem a sign of the few commands that real voices say.
    yield from (scenes.in_loud_noise(recordings, s, number) for number, s in enumerate(said))
    for snr, book in zip((None, 12), (GAMES["Bake-Off"], MENU), strict=True):
        yield from scenes.other_real_words(recordings, snr, book)


def _sentences(recordings: Recordings) -> Iterator[Scene]:
    for book in GAMES.values():
        moves = [p.examples[0] for p in book.phrases if (p.personal or p.common) and not p.answer]
        denials = [denial.format(move) for move in moves for denial in _DENIALS]
        yield from scenes.sentences(recordings, book, denials, 12)
    for kind in hearing_kinds.KINDS:
        yield from hearing_kinds.spoken_so(recordings, kind, 14)
    for number, book in enumerate((*GAMES.values(), MENU)):
        yield from islice(scenes.chatter(recordings, book, 3), number % 2, None, 2)
    yield from scenes.noises(recordings, MENU)


def _everyday_english(recordings: Recordings) -> Iterator[Scene]:
    """At the moments that it was written for, with what the real game is then waiting for."""
    rows = wording_files.wordings(wording_files.WEIGHED)[::2]
    remarks = wording_files.remarks(wording_files.WEIGHED)[::2]
    said = [(row["situation"], row["said"], True) for row in rows]
    for moment, text, is_meant in [*said, *zip(cycle(("bake", "sugar")), remarks, repeat(False))]:
        expecting, rng = expecting_at(moment), np.random.default_rng([0, *text.encode()])
        if not is_meant or expecting.phrasebook.parse(text):
            meant = text if is_meant else None
            scene = scenes.across_a_kitchen(recordings, expecting.phrasebook, text, meant, rng)
            yield replace(scene, situation=situation_of(expecting))


def short_wordings(recordings: Recordings) -> Iterator[Scene]:
    """Of a word or two, and not in the manual, so that only the second pass can be sure of them."""
    for book in (*GAMES.values(), MENU):
        said = [" ".join(words_of(text)) for _, text in wordings_for(book)]
        short = (text for text in (*said, *book.vocabulary) if text.count(" ") < 2)
        texts = [text for text in short if book.parse(text) and text not in documented(book)]
        for number, scene in enumerate(scenes.sentences(recordings, book, texts, 40)):
            yield _at_some_moment(scene, number)


def _long_phrases(recordings: Recordings) -> Iterator[Scene]:
    """The manual's words in other orders, which the second pass is apt to misspell."""
    for book, count in zip((*GAMES.values(), MENU), (30, 90, 20), strict=True):
        luck, known = Random(0), _words_of_the_manual(book)
        walked = (walks(phrase.start, luck) for phrase in book.phrases if phrase.start.nodes)
        texts = {text for each in walked for text in islice(each, _WALKS)} | {*documented(book)}
        long = [t for t in sorted(texts) if 2 < t.count(" ") < 12 and known.issuperset(t.split())]
        for number, text in enumerate(luck.sample([*filter(book.parse, long)], count)):
            rng = np.random.default_rng([number, *text.encode()])
            scene = scenes.across_a_kitchen(recordings, book, f"{text}.", text, rng)
            yield _at_some_moment(scene, number)
            yield _at_some_moment(scenes.in_loud_noise(recordings, scene, number), number)


def _real_sentences_as_phrases(recordings: Recordings) -> Iterator[Scene]:
    """Nobody was recorded saying the game's long phrases, so what was recorded is the manual."""
    rows = [row for row in recordings.speech("chatter") if row["text"].count(" ") > 2]
    texts = sorted({written(row["text"]) for row in rows})
    book = Phrasebook([_as_a_phrase(text, number) for number, text in enumerate(texts)])
    for number, row in enumerate(rows * _READINGS):
        sound, rng = recordings.read(row["path"]), np.random.default_rng([number, 13])
        scene = scenes.staged_in_a_kitchen(recordings, book, sound, written(row["text"]), rng)
        scene = replace(scene, name=f"{row['speaker']}: {row['text']}", is_real=True)
        yield scene if number < len(rows) else scenes.in_loud_noise(recordings, scene, number)


def _as_a_phrase(text: str, number: int) -> Phrase:
    """Of two in three, the manual has all the words, but not as they are said."""
    first, *middle, last = text.split()
    parts = " ".join([first, *middle]), " ".join([*middle, last])
    template = f"[{first}] {' '.join(middle)} [{last}]"
    return Phrase(f"sentence {number}", template, "", parts if number % 3 else (text,))


def _sentences_like_phrases(recordings: Recordings) -> Iterator[Scene]:
    """Table talk in the game's own words, which the first pass bends into a phrase."""
    for book in GAMES.values():
        known = _words_of_the_manual(book)
        talk = (" ".join(words_of(text)) for text in table_talk()[1::2])
        alike = [t for t in talk if np.mean([w in known for w in t.split()] or 0) > _MOSTLY]
        for number, scene in enumerate(scenes.sentences(recordings, book, alike, 70)):
            yield _at_some_moment(scene, number)
            yield _at_some_moment(scenes.in_loud_noise(recordings, scene, number), number)


def _words_of_the_manual(book: Phrasebook) -> set[str]:
    return {word for text in documented(book) for word in text.split()}


def _clatter(recordings: Recordings) -> Iterator[Scene]:
    """Washing up, at other pitches and in other rooms."""
    for number, (pitch, book) in enumerate(zip(_PITCHES, cycle((*GAMES.values(), MENU)))):
        noise = soxr.resample(recordings.noise(), pitch, 1)
        sound = recordings.part.kitchen(number).carry(noise, SINK)[:, 0]
        yield _at_some_moment(Scene("", book, at_level(sound, -35)), number)


def _scraps_of_talk(recordings: Recordings, real: RealSpeech) -> Iterator[Scene]:
    """Two or three words of a real sentence, as a pause might cut them off."""
    for number, book in zip(range(_SCRAPS), cycle(GAMES.values())):
        rng = np.random.default_rng([number, 11])
        while " " not in (scrap := real.scrap(rng)).text or book.parse(scrap.text):
            pass
        scene = scenes.staged_in_a_kitchen(recordings, book, scrap.sound, None, rng)
        yield _at_some_moment(replace(scene, name=scrap.text, is_real=True), number)


def _at_some_moment(scene: Scene, number: int) -> Scene:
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
