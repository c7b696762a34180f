"""Chooses each pass's recogniser, by what is asked for and what will load."""

from pathlib import Path

from voicegame.base.errors import UserError
from voicegame.base.system import keep_no_freed_memory
from voicegame.hearing import libraries
from voicegame.hearing.recognizers.interface import Recognizer
from voicegame.hearing.recognizers.sphinx_backend import Sphinx
from voicegame.hearing.recognizers.vosk_backend import Vosk
from voicegame.hearing.recognizers.vosk_model import find_model
from voicegame.hearing.second.model_files import find_second
from voicegame.hearing.second.whisper import Whisper

PLAIN_ONLY = "I'll know only the plain commands"
TOO_SLOW = f"This computer is too slow for my second model, so {PLAIN_ONLY}. Say help for them."
_GET_THE_MODEL = "To get it, run: voicegame model."
_SLOWEST_SECONDS_FOR_A_WORD = 0.5


class NoModel(UserError):
    """Fetching the model is all that it takes."""


def load_recognizer(name: str | None, model: Path | None, second: Path | None = None) -> Recognizer:
    """The one named, or else the best that this model allows."""
    recognizer = _first_pass(name, model)
    recognizer.second = Whisper(second) if second else None
    return recognizer


def best_recognizer(chosen_model: str) -> tuple[Recognizer, list[str]]:
    """The best that works, and a complaint for each thing that it has to do without."""
    keep_no_freed_memory()
    try:
        recognizer, complaints = load_recognizer(None, find_model(chosen_model)), []
    except UserError as error:
        if not libraries.POCKETSPHINX.loaded:
            raise
        recognizer, complaints = Sphinx(), [f"{error} I'll use my simpler ear."]
    if recognizer.is_fallback and not complaints:
        complaints = [libraries.VOSK.complaint("I'll use my simpler ear")]
    complaints.append(_add_the_second_pass(recognizer))
    return recognizer, [*filter(None, complaints), *libraries.missing_aids()]


def _first_pass(name: str | None, model: Path | None) -> Recognizer:
    if name == Sphinx.name or (name is None and model is None and libraries.POCKETSPHINX.loaded):
        return Sphinx()
    if model is not None:
        return Vosk(model)
    if complaint := libraries.VOSK.complaint("I can't hear you"):
        raise UserError(complaint)
    raise NoModel(f"Hearing needs the Vosk model. {_GET_THE_MODEL}")


def _add_the_second_pass(recognizer: Recognizer) -> str:
    """Returns a complaint, if there is a model that cannot be used."""
    try:
        second = Whisper(folder) if (folder := find_second()) else None
    except UserError as error:
        return f"{error} Until then {PLAIN_ONLY}."
    # The first try also wakes it up.
    if second and all(second.seconds_for_a_word() > _SLOWEST_SECONDS_FOR_A_WORD for _ in range(2)):
        return TOO_SLOW
    recognizer.second = second
    return ""
