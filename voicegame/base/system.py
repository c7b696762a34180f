"""Everything that differs between Linux, macOS and Windows."""

import contextlib
import ctypes
import os
import signal
import subprocess
import sys
from pathlib import Path
from typing import IO, Any

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl
    import termios
    import tty

_SPI_GETSCREENREADER = 0x46
# Windows locks bar readers too, so the locked byte lies far past the end of any save.
_LOCKED_BYTE = 2**31 - 2
_WINDOWS_ARROWS = {"H": "\x1b[A", "P": "\x1b[B", "M": "\x1b[C", "K": "\x1b[D"}

STOP_SIGNALS = [
    getattr(signal, name)
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
    if hasattr(signal, name)
]


class Terminal:
    """Gives each key as it is pressed, with arrows as the escape sequences that Unix uses."""

    def __init__(self) -> None:
        if sys.platform != "win32":
            self._before = termios.tcgetattr(0)
            tty.setcbreak(0, termios.TCSANOW)

    def read(self) -> str:
        """Blocks. Empty once the terminal has gone."""
        if sys.platform == "win32":
            key = msvcrt.getwch()
            if key == "\x03":
                signal.raise_signal(signal.SIGINT)
            # Arrows come in two halves, and `kbhit` cannot see the second.
            if key in ("\x00", "\xe0"):
                return _WINDOWS_ARROWS.get(msvcrt.getwch(), "\x1b[~")
            return key
        try:
            return os.read(0, 4096).decode(errors="replace")
        except OSError:
            return ""

    def restore(self) -> None:
        if sys.platform != "win32":
            with contextlib.suppress(termios.error):
                termios.tcsetattr(0, termios.TCSANOW, self._before)


def ascii_path(path: Path) -> str:
    """A name for the path that Vosk can open; on Windows it fails on anything but ASCII."""
    name = str(path)
    if sys.platform == "win32" and not name.isascii():
        short = ctypes.create_unicode_buffer(1024)
        if ctypes.windll.kernel32.GetShortPathNameW(name, short, len(short)):
            return short.value
    return name


def lock(file: IO[bytes]) -> bool:
    """Claim a file until it is closed or we die. False if another process holds it."""
    try:
        if sys.platform == "win32":
            position = file.tell()
            file.seek(_LOCKED_BYTE)
            try:
                msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
            finally:
                file.seek(position)
        else:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    except OSError:
        pass  # Some network folders cannot lock at all, which must not stop the game.
    return True


def apart_from_terminal() -> dict[str, Any]:
    """Popen options that keep Ctrl-C from a child, which we stop ourselves after saving."""
    if sys.platform == "win32":
        return {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
    return {"start_new_session": True}


def kill_with_children(process: "subprocess.Popen[bytes]") -> None:
    """For a process started `apart_from_terminal`."""
    with contextlib.suppress(OSError):
        if sys.platform == "win32":
            process.kill()
        elif process.returncode is None:
            os.killpg(process.pid, signal.SIGKILL)


def die_with_children() -> None:
    """Leave at once, from any thread of such a process, even while a library is stuck."""
    if sys.platform != "win32" and os.getpgrp() == os.getpid():
        os.killpg(0, signal.SIGKILL)
    os._exit(0)


def follows_default_device(name: str) -> bool:
    """Whether this is no device, but a stand-in for whichever is the default just now."""
    stand_ins = ("default", "sysdefault", "pulse", "pipewire", "microsoft sound mapper", "primary")
    return name.casefold().startswith(stand_ins)


def screen_reader_running() -> bool:
    if sys.platform == "win32":
        flag = ctypes.c_int(0)
        ctypes.windll.user32.SystemParametersInfoW(_SPI_GETSCREENREADER, 0, ctypes.byref(flag), 0)
        return bool(flag.value)
    name = "VoiceOver" if sys.platform == "darwin" else "orca"
    with contextlib.suppress(OSError, subprocess.TimeoutExpired):
        command = ["pgrep", "-x", "-U", str(os.getuid()), name]
        return subprocess.run(command, capture_output=True, timeout=1).returncode == 0
    return False


def has_desktop() -> bool:
    """Without one, Python would open a text browser in the game's own terminal."""
    graphical = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    return sys.platform in ("win32", "darwin") or bool(graphical)


def speech_command(file: Path, rate: int) -> list[str]:
    """The system's own way to turn text on standard input into a WAV file."""
    if sys.platform == "darwin":
        return ["say", "-r", str(rate), "-o", str(file), "--data-format=LEI16@22050"]
    if sys.platform == "win32":
        quoted = str(file).replace("'", "''")
        script = (
            "Add-Type -AssemblyName System.Speech;"
            "$s = New-Object System.Speech.Synthesis.SpeechSynthesizer;"
            f"$s.Rate = {max(-10, min(10, round((rate - 180) / 25)))};"
            f"$s.SetOutputToWaveFile('{quoted}'); $s.Speak([Console]::In.ReadToEnd()); $s.Dispose()"
        )
        return ["powershell", "-NoProfile", "-Command", script]
    return ["espeak-ng", "-v", "en-us", "-s", str(rate), "--stdin", "-w", str(file)]
