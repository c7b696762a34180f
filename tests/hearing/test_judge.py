from collections import deque
from math import log

import pytest

from tests.hearing.sounds import BAKEOFF, SUGAR
from voicegame.hearing.commands.expectation import is_expected
from voicegame.hearing.commands.judge import Judge, JudgeParams, Kind, Waits
from voicegame.hearing.commands.reader import Reading, Readings
from voicegame.hearing.results import Situation, Word
from voicegame.hearing.segments.activity import FRAME, Frame
from voicegame.hearing.segments.utterances import Utterance

VOWELS = [Frame(1 + n * FRAME, -20, -40, -60, -60, -60, 0.9) for n in range(1, 25)]


def decide(behind, chances=None, judge=None, book=BAKEOFF, compared=None, **situation):
    """On a clear word of 0.4 s: how far behind the first pass has each text, and the second's."""

    def readings(scores):
        for text, score in scores:
            words = text.split()
            step = 0.4 / len(words)
            timed = (Word(word, 1 + n * step, 1 + (n + 1) * step) for n, word in enumerate(words))
            yield Reading(tuple(timed), book.parse(text), score)

    first = readings((text, -llr) for text, llr in behind.items())
    second = readings((text, log(chance)) for text, chance in (chances or {}).items())
    utterance = Utterance(1.0, 1.4, -20, -100, deque(VOWELS), noise=-60)
    both = Readings(tuple(first), 6.0, tuple(second), compared or {})
    return (judge or Judge()).decide(both, utterance, book, Situation(**situation))


def test_the_second_pass_overrules_a_word_that_the_first_has_bent():
    assert decide({"keep": 0}, {"keep": 0.95, "sheep": 0.01}).kind is Kind.COMMAND
    sheep = decide({"keep": 0}, {"sheep": 0.98, "keep": 0.0005}, compared={"sheep": 0, "keep": -6})
    assert sheep.kind is Kind.TALK


def test_the_second_pass_finds_what_the_first_has_no_words_for():
    decision = decide({"the": 0}, {"who is ahead": 0.95})
    assert (decision.kind, decision.reading.intent.name) == (Kind.COMMAND, "score")


def test_a_remote_runner_up_of_the_second_pass_alone_is_no_command():
    decision = decide({"what can i": 0}, {"what can i": 0.99, "what can i do": 0.001})
    assert decision.reading.intent is None


@pytest.mark.parametrize("expected", ["score", "time"])
def test_what_is_expected_settles_a_close_call(expected):
    assert decide({"score": 0, "time": 0}, expected=(expected,)).reading.text == expected


def test_a_plain_command_is_heard_though_unexpected():
    decision = decide({"pause": 0, "roll": 6}, expected=("roll",))
    assert (decision.kind, decision.reading.text) == (Kind.COMMAND, "pause")


def test_a_doubtful_command_waits_longer():
    judge = Judge(JudgeParams(certain=99, sure=99, waits=Waits(talk=0.7)))
    assert decide({"roll": 0}).wait < 0.3
    assert decide({"roll": 0}, judge=judge).wait == 0.7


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


@pytest.mark.parametrize(("blow", "kind"), [(0.2, Kind.UNCLEAR), (0.005, Kind.COMMAND)])
def test_healing_that_may_have_been_a_blow_is_not_guessed(blow, kind):
    chances = {"heal me": 0.99 - blow, "kill green": blow}
    assert decide({"heal me": 0}, chances, book=SUGAR, expected=("heal me",)).kind is kind


@pytest.mark.parametrize(
    ("second", "kind"), [("hit glen", Kind.UNCLEAR), ("hit green", Kind.COMMAND)]
)
def test_no_move_goes_to_a_player_whom_only_the_first_pass_heard(second, kind):
    judge = Judge(JudgeParams(likely=-50, possible=-60))
    assert decide({"hit green": 0}, {second: 0.9}, judge, SUGAR).kind is kind


@pytest.mark.parametrize(
    ("said", "expected", "at_once"),
    [("roll", "roll", True), ("roll", "keep", False), ("yes", "yes", False)],
)
def test_only_an_expected_move_is_taken_at_once(said, expected, at_once):
    decision = decide(
        {said: 0}, judge=Judge(JudgeParams(obvious=0, certain=0)), expected=(expected,)
    )
    assert decision.settled == at_once == (decision.wait < Waits().shortest)


@pytest.mark.parametrize(
    ("written", "is_heard"),
    [
        ("a tack blue with too people and green with three people", True),
        ("attack glue with two purple and green with three purple", False),
        ("a black shoe with two buckles and a clean one for the people", False),
    ],
)
def test_a_long_phrase_that_the_second_pass_only_misspells_is_heard(written, is_heard):
    said = "attack blue with two purple and green with three purple"
    decision = decide({said: 0}, {written: 0.1}, book=SUGAR, expected=("attack",))
    assert (decision.kind is Kind.COMMAND and decision.reading.text == said) == is_heard


@pytest.mark.parametrize(("chance", "is_heard"), [(0.005, True), (0.9, False)])
def test_a_long_phrase_half_misread_counts_only_if_the_second_pass_was_lost(chance, is_heard):
    said, written = "heal me with two purple and one orange", "he'll meet it to people in an oven"
    assert (decide({said: 0}, {written: chance}, book=SUGAR).kind is Kind.COMMAND) == is_heard


@pytest.mark.parametrize(("clarity", "kind"), [(35, Kind.UNCLEAR), (15, Kind.NOISE)])
def test_a_brisk_word_that_is_nearly_a_command_is_asked_for_again(monkeypatch, clarity, kind):
    monkeypatch.setattr(Utterance, "clarity", clarity)
    monkeypatch.setattr(Utterance, "strong_seconds", lambda *times: 0.05)
    judge = Judge(JudgeParams(likely=99, possible=-20))
    assert decide({"help": 0}, {"help": 0.3, "how": 0.2}, judge).kind is kind


@pytest.mark.parametrize(("written", "waits"), [("reed the", True), ("feed them", False)])
def test_the_start_of_a_phrase_is_waited_on_though_it_is_misspelt(written, waits):
    assert (decide({"read the": 0}, {written: 0.9}).wait == Waits().unfinished) == waits
