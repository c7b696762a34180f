"""Against lists of devices such as Windows gives, in French."""

import sys
from threading import Event
from types import SimpleNamespace

import pytest

from voicegame.sound import core_audio, device_process
from voicegame.sound.device_choice import Devices

MAPPER, SPEAKER = "Mappeur de sons Microsoft - Out", "Haut-parleurs (Realtek High Definition Audio)"
EARPIECE = "Casque (Plantronics Blackwire 3220 Series)"


class PortAudio:
    default = SimpleNamespace(hostapi=0)

    def __init__(self, wasapi=True):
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
            for name, usual in (("MME", 1), ("Windows WASAPI", 3))
        ]

    def WasapiSettings(self, auto_convert):
        return None

    def RawInputStream(self, **options):
        raise OSError("Access is denied")


@pytest.fixture(autouse=True)
def no_core_audio(monkeypatch):
    monkeypatch.setattr(core_audio, "_device_lister", lambda: set)


@pytest.mark.parametrize("wasapi", [True, False])
@pytest.mark.parametrize("terms", ["only", "apart"])
def test_the_sound_mapper_is_never_an_earpiece_in_any_language(wasapi, terms):
    devices = Devices(PortAudio(wasapi), "output")
    assert MAPPER not in devices.labels()
    with pytest.raises(LookupError, match="default"):
        devices.choose(MAPPER, terms)


def test_a_speaker_set_to_the_mapper_is_the_default_device_which_is_no_earpiece():
    devices = Devices(PortAudio(), "output")
    assert devices.choose(MAPPER, "any").identity == ""
    with pytest.raises(LookupError, match="speaker too"):
        devices.choose(SPEAKER, "apart")


def test_wasapi_is_used_and_a_name_that_mme_cut_short_still_finds_its_device():
    devices = Devices(PortAudio(), "output")
    assert devices.labels() == [SPEAKER, EARPIECE]
    assert devices.choose(EARPIECE[:31], "apart") == devices.choose(EARPIECE.upper(), "only")
    assert (devices.choose(EARPIECE, "only").index, devices.choose("", "any").index) == (4, 3)


def test_a_microphone_that_is_there_and_will_not_open_is_blocked(monkeypatch):
    sent = []
    parent = SimpleNamespace(send=lambda *said: sent.append(said), wait_to_be_stopped=lambda: None)
    monkeypatch.setattr(device_process, "Parent", lambda: parent)
    monkeypatch.setattr("sys.argv", ["", "microphone", "", "2", "any"])
    monkeypatch.setitem(sys.modules, "sounddevice", PortAudio())
    device_process.main()
    assert sent[0][:2] == ("failed", "blocked")


def test_on_a_mac_the_loss_of_any_device_closes_the_earpiece(monkeypatch):
    lists, lost = iter([{1, 2}, {1, 2}, {1, 2, 3}, {1, 3}]), Event()
    monkeypatch.setattr(core_audio, "_device_lister", lambda: lambda: next(lists))
    core_audio.watch_devices(lost.set)
    assert lost.wait(30) and next(lists, None) is None
