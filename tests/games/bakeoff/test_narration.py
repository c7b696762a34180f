"""What a listener is told of a roll, and after a race."""

from itertools import pairwise

import pytest

from tests.rigs.typed_play import TypedTable
from voicegame.games.bakeoff import wording
from voicegame.games.bakeoff.state import needed_among
from voicegame.store import settings as options


def rolls_of_a_game(narration="brief"):
    """Each roll outside a race: its dice, its sounds and its words."""
    table, told = TypedTable(), []
    table.settings.override(options.NARRATION, narration)
    table.loop.narrator.say = lambda cues, **how: told.append((table.events("rolled")[-1:], cues))
    table.begin("bakeoff", [], ["red", "blue"], "quick")
    table.play([])
    return [
        (rolled[0]["faces"], [cue.sound for cue in cues], next(c.text for c in cues if c.text))
        for rolled, cues in told
        if any(cue.sound.endswith("match") for cue in cues)
    ]


def test_a_hit_and_a_miss_differ_in_their_sound_and_their_first_word():
    kinds = {
        ("match" in sounds, words.startswith("Got ")) for _, sounds, words in rolls_of_a_game()
    }
    assert kinds == {(True, True), (False, False)}


def test_only_full_narration_reads_every_die():
    def reads_all(narration):
        rolls = [roll for roll in rolls_of_a_game(narration) if not roll[2].endswith("!")]
        return all(face in words for faces, _, words in rolls for face in faces)

    assert reads_all("full") and not reads_all("brief")


@pytest.mark.parametrize(
    ("missing", "words"),
    [
        (["flour"], "No flour."),
        (["egg", "egg", "sugar"], "No eggs or sugar."),
        (["milk", "flour", "butter"], "Got milk, butter."),
    ],
)
def test_a_roll_names_the_dice_to_keep_or_else_what_is_lacking(missing, words):
    assert wording.outcome(needed_among(["milk", "milk", "butter"], missing), missing) == words


def test_whoever_bakes_after_a_race_is_named():
    table = TypedTable()
    table.begin("bakeoff", [], ["red", "blue"])
    table.play([])
    lines = [line for line in table.printed if " has " not in line]
    after = [line for verdict, line in pairwise(lines) if " first" in verdict and ":" in line]
    assert any(line.startswith("Still ") and line.endswith("'s turn.") for line in lines)
    assert all("race" in line for line in after)
