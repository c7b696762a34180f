"""Setting up how the game tells who shouted: by colour, by voice, or by a microphone each."""

from collections.abc import Callable

from voicegame import games
from voicegame.base import paths
from voicegame.base.errors import UserError, reason
from voicegame.contract.cue import Lasts
from voicegame.dialog.asking import Choice, ask, choose, yes_or_no
from voicegame.hearing.channels.nearness import whose_microphone
from voicegame.hearing.shouts.voices import Voices
from voicegame.language.english import listed
from voicegame.language.phrasebook import Phrase, Phrasebook
from voicegame.room.inputs import Input, Said
from voicegame.room.loop import Loop
from voicegame.room.menu_phrases import MENU_PHRASES
from voicegame.sound.tape import Samples
from voicegame.store import settings as options
from voicegame.store.family import Table

_TAKES = ("{name}, shout {cry}, as if you'd won.", "Again.", "Once more.")
_TRIES = 3
_COLOUR_FIRST = "So shout your colour first."


def shout_phrase(table: Table) -> Phrase | None:
    return next((phrase for phrase in games.load(table.game).phrases if phrase.shout), None)


def set_up(loop: Loop, table: Table) -> None:
    ways: list[Choice[Callable[[Loop, Table], None]]] = [
        Choice("colour first", _by_colour),
        Choice("by voice, after three practice shouts each", _by_voice),
        Choice("a microphone each", _by_microphone),
    ]
    explanation = "With colour first, shout your colour and then the cry. Keys work with all three."
    choose(loop, "How shall I know who shouted?", ways, explanation)(loop, table)


def known_voices(loop: Loop) -> Voices:
    if loop.voices is None:
        try:
            loop.voices = Voices.load(paths.voices_file())
        except UserError as error:
            loop.voices = Voices()
            _tell(loop, str(error))
    return loop.voices


def forget_voices(loop: Loop) -> None:
    if not yes_or_no(loop, "Forget every voice that I've learnt?"):
        return
    loop.voices = Voices()
    loop.settings.change({options.KNOW_VOICES.name: None})
    try:
        paths.voices_file().unlink(missing_ok=True)
        _tell(loop, "Forgotten.")
    except OSError as error:
        _tell(loop, f"I couldn't delete the file of voices: {reason(error)}.")


def _tell(loop: Loop, news: str) -> None:
    loop.narrator.tell(news, lasts=Lasts.UNTIL_SAID)


def _use(loop: Loop, voices: bool = False, microphones: str = "") -> None:
    changes = {
        options.KNOW_VOICES.name: voices or None,
        options.SEAT_MICROPHONES.name: microphones or None,
    }
    if complaint := loop.settings.change(changes):
        _tell(loop, complaint)


def _by_colour(loop: Loop, table: Table) -> None:
    _use(loop)


def _shout(loop: Loop, table: Table, prompt: str, seat: str) -> Samples:
    phrase = shout_phrase(table)
    assert phrase is not None
    cry = phrase.examples[0]

    def interpret(item: Input) -> tuple[Samples] | None:
        shouted = isinstance(item, Said) and item.intent.shout and item.source == "voice"
        return (loop.ears.last_sound,) if shouted and loop.ears else None

    question = prompt.format(name=table.name(seat), cry=cry)
    explanation = f"Wait until I'm quiet, then shout {cry}. Or say back."
    return ask(loop, question, interpret, "", explanation, Phrasebook([phrase, *MENU_PHRASES]))


def _by_voice(loop: Loop, table: Table) -> None:
    voices = known_voices(loop)
    same = set(table.people) <= set(voices.seats)
    if not (same and yes_or_no(loop, "I know voices for these colours. Are you the same players?")):
        voices = Voices()
        for seat in table.people:
            try:
                voices.learn(seat, [_shout(loop, table, prompt, seat) for prompt in _TAKES])
            except UserError as error:
                _tell(loop, f"{error} {_COLOUR_FIRST}")
                return _use(loop)
        if alike := voices.too_alike():
            _tell(loop, f"{listed(map(table.name, alike[0]))} sound too alike. {_COLOUR_FIRST}")
            return _use(loop)
        loop.voices = voices
        if yes_or_no(loop, "I know you all now. Shall I remember your voices on this computer?"):
            _remember(loop, voices)
    return _use(loop, voices=True)


def _remember(loop: Loop, voices: Voices) -> None:
    try:
        Voices.load(paths.voices_file())  # One that we cannot read is not ours to replace.
        voices.save(paths.voices_file())
    except (UserError, OSError) as error:
        _tell(loop, f"I'll know you for today only. {error}")


def _by_microphone(loop: Loop, table: Table) -> None:
    ears, equipment = loop.ears, loop.equipment
    if equipment:
        equipment.connect_microphone(2 if len(table.people) == 2 else 4)
        equipment.wait_until_settled()
    if ears is None or ears.microphone.channels < len(table.people):
        _tell(loop, f"This microphone has too few channels. {_COLOUR_FIRST}")
        return _use(loop)
    seats = ["none"] * ears.microphone.channels
    for seat in table.people:
        prompt = "{name}, say {cry} into your own microphone."
        for _ in range(_TRIES):
            channel = whose_microphone(_shout(loop, table, prompt, seat))
            if channel is not None and seats[channel] == "none":
                seats[channel] = seat
                break
            trouble = "That one is taken." if channel is not None else "I couldn't tell which."
            prompt = trouble + " {name}, come closer to yours, and say {cry}."
        else:
            _tell(
                loop,
                f"The microphones sound alike; they may not be set to stereo. {_COLOUR_FIRST}",
            )
            return _use(loop)
    _tell(loop, "Everyone has a microphone.")
    return _use(loop, microphones=", ".join(seats))
