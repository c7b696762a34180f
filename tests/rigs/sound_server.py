"""A private PulseAudio server with a room and a loudspeaker, and the real game running on it."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from voicegame.base.clock import now
from voicegame.sound.tape import RATE, Samples

Record = dict[str, Any]
_BLOCK = RATE // 100
_HISS = 0.0008
_READER_SETTINGS = """
AudioOutputMethod "pulse"
AddModule "espeak-ng" "sd_espeak-ng" "espeak-ng.conf"
DefaultModule espeak-ng
DefaultLanguage "en-US"
DefaultVolume 100
"""


class SoundServer:
    def __init__(self, echo_db: float) -> None:
        # A socket's path must be short, which a test's own folder may not be.
        self._folder = Path(tempfile.mkdtemp(prefix="pulse-"))
        self._echo_db = echo_db
        self._processes: list[subprocess.Popen[bytes]] = []
        self._speech: list[Samples] = []
        self.environment = {
            **{k: v for k, v in os.environ.items() if not k.startswith("PULSE_")},
            "PULSE_SERVER": f"unix:{self._folder}/socket",
            "PULSE_RUNTIME_PATH": str(self._folder),
            "PULSE_STATE_PATH": str(self._folder),
            "PULSE_COOKIE": str(self._folder / "cookie"),
            "SPEECHD_ADDRESS": f"unix_socket:{self._folder}/no-reader",
            "SPEECHD_CMD": "/bin/false",
        }
        self.levels: dict[str, list[tuple[float, float]]] = {}
        """For each sink, the time and peak of every 10 ms."""

    def start(self) -> None:
        (self._folder / "socket").unlink(missing_ok=True)
        modules = [f"module-native-protocol-unix auth-anonymous=1 socket={self._folder}/socket"]
        modules += [
            f"module-null-sink sink_name={sink} norewinds=1 "
            f"sink_properties=device.description={sink}"
            for sink in ("speaker", "room", "earpiece")
        ]
        flags = [
            "-n",
            "--daemonize=no",
            "--exit-idle-time=-1",
            "--use-pid-file=no",
            "--disable-shm",
        ]
        self._run("pulseaudio", *flags, *(f"--load={module}" for module in modules))
        wait_until(lambda: self.control("set-default-source", "room.monitor") is not None, 20)
        self.control("set-default-sink", "speaker")
        path = ("source=speaker.monitor", "sink=room", "latency_msec=60", "adjust_time=0")
        self.control("load-module", "module-loopback", *path)
        loopback = (self.control("list", "short", "sink-inputs") or "").split()[0]
        self.control("set-sink-input-volume", loopback, f"{10 ** (self._echo_db / 20):.4f}")
        raw = ("--raw", "--format=float32le", f"--rate={RATE}", "--channels=1")
        mouth = self._run("pacat", *raw, "--device=room", "--latency-msec=60")
        threading.Thread(target=self._fill_room, args=(mouth,), daemon=True).start()
        for sink in ("speaker", "room", "earpiece"):
            meter = self._run("parec", *raw, f"--device={sink}.monitor", "--latency-msec=10")
            threading.Thread(target=self._meter, args=(sink, meter), daemon=True).start()

    def start_screen_reader(self) -> "subprocess.Popen[bytes]":
        """A Speech Dispatcher of its own, on the default sink."""
        socket, settings = self._folder / "reader", self._folder / "reader-settings"
        socket.unlink(missing_ok=True)
        settings.mkdir(exist_ok=True)
        (settings / "speechd.conf").write_text(_READER_SETTINGS)
        self.environment["SPEECHD_ADDRESS"] = f"unix_socket:{socket}"
        places = (f"--socket-path={socket}", f"--config-dir={settings}", f"--log-dir={settings}")
        own = ("env", f"XDG_RUNTIME_DIR={self._folder}", f"XDG_CACHE_HOME={self._folder}")
        reader = self._run(*own, "speech-dispatcher", "--run-single", "--timeout=0", *places)
        wait_until(socket.exists, 20)
        return reader

    def read_aloud(self, text: str) -> "subprocess.Popen[bytes]":
        """The screen reader says something that is not the game's."""
        return self._run("spd-say", "--wait", text)

    def stop(self) -> None:
        for process in self._processes:
            process.kill()
            process.wait()
        self._processes.clear()

    def close(self) -> None:
        self.stop()
        shutil.rmtree(self._folder, ignore_errors=True)

    def control(self, *arguments: str) -> str | None:
        done = subprocess.run(
            ["pactl", *arguments], env=self.environment, capture_output=True, text=True
        )
        return None if done.returncode else done.stdout

    def speak(self, samples: Samples) -> None:
        """Mixed into the room from now on, over anyone already speaking."""
        self._speech.append(samples)

    @property
    def speaking(self) -> bool:
        return bool(self._speech)

    def quiet_for(self, seconds: float, sink: str = "speaker", under: float = 0.02) -> bool:
        recent = self.levels.get(sink, [])[-round(seconds * 100) :]
        return all(peak < under for _, peak in recent)

    def _run(self, *command: str) -> "subprocess.Popen[bytes]":
        process = subprocess.Popen(
            command,
            0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=self.environment,
        )
        self._processes.append(process)
        return process

    def _fill_room(self, mouth: "subprocess.Popen[bytes]") -> None:
        hiss, due = np.random.default_rng(0), now()
        with suppress(OSError, ValueError):
            while mouth.stdin:
                block = hiss.normal(0, _HISS, _BLOCK).astype(np.float32)
                for index in reversed(range(len(self._speech))):
                    part, rest = self._speech[index][:_BLOCK], self._speech[index][_BLOCK:]
                    block[: len(part)] += part
                    self._speech[index : index + 1] = [rest] if len(rest) else []
                mouth.stdin.write(block.tobytes())
                due += _BLOCK / RATE
                time.sleep(max(0.0, due - 0.15 - now()))

    def _meter(self, sink: str, meter: "subprocess.Popen[bytes]") -> None:
        levels, pending = self.levels.setdefault(sink, []), b""
        with suppress(OSError, ValueError):
            while meter.stdout and (chunk := meter.stdout.read(4 * _BLOCK)):
                pending += chunk
                if len(pending) >= 4 * _BLOCK:
                    block, pending = pending[: 4 * _BLOCK], pending[4 * _BLOCK :]
                    levels.append((now(), float(np.abs(np.frombuffer(block, np.float32)).max())))


@dataclass(frozen=True)
class Program:
    """One way to start the game."""

    command: Sequence[str]
    variables: Mapping[str, str] = field(default_factory=dict)
    path: Callable[[Path], str] = str

    def environment(self, server: SoundServer, home: Path) -> dict[str, str]:
        own = {"VOICEGAME_HOME": self.path(home), "VOICEGAME_OFFLINE": "1"}
        return {**server.environment, **self.variables, **own}


CHECKOUT = Program((sys.executable, "-m", "voicegame"))


class LiveGame:
    """`voicegame` as its own process, followed through its trace."""

    def __init__(self, process: "subprocess.Popen[bytes]", trace: Path) -> None:
        self.process = process
        self.records: list[Record] = []
        self.printed = ""
        self._trace, self._read = trace, 0
        threading.Thread(target=self._read_output, daemon=True).start()

    def type(self, line: str) -> None:
        assert self.process.stdin is not None
        self.process.stdin.write(f"{line}\n".encode())
        self.process.stdin.flush()

    def _read_output(self) -> None:
        with suppress(OSError, ValueError):
            output = os.dup(self.process.stdout.fileno()) if self.process.stdout else -1
            with open(output, "rb") as lines:
                for line in lines:
                    self.printed += line.decode(errors="replace")

    def news(self) -> list[Record]:
        text = self._trace.read_bytes()[self._read :] if self._trace.exists() else b""
        whole = text[: text.rfind(b"\n") + 1]
        self._read += len(whole)
        fresh = [json.loads(line) for line in whole.splitlines()]
        self.records += fresh
        return fresh

    def said(self) -> list[str]:
        self.news()
        return [record["text"] for record in self.records if record["kind"] == "said"]

    def wait_to_say(self, words: str, since: int = 0, seconds: float = 40) -> None:
        try:
            wait_until(lambda: any(words in line for line in self.said()[since:]), seconds)
        except TimeoutError:
            raise TimeoutError(f"never said {words!r}: {self.said()} {self.printed}") from None


@contextmanager
def sound_server(echo_db: float = -20) -> Iterator[SoundServer]:
    """The room hears the speaker this much softer."""
    server = SoundServer(echo_db)
    try:
        server.start()
        yield server
    finally:
        server.close()


@contextmanager
def live_game(
    server: SoundServer, home: Path, *arguments: str, program: Program = CHECKOUT
) -> Iterator[LiveGame]:
    home.mkdir(parents=True, exist_ok=True)
    trace = home / "trace.jsonl"
    trace.unlink(missing_ok=True)
    with ExitStack() as stack:
        process = subprocess.Popen(
            [*program.command, *arguments, "--trace", program.path(trace)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=program.environment(server, home),
        )
        stack.enter_context(process)
        stack.callback(process.kill)
        yield LiveGame(process, trace)


def wait_until(condition: Callable[[], object], seconds: float) -> None:
    until = now() + seconds
    while not condition():
        if now() > until:
            raise TimeoutError
        time.sleep(0.01)
