"""The real Piper voice, which the test command fetches."""

import pytest

from scripts.develop import CACHE
from voicegame.speech import voice_files


def real_model():
    if not voice_files.has_piper():
        pytest.skip("Needs Piper, which has no wheels for this system")
    model = CACHE / "natural-voice" / voice_files.offered_voice()[0].name
    assert model.exists(), "These tests need the voice. Run them with: python scripts/run.py test"
    return model
