"""A finger is on its way some time before it lands, and the buttons may change meanwhile."""

import pytest

from tests.rigs.typed_play import TypedTable
from voicegame.engine.rules import Command
from voicegame.phones.buttons import PAUSE, PAUSED
from voicegame.phones.handset import Buttons, Handset
from voicegame.table.seat_views import SeatViews

SOLO_FIRST, RACE_FIRST = 2, 3


class Finger:
    """On one seat's phone, which is shown every moment of a game."""

    time = 0.0

    def __init__(self, seat, game, seed, **rules):
        self.seat, self.handset, self.table = seat, Handset(self, 1.0), TypedTable()
        self.sitting = self.table.begin(game, ["red", "blue"], seed=seed, **rules)
        self.look()

    def now(self):
        return self.time

    def look(self):
        self.sitting.advance()
        self.handset.offer(Buttons(SeatViews(self.sitting).buttons(self.seat), PAUSE))
        return self.handset.shown()["buttons"]

    def wait_until(self, condition):
        while not condition():
            assert self.time < 60
            self.time += 0.05
            self.table.loop.clock.wait(0.05)
            self.look()

    def move(self, seat, name, **args):
        self.sitting.play(Command(name, args, seat, self.sitting.now))
        return self.look()

    def tap(self, after, button=0):
        self.time += after
        pressed = self.handset.press(self.handset.shown()["serial"], button)
        return pressed and pressed[1].name


def race_lost_by(loser, winner):
    finger = Finger(loser, "bakeoff", RACE_FIRST)
    finger.move(winner, "roll")
    finger.wait_until(lambda: all(d.complete_at for d in finger.sitting.scene().view.dice.values()))
    both_rung = finger.time
    finger.wait_until(lambda: finger.time > both_rung + 0.5)
    assert finger.move(winner, "shout") == ["Bake-Off!"]
    finger.wait_until(lambda: finger.table.events("verdict"))
    return finger


@pytest.mark.parametrize("button", range(3))
@pytest.mark.parametrize("seats", [("red", "blue"), ("blue", "red")])
def test_a_tap_just_after_a_race_is_lost_makes_no_move(seats, button):
    finger = race_lost_by(*seats)
    pressed = finger.tap(0.2, button)
    assert pressed == "pause" or (
        pressed is None and "Too late" in finger.handset.shown()["answer"]
    )


def test_wrong_claim_never_takes_the_place_of_the_big_button():
    finger = race_lost_by("blue", "red")
    shown = finger.handset.shown()
    assert "Wrong claim" not in shown["buttons"] and shown["extras"] == ["Pause", "Wrong claim"]
    assert finger.tap(1.5, len(shown["buttons"]) + 1) == "wrong_claim"


def test_the_second_tap_to_start_a_race_is_no_early_shout_but_a_bell_is_answered_at_once():
    finger = Finger("blue", "bakeoff", RACE_FIRST)
    assert finger.move("red", "roll") == ["Bake-Off!"] and finger.tap(0.2) is None
    finger.wait_until(lambda: finger.sitting.scene().view.dice["blue"].complete_at)
    assert finger.tap(0.2) == "shout"


def test_racers_who_roll_for_themselves_may_all_tap_as_the_race_starts():
    finger = Finger("blue", "bakeoff", RACE_FIRST, race_style="seats")
    finger.move("red", "roll")
    assert finger.tap(0.1) == "roll"


def test_quick_taps_bake_a_recipe_but_do_not_choose_what_happens_to_the_oven():
    finger = Finger("red", "bakeoff", SOLO_FIRST, hot_oven=True)
    while "Serve" not in finger.look():
        move = finger.tap(0.3)
        assert move
        finger.move("red", move)
    assert (finger.tap(0.3), finger.tap(1)) == (None, "serve")


def test_a_double_tap_claims_one_recipe_with_real_dice():
    finger = Finger("red", "bakeoff", SOLO_FIRST, race_style="real dice")
    assert (finger.tap(0), finger.tap(0.2)) == ("done", None)


def test_the_second_person_to_tap_continue_makes_no_move():
    finger = Finger("red", "bakeoff", SOLO_FIRST)
    finger.move("red", "roll")
    finger.handset.offer(PAUSED)
    finger.time += 10
    assert finger.look() == ["Keep and roll"] and finger.tap(0.2) is None


def test_lists_open_as_fast_as_they_are_tapped():
    finger = Finger("red", "sugar", 1)
    assert (finger.tap(0, 2), finger.tap(0.1, 1)) == (None, "swap")
