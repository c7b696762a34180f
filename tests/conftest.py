import os
import sys
from pathlib import Path

import pytest

from tests.rigs.systems import require_linux
from voicegame.cli.demo.simulated_room import PromptSpeech
from voicegame.hearing.recognizers.choice import load_recognizer

TESTS = Path(__file__).parent
SLOW_FIXTURES = {"vosk_recognizer", "speech", "shared_page", "start"}
SLOW_PLACES = (
    "cli/test_first_run.py",
    "cli/test_hear.py",
    "cli/test_keys_alone.py",
    "cli/test_narrator_command.py",
    "cli/test_nothing_calls_home.py",
    "hearing",
    "menu/test_model_offer.py",
    "page",
    "scripts/test_build_windows.py",
    "scripts/test_run.py",
    "scripts/test_wheel.py",
    "sound/test_device_choice.py",
    "sound/test_sound_server.py",
    "speech",
)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Marks as slow whatever uses one of those fixtures, or lies in one of those places."""
    places = [TESTS / place for place in SLOW_PLACES]
    for item in items:
        if SLOW_FIXTURES & {*item.fixturenames} or any(map(item.path.is_relative_to, places)):
            item.add_marker("slow")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _never_skipped_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _never_skipped_in_ci((yield))


def _never_skipped_in_ci(report):
    if report.skipped and os.environ.get("CI") and sys.platform == "linux":
        report.outcome, report.longrepr = "failed", f"CI may skip nothing: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the family's own files, a real sound server or a real screen reader."""
    folder = tmp_path / "home"
    monkeypatch.setenv("VOICEGAME_HOME", str(folder))
    monkeypatch.setenv("PULSE_SERVER", f"unix:{tmp_path}/no-server")
    monkeypatch.setenv("SPEECHD_ADDRESS", f"unix_socket:{tmp_path}/no-reader")
    monkeypatch.setenv("SPEECHD_CMD", "/bin/false")
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[1]))
    return folder


@pytest.fixture(scope="session")
def vosk_recognizer():
    """With the second pass, as the game usually has it."""
    require_linux("what it must hear is said by espeak-ng")
    models = [os.environ.get(name) for name in ("VOICEGAME_MODEL", "VOICEGAME_SECOND_MODEL")]
    assert all(models), "These tests need speech models. Run them with: python scripts/run.py test"
    return load_recognizer("vosk", *map(Path, models))


@pytest.fixture
def first_pass_alone(vosk_recognizer, monkeypatch):
    monkeypatch.setattr(vosk_recognizer, "second", None)
    return vosk_recognizer


@pytest.fixture(scope="session")
def speech():
    require_linux("its pace and pauses are taken to be espeak-ng's")
    engine = PromptSpeech()
    yield engine
    engine.close()
