"""What the microphone is told was played, and when that lets it stay open beside a reader."""

import numpy as np
import pytest

from voicegame.base.clock import SimulatedClock
from voicegame.cli.demo.simulated_room import RATE, RoomSpeaker
from voicegame.equipment.echo_reference import EchoReference
from voicegame.equipment.microphone import Microphone
from voicegame.equipment.microphone_gate import MicrophoneGate
from voicegame.sound.devices import Block
from voicegame.store import settings as options
from voicegame.store.settings import Settings

FRAMES = RATE // 50


class Computer:
    def __init__(self):
        self.speaker, self.microphone, self.monitor = RoomSpeaker(), RoomSpeaker(), RoomSpeaker()
        self.speaker.identity, self.monitor.channels = "speaker", 1
        self.opened, self.now = [], 0.0
        self.reference = EchoReference(lambda name: self.opened.append(name) or self.monitor)

    def play(self, seconds, own=0.0, whole=0.0, reading=False):
        """Returns the peak of what the listener was last given."""
        for _ in range(round(seconds * 50)):
            self.now += 0.02
            for stream, level in ((self.speaker, own), (self.monitor, whole)):
                stream.pending = [Block(self.now, np.full(FRAMES, level, np.float32).tobytes())]
            (played,) = self.reference.take(self.speaker, self.microphone, reading)
        return round(played.peak, 2)


@pytest.fixture
def computer():
    return Computer()


def test_other_programs_sound_is_in_the_reference_and_a_low_volume_is_raised(computer):
    assert computer.play(1, whole=0.02) == 0.32
    assert computer.play(1, whole=0.7) == 0.7
    assert computer.play(1, whole=0.02) == 0.02


def test_a_monitor_that_misses_our_own_sound_is_set_aside_until_it_has_some(computer):
    assert computer.play(1, own=0.5) == 0.5 and computer.reference.holds_the_reader is False
    assert computer.play(0.1, own=0.5, whole=0.6) == 0.6


def test_a_system_with_no_monitor_is_asked_once_for_each_speaker(computer):
    computer.monitor.working, computer.monitor.openings, computer.monitor.fault = False, 0, "none"
    assert computer.play(10, own=0.5) == 0.5 and computer.reference.holds_the_reader is False
    computer.speaker.identity = "earphones"
    computer.play(10)
    assert computer.opened == ["speaker", "earphones"]


def test_a_microphone_that_is_the_monitor_is_not_cancelled_away(computer):
    computer.microphone.identity = "speaker.monitor"
    assert computer.play(1, own=0.2, whole=0.7) == 0.2 and not computer.opened


def test_the_reader_counts_as_cancelled_only_once_its_sound_has_been_seen(computer):
    computer.play(1, whole=0.5)
    computer.play(1, own=0.5, whole=0.5, reading=True)
    assert computer.reference.holds_the_reader is None
    computer.play(4, reading=True)
    assert computer.reference.holds_the_reader is False
    computer.play(0.2, whole=0.5, reading=True)
    assert computer.reference.holds_the_reader is True


@pytest.fixture
def gate():
    settings = Settings(None, options.GENERAL)
    settings.override(options.SCREEN_READER, True)
    return MicrophoneGate(settings)


@pytest.mark.parametrize(
    ("cancelled", "is_open", "asks"),
    [(True, True, False), (None, False, False), (False, False, True)],
)
def test_the_key_is_needed_only_where_the_reader_is_not_cancelled(gate, cancelled, is_open, asks):
    gate.follow(False, cancelled)
    assert (gate.is_open, gate.will_need_key) == (is_open, asks)


@pytest.mark.parametrize("cancelled", [True, False])
def test_in_a_race_what_began_under_an_uncancelled_reader_is_no_shout(gate, cancelled):
    gate.follow(True, cancelled)
    for step in range(50, 100):
        gate.note_reading(step / 50)
    doubted = [gate.may_be_the_reader(onset) for onset in (0.9, 1.5, 2.1, 2.5)]
    assert gate.is_open and doubted == [False, not cancelled, not cancelled, False]


@pytest.mark.parametrize(
    ("late_blocks", "gaps"), [(range(0), 0), (range(30, 36), 0), (range(30, 99), 1)]
)
def test_lost_sound_is_noticed_though_the_system_reports_none(gate, late_blocks, gaps):
    microphone = Microphone(SimulatedClock(), gate, RoomSpeaker(), None)
    for number in range(60):
        microphone._place(Block(number / 50 + 0.1 * (number in late_blocks), bytes(4 * FRAMES)))
    assert microphone.gaps == gaps
    assert microphone._origin == pytest.approx(0.1 * gaps - 0.02)
