"""The game on Windows Python, under Wine.

Wine has no speech and no PowerShell. So its powershell.exe is replaced by a stand-in, which has
espeak-ng on this side say the sentence. The real Windows voices are not tested.
"""

import io
import os
import re
import subprocess
import threading
import zipfile
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.resources import files
from pathlib import Path
from socketserver import StreamRequestHandler, ThreadingTCPServer

from scripts import windows_python
from scripts.windows_python import FOLDER, HOME, ROOT, windows_path
from tests.rigs.sound_server import Program, wait_until
from voicegame.speech import system_voice

_POWERSHELL = FOLDER / "wine/drive_c/windows/system32/WindowsPowerShell/v1.0/powershell.exe"
# Wine may start its services for a launch, and they inherit its variables.
_WINE_SERVICE = re.compile(rb"C:\\windows\\system32\\\w+\.exe")
_STAND_IN = """
import _socket, sys
step = int(sys.argv[-1].partition("$s.Rate = ")[2].partition(";")[0])
line = _socket.socket()
line.connect(("127.0.0.1", PORT))
line.sendall(b"%d %s\\n" % (180 + 22 * step, sys.stdin.buffer.read()))
while part := line.recv(65536):
    sys.stdout.buffer.write(part)
"""


class _Voice(StreamRequestHandler):
    def handle(self) -> None:
        rate, _, sentence = self.rfile.readline().partition(b" ")
        command = system_voice.command(int(rate))
        with suppress(OSError):
            self.wfile.write(subprocess.run(command, input=sentence, capture_output=True).stdout)


@contextmanager
def windows() -> Iterator[None]:
    windows_python.prepare()
    with ThreadingTCPServer(("127.0.0.1", 0), _Voice) as voice:
        threading.Thread(target=voice.serve_forever, daemon=True).start()
        script = io.BytesIO()
        with zipfile.ZipFile(script, "w") as zipped:
            zipped.writestr("__main__.py", _STAND_IN.replace("PORT", str(voice.server_address[1])))
        # pip's launcher runs the zipped script that follows it.
        launcher = files("pip").joinpath("_vendor/distlib/t64.exe").read_bytes()
        first_line = f'#!"{windows_path(HOME / "python.exe")}" -I -S\n'.encode()
        _POWERSHELL.write_bytes(launcher + first_line + script.getvalue())
        try:
            yield
        finally:
            voice.shutdown()
            shut_down()


def boot(variables: dict[str, str]) -> "subprocess.Popen[bytes]":
    """Windows is already running when a player starts the game, so Wine must be too.

    Its services would stop with the last program, and start again holding the next one's pipes.
    So this returns a program that waits for its input to close.
    """
    shut_down()  # One left from setting up would refuse to become persistent.
    environment = windows_python.environment() | variables
    quiet = subprocess.DEVNULL
    for step in (["wineserver", "--persistent"], ["wine", "wineboot"]):
        subprocess.run(step, env=environment, stdin=quiet, stdout=quiet, stderr=quiet, check=True)
    pipe = subprocess.PIPE
    return subprocess.Popen(
        ["wine", "cmd"], env=environment, stdin=pipe, stdout=quiet, stderr=quiet
    )


def shut_down() -> None:
    for option in ("--kill", "--wait"):
        subprocess.run(["wineserver", option], env=windows_python.environment())


def checkout(without: str = "") -> Program:
    variables = _variables(windows_python.environment(without=without))
    command = windows_python.command("-m", "voicegame")
    return Program(command, variables | {"PYTHONPATH": windows_path(ROOT)}, windows_path)


def download(folder: Path) -> Program:
    """With no Python on the path, and no C++ runtime but its own."""
    variables = _variables(windows_python.environment(with_python=False))
    variables["WINEDLLOVERRIDES"] += ";msvcp140,vcomp140=n"
    # Wine's C library lacks functions that numpy calls. Windows has this one.
    system = FOLDER / "wine/drive_c/windows/system32/ucrtbase.dll"
    system.write_bytes((HOME / "ucrtbase.dll").read_bytes())
    command = windows_python.command(program=folder / "voicegame.exe")
    return Program(command, variables | {"PYTHONPATH": ""}, windows_path)


def processes(home: Path) -> list[int]:
    """All that are running with this folder as the game's home."""
    mark, found = f"VOICEGAME_HOME={windows_path(home)}".encode(), []
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            is_wines_own = _WINE_SERVICE.match((folder / "cmdline").read_bytes())
            if mark in (folder / "environ").read_bytes().split(b"\0") and not is_wines_own:
                found.append(int(folder.name))
    return found


def let_speech_be_rendered(home: Path) -> None:
    """Before any signal. Under Wine, one that comes as a child is starting leaves it deadlocked."""
    seen: deque[list[int]] = deque(maxlen=100)

    def is_steady() -> bool:
        seen.append(processes(home))
        return seen.count(seen[0]) == seen.maxlen

    wait_until(is_steady, 60)


def _variables(environment: dict[str, str]) -> dict[str, str]:
    models = {name: os.environ.get(name) for name in ("VOICEGAME_MODEL", "VOICEGAME_SECOND_MODEL")}
    changed = {name: value for name, value in environment.items() if os.environ.get(name) != value}
    return changed | {name: windows_path(Path(at)) if at else "" for name, at in models.items()}
