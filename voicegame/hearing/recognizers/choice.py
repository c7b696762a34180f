"""Chooses between Vosk and PocketSphinx, by what is asked for and what will load."""

from pathlib import Path

from voicegame.base.errors import UserError
from voicegame.hearing import libraries
from voicegame.hearing.recognizers.interface import Recognizer
from voicegame.hearing.recognizers.sphinx_backend import Sphinx
from voicegame.hearing.recognizers.vosk_backend import Vosk
from voicegame.hearing.recognizers.vosk_model import find_model

_GET_THE_MODEL = "To get it, run: voicegame model."


class NoModel(UserError):
    """Fetching the model is all that it takes."""


def load_recognizer(name: str | None, model: Path | None) -> Recognizer:
    """The one named, or else the best that this model allows."""
    if name == Sphinx.name or (name is None and model is None and libraries.POCKETSPHINX.loaded):
        return Sphinx()
    if model is not None:
        return Vosk(model)
    if complaint := libraries.VOSK.complaint("I can't hear you"):
        raise UserError(complaint)
    raise NoModel(f"Hearing needs the Vosk model. {_GET_THE_MODEL}")


def best_recognizer(chosen_model: str) -> tuple[Recognizer, list[str]]:
    """The best that works, and a complaint for each thing that it has to do without."""
    try:
        recognizer, complaints = load_recognizer(None, find_model(chosen_model)), []
    except UserError as error:
        if not libraries.POCKETSPHINX.loaded:
            raise
        recognizer, complaints = Sphinx(), [f"{error} I'll use my simpler ear."]
    if recognizer.is_fallback and not complaints:
        complaints = [libraries.VOSK.complaint("I'll use my simpler ear")]
    return recognizer, [*filter(None, complaints), *libraries.missing_aids()]
