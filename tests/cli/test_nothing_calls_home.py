import os
import subprocess
import sys

import pytest

from tests.rigs import closed_room
from tests.rigs.systems import needs_linux
from tests.speech.natural import real_model


@needs_linux("namespaces, strace and a PulseAudio server")
@pytest.mark.xdist_group("real time")
def test_a_whole_spoken_game_reaches_no_address_and_writes_only_in_its_own_folders(tmp_path):
    calls = closed_room.play_behind_closed_doors(real_model(), tmp_path / "calls")
    changed, own = closed_room.files_changed(calls), (closed_room.DATA, closed_room.TEMPORARY)
    strays = {path for path in changed if not any(map(path.is_relative_to, own))}
    assert (closed_room.calls_out(calls), strays) == ([], set())
    # The watch does see the game's own files, and into its children.
    assert closed_room.DATA / "saves" in changed
    assert any("voice.onnx" in call for call in calls)


@pytest.mark.parametrize("package", ["voicegame", "benchmarks"])
def test_telemetry_is_off_before_any_of_our_code_can_load_onnxruntime(package):
    program = f"import os, {package}; print(os.environ['ORT_DISABLE_TELEMETRY'])"
    users_own = {**os.environ, "ORT_DISABLE_TELEMETRY": "0"}
    assert subprocess.check_output([sys.executable, "-c", program], env=users_own).strip() == b"1"
