from collections import deque

import pytest

from tests.hearing.sounds import BAKEOFF, SUGAR
from voicegame.hearing.commands.expectation import is_expected
from voicegame.hearing.commands.judge import Judge, JudgeParams, Kind, Waits
from voicegame.hearing.commands.reader import Reading, Readings, with_shares
from voicegame.hearing.results import Situation, Word
from voicegame.hearing.segments.activity import FRAME, Frame
from voicegame.hearing.segments.utterances import Utterance

VOWELS = [Frame(1 + n * FRAME, -20, -40, -60, -60, -60, 0.9) for n in range(1, 25)]


def decide(talk_llrs, judge=None, book=BAKEOFF, **situation):
    """On a clear word of 0.4 s, which fits each text so much worse than it fits talk."""
    phrases = tuple(
        Reading((Word(text, 1.0, 1.4),), book.parse(text), llr, 0.0)
        for text, llr in talk_llrs.items()
    )
    talk = [] if 0 in talk_llrs.values() else [Reading((), None, 0.0, 0.0)]
    phrases = tuple(with_shares([*phrases, *talk])[: len(phrases)])
    lead = 3.0 * (min(talk_llrs.values()) == 0)
    readings = Readings(phrases[0], phrases, phrases[0].words, lead, speech_llr=15)
    utterance = Utterance(1.0, 1.4, -20, -100, deque(VOWELS), noise=-60)
    return (judge or Judge()).decide(readings, utterance, book, Situation(**situation))


def test_a_word_that_fits_far_worse_than_talk_is_talk():
    assert decide({"roll": 0}).kind is Kind.COMMAND
    assert decide({"roll": 11}).kind is Kind.TALK


@pytest.mark.parametrize("expected", ["score", "time"])
def test_what_is_expected_settles_a_close_call(expected):
    assert decide({"score": 0, "time": 0}, expected=(expected,)).reading.text == expected


def test_a_plain_command_is_heard_though_unexpected():
    decision = decide({"pause": 0, "roll": 7}, expected=("roll",))
    assert (decision.kind, decision.reading.text) == (Kind.COMMAND, "pause")


def test_a_doubtful_command_waits_longer():
    judge = Judge(JudgeParams(certain=99, sure=99, waits=Waits(talk=0.7)))
    assert decide({"roll": 0}).wait < 0.3
    assert decide({"roll": 0}, judge).wait == 0.7


@pytest.mark.parametrize(
    ("said", "beginning", "expected"),
    [
        ("attack blue with purple", "attack", True),
        ("attack blue with purple", "attack blue", True),
        ("attack red", "attack blue", False),
        ("i pass", "skip my turn", True),
        ("health", "heal", False),
        ("health", "", False),
    ],
)
def test_a_phrase_is_expected_by_its_first_words_or_its_meaning(said, beginning, expected):
    assert is_expected(SUGAR.parse(said), [beginning], SUGAR) == expected


@pytest.mark.parametrize(("behind", "kind"), [(1, Kind.UNCLEAR), (5, Kind.COMMAND)])
def test_healing_that_may_have_been_a_blow_is_not_guessed(behind, kind):
    fits = {"heal me": 0, "kill green": behind}
    assert decide(fits, book=SUGAR, expected=("heal me",)).kind is kind


@pytest.mark.parametrize(
    ("said", "expected", "at_once"),
    [("roll", "roll", True), ("roll", "keep", False), ("yes", "yes", False)],
)
def test_only_an_expected_move_is_taken_at_once(said, expected, at_once):
    judge = Judge(JudgeParams(obvious=0, certain=0))
    assert (decide({said: 0}, judge, expected=(expected,)).wait < Waits().shortest) == at_once
