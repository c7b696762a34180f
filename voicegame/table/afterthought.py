"""Joins a bare move to the rest of it, said a breath later: "keep", and then "egg"."""

from voicegame.input.items import Said
from voicegame.language.phrasebook import Intent, Phrasebook

_A_BREATH = 2.0


def whole_of(begun: Said, rest: Said, phrasebook: Phrasebook) -> Intent | None:
    """None unless they are one phrase, and could be one person's."""
    two_people = begun.seat and rest.seat and begun.seat != rest.seat
    if two_people or rest.at > begun.at + _A_BREATH or begun.intent.slots or not rest.intent.slots:
        return None
    whole = phrasebook.parse(f"{begun.intent.text} {rest.intent.text}")
    return whole if whole and whole.name == begun.intent.name else None
