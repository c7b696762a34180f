"""Offers the Vosk model, and fetches it only after a yes."""

from collections.abc import Callable
from pathlib import Path

from voicegame.base import downloads
from voicegame.base.background import in_background
from voicegame.base.errors import UserError
from voicegame.contract.cue import Lasts
from voicegame.dialog.answers import Choice, meaning
from voicegame.dialog.asking import Dialog
from voicegame.hearing import libraries
from voicegame.hearing.recognizers import vosk_model
from voicegame.room.expecting import Expecting
from voicegame.room.inputs import UNKNOWN, Input, Said
from voicegame.room.loop import Loop
from voicegame.room.menu_phrases import MENU
from voicegame.room.real_equipment import RealEquipment
from voicegame.store import settings as options

_LATER = "To get the better one later, say settings, then devices."
_STEPS = 5


def is_needed(loop: Loop) -> bool:
    """Nothing at all can hear without it."""
    return isinstance(loop.equipment, RealEquipment) and loop.equipment.lacks_a_model


def is_worth_offering(loop: Loop) -> bool:
    try:
        present = vosk_model.find_model(loop.settings.text(options.MODEL)) is not None
    except UserError:
        return False  # The family named a model of their own, and has been told what is wrong.
    usable = _can_listen(loop) and libraries.VOSK.loaded is not None
    return not present and not downloads.is_offline() and usable


def _can_listen(loop: Loop) -> bool:
    return loop.equipment.microphone is not None and loop.equipment.microphone.device.working


def offer(dialog: Dialog) -> None:
    size = vosk_model.offered_model().megabytes
    need = "To hear you, I need" if is_needed(dialog.loop) else "I'd hear you much better with"
    if dialog.yes_or_no(f"{need} a {size} megabyte download. Shall I fetch it?"):
        _download(dialog)
    else:
        dialog.loop.narrator.tell(_without_it(dialog.loop), lasts=Lasts.UNTIL_MOVE)


def _without_it(loop: Loop) -> str:
    if is_needed(loop):
        return "Play by keys for now. I'll ask again next time."
    return f"I'll use my simpler ear. {_LATER}" if _hears_poorly(loop) else "I'll hear as before."


def _hears_poorly(loop: Loop) -> bool:
    microphone = loop.equipment.microphone
    return not microphone or not microphone.recognizer or microphone.recognizer.is_fallback


def choose_source(dialog: Dialog) -> None:
    size = vosk_model.offered_model().megabytes
    sources = [Choice("your own folder or zip file", _install_own)]
    if not downloads.is_offline():
        sources.insert(0, Choice(f"download, {size} megabytes", _download))
    dialog.choose("Where shall I get the Vosk model?", sources)(dialog)


def _install_own(dialog: Dialog) -> None:
    def interpret(item: Input) -> tuple[str] | None:
        typed = isinstance(item, Said) and item.intent.name == UNKNOWN
        return (
            (item.intent.text.removeprefix("at ").strip("\"'"),)
            if typed and isinstance(item, Said)
            else None
        )

    # A slash with no letter before it is the help key.
    place = dialog.ask("Type the word at, a space, and its path. Then press Enter.", interpret)
    _install(dialog.loop, lambda: dialog.loop.wait_for(lambda: vosk_model.install_model(place)))


def _download(dialog: Dialog) -> None:
    done, announced, cancelled = 0.0, 0, False

    def progress(share: float) -> None:
        nonlocal done
        done = share

    def watch() -> Path:
        nonlocal announced, cancelled
        job = in_background(
            lambda: vosk_model.download_model(progress, cancelled=lambda: cancelled)
        )
        while not job.done():
            for item in dialog.loop.poll(Expecting(MENU, a_person=False)):
                cancelled = cancelled or meaning(item) in ("back", "quit")
                dialog.loop.narrator.reply(
                    "Stopping." if cancelled else f"{done:.0%}. Say back to stop."
                )
            if announced < int(done * _STEPS) < _STEPS:
                announced = int(done * _STEPS)
                dialog.loop.narrator.reply(f"{100 * announced // _STEPS} percent.")
        return job.result()

    dialog.loop.narrator.tell("Downloading. Say back to stop.")
    _install(dialog.loop, watch)


def _install(loop: Loop, fetch: Callable[[], Path]) -> None:
    try:
        fetch()
    except UserError as error:
        loop.narrator.cut(Lasts.UNTIL_COMMAND)
        loop.narrator.tell(f"{error} {_without_it(loop)}", "fault", Lasts.UNTIL_MOVE)
        return
    if loop.settings[options.MODEL]:
        loop.settings.change({options.MODEL.name: None})
    if isinstance(loop.equipment, RealEquipment):
        loop.equipment.load_recognizer()
        loop.wait_for_equipment()
        if _hears_poorly(loop):
            return  # It would not load after all, and the loop has said why.
    loop.narrator.cut(Lasts.UNTIL_COMMAND)
    loop.narrator.tell("Done. I have my better ear.", "ok", Lasts.UNTIL_SAID)
