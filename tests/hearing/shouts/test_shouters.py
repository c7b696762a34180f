"""The weighing of a race's reading, with no sound and no recogniser."""

from itertools import permutations

import numpy as np
import pytest

from scripts.training.races import written
from tests.hearing.shouts.stage import BOOK, RATE
from voicegame.hearing.recognizers.grammars import Shout
from voicegame.hearing.results import Situation
from voicegame.hearing.shouts.bells import Bells
from voicegame.hearing.shouts.evidence import onsets_in, shouter_features
from voicegame.hearing.shouts.excerpt import Excerpt
from voicegame.hearing.shouts.reading import RaceReading, orders_in
from voicegame.hearing.shouts.shouters import chances_of, claims_in, is_shouting

SHOUT = Shout(BOOK)
RED_OR_BLUE = {"red bake off": 0.48, "blue bake off": 0.48}


def reading(texts, *onsets, beginning=0.8):
    beginnings = np.full(150, 0.001, np.float32)
    beginnings[[round(onset * 50) for onset in onsets]] = beginning
    orders = orders_in(texts, SHOUT)
    return RaceReading(Excerpt(np.zeros(3 * RATE, np.float32), 0), orders, beginnings)


def bells(**rang):
    known = Bells()
    known.follow(Situation(racing=True), -9)
    for at in sorted(rang.values()):
        known.follow(Situation(racing=True, racers=tuple(s for s in rang if rang[s] <= at)), at)
    return known


def named(found, known):
    return [(claim.seat, claim.in_doubt) for claim in claims_in(found, known, None)]


@pytest.mark.parametrize(
    ("text", "seats"),
    [
        ("oh no, green bake off, yellow bake off", ("green", "yellow")),
        ("green, yellow bake off", ("green", "yellow")),
        ("green yellow bake off", ("green", "yellow")),
        ("red bake off, blue", ("red", "blue")),
        ("bake off, red bake off", (None, "red")),
        ("come on green, red bake off", ("red",)),
        ("red, blue", ()),
    ],
)
def test_a_text_gives_its_shouters_in_order(text, seats):
    assert orders_in({text: 1}, SHOUT)[0].seats == seats


@pytest.mark.parametrize("is_cheered", [False, True])
@pytest.mark.parametrize("count", range(4))
def test_every_race_is_read_as_the_adapter_was_taught_to_write_it(count, is_cheered):
    for names in set(permutations(("red", "blue", "green", "", "", ""), count)):
        (order,) = orders_in({written(names, is_cheered=is_cheered): 1}, SHOUT)
        assert order.seats == tuple(name or None for name in names)
        assert (order.words_before, order.words_within) == (bool(names) and is_cheered, 0)


def test_an_even_doubt_is_rolled_off_unless_only_one_could_have_shouted():
    found = reading(RED_OR_BLUE, 1.0)
    assert named(found, bells(red=0.4, blue=0.4)) == [(None, True)]
    assert named(found, bells(blue=0.4)) == [("blue", False)]


def test_a_name_written_twice_may_stand_in_for_a_covered_one():
    def chance_of_blue(text):
        found = reading({text: 0.9, "red blue bake off": 0.1}, 1.0, 1.1)
        return chances_of(shouter_features(found, [1.0, 1.1], [], Bells(), None))["blue"]

    assert chance_of_blue("blue blue red bake off") < chance_of_blue("blue red bake off") - 0.05


def test_a_bell_that_has_only_just_rung_speaks_against_its_player():
    found, known = reading(RED_OR_BLUE, 1.0), bells(red=0.95, blue=0.4)
    chances = chances_of(shouter_features(found, [1.0], [], known, None))
    assert chances["blue"] > 2 * chances["red"]


def test_a_cheer_before_the_bell_is_not_taken_for_the_start_of_the_shout():
    found = reading({"red bake off": 0.9}, 1.2, beginning=0.3)
    found.beginnings[30] = 0.6
    assert onsets_in(found, Bells()) == [0.6]
    assert onsets_in(found, bells(red=0.7)) == [1.2]


def test_a_player_who_is_always_quick_is_expected_sooner():
    known = bells(red=0.75, blue=0.75)
    for _ in range(5):
        known.note_shout("red", 1.0)
    assert known.readiness("red", 1.0) > known.readiness("blue", 1.0) + 0.5


def test_a_doubtful_later_shout_is_claimed_only_if_the_first_did_not_count():
    texts = {"green bake off, red bake off": 0.48, "green bake off, blue bake off": 0.48}
    found = reading(texts, 1.0, 1.6)
    assert named(found, bells(red=0.9, blue=0.9, green=0.4)) == [("green", False)]
    assert named(found, bells(red=1.1, blue=1.1)) == [("green", False), (None, True)]


def test_a_lone_cry_with_a_faint_beginning_counts_if_the_detector_heard_it_too():
    found = reading({"bake off": 0.5, "take one": 0.03}, 1.0, beginning=0.07)
    assert not is_shouting(found, Bells(), None)
    assert is_shouting(found, Bells(), None, heard_before=True)


def test_talk_with_a_slight_chance_of_a_shout_is_none_even_after_a_bell():
    found = reading({"balloon": 0.5, "spoon": 0.3, "blue bake off": 0.15}, 1.0, beginning=0.3)
    assert not is_shouting(found, bells(blue=0.4), None)


def test_a_shout_needs_less_proof_once_somebody_may_shout():
    def least_chance(known):
        for chance in np.geomspace(0.001, 0.99, 40):
            found = reading({"take off": 1 - chance, "bake off": chance}, 1.0, beginning=0.3)
            if is_shouting(found, known, None):
                return chance
        return 1

    assert least_chance(bells(red=0.4)) < least_chance(Bells()) / 2
