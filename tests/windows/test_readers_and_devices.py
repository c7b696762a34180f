"""The real Windows libraries, as far as Wine goes. It has no screen reader and no loopback."""

import subprocess

import pytest

from scripts import windows_python
from tests.rigs import wine
from tests.rigs.sound_server import live_game

PRISM = """
import prism
from voicegame.speech.windows_readers import PrismReader

class Terse(prism.CustomBackend):
    def speak(self, text, interrupt): print("speak", text, interrupt)
    def stop(self): print("stop")

class Telling(Terse):
    def braille(self, text): print("braille", text)
    def is_speaking(self): return False

builder = prism.RegistryBuilder()
numbers = [builder.add_backend(each.__name__, each) for each in (Terse, Telling)]
context = prism.Context(builder.freeze())
for number in numbers:
    reader = PrismReader(context, context.create(number))
    reader.say("Neev", "Niamh", 0)
    print(reader.name, reader.tells_the_end and reader.is_speaking())
    reader.stop()
"""
DEVICES = """
import sounddevice
from voicegame.sound import device_process, windows_audio

print(windows_audio.default_reader("output")() != windows_audio.default_reader("input")())
print(windows_audio.headset_microphones(), windows_audio.would_silence_a_headset())
wasapi = sounddevice.WasapiSettings()
print(device_process._unprocessed(lambda: wasapi._streaminfo.streamOption, wasapi))
print(sounddevice._lib.eStreamOptionRaw)
"""


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        (
            PRISM,
            "speak Neev False|Terse False|stop|speak Neev False|braille Niamh|Telling True|stop",
        ),
        (DEVICES, "True|set() False|1|1"),
    ],
    ids=["prism", "devices"],
)
def test_each_library_is_called_as_it_expects(server, home, script, expected):
    environment = wine.checkout().environment(server, home)
    command = windows_python.command("-")
    done = subprocess.run(
        command, env=environment, input=script.encode(), capture_output=True, timeout=120
    )
    assert "|".join(done.stdout.decode().splitlines()) == expected, done.stderr


def test_with_no_reader_running_its_lines_are_printed(server, home):
    with live_game(server, home, "--screen-reader", program=wine.checkout()) as game:
        game.wait_to_say("What shall we play")
        assert "Game of Sugar" in game.printed
