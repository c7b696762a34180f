"""A move that the table has just heard read back is not told again."""

from dataclasses import replace

import pytest

from tests.games.sugar.table import Table

HAND = "blue blue2 red purple orange"


def told_after_read_back(line, **how):
    table = Table(red=HAND, blue="red red red green green", **how).arrange(health={"red": 5})
    table.manner = replace(table.manner, was_read_back=True)
    return table.say(line)


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("attack blue", "Blue has 7. Blue's turn."),
        ("heal me", "Red has 6. Blue's turn."),
        ("swap my orange", "Blue's turn."),
        ("offer blue one candy for green", "Blue, do you accept?"),
        ("offer blue my orange for red", "Blue, do you accept?"),
    ],
)
def test_only_the_result_is_news(line, told):
    assert told_after_read_back(line).startswith(told)


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("attack blue", "Red hits Blue for 3. Blue has 7."),
        ("heal me", "Red heals for 1. Red has 6."),
        ("swap my orange", "Red swaps one card."),
        ("offer blue my orange for red", "Red offers Blue one orange"),
        ("offer blue one candy for green", "Blue, do you accept?"),
    ],
)
def test_a_move_that_was_read_back_in_secret_is_told_to_the_table(line, told):
    assert told_after_read_back(line, rules={"secret_hands": True}).startswith(told)
