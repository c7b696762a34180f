"""The real microphone and speaker, each watched and reopened until it works."""

import contextlib
import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, Protocol

from voicegame.base import advice
from voicegame.base.child import GONE, Child
from voicegame.base.clock import now
from voicegame.sound import pulse
from voicegame.sound.device_choice import Terms

if TYPE_CHECKING:
    from voicegame.sound.clips import Clip

_PROCESS = "voicegame.sound.device_process"
_MONITOR_PROCESS = "voicegame.sound.monitor_process"
_OPENING_SECONDS = 8.0
# A suspended PulseAudio device can take two seconds over its first block.
_FIRST_BLOCK_SECONDS = 4.0
_STALLED_SECONDS = 1.5
_LONGEST_RETRY = 4.0

Headset = Literal["none", "spared", "in use"]

_started_ahead: list[Child] = []

log = logging.getLogger(__name__)


def start_speaker_ahead() -> None:
    """Its process opens no device until there is a `Speaker`, and ends with ours."""
    with contextlib.suppress(OSError):
        _started_ahead.append(Child(_PROCESS))


@dataclass(frozen=True)
class Block:
    at: float
    """When the device delivered or took it."""
    data: bytes
    """16-bit frames from a microphone; mono 32-bit floats for a speaker."""
    after_a_gap: bool = False
    """The device overflowed or ran dry just before it."""


class Stream(Protocol):
    rate: int
    channels: int
    latency: float
    identity: str
    """The device that really carries the stream, or that last did."""
    news: str
    """Of a change of device. Whoever tells the players empties it."""
    headset: Headset
    """What became of a Bluetooth headset's microphone."""
    openings: int
    """Counts up each time it opens; sound is continuous only within one opening."""
    stand_in: bool
    """The device that was named is missing, so this is the default one."""
    working: bool
    fault: str
    """Why it is not working: a key of `advice.fix_for`. Empty while it is still opening."""

    def blocks(self) -> list[Block]:
        """What was recorded or played since the last call."""

    def close(self) -> None: ...


class Output(Stream, Protocol):
    def play(self, clip: "Clip", pan: float, delay: float, narration: bool) -> None: ...

    def hush(self) -> None: ...

    def set_levels(self, volume: float, ducked: bool) -> None: ...


class Device:
    def __init__(
        self,
        role: str,
        name: str,
        channels: int = 2,
        wake: Callable[[], None] = lambda: None,
        terms: Terms = "any",
        apart_from: Callable[[], str] = lambda: "",
    ) -> None:
        """It does not work while it is the device whose `identity` is given by `apart_from`."""
        self.identity = self.news = ""
        self._follows_default = True
        self.headset: Headset = "none"
        self._apart_from = apart_from
        self.rate, self.channels, self.latency = 0, 0, 0.0
        self.openings, self.working, self.fault, self.stand_in = 0, False, "", False
        self._role, self._name, self._wanted_channels = role, name, channels
        self._wake, self._terms = wake, terms
        self._child: Child | None = None
        self._deadline = self._retry_after = 0.0
        self._polled_at = now()
        self._open()

    def blocks(self) -> list[Block]:
        if self._child is None:
            if now() >= self._deadline:
                self._open()
            return []
        before, self._polled_at = self._polled_at, now()
        if self._polled_at - before > _STALLED_SECONDS:
            # Whatever held us up may have held it up too.
            self._deadline = max(self._deadline, now() + _STALLED_SECONDS)
        blocks = []
        for kind, *details in self._child.messages():
            if kind == "block":
                blocks.append(Block(*details))
                self._flowing()
            elif kind == "open":
                self.rate, self.channels, self.latency, found, self.identity = details
                self.stand_in = bool(self._name) and not found
                if found and self._role == "microphone":
                    self._terms = "only"  # If it is unplugged, wait for it: seats depend on it.
                self._deadline = now() + _FIRST_BLOCK_SECONDS
            elif kind == "moved":
                (self.identity,) = details
            elif kind == "headset":
                self.headset = "spared" if details[0] else "in use"
                if details[0]:
                    self.news = f"To spare your headset's sound, I listen through {details[0]}."
            elif kind == "default":
                if self._follows_default:
                    self.close()
                    self._open()
                    self.news = f"I've moved to the system's new {self._role}."
                    return []
            else:
                self._fail(*(details or (self._role, "its process ended")))
                return blocks
        if self.identity and self.identity == self._apart_from():
            self._fail(self._role, "it is the speaker too")
        elif now() > self._deadline:
            self._fail(self._role, "it stalled")
        return blocks

    def follow_default(self, follows: bool) -> None:
        """Set whether it moves when the system chooses another device."""
        self._follows_default = follows

    def wait_until_settled(self) -> None:
        """Wait until it works, or has failed."""
        while not (self.working or self.fault):
            time.sleep(0.01)
            self.blocks()

    def close(self) -> None:
        if self._child:
            self._child.kill()
        self._child, self.working = None, False

    def _open(self) -> None:
        arguments = (self._role, self._name, str(self._wanted_channels), self._terms)
        process = _MONITOR_PROCESS if self._role == "monitor" else _PROCESS
        self.headset = "none"
        if _started_ahead and self._role == "speaker":
            self._child = _started_ahead.pop()
            self._child.send(*arguments)
        else:
            self._child = Child(process, *arguments, on_message=self._wake)
        self._deadline, self._polled_at = now() + _OPENING_SECONDS, now()

    def _flowing(self) -> None:
        self._deadline = now() + _STALLED_SECONDS
        if not self.working:
            self.working, self.fault, self._retry_after = True, "", 0.0
            self.openings += 1

    def _fail(self, fault: str, detail: str) -> None:
        if not self.fault:
            log.warning("The %s failed: %s", self._role, detail)
        self.close()
        self.fault = fault
        self._retry_after = min(_LONGEST_RETRY, self._retry_after + 0.25)
        self._deadline = now() + self._retry_after


class Speaker(Device):
    """Its mixer is in the child process, where a busy recogniser cannot make it stutter."""

    def play(self, clip: "Clip", pan: float, delay: float, narration: bool) -> None:
        self._send("play", clip, pan, delay, narration)

    def greet(self, sound: str) -> None:
        """The child reads the file itself, so this process need not have loaded numpy yet."""
        self._send("play_sound", sound)

    def hush(self) -> None:
        self._send("hush")

    def set_levels(self, volume: float, ducked: bool) -> None:
        self._send("set_levels", volume, ducked)

    def _send(self, *message: object) -> None:
        if self._child:
            self._child.send(*message)


def list_devices(kind: str) -> list[str]:
    """The names of the `input` or `output` devices plugged in just now."""
    child = Child(_PROCESS, "list", kind, "0", "any")
    answer = child.answer(_OPENING_SECONDS)
    child.kill()
    return list(answer[1]) if answer != GONE and answer[0] == "devices" else []


def why_unlisted() -> str:
    """What keeps some devices out of that list, and what to do. Empty if nothing does."""
    lacking = f"I can't see all your devices without pactl. {advice.fix_for('pactl')}"
    return lacking if pulse.is_out_of_reach() else ""
