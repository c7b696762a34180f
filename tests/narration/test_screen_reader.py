"""The narrator and a screen reader, whose process is a stand-in."""

from types import SimpleNamespace

import pytest

from tests.narration.test_narrator import Stage
from voicegame.contract.cue import Cue, Lasts
from voicegame.speech.screen_reader import ScreenReader
from voicegame.store import settings as options

LONG = "You can say roll, keep, keep egg, or keep and roll."


class Process:
    def __init__(self, tells_the_end):
        self.waiting, self.sent, self.hung = [("found", "NVDA", tells_the_end)], [], False

    def send(self, kind, *details):
        self.sent.append(details[1] if kind == "say" else kind)
        if kind == "say" and not self.hung:
            self.number, _, self.brailled, _ = details
            self.waiting.append(("taken",))

    def finish(self):
        self.waiting.append(("ended", self.number))

    def messages(self):
        waiting, self.waiting = self.waiting, []
        return waiting

    def kill(self):
        self.waiting = []


@pytest.fixture
def stage(speech, request):
    stage = Stage(speech)
    stage.settings.override(options.SCREEN_READER, True)
    stage.reader = Process(getattr(request, "param", True))
    stage.equipment.reader = ScreenReader(stage.clock, lambda module: stage.reader)
    stage.equipment.microphone = stage.player = SimpleNamespace(attending=False)
    stage.narrator.update()
    return stage


def test_a_line_comes_when_it_is_due_and_the_clock_waits_for_its_end(stage):
    stage.narrator.say([Cue("Pancakes.", delay=1, stops_clock=True), Cue("Say roll.")])
    stage.listen(0.9)
    assert stage.reader.sent == []
    assert stage.listen(3)[0] == 0
    assert stage.reader.sent == ["Pancakes."] and stage.narrator.stops_clock
    stage.reader.finish()
    stage.listen(1)
    assert stage.reader.sent == ["Pancakes.", "Say roll."] and not stage.narrator.stops_clock
    assert stage.printed == [] and stage.narrator.saying == "Say roll."


def test_a_command_cuts_off_stale_speech_but_not_news(stage):
    stage.narrator.say([Cue(LONG), Cue("Say roll."), Cue("Blue's turn.", lasts=Lasts.UNTIL_SAID)])
    stage.narrator.cut(Lasts.UNTIL_MOVE)
    stage.listen(0.1)
    stage.narrator.cut(Lasts.UNTIL_MOVE)
    assert stage.reader.sent == [LONG, "stop", "Blue's turn."]


@pytest.mark.parametrize("stage", [False], indirect=True)
def test_a_reader_that_tells_no_end_is_timed_by_the_speed_and_can_be_cut_off_after_that(stage):
    stage.settings.override(options.RATE, 330)
    stage.narrator.say([Cue(LONG)])
    stage.listen(1.9)
    assert stage.narrator.busy
    stage.listen(0.2)
    assert not stage.narrator.busy
    stage.narrator.cut(Lasts.UNTIL_COMMAND)
    assert stage.reader.sent == [LONG, "stop"]


def test_a_name_is_said_as_it_sounds_and_brailled_as_it_is_spelt(stage):
    stage.narrator.say_names_by(lambda: {"Niamh": "Neev"})
    stage.narrator.say([Cue("Niamh wins.")])
    assert (stage.reader.sent, stage.reader.brailled) == (["Neev wins."], "Niamh wins.")


@pytest.mark.parametrize("earpiece_works", [True, False])
def test_a_secret_never_reaches_the_reader(stage, earpiece_works):
    stage.narrator.keeps_secrets, stage.equipment.earpiece.working = True, earpiece_works
    stage.narrator.say([Cue("Two purple.", to="red"), Cue("One blue.", to="red", at_once=True)])
    assert (stage.listen()[1] > 0.1) == earpiece_works
    assert stage.reader.sent == stage.printed == []


@pytest.mark.parametrize("fault", ["closed", "hung"])
def test_the_lines_that_a_lost_reader_owed_are_printed(stage, fault):
    stage.reader.hung = fault == "hung"
    stage.narrator.say([Cue("Red wins."), Cue("Play again?")])
    if fault == "closed":
        stage.reader.waiting.append(("lost", "it has quit"))
    stage.listen()
    assert stage.printed == ["Red wins.", "Play again?"] and not stage.narrator.busy


def test_an_end_that_is_never_told_does_not_hold_the_game(stage):
    stage.narrator.tell("Red wins.")
    stage.listen()
    assert not stage.narrator.busy and not stage.printed


def talk(stage, seconds=1):
    stage.player.attending = True
    stage.listen(seconds)
    stage.player.attending = False


def test_the_reader_gives_way_to_a_command_as_it_begins(stage):
    stage.narrator.say([Cue(LONG)])
    talk(stage)
    assert stage.reader.sent == [LONG, "stop"]
    stage.listen(0.04)
    stage.narrator.cut(Lasts.UNTIL_COMMAND)
    stage.listen()
    assert stage.reader.sent.count(LONG) == 1


def test_it_begins_again_after_chatter_but_not_for_ever(stage):
    stage.narrator.say([Cue(LONG)])
    for _ in range(5):
        talk(stage)
        stage.listen(0.5)
    assert stage.reader.sent == [LONG, "stop", LONG, "stop", LONG]


def test_news_does_not_give_way_and_so_is_never_read_twice(stage):
    stage.narrator.say([Cue("Blue's turn.", lasts=Lasts.UNTIL_SAID)])
    talk(stage)
    stage.listen(1)
    assert stage.reader.sent == ["Blue's turn."]
