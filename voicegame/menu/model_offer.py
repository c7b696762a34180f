"""Offers the Vosk model, and fetches it only after a yes."""

from collections.abc import Callable
from pathlib import Path

from voicegame.base import downloads
from voicegame.base.errors import UserError
from voicegame.contract.cue import Lasts
from voicegame.dialog.asking import Choice, ask, choose, meaning, yes_or_no
from voicegame.hearing.recognizers import vosk_model
from voicegame.room import controls
from voicegame.room.inputs import UNKNOWN, Input, Said
from voicegame.room.loop import Loop, in_background
from voicegame.store import settings as options

_LATER = "I'll use my simpler ear. To get the better one later, say settings, then devices."
_STEPS = 5


def is_worth_offering(loop: Loop) -> bool:
    try:
        present = vosk_model.find_model(loop.settings.text(options.MODEL)) is not None
    except UserError:
        return False  # The family named a model of their own, and has been told what is wrong.
    return not present and not downloads.is_offline() and _can_listen(loop)


def _can_listen(loop: Loop) -> bool:
    return loop.ears is not None and loop.ears.microphone.working


def offer(loop: Loop) -> None:
    size = vosk_model.offered_model().megabytes
    if yes_or_no(
        loop, f"I'd hear you much better with a {size} megabyte download. Shall I fetch it?"
    ):
        _download(loop)
    else:
        loop.narrator.tell(_LATER, lasts=Lasts.UNTIL_MOVE)


def choose_source(loop: Loop) -> None:
    size = vosk_model.offered_model().megabytes
    sources = [Choice("your own folder or zip file", _install_own)]
    if not downloads.is_offline():
        sources.insert(0, Choice(f"download, {size} megabytes", _download))
    choose(loop, "Where shall I get the Vosk model?", sources)(loop)


def _install_own(loop: Loop) -> None:
    def interpret(item: Input) -> tuple[str] | None:
        typed = isinstance(item, Said) and item.intent.name == UNKNOWN
        return (
            (item.intent.text.removeprefix("at ").strip("\"'"),)
            if typed and isinstance(item, Said)
            else None
        )

    # A slash with no letter before it is the help key.
    place = ask(loop, "Type the word at, a space, and its path. Then press Enter.", interpret)
    _install(loop, lambda: loop.wait_for(lambda: vosk_model.install_model(place)))


def _download(loop: Loop) -> None:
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
            for item in loop.poll(awaiting=False):
                cancelled = cancelled or meaning(item) in ("back", "quit")
                controls.reply(loop, "Stopping." if cancelled else f"{done:.0%}. Say back to stop.")
            if announced < int(done * _STEPS) < _STEPS:
                announced = int(done * _STEPS)
                controls.reply(loop, f"{100 * announced // _STEPS} percent.")
        return job.result()

    loop.narrator.tell("Downloading. Say back to stop.")
    _install(loop, watch)


def _install(loop: Loop, fetch: Callable[[], Path]) -> None:
    try:
        fetch()
    except UserError as error:
        loop.narrator.cut(Lasts.UNTIL_COMMAND)
        loop.narrator.tell(f"{error} {_LATER}", "fault", Lasts.UNTIL_MOVE)
        return
    if loop.settings[options.MODEL]:
        loop.settings.change({options.MODEL.name: None})
    if loop.equipment:
        loop.equipment.load_recognizer()
        loop.equipment.wait_until_settled()
    loop.narrator.cut(Lasts.UNTIL_COMMAND)
    loop.narrator.tell("Done. I have my better ear.", "ok", Lasts.UNTIL_SAID)
