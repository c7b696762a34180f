"""Offers the speech models and the natural voice, and fetches them only after a yes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from voicegame.base import downloads
from voicegame.base.background import in_background
from voicegame.base.errors import UserError
from voicegame.contract.cue import Lasts
from voicegame.dialog.answers import Choice, meaning
from voicegame.dialog.asking import Dialog
from voicegame.hearing import libraries
from voicegame.hearing.recognizers import vosk_model
from voicegame.hearing.recognizers.choice import PLAIN_ONLY, TOO_SLOW
from voicegame.hearing.second import model_files
from voicegame.input.expecting import Expecting
from voicegame.input.items import UNKNOWN, Input, Said
from voicegame.input.menu_phrases import MENU
from voicegame.speech import voice_files
from voicegame.store import settings as options

_LATER = "To get the better one later, say settings, then devices."
_SECOND_LATER = "To change that later, say settings, then devices."
_VOICE_LATER = "For a natural voice later, say settings, then narrator."
_BETTER_EAR = "I have my better ear."
_STEPS = 5


class _Fetch(Protocol):
    def __call__(
        self, progress: Callable[[float], None], *, cancelled: Callable[[], bool]
    ) -> Path: ...


@dataclass(frozen=True)
class _Part:
    """Something to download."""

    megabytes: int
    fetch: _Fetch
    put_to_use: Callable[[Dialog], str]
    """Returns the good news, if there is any."""
    without_it: Callable[[Dialog], str]


def _ear() -> _Part:
    size = vosk_model.offered_model().megabytes
    return _Part(size, vosk_model.download_model, _use_the_model, _without_the_model)


def _second() -> _Part:
    size = sum(file.megabytes for file in model_files.offered_files())
    return _Part(size, model_files.download_second, _use_the_second, _without_the_second)


def _voice() -> _Part:
    size = voice_files.offered_voice()[0].megabytes
    return _Part(size, voice_files.download_voice, _use_the_voice, lambda dialog: _VOICE_LATER)


def is_worth_offering(dialog: Dialog) -> bool:
    return _wants_the_model(dialog) or _wants_the_second(dialog) or _wants_the_voice(dialog)


def topic(dialog: Dialog) -> str:
    """What `offer` would ask about. Each newer kind of download is asked about once more."""
    if _wants_the_second(dialog):
        return "second model"
    return "narrator" if _wants_the_voice(dialog) else "model"


def _can_fetch_the_voice() -> bool:
    return voice_files.has_piper() and not voice_files.find_voice() and not downloads.is_offline()


def _wants_the_voice(dialog: Dialog) -> bool:
    return (
        dialog.narrator.has_voice and not dialog.settings[options.VOICE] and _can_fetch_the_voice()
    )


def _wants_the_model(dialog: Dialog) -> bool:
    try:
        present = vosk_model.find_model(dialog.settings.text(options.MODEL)) is not None
    except UserError:
        return False  # The family named a model of their own, and has been told what is wrong.
    usable = _can_listen(dialog) and libraries.VOSK.loaded is not None
    return not present and not downloads.is_offline() and usable


def _wants_the_second(dialog: Dialog) -> bool:
    usable = _can_listen(dialog) and not downloads.is_offline()
    return usable and _lacks_the_second() and libraries.CTRANSLATE.loaded is not None


def _lacks_the_second() -> bool:
    try:
        return model_files.find_second() is None
    except UserError:
        return False  # As for a Vosk model of their own.


def _can_listen(dialog: Dialog) -> bool:
    return dialog.equipment.microphone is not None and dialog.equipment.microphone.device.working


def offer(dialog: Dialog) -> None:
    """Ask one question, for all that is lacking."""
    ear, voice = _wants_the_model(dialog), _wants_the_voice(dialog)
    second = _wants_the_second(dialog)
    wanted = ((_ear, ear), (_second, second), (_voice, voice))
    parts = [part() for part, is_wanted in wanted if is_wanted]
    also = ", and sound more natural," if voice else ""
    if not (ear or second):
        need = "I'd be easier to understand with"
    elif dialog.equipment.lacks_a_model:
        need = f"To hear you{also or ','} I need"
    else:
        need = f"I'd hear you much better{also} with"
    size = sum(part.megabytes for part in parts)
    if dialog.yes_or_no(f"{need} a {size} megabyte download. Shall I fetch it?"):
        _download(dialog, parts)
    else:
        dialog.tell(_without(dialog, parts), lasts=Lasts.UNTIL_MOVE)


def choose_voice(dialog: Dialog) -> str | None:
    """A value for the `voice` setting. None if they chose a download, which has set it."""
    equipment = dialog.equipment
    choices: list[Choice[str | None]] = [Choice("the usual one", "")]
    if equipment.natural_voice:
        choices = [Choice("natural", "")]
    elif equipment.speech and _can_fetch_the_voice():
        choices = [Choice(f"natural, a {_voice().megabytes} megabyte download", None)]
    choices.append(Choice("the system's own", options.SYSTEM_VOICE))
    choices += [
        Choice(name, name) for name in (equipment.speech.voices if equipment.speech else ())
    ]
    chosen = dialog.choose("Which voice?", choices)
    if chosen is None:
        _download(dialog, [_voice()])
    return chosen


def _without(dialog: Dialog, parts: Sequence[_Part]) -> str:
    return " ".join(filter(None, (part.without_it(dialog) for part in parts)))


def _without_the_second(dialog: Dialog) -> str:
    """What is lost without it. Nothing is said if a poor first pass is the greater news."""
    return "" if _hears_poorly(dialog) else f"{PLAIN_ONLY}. {_SECOND_LATER}"


def _without_the_model(dialog: Dialog) -> str:
    if dialog.equipment.lacks_a_model:
        return "Play by keys for now. I'll ask again next time."
    return f"I'll use my simpler ear. {_LATER}" if _hears_poorly(dialog) else "I'll hear as before."


def _hears_poorly(dialog: Dialog) -> bool:
    microphone = dialog.equipment.microphone
    return not microphone or not microphone.recognizer or microphone.recognizer.is_fallback


def choose_source(dialog: Dialog) -> None:
    """The download is of what is lacking, or else of the Vosk model afresh."""
    second = _lacks_the_second()
    parts = [_ear()] if _hears_poorly(dialog) or not second else []
    if second:
        parts.append(_second())
    size = sum(part.megabytes for part in parts)
    sources = [Choice("your own folder or zip file", _install_own)]
    if not downloads.is_offline():
        download = Choice(f"download, {size} megabytes", lambda dialog: _download(dialog, parts))
        sources.insert(0, download)
    dialog.choose("Where shall I get the speech model?", sources)(dialog)


def _install_own(dialog: Dialog) -> None:
    def interpret(item: Input) -> tuple[str] | None:
        typed = isinstance(item, Said) and item.intent.name == UNKNOWN
        return (
            (item.intent.text.removeprefix("at ").strip("\"'"),)
            if typed and isinstance(item, Said)
            else None
        )

    # A slash with no letter before it is the help key.
    question = "Type the word at, a space, and its path. Then press Enter."
    place = dialog.ask(question, interpret, phones_type=False)
    try:
        dialog.loop.wait_for(lambda: vosk_model.install_model(place))
    except UserError as error:
        _report(dialog, [], [_ear()], error)
    else:
        _report(dialog, [_ear()], [], None)


def _download(dialog: Dialog, parts: Sequence[_Part]) -> None:
    """Fetch each part, even after one fails, as they come from different servers."""
    done, announced, cancelled = 0.0, 0, False

    def progress(share: float) -> None:
        nonlocal done
        done = share

    def watch(part: _Part, report: Callable[[float], None]) -> None:
        nonlocal announced, cancelled
        job = in_background(lambda: part.fetch(report, cancelled=lambda: cancelled))
        while not job.done():
            for item in dialog.loop.poll(Expecting(MENU, a_person=False)):
                cancelled = cancelled or meaning(item) in ("back", "quit")
                dialog.narrator.reply(
                    "Stopping." if cancelled else f"{done:.0%}. Say back to stop."
                )
            if announced < int(done * _STEPS) < _STEPS:
                announced = int(done * _STEPS)
                dialog.narrator.reply(f"{100 * announced // _STEPS} percent.")
        job.result()

    dialog.tell("Downloading. Say back to stop.")
    fetched, lacking, fault = [], [], None
    reports = downloads.in_shares(progress, [part.megabytes for part in parts])
    for part, report in zip(parts, reports, strict=True):
        try:
            watch(part, report)
            fetched.append(part)
        except UserError as error:
            lacking.append(part)
            fault = fault or error
    _report(dialog, fetched, lacking, fault)


def _report(
    dialog: Dialog, fetched: Sequence[_Part], lacking: Sequence[_Part], fault: UserError | None
) -> None:
    news = " ".join(filter(None, dict.fromkeys(part.put_to_use(dialog) for part in fetched)))
    dialog.narrator.cut(Lasts.UNTIL_COMMAND)
    if news:
        dialog.tell(news if fault else f"Done. {news}", "ok", Lasts.UNTIL_SAID)
    if fault:
        dialog.tell(f"{fault} {_without(dialog, lacking)}", "fault", Lasts.UNTIL_MOVE)


def _use_the_model(dialog: Dialog) -> str:
    if dialog.settings[options.MODEL]:
        dialog.settings.change({options.MODEL.name: None})
    if dialog.equipment.is_real:
        _reload(dialog)
        if _hears_poorly(dialog):
            return ""  # It would not load after all, and the loop has said why.
    return _BETTER_EAR


def _use_the_second(dialog: Dialog) -> str:
    _reload(dialog)
    return TOO_SLOW if dialog.equipment.is_too_slow else _BETTER_EAR


def _reload(dialog: Dialog) -> None:
    if dialog.equipment.is_real:
        dialog.equipment.load_recognizer()
        dialog.loop.wait_for_equipment()


def _use_the_voice(dialog: Dialog) -> str:
    unstored = ""
    if dialog.settings[options.VOICE]:
        unstored = dialog.settings.change({options.VOICE.name: None})
    dialog.equipment.load_natural_voice()
    return f"This is my natural voice. {unstored}".strip()
