"""Keeps each learnt voice with its person. Each change returns any complaint."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

from voicegame.base.errors import UserError, reason
from voicegame.equipment.known_voices import Change, KnownVoices
from voicegame.store.family import Family, is_guest

if TYPE_CHECKING:
    from voicegame.hearing.shouts.voices import Voiceprints


def keys_for(people: Sequence[str], names: Mapping[str, str]) -> dict[str, str]:
    """What each seat's voice is kept under."""
    return {seat: names.get(seat) or seat for seat in people}


def carry_over(voices: KnownVoices, family: Family) -> str:
    """Version 1 knew voices by seat. They are copied, so that play by colour still has them."""
    owners = {name: seat for seat, name in family.records.voices_by_seat.items()}
    if not owners or _change(voices, lambda known: known.called(owners).updated_by(known)):
        return ""  # A bad file is named when it is needed, and tried again next time.
    return family.note_voices_copied()


def rename(voices: KnownVoices, old: str, new: str) -> str:
    def change(known: Voiceprints) -> Voiceprints:
        others = known.only(key for key in known.seats if key not in (old, new))
        return others.updated_by(known.called({new: _key(old)}))

    return _change(voices, change)


def forget(voices: KnownVoices, name: str) -> str:
    def change(known: Voiceprints) -> Voiceprints:
        if is_guest(name):  # A copy of a colour's voice belongs to the person who sat there.
            return known.only(key for key in known.seats if key != _key(name))
        return known.without(name)

    return _change(voices, change)


def catch_up(voices: KnownVoices) -> str:
    return _complaint(voices.catch_up)


def _key(name: str) -> str:
    return name.lower() if is_guest(name) else name


def _change(voices: KnownVoices, change: Change) -> str:
    return _complaint(partial(voices.change, change))


def _complaint(attempt: Callable[[], None]) -> str:
    try:
        attempt()
    except UserError as error:
        return str(error)
    except OSError as error:
        return f"I couldn't change the file of voices: {reason(error)}."
    return ""
