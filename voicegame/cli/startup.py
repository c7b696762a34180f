"""Builds a loop for live or text play, and takes it down again whatever happens."""

import contextlib
import logging
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from logging.handlers import RotatingFileHandler
from typing import TYPE_CHECKING

from voicegame import games
from voicegame.base import paths, system
from voicegame.base.clock import RealClock, SimulatedClock
from voicegame.base.errors import Reported, UserError
from voicegame.base.terminal import is_terminal
from voicegame.contract.cue import Lasts
from voicegame.room.inputs import Leave
from voicegame.room.keyboard import Keys, Lines
from voicegame.room.trace import Trace
from voicegame.sound.devices import Speaker
from voicegame.store import settings as options
from voicegame.store.settings import Settings

if TYPE_CHECKING:
    from voicegame.room.loop import Loop

_FAREWELL_SECONDS = 2.5
_APOLOGY_SECONDS = 8.0
_NO_SOUND = (
    "To hear the game without sound devices, run: voicegame demo. Meanwhile, type your commands."
)

log = logging.getLogger("voicegame")


def read_settings() -> Settings:
    return Settings(paths.settings_file(), games.all_options(options.GENERAL))


def start_log() -> None:
    log.propagate = False
    log.addHandler(logging.NullHandler())
    logging.raiseExceptions = False
    with contextlib.suppress(OSError):
        paths.data_folder().mkdir(parents=True, exist_ok=True)
    handler = RotatingFileHandler(paths.log_file(), "a", 500_000, 1, "utf-8", delay=True)
    handler.setFormatter(logging.Formatter("%(asctime)s %(name)s: %(message)s"))
    log.addHandler(handler)


def apology() -> str:
    """Call while handling an unexpected error."""
    with contextlib.suppress(OSError):
        log.exception("Unexpected error")
    return "Something went wrong and I must stop, but any game is saved for you to resume."


@contextmanager
def text_loop(settings: Settings, trace: Trace, simulated: bool) -> Iterator["Loop"]:
    from voicegame.room.loop import Loop
    from voicegame.room.narrator import Narrator
    from voicegame.room.piped import SimulatedLoop

    clock = SimulatedClock() if simulated else RealClock()
    narrator = Narrator(clock, settings, trace, paced=not simulated)
    keyboard = Lines(clock.wake) if isinstance(clock, RealClock) else Lines()
    loop = (SimulatedLoop if simulated else Loop)(clock, settings, trace, narrator, keyboard)
    with running(loop):
        _name_mistakes(loop)
        yield loop


@contextmanager
def live_loop(settings: Settings, trace: Trace) -> Iterator["Loop"]:
    """The recogniser may still be loading when this yields."""
    # First of all, so that the greeting plays while the rest is imported.
    speaker = Speaker("speaker", settings.text(options.SPEAKER))
    speaker.greet("hello")
    from voicegame.room.equipment import Equipment
    from voicegame.room.loop import Loop
    from voicegame.room.narrator import Narrator, echo

    clock = RealClock()
    narrator = Narrator(clock, settings, trace)
    keyboard = Keys(clock.wake, echo) if is_terminal() else Lines(clock.wake)
    loop = Loop(clock, settings, trace, narrator, keyboard)
    with running(loop):
        while not (speaker.working or speaker.fault or loop.stop_asked):
            clock.wait(0.01)
            speaker.blocks()
        equipment = Equipment(loop, clock, speaker)
        equipment.connect_microphone()
        equipment.connect_earpiece()
        equipment.load_recognizer()
        narrator.reader_running = system.screen_reader_running()
        clock.slept()  # On a slow machine, starting up takes long enough to look like sleep.
        _name_mistakes(loop)
        if loop.set_microphone():
            advice = (
                " With headphones, change that in settings."
                if settings[options.SCREEN_READER]
                else ""
            )
            narrator.tell(f"Press Tab each time before you speak.{advice}", lasts=Lasts.UNTIL_SAID)
        yield loop


def point_to_demo(loop: "Loop") -> None:
    """Once devices have had time to open."""
    devices = (loop.narrator.speaker, loop.ears and loop.ears.microphone)
    if loop.equipment and any(device and device.fault for device in devices):
        loop.narrator.tell(_NO_SOUND, lasts=Lasts.UNTIL_MOVE)


@contextmanager
def running(loop: "Loop") -> Iterator[None]:
    def ask_to_stop(number: int, frame: object) -> None:
        loop.stop_asked = True

    before = {number: signal.signal(number, ask_to_stop) for number in system.STOP_SIGNALS}
    try:
        yield
        _last_words(loop, 60.0)
    except Leave:
        if not loop.farewell_said:
            loop.narrator.cut(Lasts.UNTIL_SAID)
            loop.narrator.tell("Goodbye.")
        _last_words(loop, _FAREWELL_SECONDS)
    except UserError as error:
        _say_only(loop, str(error))
        raise
    except Exception as error:
        _say_only(loop, sorry := apology())
        print(f"{sorry} Details are in {paths.log_file()}", file=sys.stderr)
        raise Reported from error
    finally:
        loop.close()
        for number, handler in before.items():
            signal.signal(number, handler)


def _name_mistakes(loop: "Loop") -> None:
    for mistake in loop.settings.mistakes[:3]:
        loop.narrator.tell(f"{mistake} I've ignored it.", "fault", Lasts.UNTIL_SAID)


def _say_only(loop: "Loop", text: str) -> None:
    """Aloud, as the caller prints it. The loop itself may be what is broken."""
    with contextlib.suppress(Exception):
        loop.narrator.printer = lambda lines: None
        loop.narrator.cut(Lasts.UNTIL_SAID)
        loop.narrator.tell(text, "fault")
        _last_words(loop, _APOLOGY_SECONDS)


def _last_words(loop: "Loop", seconds: float) -> None:
    """Let the narrator finish. Another Ctrl-C does not wait."""
    loop.stop_asked = False
    until, narrator = loop.clock.now() + seconds, loop.narrator
    while narrator.busy and narrator.has_voice and not loop.stop_asked and loop.clock.now() < until:
        loop.clock.wait(0.02)
        narrator.update()
        loop.show()
    if narrator.has_sound:
        loop.clock.wait(0.1)
    narrator.flush()
