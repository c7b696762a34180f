import errno
import math
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.narration.test_narrator import Stage
from tests.rigs.systems import needs_linux
from voicegame.cli.demo.simulated_room import PromptSpeech
from voicegame.contract.cue import Cue
from voicegame.speech import pyttsx3_process, system_voice
from voicegame.speech.pyttsx3_process import english_voices, usual_voice


def sapi(**languages):
    def token(name, language):
        def attribute(wanted):
            return {"Language": language}[wanted if language else None]

        return SimpleNamespace(Id=f"id-{name}", GetDescription=lambda: name, GetAttribute=attribute)

    tts = SimpleNamespace(GetVoices=lambda: [token(*voice) for voice in languages.items()])
    driver = SimpleNamespace(_tts=tts)
    return SimpleNamespace(driver_name="sapi5", proxy=SimpleNamespace(_driver=driver))


def test_an_odd_voice_on_windows_costs_no_other():
    engine = sapi(Hortense="40C", Odd="409;9", Broken="", Hazel="809", Worse="English")
    assert english_voices(engine) == {"Odd": "id-Odd", "Hazel": "id-Hazel"}


def test_a_voice_that_windows_settings_installed_is_listed_and_can_be_chosen(monkeypatch):
    (mark,) = sapi(Mark="409").proxy._driver._tts.GetVoices()
    monkeypatch.setattr(pyttsx3_process, "_onecore_tokens", lambda: [mark])
    engine = sapi(Zira="409")
    listed = english_voices(engine)
    assert engine.proxy._driver._tokenFromId(listed["Mark"]) is mark


def test_our_fastest_is_the_fastest_of_windows():
    # This is how pyttsx3 turns words a minute into SAPI's steps.
    rates = [pyttsx3_process.engines_rate(sapi(), rate) for rate in (190, 400)]
    assert [int(math.log(rate / 156.63, 1.11)) for rate in rates] == [1, 10]


@pytest.mark.parametrize(
    ("systems", "usual"), [("id-Hortense", "id-Zira"), ("id-Hazel", "id-Hazel")]
)
def test_the_usual_voice_is_the_systems_only_if_it_is_english(systems, usual):
    assert (
        usual_voice(english_voices(sapi(Hortense="40C", Zira="409", Hazel="809")), systems) == usual
    )


@pytest.fixture
def full_disk(monkeypatch):
    def refuse(path, content):
        raise OSError(errno.ENOSPC, "No space left on device")

    speech = PromptSpeech()
    with monkeypatch.context() as disk:
        disk.setattr(Path, "write_bytes", refuse)
        yield speech, disk
    speech.close()


@needs_linux("macOS's speech command needs a file")
def test_on_a_full_disk_the_narrator_goes_on_and_gets_its_own_voice_back(full_disk):
    speech, disk = full_disk
    assert all(speech.render(f"Line {n}.", 190, "").result().seconds > 0.3 for n in range(8))
    disk.undo()
    assert speech.render("Room again.", 190, "").result()
    assert speech.voices and not speech.disk_is_full and not speech.restarts


def test_where_every_voice_needs_a_file_stored_speech_says_what_is_wrong(full_disk, monkeypatch):
    monkeypatch.setattr(system_voice, "speak", lambda sentence, rate: None)
    stage = Stage(full_disk[0])
    stage.narrator.say([Cue("Red's turn.")])
    stage.listen(3)
    assert stage.listen(1)[0] > 0.1
    assert "disk is full" in stage.printed[-1] and "espeak" not in str(stage.printed)
