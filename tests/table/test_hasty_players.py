"""Keys pressed a little early or late, with a narrator whose lines take time."""

import contextlib

import pytest

from voicegame.base.clock import SimulatedClock
from voicegame.cli.startup import read_settings
from voicegame.engine.rules import Source
from voicegame.equipment.equipment import Equipment
from voicegame.input.items import Leave, Said
from voicegame.input.keyboard import NoKeyboard, Pressed, Typed
from voicegame.loop.loop import Loop
from voicegame.narration.narrator import Narrator
from voicegame.narration.trace import Trace
from voicegame.store import savefile
from voicegame.store.family import Lineup
from voicegame.table import playing
from voicegame.table.header import header_for


class Hands(NoKeyboard):
    def __init__(self, seed, game="bakeoff", bots=(), mode="full"):
        self.clock, self.records, self.pending = SimulatedClock(), [], []
        settings, trace = read_settings(), Trace()
        trace.followers.append(self.records.append)
        equipment = Equipment()
        narrator = Narrator(self.clock, settings, trace, equipment, lambda lines: None)
        self.loop = Loop(self.clock, settings, trace, equipment, narrator, self)
        first, bots = [*bots, "red"][0], dict.fromkeys(bots, "steady")
        header = header_for(Lineup(game, mode, ["red", "blue"], bots, first), settings, 0, seed)
        self.sitting = playing.begin(self.loop, header)

    def poll(self, racing=False, wait=0.0):
        if not self.pending:
            next(self.script)
        return self.pending.pop(0) if self.pending else None

    def play(self, script):
        def ended():
            yield from script
            raise Leave

        self.script = ended()
        with contextlib.suppress(Leave):
            playing.play_out(self.sitting)
        return [record["text"] for record in self.records if record["kind"] == "said"]

    def press(self, key):
        self.pending.append(Pressed(key, self.clock.now()))
        yield

    def type(self, line):
        self.pending.append(Typed(line, self.clock.now()))
        yield

    def until(self, words, seconds=120):
        since, limit = len(self.records), self.clock.now() + seconds
        while not any(words in str(record) for record in self.records[since:]):
            assert self.clock.now() < limit, self.records[-5:]
            yield

    def wait(self, seconds):
        until = self.clock.now() + seconds
        while self.clock.now() < until:
            yield

    def events(self, name):
        return [record for record in self.records if record.get("name") == name]


SOLO_FIRST, RACE_FIRST = 2, 3


def test_a_hasty_roll_never_skips_the_recipe():
    hands = Hands(SOLO_FIRST)
    said = hands.play(step for part in (hands.press("space"), hands.wait(15)) for step in part)
    assert said[-3:-1] == [
        "Sponge cake: two eggs, sugar, flour.",
        "Got flour.",
    ]


def test_the_opening_is_heard_whole():
    hands = Hands(SOLO_FIRST)
    hands.play(hands.wait(5))
    assert [record["at"] for record in hands.records if record["kind"] == "said"][1] > 1


def test_the_save_is_never_more_than_a_few_seconds_behind_the_timer():
    hands = Hands(SOLO_FIRST)

    def script():
        for _ in range(9):
            yield from hands.wait(5.3)
            assert hands.sitting.now - savefile.load(hands.sitting.save.path).entries[-1].at < 3.1

    hands.play(script())


def test_a_key_just_after_the_ring_does_not_play_the_next_players_turn():
    hands = Hands(SOLO_FIRST)

    def script():
        yield from hands.until("time_up")
        yield from hands.press("space")
        yield from hands.wait(1)

    hands.play(script())
    assert not hands.events("rolled")


def test_shouts_made_while_the_clock_is_stopped_keep_their_order():
    hands = Hands(RACE_FIRST)

    def script():
        yield from hands.press("space")
        yield from hands.until("I've paused")
        yield from hands.press("0")
        now = hands.clock.now()
        yield from hands.wait(1)
        hands.loop.put_back(
            *(
                Said(hands.sitting.phrasebook.intent("shout"), now + late, Source.KEY, seat)
                for seat, late in [("blue", 0.2), ("red", 0.5)]
            )
        )
        yield from hands.wait(2)

    hands.play(script())
    assert [(v["winner"], v["margin"]) for v in hands.events("verdict")] == [("blue", 0.3)]


def test_a_refused_move_does_not_end_the_pause_for_a_race_that_nobody_has_claimed():
    hands = Hands(RACE_FIRST)

    def script():
        yield from hands.press("space")
        yield from hands.until("I've paused")
        yield from hands.type("roll")
        yield from hands.wait(1)
        assert hands.sitting.clock.paused
        yield from hands.type("red, bake off")
        yield from hands.until("verdict")

    hands.play(script())


@pytest.mark.parametrize("keys", [["space"], ["space", "enter"], ["1"]])
def test_hammering_stops_at_the_choice_to_serve(keys):
    hands = Hands(SOLO_FIRST, mode="oven")

    def script():
        for key in keys * (80 // len(keys)):
            yield from hands.press(key)
            yield from hands.wait(0.3)
        assert len(hands.events("baked")) == len(hands.events("card")) == 1
        assert not hands.events("served")
        yield from hands.wait(1.5)
        yield from hands.press("enter")
        yield from hands.wait(0.1)

    assert "Stop a moment, and choose." in hands.play(script())
    assert hands.events("served")


def test_a_key_just_after_a_rounds_last_ring_does_not_start_its_race():
    hands = Hands(SOLO_FIRST, mode="quick")

    def script():
        yield from hands.until("time_up")
        yield from hands.until("time_up")
        yield from hands.press("space")
        yield from hands.wait(1)

    hands.play(script())
    assert not hands.sitting.match.view().race.started


def test_a_quit_that_nobody_answers_pauses_the_game_and_says_so():
    hands = Hands(SOLO_FIRST)
    said = hands.play(step for part in (hands.press("#"), hands.wait(200)) for step in part)
    assert said[-2] == "Paused. Say continue." and not hands.events("time_up")


@pytest.mark.parametrize("key", ["1", "space"])
def test_a_key_just_after_a_race_is_lost_does_not_roll_for_the_next_card(key):
    hands = Hands(RACE_FIRST)

    def script():
        yield from hands.press("space")
        yield from hands.wait(25)
        yield from hands.press("2")
        yield from hands.until("verdict")
        moves = hands.sitting.moves
        yield from hands.wait(0.2)
        yield from hands.press(key)
        yield from hands.wait(1)
        assert hands.sitting.moves == moves
        yield from hands.press(key)
        yield from hands.wait(0.1)
        assert hands.sitting.moves > moves

    hands.play(script())


@pytest.mark.parametrize(
    ("game", "question"),
    [("sugar", "health"), ("bakeoff", "what should i do"), ("bakeoff", "help")],
)
def test_a_stream_of_questions_does_not_freeze_a_bot(game, question):
    hands = Hands(SOLO_FIRST, game, ["green"])

    def script():
        for _ in range(100):
            yield from hands.type(question)
            yield from hands.wait(2)
            if hands.sitting.awaited_people:
                return

    hands.play(script())
    assert hands.sitting.awaited_people


def test_a_bot_waits_for_one_answer_and_does_not_cut_off_the_next():
    hands = Hands(SOLO_FIRST, "sugar", ["green"])
    narrator = hands.loop.narrator

    def script():
        moves = hands.sitting.moves
        yield from hands.type("help")
        while narrator.busy:
            yield
        yield from hands.type("help")
        assert hands.sitting.moves == moves
        while hands.sitting.moves == moves:
            yield
        assert narrator.busy
        yield from hands.until("Any time")

    hands.play(script())
