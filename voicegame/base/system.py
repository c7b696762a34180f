"""How paths, locks, processes and the desktop differ between Linux, macOS and Windows."""

import contextlib
import ctypes
import io
import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl

_SPI_GETSCREENREADER = 0x46
_M_MMAP_THRESHOLD, _M_ARENA_MAX, _LARGE_BLOCK = -3, -8, 2**18
# Windows locks bar readers too, so the locked byte lies far past the end of any save.
_LOCKED_BYTE = 2**31 - 2

STOP_SIGNALS = [
    getattr(signal, name)
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
    if hasattr(signal, name)
]


def ascii_path(path: Path) -> str:
    """A name for the path that Vosk and espeak-ng can open; on Windows they need ASCII."""
    name = str(path)
    if sys.platform == "win32" and not name.isascii():
        short = ctypes.create_unicode_buffer(1024)
        if ctypes.windll.kernel32.GetShortPathNameW(name, short, len(short)):
            return short.value
    return name


def lock(file: IO[bytes]) -> bool:
    """Claim a file until it is closed or we die. False if another process holds it.

    Not filelock. On the save itself it would bar readers on Windows, and a lock file beside the
    save could not be made on a full disk, nor be seen by an earlier release.
    """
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
    if sys.platform == "win32":
        os.kill(os.getpid(), signal.SIGTERM)  # An exit would wait for every DLL, a stuck one too.
    os._exit(0)


def leave_without_unloading(status: int) -> None:
    """Windows stops every other thread before it unloads DLLs, and one may then wait for ever."""
    if sys.platform == "win32":
        for stream in (sys.stdout, sys.stderr):
            with contextlib.suppress(OSError, ValueError):
                stream.flush()
        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.TerminateProcess(this_process, status)


def take_input() -> io.RawIOBase:
    """Standard input, for a thread to wait on. Descriptor 0 is left pointing at the null device.

    On Windows a DLL that is starting up, such as numpy's, waits behind any read of descriptor 0.
    """
    taken = os.dup(0)
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    # Unbuffered, since a buffer's lock would trip the interpreter's exit.
    return open(taken, "rb", buffering=0)


@contextlib.contextmanager
def native_errors_hidden() -> Iterator[None]:
    """For a library that writes its troubles straight to the terminal."""
    shown = os.dup(2)
    try:
        with open(os.devnull, "wb") as nothing:
            os.dup2(nothing.fileno(), 2)
        yield
    finally:
        os.dup2(shown, 2)
        os.close(shown)


def keep_no_freed_memory() -> None:
    """Left alone, glibc keeps each thread's largest freed blocks for that thread's next use."""
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(_M_MMAP_THRESHOLD, _LARGE_BLOCK)
        mallopt(_M_ARENA_MAX, 1)


def seconds_asleep() -> float:
    """Grows only while the machine is suspended, however busy it is otherwise."""
    if sys.platform == "win32":
        kernel, awake = ctypes.windll.kernel32, ctypes.c_ulonglong()
        since_boot = kernel.GetTickCount64
        since_boot.restype = ctypes.c_ulonglong
        kernel.QueryUnbiasedInterruptTime(ctypes.byref(awake))
        return float(since_boot() / 1e3 - awake.value / 1e7)
    if sys.platform == "darwin":
        return time.clock_gettime(time.CLOCK_MONOTONIC) - time.clock_gettime(time.CLOCK_UPTIME_RAW)
    return time.clock_gettime(time.CLOCK_BOOTTIME) - time.clock_gettime(time.CLOCK_MONOTONIC)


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
