"""Against lists of devices such as Windows gives, in French."""

import json
import os
import sys
from queue import SimpleQueue
from threading import Event
from types import SimpleNamespace

import pytest

from tests.rigs.command import run
from tests.rigs.systems import needs_linux
from voicegame.base import system
from voicegame.sound import core_audio, device_process, pulse
from voicegame.sound.device_choice import Devices
from voicegame.sound.devices import why_unlisted

MAPPER, SPEAKER = "Mappeur de sons Microsoft - Out", "Haut-parleurs (Realtek High Definition Audio)"
EARPIECE = "Casque (Plantronics Blackwire 3220 Series)"


class PortAudio:
    default = SimpleNamespace(hostapi=0)

    def __init__(self, wasapi=True, usual=SPEAKER):
        self.past_the_first = [SPEAKER, EARPIECE].index(usual)
        names = [(0, MAPPER), (0, SPEAKER[:31]), (0, EARPIECE[:31])]
        names += [(1, SPEAKER), (1, EARPIECE)] * wasapi
        facts = {"max_output_channels": 2, "max_input_channels": 2, "default_samplerate": 48000}
        self.devices = [
            {"name": name, "hostapi": api, "index": index, **facts}
            for index, (api, name) in enumerate(names)
        ]

    def query_devices(self, index=None, kind=None):
        return self.devices if index is None else self.devices[index]

    def query_hostapis(self):
        return [
            {"name": name, "default_output_device": usual, "default_input_device": usual}
            for name, usual in (
                ("MME", 1 + self.past_the_first),
                ("Windows WASAPI", 3 + self.past_the_first),
            )
        ]

    def WasapiSettings(self, auto_convert):
        return None

    def RawInputStream(self, **options):
        raise OSError("Access is denied")


@pytest.fixture(autouse=True)
def no_core_audio(monkeypatch):
    monkeypatch.setattr(core_audio, "_present", set)


@pytest.mark.parametrize("wasapi", [True, False])
def test_the_sound_mapper_is_never_an_earpiece_in_any_language(wasapi):
    devices = Devices(PortAudio(wasapi), "output")
    assert MAPPER not in devices.labels()
    with pytest.raises(LookupError, match="default"):
        devices.choose(MAPPER, "only")


@pytest.mark.parametrize("wasapi", [True, False])
@pytest.mark.parametrize("setting", ["", MAPPER, "unplugged"])
def test_a_speaker_on_the_default_device_is_known_as_that_device_once_the_default_has_changed(
    wasapi, setting
):
    narrator = Devices(PortAudio(wasapi), "output").choose(setting, "any")
    later = Devices(PortAudio(wasapi, usual=EARPIECE), "output")
    loudspeaker, earphones = (later.choose(name, "only") for name in later.labels())
    assert (narrator.identity, narrator.index) == (loudspeaker.identity, loudspeaker.index)
    assert narrator.identity != earphones.identity


def test_wasapi_is_used_and_a_name_that_mme_cut_short_still_finds_its_device():
    devices = Devices(PortAudio(), "output")
    assert devices.labels() == [SPEAKER, EARPIECE]
    assert devices.choose(EARPIECE[:31], "only") == devices.choose(EARPIECE.upper(), "only")
    assert (devices.choose(EARPIECE, "only").index, devices.choose("", "any").index) == (4, 3)


def test_a_microphone_that_is_there_and_will_not_open_is_blocked(monkeypatch):
    sent = []
    parent = SimpleNamespace(send=lambda *said: sent.append(said), wait_to_be_stopped=lambda: None)
    monkeypatch.setattr(device_process, "Parent", lambda: parent)
    monkeypatch.setattr("sys.argv", ["", "microphone", "", "2", "any"])
    monkeypatch.setitem(sys.modules, "sounddevice", PortAudio())
    device_process.main()
    assert sent[0][:2] == ("failed", "blocked")


def test_on_a_mac_each_loss_of_any_device_is_noticed(monkeypatch):
    lists, losses = iter([{1, 2}, {1, 2}, {1, 2, 3}, {1, 3}, {1, 3}, {1}]), SimpleQueue()

    def present():
        return next(lists, None) or losses.put("no more") or Event().wait()

    monkeypatch.setattr(core_audio, "_present", present)
    core_audio.watch_devices(lambda: losses.put("lost"))
    assert [losses.get(timeout=30) for _ in range(3)] == ["lost", "lost", "no more"]


@pytest.mark.parametrize(("left", "reopens"), [([SPEAKER], False), ([EARPIECE], True)])
def test_on_a_mac_the_speaker_opens_afresh_if_its_own_device_went(monkeypatch, left, reopens):
    died = []
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(core_audio, "watch_devices", lambda on_loss: on_loss())
    monkeypatch.setattr(device_process, "list_devices", lambda kind: left)
    monkeypatch.setattr(system, "die_with_children", lambda: died.append(True))
    device_process._follow(None, Devices(PortAudio(), "output").choose("", "any"), "any")
    assert bool(died) == reopens


def test_both_servers_plugins_are_told_never_to_move_a_secret(monkeypatch):
    monkeypatch.setattr(os, "environ", {})
    monkeypatch.setattr(pulse, "_properties", {})
    monkeypatch.setattr(pulse, "_ask", lambda *question: "")
    monkeypatch.setattr(pulse, "_events", lambda: iter(()))
    pulse.never_move("output", "earphones", lambda: None)
    pulse.tag_stream()
    assert "node.dont-reconnect=true" in os.environ["PULSE_PROP"].split()
    assert json.loads(os.environ["PIPEWIRE_ALSA"])["node.dont-reconnect"] == "true"


@needs_linux("only there are sound servers")
def test_pactl_is_asked_for_when_a_chosen_device_needs_it(home, tmp_path, monkeypatch):
    home.mkdir()
    (home / "settings.toml").write_text("earpiece = Earphones")
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    monkeypatch.setenv("PATH", str(tmp_path))
    assert not why_unlisted()
    (tmp_path / "pipewire-0").touch()
    assert run("play", "sugar").stdout.count("sudo apt install pulseaudio-utils") == 1
