"""Headsets and changes of the default device, against stand-ins for each system."""

import sys
from queue import SimpleQueue
from threading import Event
from types import SimpleNamespace

import pytest

from tests.rigs.spoken_table import SpokenTable
from voicegame.sound import core_audio, device_process, devices, pulse, system_sound, windows_audio
from voicegame.sound.device_choice import Devices, WouldSilenceHeadset

HEADSET, MIX, BUILT_IN = "Casque (Evolve Hands-Free AG Audio)", "Mixage", "Microphone (Realtek)"


def port_audio(*names, api="Windows WASAPI"):
    """The first is the default."""
    listed = [
        {"name": name, "hostapi": 0, "index": index, "max_input_channels": 1}
        for index, name in enumerate(names)
    ]
    return SimpleNamespace(
        query_devices=lambda: listed,
        query_hostapis=lambda: [{"name": api, "default_input_device": 0}],
        default=SimpleNamespace(hostapi=0),
    )


@pytest.fixture
def windows(monkeypatch):
    def endpoint(name, enumerator):
        key = "{A45C254E-DF1C-4EFD-8020-67D146A850E0} 24"
        return SimpleNamespace(FriendlyName=name, properties={key: enumerator})

    def become(build=19045, output=("Casque (Evolve)", "BTHENUM"), headset=(HEADSET, "INTELAUDIO")):
        audio = SimpleNamespace(
            GetAllDevices=lambda *which: [endpoint(*headset), endpoint(BUILT_IN, "HDAUDIO")],
            GetSpeakers=lambda: endpoint(*output),
        )
        monkeypatch.setattr(sys, "platform", "win32")
        monkeypatch.setattr(sys, "getwindowsversion", lambda: SimpleNamespace(build=build), False)
        monkeypatch.setattr(windows_audio, "_utilities", lambda: audio)

    return become


@pytest.mark.parametrize("headset", [(HEADSET, "INTELAUDIO"), ("Casque (Evolve)", "BTHHFENUM")])
@pytest.mark.parametrize("setting", ["", "unplugged"])
def test_another_microphone_is_taken_in_place_of_a_headsets(windows, headset, setting):
    windows(headset=headset)
    chosen = Devices(port_audio(headset[0], MIX, BUILT_IN), "input").choose(setting, "any")
    assert (chosen.index, chosen.spares_a_headset, chosen.as_named) == (2, BUILT_IN, False)


@pytest.mark.parametrize(("setting", "others"), [("", ()), (HEADSET, (BUILT_IN,))])
def test_a_headsets_microphone_is_opened_only_if_its_sound_will_survive(windows, setting, others):
    def choose():
        return Devices(port_audio(HEADSET, *others), "input").choose(setting, "any")

    windows()
    with pytest.raises(WouldSilenceHeadset):
        choose()
    for harmless in ({"build": 22631}, {"output": (HEADSET, "BTHHFENUM")}):
        windows(**harmless)
        assert choose().is_a_headset and choose().index == 0


def test_a_sound_servers_headset_is_spared_too(monkeypatch):
    served = {"Evolve": "bluez_input.00_1B", "Built-in": "alsa_input.pci"}
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(pulse, "devices", lambda kind: served)
    monkeypatch.setattr(pulse, "_numbered", lambda kind: dict(enumerate(served.values())))
    monkeypatch.setattr(pulse, "default", lambda kind: served["Evolve"])
    for deed in ("never_move", "select"):
        monkeypatch.setattr(pulse, deed, lambda *details: None)
    chosen = Devices(port_audio("default", "pulse", api="ALSA"), "input").choose("", "any")
    assert (chosen.identity, chosen.spares_a_headset) == ("alsa_input.pci", "Built-in")


def test_a_mac_knows_a_headset_by_its_transport(monkeypatch):
    def number(*values):
        return b"".join(value.to_bytes(4, sys.byteorder) for value in values)

    facts = {(1, b"dev#"): number(7, 8), (7, b"name"): b"AirPods\0", (8, b"name"): b"Built-in\0"}
    facts |= {(7, b"tran"): number(0x626C7565), (8, b"tran"): number(0x626C746E)}
    monkeypatch.setattr(core_audio, "_property", lambda *wanted: facts[wanted])
    assert core_audio.bluetooth_devices() == {"AirPods"}


def test_each_change_of_the_default_is_noticed_though_there_was_none_between(monkeypatch):
    defaults, changes = iter(["a", "a", None, "b", "b", "a"]), SimpleQueue()

    def default():
        found = next(defaults, "")
        if found is None:
            raise OSError("Element not found")
        return found or changes.put("no more") or Event().wait()

    monkeypatch.setattr(system_sound, "_EVERY", 0)
    for system in (core_audio, windows_audio):
        monkeypatch.setattr(system, "default_reader", lambda kind: default)
    system_sound.watch_default("output", lambda: changes.put("changed"))
    assert [changes.get(timeout=30) for _ in range(3)] == ["changed", "changed", "no more"]


@pytest.mark.parametrize("follows", [True, False])
def test_a_device_moves_to_a_new_default_with_no_fault_and_it_is_said(monkeypatch, follows):
    def opened(name):
        return [("open", 48000, 2, 0.03, False, name), ("block", 0.0, b"")]

    scripts = iter([[opened("Speakers"), [("default",)], []], [opened("Earphones")]])

    def child(*arguments, on_message):
        script = iter(next(scripts))
        return SimpleNamespace(messages=lambda: next(script, []), kill=lambda: None)

    monkeypatch.setattr(devices, "Child", child)
    speaker, table = devices.Device("speaker", ""), SpokenTable(None, None)
    speaker.follow_default(follows)
    for _ in range(3):
        speaker.blocks()
        assert not speaker.fault
    assert speaker.identity == ("Earphones" if follows else "Speakers")
    table.room.speaker.news, table.room.speaker.openings = speaker.news, speaker.openings
    assert [table.loop.watchdog.check() for _ in range(2)] == [follows, False]
    assert table.printed == ["I've moved to the system's new speaker."] * follows


@pytest.mark.parametrize("allowed", [True, False])
def test_windows_is_asked_for_raw_sound_if_the_driver_allows_it(allowed):
    wasapi = SimpleNamespace(_streaminfo=SimpleNamespace(streamOption=0))

    def open_stream():
        if wasapi._streaminfo.streamOption and not allowed:
            raise OSError("Invalid device")
        return "raw" if wasapi._streaminfo.streamOption == 1 else "processed"

    assert device_process._unprocessed(open_stream, wasapi) == ("raw" if allowed else "processed")
