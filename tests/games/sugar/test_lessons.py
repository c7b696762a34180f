"""The tutorial teaches everything, whatever the cards and the pupil."""

from itertools import cycle, islice

import pytest

from tests.games.sugar.table import THREE, Table
from tests.rigs.typed_play import TypedTable, sensible_lines
from voicegame.games.sugar.game import GAME

TOPICS = (
    ("Say: attack", "colour attacks"),
    ("heal you", "heals you"),
    ("Purple attacks anyone",),
    ("Orange heals anyone",),
    ("Say: swap", "swap cards"),
    ("find an ally", "offer a pact"),
    ("Say: a truce", "For a truce"),
    ("what can I do",),
)
PUPILS = {"keen": sensible_lines, "idle": lambda sitting: cycle(["no", "skip my turn"])}


def tutorial(seed, **table):
    table = TypedTable(**table)
    table.begin("sugar", ["red"], ["blue", "green"], "tutorial", seed)
    return table


@pytest.mark.parametrize("pupil", PUPILS)
def test_every_topic_is_taught(pupil):
    for seed in range(20):
        table = tutorial(seed)
        assert table.play(islice(PUPILS[pupil](table.sitting), 400)), seed
        heard = " ".join(table.printed)
        assert [t for t in TOPICS if not any(words in heard for words in t)] == [], seed


def test_lessons_use_names_and_the_pact_that_they_teach_is_offered():
    table = tutorial(1, names={"blue": "Biscuit", "green": "Pickle"})

    def obedient():
        for _ in range(2):
            lesson = next(line for line in reversed(table.printed) if "Say:" in line)
            assert (
                "Biscuit" in lesson.partition("Say:")[2] or "Pickle" in lesson.partition("Say:")[2]
            )
            yield lesson.partition("Say:")[2]
            yield "no"

    table.play(obedient())
    offers = [e.deal for e in table.sitting.match.history if e.name == "offer"]
    assert " a pact against " in table.typed[2] and any(deal.seat == "red" for deal in offers)


def test_with_two_left_nothing_is_taught_that_no_longer_works():
    table = Table(THREE, {"blue": "gentle", "green": "gentle"}, GAME.mode("tutorial").rules)
    table.without_players("green", "yellow").arrange(health={"red": 99})
    heard = ""
    while "That's the whole game" not in heard:
        heard += table.say("skip my turn") + table.let_bot_act()
    assert not any(words in heard for words in ("Orange heals", "a pact", "truce"))
