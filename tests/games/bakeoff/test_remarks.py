"""Runs of misses, the lucky die, and what the narrator notices."""

from collections import Counter
from itertools import pairwise

import pytest

from tests.games.bakeoff.kitchen import ALL_OF_PANCAKES, CAKE, FUDGE, PANCAKES, Kitchen
from voicegame.contract.game import Manner, Scene
from voicegame.games.bakeoff.game import GAME

MISS = "butter butter butter butter"


class Narrated(Kitchen):
    def __init__(self, *cards, names=None, **rules):
        self.said, self.sounds, self.names, self._counts = [], [], names or {}, Counter()
        super().__init__(*cards, **rules)

    def play(self, command):
        before, refusal = len(self.events), super().play(command)
        manner = Manner(self.names, hints=0, counts=self._counts)
        scene = Scene(self.view, self.match.view, self.match.setup, self.now, manner)
        cues = GAME.script.tell(self.events[before:], scene)
        self.said += [cue.text for cue in cues if cue.text]
        self.sounds += [cue.sound for cue in cues if cue.sound]
        return refusal

    def bake(self, count):
        for _ in range(count):
            self.roll(ALL_OF_PANCAKES)

    def times(self, words):
        return sum(words in line for line in self.said)


def test_a_long_run_of_misses_is_varied_and_felt_for_and_its_end_is_a_relief():
    game = Narrated(PANCAKES)
    for _ in range(18):
        game.roll(MISS)
    run = game.said[-18:]
    assert run[0] == "No eggs or flour." and len(set(run)) >= 9
    assert all(one != other for one, other in pairwise(run))
    assert "Oh, bad luck, Red." in run and run[15] == run[0]
    game.roll("egg milk milk milk")
    assert game.said[-2:] == ["Got one egg.", "At last!"]


def hits(game, seat):
    rolls = [roll for roll in game.named("rolled") if roll["seat"] == seat]
    return [bool(set(roll["faces"]) & set(roll["missing"])) for roll in rolls]


def test_the_lucky_die_ends_a_run_at_six_across_turns_and_only_for_its_seat():
    game = Kitchen(PANCAKES, lucky_die_red=True)
    for rolls in (4, 8, 10):
        for _ in range(rolls):
            game.roll(MISS)
        game.do("skip")
    assert hits(game, "red") == ([False] * 6 + [True]) * 2
    assert hits(game, "blue") == [False] * 8


@pytest.mark.parametrize(("bots", "lucky"), [("", True), ("red", False)])
def test_the_lucky_die_helps_in_a_race_but_not_a_bot_in_the_childs_seat(bots, lucky):
    game = Kitchen(CAKE, bots=bots, lucky_die_red=True)
    game.do("roll")
    game.wait(8)
    assert hits(game, "red")[:7] == [False] * 6 + [lucky]


def test_a_young_child_has_the_lucky_die():
    assert GAME.young_child["lucky_die"] is True


def test_one_short_at_the_ring_is_noticed_when_true_and_not_every_time():
    game = Narrated(FUDGE, auto_keep=True)
    for faces in ("sugar sugar egg egg", *["sugar sugar milk egg"] * 2):
        game.roll(faces)
        game.wait(60)
    rings = [line for line in game.said if line.startswith("Time's up")]
    assert rings == ["Time's up.", "Time's up. One chocolate short!", "Time's up."]


def test_a_new_leader_is_noticed_but_not_the_first_point_a_tie_or_every_change():
    game = Narrated(*[PANCAKES] * 20)
    for count in (2, 3, 2):
        game.bake(count)
        game.do("skip")
    assert [line for line in game.said if "lead" in line] == ["Blue takes the lead, with 3!"]


def test_a_comeback_is_noticed_once():
    game = Narrated(*[PANCAKES] * 20)
    for count in (3, 4, 2, 2):
        game.bake(count)
        game.do("skip")
    assert game.times("comeback") == game.times("What a comeback! Blue leads, with 4.") == 1


def test_a_latecomer_hears_their_notes_and_bell_before_their_own_first_race():
    game = Narrated(CAKE, CAKE, CAKE, names={"red": "Sam", "blue": "Mum"})
    for newcomer in ("Mum", "Gran"):
        game.names["blue"] = newcomer
        game.race("red")
        game.sounds.clear()
        game.do("shout", "red")
        game.wait(1)
    assert [game.times(f"{name}, you're the") for name in ("Sam", "Mum", "Gran")] == [1, 1, 1]
    assert game.sounds[-4:] == ["note-blue-1", "note-blue-2", "note-blue-3", "bell-blue"]
