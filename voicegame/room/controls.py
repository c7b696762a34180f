"""Commands about the narrator and the machine, which mean the same in every game and menu."""

from typing import TYPE_CHECKING

from voicegame.base.errors import UserError
from voicegame.contract.cue import Cue, Lasts
from voicegame.contract.game import Option
from voicegame.language.english import sentence
from voicegame.room.bindings import BINDINGS
from voicegame.room.inputs import Input, Key, Said
from voicegame.store import settings as options
from voicegame.store.settings import Settings

if TYPE_CHECKING:
    from voicegame.room.loop import Loop

_STEPS = {
    "faster": (options.RATE, 1, "That's my fastest."),
    "slower": (options.RATE, -1, "That's my slowest."),
    "louder": (options.VOLUME, 1, "That's my loudest. Turn the speaker up."),
    "quieter": (options.VOLUME, -1, "That's my softest."),
}


def gain(volume: int) -> float:
    """Even steps to the ear, with the usual volume leaving sounds as they were made."""
    return float((volume / float(options.VOLUME.default)) ** 1.6)


def needs_microphone_key(settings: Settings) -> bool:
    """We cannot cancel a screen reader's echo, as we never have its sound."""
    overheard = settings[options.SCREEN_READER] and not settings[options.HEADPHONES]
    return bool(overheard or settings[options.MICROPHONE_KEY])


def handle(loop: "Loop", item: Input) -> bool:
    """True if it was one of these commands."""
    narrator = loop.narrator
    name = (
        item.intent.name if isinstance(item, Said) else item.role if isinstance(item, Key) else ""
    )
    match name:
        case "stop":
            narrator.cut(Lasts.UNTIL_SAID)
            narrator.chime("ok", "Quiet.")
        case "repeat" | "earlier" | "later":
            narrator.repeat({"repeat": 0, "earlier": 1, "later": -1}[name])
        case "faster" | "slower" | "louder" | "quieter":
            _step(loop, *_STEPS[name])
        case "screen":
            try:
                show_table(loop)
            except UserError as error:
                reply(loop, str(error), "fault")
        case "microphone":
            _toggle_microphone(loop)
        case "keys":
            narrator.cut(Lasts.UNTIL_COMMAND)
            lines = [f"{key.name}: {key.meaning}." for key in BINDINGS]
            lines.append("Or type any command, then Enter.")
            narrator.say(Cue(line, stops_clock=True) for line in lines)
        case "unsent":
            reply(loop, "You began typing. Enter sends it, and Escape clears it.")
        case "unused":
            reply(loop, "That key does nothing here. Question mark lists the keys.", "refused")
        case _:
            return False
    return True


def reply(loop: "Loop", text: str, sound: str = "") -> None:
    """A passing remark: it cuts off stale speech, and "repeat" skips it."""
    loop.narrator.cut(Lasts.UNTIL_COMMAND)
    loop.narrator.say([Cue(text, sound)], remember=False)


def show_table(loop: "Loop") -> None:
    address = loop.display.open(browser=not loop.simulated)
    loop.narrator.printer([address])
    reply(loop, "The table is at the address just printed, in your browser.")


def _step(loop: "Loop", option: Option, direction: int, at_the_end: str) -> None:
    current = loop.settings.number(option)
    beyond = [(label, v) for label, v in option.choices if (float(v) - current) * direction > 0]
    if not beyond:
        reply(loop, at_the_end, "refused")
        return
    label, value = beyond[0 if direction > 0 else -1]
    reply(loop, f"{sentence(label)}. {loop.settings.change({option.name: value})}".strip())


def _toggle_microphone(loop: "Loop") -> None:
    if loop.ears is None or not loop.ears.microphone.working:
        reply(loop, "There is no microphone to open.", "refused")
    elif loop.ears.open:
        loop.ears.open = False
        reply(loop, "Microphone closed. Tab opens it.")
    else:
        # No words: they would be read aloud just as the player begins to speak.
        loop.ears.open = True
        loop.narrator.cut(Lasts.UNTIL_COMMAND)
        loop.narrator.chime("ok", "Listening.")
