"""Setting up how the game tells who shouted: by colour, by voice, or by a microphone each."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from voicegame import games
from voicegame.base.errors import UserError, reason
from voicegame.contract.cue import Lasts
from voicegame.dialog.answers import Choice
from voicegame.dialog.asking import Dialog
from voicegame.equipment.equipment import Equipment
from voicegame.input.items import Input, Said
from voicegame.input.menu_phrases import MENU_PHRASES
from voicegame.language.english import listed
from voicegame.language.phrasebook import Phrase, Phrasebook
from voicegame.menu.voices import keys_for
from voicegame.narration.narrator import Narrator
from voicegame.store import settings as options
from voicegame.store.family import Lineup

if TYPE_CHECKING:
    from voicegame.hearing.shouts.voices import Voiceprints
    from voicegame.sound.tape import Samples

_TAKES = ("{name}, shout {cry}, as if you'd won.", "Again.", "Once more.")
_TRIES = 3
_COLOUR_FIRST = "So shout your name or colour first."


def shout_phrase(lineup: Lineup) -> Phrase | None:
    return next((phrase for phrase in games.load(lineup.game).phrases if phrase.shout), None)


def set_up(dialog: Dialog, lineup: Lineup) -> None:
    ways: list[Choice[Callable[[Dialog, Lineup], None]]] = [
        Choice("colour first, or name", _by_colour),
        Choice("by voice, after three practice shouts each", _by_voice),
        Choice("a microphone each", _by_microphone),
    ]
    explanation = "With the first, shout your name and then the cry. Keys work with all three."
    dialog.choose("How shall I know who shouted?", ways, explanation)(dialog, lineup)


def known_voices(equipment: Equipment, narrator: Narrator) -> Voiceprints:
    voices, complaint = equipment.known_voices.get()
    if complaint:
        narrator.tell(complaint, lasts=Lasts.UNTIL_SAID)
    return voices


def forget_voices(dialog: Dialog) -> None:
    if not dialog.yes_or_no("Forget every voice that I've learnt?"):
        return
    dialog.settings.change({options.KNOW_VOICES.name: None})
    try:
        dialog.equipment.known_voices.forget()
        _tell(dialog, "Forgotten.")
    except OSError as error:
        _tell(dialog, f"I couldn't delete the file of voices: {reason(error)}.")


def _tell(dialog: Dialog, news: str) -> None:
    dialog.tell(news, lasts=Lasts.UNTIL_SAID)


def _use(dialog: Dialog, voices: bool = False, microphones: str = "") -> None:
    changes = {
        options.KNOW_VOICES.name: voices or None,
        options.SEAT_MICROPHONES.name: microphones or None,
    }
    if complaint := dialog.settings.change(changes):
        _tell(dialog, complaint)


def _by_colour(dialog: Dialog, lineup: Lineup) -> None:
    _use(dialog)


@cache
def _with_a_shout(phrase: Phrase) -> Phrasebook:
    return Phrasebook([phrase, *MENU_PHRASES])


def _shout(dialog: Dialog, lineup: Lineup, prompt: str, seat: str) -> Samples:
    phrase = shout_phrase(lineup)
    assert phrase is not None
    cry, microphone = phrase.examples[0], dialog.equipment.microphone

    def interpret(item: Input) -> tuple[Samples] | None:
        shouted = isinstance(item, Said) and item.intent.shout and item.source == "voice"
        return (microphone.last_sound,) if shouted and microphone else None

    question = prompt.format(name=lineup.name(seat), cry=cry)
    explanation = f"Wait until I'm quiet, then shout {cry}. Or say back."
    return dialog.ask(question, interpret, "", explanation, _with_a_shout(phrase))


def _by_voice(dialog: Dialog, lineup: Lineup) -> None:
    if lineup.partners:
        return _tell(dialog, "Two of you share a seat, so shout your name first.")
    keys = keys_for(lineup.people, lineup.names)
    voices = known_voices(dialog.equipment, dialog.narrator).called(keys)
    guests = [seat for seat in lineup.people if seat not in lineup.named]
    if guests and not (
        set(guests) <= set(voices.seats)
        and dialog.yes_or_no(f"I know a voice for {listed(guests)}. Are you the same players?")
    ):
        voices = voices.only(lineup.named)
    if not guests and len(voices.seats) == len(keys):
        ways = [
            Choice("go on", voices, "yes continue"),
            Choice("learn them again", voices.only(())),
        ]
        voices = dialog.choose("I know your voices.", ways)
    if new := [seat for seat in lineup.people if seat not in voices.seats]:
        for seat in new:
            try:
                voices.learn(seat, [_shout(dialog, lineup, prompt, seat) for prompt in _TAKES])
            except UserError as error:
                _tell(dialog, f"{error} {_COLOUR_FIRST}")
                return _use(dialog)
        if alike := voices.too_alike():
            _tell(dialog, f"{listed(map(lineup.name, alike[0]))} sound too alike. {_COLOUR_FIRST}")
            return _use(dialog)
        dialog.equipment.known_voices.use(voices.called({k: s for s, k in keys.items()}))
        # Until these are stored, the next evening must not be judged by the last players' voices.
        _use(dialog)
        dialog.settings.override(options.KNOW_VOICES, True)
        if not _remembered(dialog):
            return None
    elif not dialog.equipment.known_voices.are_stored:
        return dialog.settings.override(options.KNOW_VOICES, True)
    return _use(dialog, voices=True)


def _remembered(dialog: Dialog) -> bool:
    if not dialog.yes_or_no("I know you all now. Shall I remember your voices on this computer?"):
        return False
    try:
        dialog.equipment.known_voices.store()
    except (UserError, OSError) as error:
        _tell(dialog, f"I'll know you for today only. {error}")
        return False
    return True


def _by_microphone(dialog: Dialog, lineup: Lineup) -> None:
    from voicegame.hearing.channels.nearness import whose_microphone  # Not in text play.

    equipment = dialog.equipment
    if equipment.is_real:
        equipment.connect_microphone(2 if len(lineup.people) == 2 else 4)
        dialog.loop.wait_for_equipment()
    channels = equipment.microphone.device.channels if equipment.microphone else 0
    if channels < len(lineup.people):
        _tell(dialog, f"This microphone has too few channels. {_COLOUR_FIRST}")
        return _use(dialog)
    seats = ["none"] * channels
    for seat in lineup.people:
        prompt = "{name}, say {cry} into your own microphone."
        for _ in range(_TRIES):
            channel = whose_microphone(_shout(dialog, lineup, prompt, seat))
            if channel is not None and seats[channel] == "none":
                seats[channel] = seat
                break
            trouble = "That one is taken." if channel is not None else "I couldn't tell which."
            prompt = trouble + " {name}, come closer to yours, and say {cry}."
        else:
            _tell(
                dialog,
                f"The microphones sound alike; they may not be set to stereo. {_COLOUR_FIRST}",
            )
            return _use(dialog)
    _tell(dialog, "Everyone has a microphone.")
    return _use(dialog, microphones=", ".join(seats))
