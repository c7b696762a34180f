"""Runs Piper in a child process, one sentence at a time. No other module may import it."""

import contextlib
import ctypes
import json
import os
import sys
from pathlib import Path
from typing import Any

from voicegame.base import advice, system
from voicegame.base.child import GONE, Parent
from voicegame.speech.diction import clearly

_BELOW_NORMAL_PRIORITY = 0x4000


def main() -> None:
    parent = Parent()
    _give_way()
    try:
        from piper import SynthesisConfig
    except Exception as error:
        parent.send(*GONE, advice.fault_in_loading(error))
        parent.wait_to_be_stopped()
    facts = json.loads(Path(f"{sys.argv[1]}.json").read_bytes())
    voice = _load(sys.argv[1], facts)
    accents = (facts.get("language", {}).get("code"), voice.config.espeak_voice)
    parent.send("ready")
    while True:
        sentence, length = parent.inbox.get()
        phonemes = " ".join("".join(part) for part in voice.phonemize(sentence))
        phonemes = clearly(phonemes, american_from_british=accents == ("en_US", "en"))
        # With no noise a line is the same every time, so one that was checked stays clear.
        manner = SynthesisConfig(length_scale=length, noise_scale=0.0, noise_w_scale=0.0)
        samples = voice.phoneme_ids_to_audio(voice.phonemes_to_ids(list(phonemes)), manner)
        parent.send("said", samples, voice.config.sample_rate)


def _give_way() -> None:
    """To the listener and the speaker, which cannot wait."""
    with contextlib.suppress(OSError):
        if sys.platform == "win32":
            this_process = ctypes.c_void_p(-1)
            ctypes.windll.kernel32.SetPriorityClass(this_process, _BELOW_NORMAL_PRIORITY)
        else:
            os.nice(10)


def _load(model: str, facts: dict[str, Any]) -> Any:
    import onnxruntime
    from piper import PiperConfig, PiperVoice
    from piper.voice import ESPEAK_DATA_DIR

    onnxruntime.disable_telemetry_events()  # Older builds, on Windows, heed only this.
    # Piper's own loader takes every core, and keeps the memory of the longest sentence.
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = False
    session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
    data = Path(system.ascii_path(ESPEAK_DATA_DIR))
    return PiperVoice(config=PiperConfig.from_dict(facts), session=session, espeak_data_dir=data)
