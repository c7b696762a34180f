"""The tutorial teaches everything, whatever the dice and the pupil."""

from itertools import cycle, islice

import pytest

from tests.rigs.typed_play import TypedTable, sensible_lines

TOPICS = ("say roll", "say keep", "keep and roll", "shout bake-off", "overbaked", "one minute")
PUPILS = {
    "attentive": sensible_lines,
    "hasty": lambda sitting: cycle(["keep and roll"] * 20 + ["continue"]),
    "forgetful": lambda sitting: cycle(["roll", "roll", "roll", "bake off", "keep", "continue"]),
    "reluctant": lambda sitting: cycle(["skip", "roll", "wait 30", "continue", "keep"]),
}


@pytest.mark.parametrize("auto_keep", [False, True])
@pytest.mark.parametrize("pupil", PUPILS)
def test_every_topic_is_taught(pupil, auto_keep):
    for seed in range(25):
        table = TypedTable()
        sitting = table.begin("bakeoff", ["red"], ["blue"], "tutorial", seed, auto_keep=auto_keep)
        assert table.play(islice(PUPILS[pupil](sitting), 500))
        heard = " ".join(table.printed).lower().replace("say keep and roll", "keep and roll")
        assert [topic for topic in TOPICS if topic not in heard] == [], seed
