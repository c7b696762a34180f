"""The first start on a Python that has no PocketSphinx, and so no ear at all."""

import os
from contextlib import closing

from tests.rigs.systems import require_linux

require_linux("a PulseAudio server and a pseudo-terminal")

from tests.rigs.command import VOICEGAME  # noqa: E402
from tests.rigs.sound_server import sound_server  # noqa: E402
from tests.rigs.terminal import Terminal  # noqa: E402
from voicegame.speech.voice_files import has_piper  # noqa: E402


def test_keys_lead_to_the_model_and_a_no_is_not_for_ever(tmp_path):
    (tmp_path / "pocketsphinx.py").write_text("raise ModuleNotFoundError")
    need = "and sound more natural, I need a 105" if has_piper() else "I need a 41"
    with sound_server() as server:
        path = os.pathsep.join([str(tmp_path), os.environ["PYTHONPATH"]])
        bare = {
            **server.environment,
            "PYTHONPATH": path,
            "VOICEGAME_MODEL": "",
            "VOICEGAME_OFFLINE": "",
        }
        for _ in range(2):
            with closing(Terminal(VOICEGAME, bare)) as game:
                game.expect(f"To hear you, {need} megabyte download.*Enter is yes")
                game.press("\x7f")
                game.expect("Play by keys for now")
                game.expect("What shall we play")
                assert "aloud" not in game.shown and "can't load" not in game.shown
