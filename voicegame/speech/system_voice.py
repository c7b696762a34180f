"""The system's own command for speech, for when pyttsx3 fails or the disk is full."""

import contextlib
import io
import subprocess
import sys

from voicegame.base import system
from voicegame.base.files import scratch_folder
from voicegame.sound.clips import Clip, read_clip

_SECONDS = 8.0
_POWERSHELL = """
Add-Type -AssemblyName System.Speech
$s = New-Object System.Speech.Synthesis.SpeechSynthesizer
$english = @($s.GetInstalledVoices() | ? {$_.Enabled -and $_.VoiceInfo.Culture.Name -like 'en*'})
if ($english -and $s.Voice.Culture.Name -notlike 'en*') {$s.SelectVoice($english[0].VoiceInfo.Name)}
$s.Rate = RATE
$wave = New-Object IO.MemoryStream
$s.SetOutputToWaveStream($wave)
$s.Speak((New-Object IO.StreamReader([Console]::OpenStandardInput())).ReadToEnd())
$s.SetOutputToNull()
$wave.WriteTo([Console]::OpenStandardOutput())
"""


def speak(sentence: str, rate: int) -> Clip | None:
    with contextlib.suppress(OSError, subprocess.TimeoutExpired):
        if sys.platform != "darwin":
            return read_clip(io.BytesIO(_run(command(rate), sentence)))
        with scratch_folder() as folder:
            file = folder / "said.wav"
            _run([*command(rate), "-o", str(file)], sentence)
            return read_clip(file)
    return None


def command(rate: int) -> list[str]:
    """It takes UTF-8 text on standard input. All but macOS's give a WAV on standard output."""
    if sys.platform == "darwin":
        return ["say", "-r", str(rate), "--data-format=LEI16@22050"]
    if sys.platform == "win32":
        script = _POWERSHELL.replace("RATE", str(max(-10, min(10, round((rate - 180) / 22)))))
        return ["powershell", "-NoProfile", "-Command", ";".join(script.strip().splitlines())]
    return ["espeak-ng", "-v", "en-us", "-s", str(rate), "--stdin", "--stdout"]


def _run(program: list[str], sentence: str) -> bytes:
    how = system.apart_from_terminal()
    done = subprocess.run(
        program, input=sentence.encode(), capture_output=True, timeout=_SECONDS, **how
    )
    return bytes(done.stdout)
