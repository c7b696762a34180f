import pytest

from voicegame.language.agreement import with_plural_verbs

PAIR = "Theo and Grandma"


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("{} has all four candies, and wins!", "{} have all four candies, and win!"),
        ("Only {} is left. Sam has 2, and leads.", "Only {} are left. Sam has 2, and leads."),
        ("{} still needs flour and eggs.", "{} still need flour and eggs."),
        ("Sam and {} have a truce.", "Sam, and {} have a truce."),
        ("{0} passes. {0} doesn't mind.", "{0} pass. {0} don't mind."),
        ("Ouch: {0} tries, and {0} goes out.", "Ouch: {0} try, and {0} go out."),
    ],
)
def test_two_in_a_seat_take_a_plural_verb(written, said):
    assert with_plural_verbs(written.format(PAIR), [PAIR]) == said.format(PAIR)


@pytest.mark.parametrize(
    "line", ["{}'s turn.", "{} as red.", "The truce with {} is over.", "Sam hits {}, and wins."]
)
def test_other_words_about_them_are_left_alone(line):
    assert with_plural_verbs(line.format(PAIR), [PAIR]) == line.format(PAIR)
