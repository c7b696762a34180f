"""The narrator with the real Piper voice."""

import json
import os
import shutil
import signal
from contextlib import closing
from types import SimpleNamespace

import numpy as np
import pytest

from tests.narration.test_narrator import Stage
from tests.rigs.sound_server import wait_until
from tests.rigs.systems import needs_linux
from tests.speech.natural import real_model
from voicegame.contract.cue import Cue, Lasts
from voicegame.narration.narrator import NATURAL_VOICE_LOST
from voicegame.sound.tape import RATE, pcm
from voicegame.speech.natural_voice import NaturalVoice
from voicegame.speech.passage import Delivery, Passage
from voicegame.store import settings as options

pytestmark = pytest.mark.xdist_group("natural voice")
SLOWEST_MACHINE = 120


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    return tmp_path_factory.mktemp("speech-cache")


@pytest.fixture(scope="module")
def voice(cache):
    with closing(NaturalVoice(real_model(), cache, SLOWEST_MACHINE)) as natural:
        yield natural


class NaturalStage(Stage):
    def __init__(self, speech, voice):
        super().__init__(speech, natural_voice=voice)
        self.voice, self.played = voice, []
        for output in self.equipment.outputs:
            output.play = lambda clip, pan, delay, words: self.played.append((clip, words))

    def words(self):
        return [clip for clip, words in self.played if words]

    def hear_out(self, *cues):
        def finished():
            self.narrator.update()
            self.clock.wait(0.5)
            return not self.narrator.busy

        self.narrator.say(cues)
        wait_until(finished, SLOWEST_MACHINE)
        return self.words()


def stored(cache):
    return {
        file.name: (file.stat().st_mtime_ns, file.stat().st_atime_ns) for file in cache.iterdir()
    }


def by_system(speech, text):
    return speech.render(text, 190, "").result().seconds


@pytest.fixture
def stage(speech, voice):
    wait_until(lambda: voice.idle, SLOWEST_MACHINE)
    return NaturalStage(speech, voice)


def test_a_recogniser_with_no_grammar_follows_short_lines(stage, vosk_recognizer):
    import vosk

    def transcript(clip):
        kaldi = vosk.KaldiRecognizer(vosk_recognizer._model, RATE)
        samples = np.pad(clip.at_rate(RATE), RATE // 4)
        kaldi.AcceptWaveform(pcm(samples + np.random.default_rng(0).normal(0, 3e-4, len(samples))))
        return json.loads(kaldi.FinalResult())["text"]

    clips = stage.hear_out(Cue("Got milk, butter. No eggs. Paused. Blue has 7."))
    assert list(map(transcript, clips)) == [
        "got milk butter",
        "no eggs",
        "paused",
        "blue has seven",
    ]


def test_the_systems_voice_is_one_setting_away(stage, speech):
    stage.settings.override(options.VOICE, options.SYSTEM_VOICE)
    (clip,) = stage.hear_out(Cue("Red's turn. Say roll."))
    assert clip.seconds == pytest.approx(by_system(speech, "Red's turn. Say roll."), abs=0.05)


@pytest.mark.parametrize("rate", [80, 130, 260, 400])
def test_every_speed_is_as_fast_as_it_says(speech, voice, rate):
    def seconds(rate):
        passage = Passage(
            "Sponge cake and pancakes.", Delivery(rate, rate, "", False), speech, voice
        )
        wait_until(passage.is_ready, SLOWEST_MACHINE)
        return passage.take().seconds

    assert seconds(190) / seconds(rate) == pytest.approx(rate / 190, rel=0.15)


def test_a_line_that_was_foreseen_is_said_at_once_even_on_another_evening(stage, speech, cache):
    stage.narrator.prepare(lambda: ["Got two sugar. Say keep."])
    wait_until(lambda: stage.voice.idle, SLOWEST_MACHINE)
    with closing(NaturalVoice(real_model(), cache)) as later:
        evening = NaturalStage(speech, later)
        evening.narrator.say([Cue("Got two sugar.", brisk=True)])
        assert evening.words()


def test_what_is_wanted_goes_before_what_is_only_likely(stage, cache):
    before = len(stored(cache))
    stage.narrator.prepare(lambda: (f"Green has {n} points." for n in range(200)))
    stage.hear_out(Cue("Whose cards?"))
    stage.narrator.prepare(list)
    assert len(stored(cache)) < before + 100


def test_a_secret_leaves_no_trace_in_the_cache(stage, cache):
    stage.hear_out(Cue("One purple."))
    stage.narrator.keep_secrets(True)
    before = stored(cache)
    assert len(stage.hear_out(Cue("One purple. Three orange.", to="red"))) == 3
    assert stored(cache) == before


def test_a_full_disk_does_not_cost_the_voice(stage, cache, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=0))
    monkeypatch.setattr(stage.equipment.speech, "render", None)
    before = stored(cache)
    assert stage.hear_out(Cue("Taken back.")) and stored(cache) == before


@needs_linux("Windows cannot send these signals")
def test_a_passage_begins_with_its_first_sentence_and_waiting_stops_the_clock(stage):
    stage.hear_out(Cue("Time's up."))
    os.kill(stage.voice._child.pid, signal.SIGSTOP)
    try:
        stage.narrator.say([Cue("Time's up. The rest is not ready.", "ring")])
        assert len(stage.words()) == 2 and not stage.narrator.stops_clock
        stage.listen(3)
        assert stage.narrator.stops_clock
        stage.narrator.cut(Lasts.UNTIL_COMMAND)
        stage.narrator.say([Cue("Nor is this.", "ring")])
        assert [words for _, words in stage.played] == [True, False, True, False]
    finally:
        os.kill(stage.voice._child.pid, signal.SIGCONT)
    assert len(stage.hear_out()) == 3


@needs_linux("Windows cannot send these signals")
def test_piper_gives_way_to_the_listener(stage):
    stage.hear_out(Cue("One moment."))
    ours, its = (os.getpriority(os.PRIO_PROCESS, pid) for pid in (0, stage.voice._child.pid))
    assert its > ours or ours == 19


@needs_linux("Windows cannot send these signals")
@pytest.mark.parametrize(("mishap", "news"), [("SIGKILL", [NATURAL_VOICE_LOST]), ("SIGSTOP", [])])
def test_when_piper_dies_or_stalls_the_system_says_the_line(speech, tmp_path, mishap, news):
    patience = SLOWEST_MACHINE if news else 0.2
    with closing(NaturalVoice(real_model(), tmp_path, patience)) as voice:
        stage = NaturalStage(speech, voice)
        voice.prepare([], 190)
        os.kill(voice._child.pid, signal.Signals[mishap])
        first, *_ = stage.hear_out(Cue("Blue's turn."))
        stage.hear_out(Cue("Say roll."))
    assert first.seconds == by_system(speech, "Blue's turn.")
    assert stage.said == ["Blue's turn.", *news, "Say roll."]
