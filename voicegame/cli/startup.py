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
from voicegame.input.items import Leave
from voicegame.input.keyboard import Keys, Lines
from voicegame.narration.trace import Trace
from voicegame.sound.devices import Speaker
from voicegame.store import settings as options
from voicegame.store.settings import Settings

if TYPE_CHECKING:
    from voicegame.equipment.equipment import Equipment
    from voicegame.loop.loop import Loop
    from voicegame.narration.narrator import Narrator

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


def apology(about_the_game: str = "") -> str:
    """Call while handling an unexpected error."""
    with contextlib.suppress(OSError):
        log.exception("Unexpected error")
    return f"Something went wrong and I must stop. {about_the_game}".strip()


@contextmanager
def text_loop(settings: Settings, trace: Trace, simulated: bool) -> Iterator["Loop"]:
    from voicegame.equipment.equipment import Equipment
    from voicegame.loop.loop import Loop
    from voicegame.loop.piped import PipedLoop
    from voicegame.narration.narrator import Narrator

    clock, equipment = SimulatedClock() if simulated else RealClock(), Equipment()
    narrator = Narrator(clock, settings, trace, equipment, paced=not simulated)
    keyboard = Lines(clock.wake) if isinstance(clock, RealClock) else Lines()
    kind = PipedLoop if simulated else Loop
    loop = kind(clock, settings, trace, equipment, narrator, keyboard)
    with running(loop):
        _name_mistakes(settings, narrator)
        yield loop


@contextmanager
def live_loop(settings: Settings, trace: Trace) -> Iterator["Loop"]:
    """The recogniser may still be loading when this yields."""
    # First of all, so that the greeting plays before the rest is imported.
    speaker = Speaker("speaker", settings.text(options.SPEAKER))
    speaker.greet("hello")
    speaker.wait_until_settled()
    from voicegame.equipment.real_equipment import RealEquipment
    from voicegame.loop.loop import Loop
    from voicegame.narration.narrator import Narrator, write_out

    clock = RealClock()
    keyboard = Keys(clock.wake, write_out) if is_terminal() else Lines(clock.wake)
    with contextlib.closing(keyboard):
        equipment = RealEquipment(clock, settings, speaker)
        reader = system.screen_reader_running()
        narrator = Narrator(clock, settings, trace, equipment, reader_running=reader)
        clock.stall()  # On a slow machine, starting up takes long enough to look like one.
        loop = Loop(clock, settings, trace, equipment, narrator, keyboard)
        with running(loop):
            _name_mistakes(settings, narrator)
            yield loop


def point_to_demo(equipment: "Equipment", narrator: "Narrator") -> None:
    """Once devices have had time to open."""
    speaker, microphone = equipment.speaker, equipment.microphone
    if (speaker and speaker.fault) or (microphone and microphone.device.fault):
        narrator.tell(_NO_SOUND, lasts=Lasts.UNTIL_MOVE)


@contextmanager
def running(loop: "Loop") -> Iterator[None]:
    narrator, controls = loop.narrator, loop.controls
    before = {
        number: signal.signal(number, lambda *_: loop.ask_to_stop())
        for number in system.STOP_SIGNALS
    }
    try:
        yield
        loop.let_narrator_finish(60.0)
    except Leave as leaving:
        if not leaving.said_goodbye:
            narrator.cut(Lasts.UNTIL_SAID)
            narrator.tell("Goodbye.")
        loop.let_narrator_finish(_FAREWELL_SECONDS)
    except UserError as error:
        _say_only(loop, str(error))
        raise
    except Exception as error:
        lost = controls.save_failure and f"The latest moves are not saved: {controls.save_failure}."
        _say_only(loop, sorry := apology(lost or "Any game is saved for you to resume."))
        print(f"{sorry} Details are in {paths.log_file()}", file=sys.stderr)
        raise Reported from error
    finally:
        loop.close()
        for number, handler in before.items():
            signal.signal(number, handler)


def _name_mistakes(settings: Settings, narrator: "Narrator") -> None:
    for mistake in settings.mistakes[:3]:
        narrator.tell(f"{mistake} I've ignored it.", "fault", Lasts.UNTIL_SAID)


def _say_only(loop: "Loop", text: str) -> None:
    """Aloud, as the caller prints it. The loop itself may be what is broken."""
    narrator = loop.narrator
    with contextlib.suppress(Exception):
        narrator.stop_printing()
        narrator.tell(text, "fault")
        loop.let_narrator_finish(_APOLOGY_SECONDS)
