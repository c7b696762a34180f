import os
import signal

import numpy as np
import pytest

from tests.rigs.systems import needs_linux
from voicegame.base.advice import fix_for
from voicegame.base.clock import SimulatedClock
from voicegame.cli.demo.simulated_room import RoomSpeaker
from voicegame.contract.cue import Cue, Lasts
from voicegame.equipment.equipment import Equipment
from voicegame.narration.narrator import Narrator
from voicegame.narration.trace import Trace
from voicegame.sound.clips import Clip
from voicegame.sound.mixer import DUCKED, Mixer
from voicegame.speech import system_voice
from voicegame.speech.synthesis import Speech
from voicegame.store import settings as options
from voicegame.store.settings import Settings


class Stage:
    def __init__(self, speech, reader_running=False, natural_voice=None):
        self.clock, self.settings, trace = (
            SimulatedClock(),
            Settings(None, options.GENERAL),
            Trace(),
        )
        self.said, self.printed = [], []
        trace.followers.append(lambda record: self.said.append(record["text"]))
        self.equipment = Equipment(RoomSpeaker(), RoomSpeaker(), None, speech, natural_voice)
        parts = (self.clock, self.settings, trace, self.equipment, self.printed.extend)
        self.narrator = Narrator(*parts, reader_running=reader_running)

    def listen(self, seconds=10):
        """The loudest moment of the speaker and of the earpiece."""
        peaks = np.zeros(2)
        for _ in range(round(seconds / 0.02)):
            self.narrator.update()
            self.clock.wait(0.02)
            outputs = (self.equipment.speaker, self.equipment.earpiece)
            peaks = np.maximum(peaks, [np.abs(o.mixer.pull(320)).max() for o in outputs])
        return peaks


@pytest.fixture
def stage(speech):
    return Stage(speech)


def test_a_new_command_cuts_off_stale_speech_but_not_news(stage):
    stage.narrator.say(
        [
            Cue("Milk, flour, sugar, butter."),
            Cue("Blue's turn.", lasts=Lasts.UNTIL_SAID),
            Cue("Say roll."),
        ]
    )
    stage.listen(0.3)
    stage.narrator.cut(Lasts.UNTIL_MOVE)
    stage.equipment.speaker.mixer.pull(320)
    assert not stage.equipment.speaker.mixer.pull(3200).any()
    stage.listen()
    assert stage.said == ["Milk, flour, sugar, butter.", "Blue's turn."]


def test_the_clock_is_stopped_until_a_card_has_been_read(stage):
    stage.narrator.say([Cue("Pancakes.", stops_clock=True), Cue("Milk, flour, sugar, butter.")])
    assert stage.narrator.stops_clock
    stage.listen(1.2)
    assert stage.narrator.busy and not stage.narrator.stops_clock


def test_recent_narration_can_be_stepped_through(stage):
    for text in ("One.", "Two.", "Three."):
        stage.narrator.say([Cue(text)])
    for step in (0, 1, 1, 1, -1):
        stage.narrator.repeat(step)
    assert stage.printed[3:] == [
        "Three.",
        "Two.",
        "One.",
        "That's as far back as I remember.",
        "Two.",
    ]


def test_a_secret_reaches_the_earpiece_alone_and_cannot_be_called_back_later(stage):
    stage.narrator.keeps_secrets = True
    stage.narrator.say([Cue("Two purple.", to="red")])
    speaker, earpiece = stage.listen()
    assert speaker == 0 and earpiece > 0.1
    stage.narrator.say([Cue("Blue's turn.")])
    stage.listen()
    stage.narrator.repeat(1)
    assert stage.listen()[1] == 0
    assert "purple" not in str([stage.said, stage.printed, stage.narrator.caption])


def test_a_secret_never_falls_back_to_the_speaker(stage):
    stage.narrator.keeps_secrets, stage.equipment.earpiece.working = True, False
    stage.narrator.say([Cue("Two purple.", to="red")])
    assert not stage.listen().any() and not stage.printed


def test_in_screen_reader_mode_lines_are_printed_once_sounds_stay_and_our_voice_is_off(stage):
    stage.settings.override(options.SCREEN_READER, True)
    stage.narrator.say([Cue("Red's turn.")])
    assert stage.listen()[0] == 0
    stage.narrator.say([Cue(sound="ring", caption="A ring.", at_once=True)])
    assert stage.listen()[0] > 0.1 and stage.printed == ["Red's turn."]


def test_with_our_voice_on_a_running_screen_reader_is_given_nothing_to_read(speech):
    stage = Stage(speech, reader_running=True)
    stage.narrator.say([Cue("Red's turn.")])
    assert stage.listen()[0] > 0.1 and stage.printed == []


def test_ducking_lowers_the_voice_and_not_the_games_sounds():
    for narration, level in [(True, 0.5 * DUCKED), (False, 0.5)]:
        mixer = Mixer(1000)
        mixer.play(Clip(np.full(100, 0.5, np.float32), 1000), 0, 0.01, narration)
        mixer.set_levels(1, ducked=True)
        assert not mixer.pull(10).any()
        assert mixer.pull(10) == pytest.approx(level)


def test_words_are_never_taken_as_speech_markup(speech):
    def seconds(text):
        return speech.render(text, 190, "").result().seconds

    assert seconds("\x01400S<Maya> [[Maya]]") == pytest.approx(seconds("400S Maya Maya"), abs=0.1)


def test_a_faster_rate_is_faster(speech):
    slow, fast = (
        speech.render("Sponge cake and pancakes.", rate, "").result() for rate in (130, 400)
    )
    assert fast.seconds < slow.seconds / 2


@needs_linux("Windows cannot send these signals")
@pytest.mark.parametrize("mishap", ["SIGKILL", "SIGSTOP"])
@pytest.mark.slow
def test_a_speech_engine_that_dies_or_hangs_loses_no_sentence_and_is_reported(mishap):
    speech = Speech()
    try:
        assert speech.render("First.", 190, "").result()
        os.kill(speech._child.pid, signal.Signals[mishap])
        assert speech.render("Second.", 190, "").result().seconds > 0.2
        stage = Stage(speech)
        stage.narrator.update()
        assert stage.printed == ["My voice broke off, and is back."]
    finally:
        speech.close()


def test_with_no_engine_at_all_the_game_prints_and_says_how_to_get_a_voice(monkeypatch, tmp_path):
    (tmp_path / "pyttsx3.py").write_text("raise ImportError")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr(system_voice, "command", lambda rate: ["no-such-program"])
    speech = Speech()
    try:
        stage = Stage(speech)
        stage.narrator.say([Cue("Red's turn."), Cue("Say roll.")])
        speech.render("Wait.", 190, "").result()
        assert stage.listen()[0] > 0.1
        assert sum(fix_for("voice") in line for line in stage.printed) == 1
    finally:
        speech.close()
