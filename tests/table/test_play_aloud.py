"""Synthetic people, the real recogniser and the real narrator, in a simulated room."""

import re
import shutil
from pathlib import Path

import numpy as np
import pytest

from tests.rigs.listening_family import ListeningFamily
from tests.rigs.spoken_table import SpokenTable
from voicegame.base import paths
from voicegame.base.clock import Stall
from voicegame.cli.main_menu import MainMenu
from voicegame.dialog.asking import Dialog
from voicegame.equipment.known_voices import KnownVoices
from voicegame.games.sugar.cards import by_colour
from voicegame.games.sugar.wording import card_words
from voicegame.hearing.shouts.voices import Voiceprints
from voicegame.menu import shouters
from voicegame.sound.devices import Block
from voicegame.store import settings as options
from voicegame.store.family import Family, Lineup
from voicegame.store.settings import Settings

OLD_VOICES = Path(__file__).parents[1] / "hearing" / "shouts" / "voices-version-1.json"


@pytest.fixture
def table(vosk_recognizer, speech):
    return SpokenTable(vosk_recognizer, speech)


def play_by_ear(table, people):
    family, room = ListeningFamily(people, table.speak), table.room
    table.loop.trace.followers.append(lambda record: family.notice(record, room.now()))
    for record in table.records[-4:]:
        family.notice(record, room.now())
    while not family.winner:
        family.act(room.now(), table.loop.narrator.busy, room.is_speaking())
        yield


def test_players_who_only_listen_and_speak_finish_a_game(table):
    table.begin("bakeoff", ["red", "blue"], mode="quick", seed=3)
    table.run(play_by_ear(table, ["red", "blue"]))
    assert min(table.events("game_over")[0]["scores"].values()) > 0
    assert len(table.events("turn")) == 6 and len(table.events("taken")) >= 6
    assert len(table.events("verdict")) >= 3
    meanings = [table.sitting.phrasebook.parse(text).name for text in table.heard()]
    meant = sum(name in ("roll", "keep", "keep_and_roll", "shout", "continue") for name in meanings)
    assert meant >= 0.95 * len(meanings)


def test_from_first_launch_to_a_finished_game_by_voice_alone(table, monkeypatch):
    monkeypatch.setenv("VOICEGAME_OFFLINE", "1")
    monkeypatch.setattr("secrets.randbits", lambda bits: 4)
    took = []

    def evening():
        for words in ("bake off", "help me", "tutorial"):
            yield from table.say("red", words)
        began = table.records[-1]["at"]
        yield from play_by_ear(table, ["red"])
        took.append(table.events("taken")[0]["at"] - began)

    table.run(evening(), MainMenu(table.loop, Family(paths.family_file())).run)
    assert table.events("game_over")[0]["winner"] == "red"
    assert took[0] < 60


def test_the_game_never_obeys_its_own_voice_reading_the_help_and_rules(table):
    def evening():
        yield from table.say("red", "help me")
        yield from table.quiet()
        for part in table.sitting.game.spoken_rules[:4]:
            table.loop.narrator.tell(part)
        yield from table.quiet()

    table.begin("bakeoff", ["red", "blue"], seed=2)
    table.run(evening())
    assert table.heard() == ["help me"]


def test_a_roll_begun_before_the_ring_is_played_and_one_just_after_is_nobodys(table):
    def evening():
        for offset in (-0.15, 0.3):
            yield from table.quiet()
            ring = table.room.now() + table.sitting.scene().view.ends_at - table.sitting.now
            yield from table.wait(ring + offset - table.room.now())
            table.speak("red", "roll the dice")
            yield from table.wait(3)

    table.begin("bakeoff", ["red", "blue"], seed=2, timer=4)
    table.run(evening())
    names = [r["name"] for r in table.records if r.get("name") in ("rolled", "time_up")]
    assert names == ["rolled", "time_up", "time_up"]


def test_the_clock_stops_for_a_card_for_help_and_for_a_pause(table):
    def evening():
        yield from table.quiet()
        assert table.sitting.now < 0.5
        for words in ("help me", "pause the game"):
            yield from table.say("red", words)
            stopped_at = table.sitting.now
            yield from table.wait(4)
            assert table.sitting.now == stopped_at

    table.begin("bakeoff", ["red", "blue"], seed=2)
    table.run(evening())


def test_a_spoken_quit_is_confirmed_and_an_unasked_yes_does_nothing(table):
    def evening():
        yield from table.quiet()
        table.speak("red", "yes")
        yield from table.wait(2)
        assert table.heard() == []
        yield from table.say("red", "quit the game")
        yield from table.say("red", "yes")
        yield from table.wait(1)
        raise AssertionError("it did not quit")

    table.begin("bakeoff", ["red", "blue"], seed=2)
    table.run(evening())
    assert table.said()[-1] == "Saved. Goodbye."


def mute(microphone):
    real = microphone.blocks
    microphone.blocks = lambda: [Block(block.at, bytes(len(block.data))) for block in real()]
    return lambda: vars(microphone).pop("blocks")


def unplug(device):
    device.working, device.fault = False, "microphone"

    def plug_in():
        device.working, device.fault, device.openings = True, "", device.openings + 1

    return plug_in


@pytest.mark.parametrize(
    ("device", "mishap", "news"),
    [
        ("microphone", mute, "is silent"),
        ("microphone", unplug, "lost the microphone"),
        ("speaker", unplug, "lost the speaker"),
    ],
)
def test_a_lost_device_stops_the_clock_is_reported_and_returns_by_itself(
    table, device, mishap, news
):
    def evening():
        yield from table.quiet()
        mend = mishap(getattr(table.room, device))
        yield from table.wait(3)
        assert news in table.said()[-1]
        stopped_at = table.sitting.now
        yield from table.wait(15)
        assert table.sitting.now == stopped_at
        mend()
        yield from table.wait(2)
        yield from table.say("red", "roll")

    table.begin("bakeoff", ["red", "blue"], seed=2)
    table.run(evening())
    assert table.events("rolled") and sum(news in line for line in table.said()) == 1


def test_a_machine_that_fell_behind_says_so_once_and_never_acts_on_stale_speech(table):
    def evening():
        for _ in range(3):
            yield from table.quiet()
            table.room.microphone.blocks = list
            table.speak("red", "roll")
            yield from table.wait(4)
            del table.room.microphone.blocks
            yield from table.wait(2)

    table.begin("bakeoff", ["red", "blue"], seed=2)
    table.run(evening())
    assert not table.events("rolled") and sum("fell behind" in line for line in table.said()) == 1


def test_when_the_earpiece_vanishes_the_game_pauses_and_no_secret_is_spoken(
    vosk_recognizer, speech
):
    table = SpokenTable(vosk_recognizer, speech, earpiece=True)

    def evening():
        yield from table.say("red", "my cards")
        yield from table.quiet()
        assert np.abs(table.loop.equipment.earpiece.mixer.pull(32000)).max() > 0.1
        unplug(table.loop.equipment.earpiece)
        yield from table.say("red", "my cards")
        yield from table.quiet()

    sitting = table.begin("sugar", ["red", "blue", "green"])
    table.run(evening())
    assert sitting.clock.paused and any("lost the earpiece" in line for line in table.said())
    public = str(table.records + table.printed).lower()
    held = by_colour(sitting.match.view("red").hands["red"]).values()
    assert held and not any(card_words(cards) in public for cards in held)


def answer_dialog(table, replies):
    """Each reply is (seat, words)."""

    def evening():
        for seat, words in replies:
            yield from table.say(seat, words)
        yield from table.wait(30)
        raise AssertionError(table.said())

    players = Lineup("bakeoff", "full", ["red", "blue"])
    table.run(evening(), lambda: shouters.set_up(Dialog(table.loop), players))


def test_players_find_their_microphones_by_speaking_in_turn(vosk_recognizer, speech):
    table = SpokenTable(vosk_recognizer, speech, microphones=("blue", "red"))
    table.settings.override(options.SEAT_MICROPHONES, "")
    answer_dialog(table, [("red", "number three"), ("red", "bake off"), ("blue", "bake off")])
    assert table.settings[options.SEAT_MICROPHONES] == "blue, red"


def test_voices_too_alike_are_reported_with_the_colour_shout_as_the_way_out(table):
    answer_dialog(table, [("red", "by voice"), *[("red", "bake off")] * 6])
    assert "sound too alike. So shout your name or colour first." in table.printed[-1]
    assert not table.settings[options.KNOW_VOICES] and not paths.voices_file().exists()


@pytest.mark.parametrize("remember", ["yes", "no"])
def test_voices_are_stored_only_when_the_players_ask(table, remember):
    shouts = [(seat, "bake off") for seat in ("green", "blue") for _ in range(3)]
    answer_dialog(table, [("red", "by voice"), *shouts, ("red", remember)])
    assert table.settings[options.KNOW_VOICES]
    assert paths.voices_file().exists() == (remember == "yes")


@pytest.mark.parametrize(
    ("stall", "news", "paused"),
    [
        (Stall(60, True), "slept", True),
        (Stall(60, False), "held up", True),
        (Stall(4, False), "fell behind", False),
    ],
)
def test_a_stall_costs_no_time_and_is_named_for_what_it_was(table, stall, news, paused):
    def evening():
        yield from table.quiet()
        for _ in range(1 if paused else 3):
            before, stalls = table.sitting.now, iter([stall])
            table.room._now += stall.seconds
            table.room.stall = lambda stalls=stalls: next(stalls, None)
            yield from table.wait(0.1)
            assert table.sitting.now < before + 0.2
            yield from table.quiet()

    table.begin("bakeoff", ["red", "blue"], seed=2)
    table.run(evening())
    trouble = [line for line in table.said() if re.search("slept|held up|fell behind", line)]
    assert len(trouble) == 1 and news in trouble[0] and table.sitting.clock.paused == paused


def test_voices_learnt_for_today_do_not_leave_the_old_ones_to_judge_tomorrow(table, home):
    home.mkdir()
    shutil.copy(OLD_VOICES, paths.voices_file())
    paths.settings_file().write_text("know_voices = true")
    table.settings._file = paths.settings_file()
    shouts = [(seat, "bake off") for seat in ("green", "blue") for _ in range(3)]
    answer_dialog(table, [("red", "by voice"), ("red", "no"), *shouts, ("red", "no")])
    assert table.settings[options.KNOW_VOICES]
    assert not Settings(paths.settings_file(), options.GENERAL)[options.KNOW_VOICES]
    assert paths.voices_file().read_bytes() == OLD_VOICES.read_bytes()


def test_storing_voices_keeps_those_that_another_copy_stored():
    copies = {seat: KnownVoices() for seat in ("red", "blue")}
    for seat, copy in copies.items():
        copy.use(Voiceprints.load(OLD_VOICES).only([seat]))
        copy.store()
    assert Voiceprints.load(paths.voices_file()).seats == ("red", "blue")
