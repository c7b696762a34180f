"""Commands about the narrator and the machine, which mean the same in every game and menu."""

from __future__ import annotations

from typing import TYPE_CHECKING

from voicegame.base.errors import UserError
from voicegame.contract.cue import Cue, Lasts
from voicegame.contract.game import Option
from voicegame.input.bindings import BINDINGS
from voicegame.input.items import Input, Key, Said
from voicegame.language.english import sentence
from voicegame.narration.narrator import Narrator
from voicegame.page.display import Display
from voicegame.phones.phone_host import PhoneHost
from voicegame.store import settings as options
from voicegame.store.settings import Settings

if TYPE_CHECKING:
    from voicegame.equipment.microphone import Microphone

_STEPS = {
    "faster": (options.RATE, 1, "That's my fastest."),
    "slower": (options.RATE, -1, "That's my slowest."),
    "louder": (options.VOLUME, 1, "That's my loudest. Turn the speaker up."),
    "quieter": (options.VOLUME, -1, "That's my softest."),
}


def gain(volume: int) -> float:
    """Even steps to the ear, with the usual volume leaving sounds as they were made."""
    return float((volume / float(options.VOLUME.default)) ** 1.6)


class Controls:
    def __init__(
        self,
        narrator: Narrator,
        settings: Settings,
        display: Display,
        microphone: Microphone | None,
        phone_host: PhoneHost,
    ) -> None:
        self._narrator, self._settings = narrator, settings
        self._display, self._microphone = display, microphone
        self._phone_host = phone_host
        self.save_failure = ""

    def note_saving(self, failure: str) -> None:
        self.save_failure = failure

    def handle(self, item: Input) -> bool:
        """True if it was one of these commands."""
        narrator = self._narrator
        if isinstance(item, Said) and not item.intent.is_sure:
            return False
        match (
            item.intent.name
            if isinstance(item, Said)
            else item.role
            if isinstance(item, Key)
            else ""
        ):
            case "stop":
                narrator.cut(Lasts.UNTIL_SAID)
                narrator.chime("ok", "Quiet.")
            case "repeat" | "earlier" | "later" as name:
                narrator.repeat({"repeat": 0, "earlier": 1, "later": -1}[name])
            case "faster" | "slower" | "louder" | "quieter" as name:
                self._step(*_STEPS[name])
            case "screen" | "phones" as name:
                try:
                    (self.show_page if name == "screen" else self._phone_host.invite)()
                except UserError as error:
                    narrator.reply(str(error), "fault")
            case "unseat_phone" if isinstance(item, Said):
                self._phone_host.take_back(item.intent.get("whose"))
            case "microphone":
                self._toggle_microphone()
            case "keys":
                narrator.cut(Lasts.UNTIL_COMMAND)
                lines = [f"{key.name}: {key.meaning}." for key in BINDINGS]
                lines.append("Or type any command, then Enter.")
                narrator.recite(map(Cue, lines))
            case "unsent":
                narrator.reply("You began typing. Enter sends it, and Escape clears it.")
            case "save" if self.save_failure:
                narrator.reply(f"I can't: {self.save_failure}. I'll keep trying.", "fault")
            case "save":
                narrator.reply("No need: a game is saved after every move.", "ok")
            case "unused":
                self.refuse_key()
            case _:
                return False
        return True

    def refuse_key(self) -> None:
        self._narrator.reply("That key does nothing here. Question mark lists the keys.", "refused")

    def show_page(self) -> None:
        self._narrator.print(self._display.open())
        self._narrator.reply("The table is at the address just printed, in your browser.")

    def _step(self, option: Option, direction: int, at_the_end: str) -> None:
        current = self._settings.number(option)
        beyond = [(label, v) for label, v in option.choices if (float(v) - current) * direction > 0]
        if not beyond:
            self._narrator.reply(at_the_end, "refused")
            return
        label, value = beyond[0 if direction > 0 else -1]
        complaint = self._settings.change({option.name: value})
        self._narrator.reply(f"{sentence(label)}. {complaint}".strip())

    def _toggle_microphone(self) -> None:
        if self._microphone is None or not self._microphone.device.working:
            self._narrator.reply("There is no microphone to open.", "refused")
            return
        self._microphone.gate.toggle()
        if self._microphone.gate.is_open:
            # No words: they would be read aloud just as the player begins to speak.
            self._narrator.cut(Lasts.UNTIL_COMMAND)
            self._narrator.chime("ok", "Listening.")
        else:
            self._narrator.reply("Microphone closed. Tab opens it.")
