from tests.rigs.command import run
from tests.speech.natural import real_model
from voicegame.cli.startup import read_settings
from voicegame.speech.voice_files import find_voice
from voicegame.store import settings as options


def test_a_voice_from_disk_is_used_from_then_on():
    read_settings().change({options.VOICE.name: options.SYSTEM_VOICE})
    assert run("narrator", real_model()).returncode == 0
    assert find_voice() and read_settings()[options.VOICE] == ""
