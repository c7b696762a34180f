"""Checks the table for voice play, aloud and in text, and gives the fix for each fault."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from voicegame import games
from voicegame.base import advice
from voicegame.base.errors import UserError
from voicegame.contract.cue import Lasts
from voicegame.engine.rules import Source
from voicegame.equipment.equipment import Equipment
from voicegame.equipment.microphone import Microphone
from voicegame.hearing import libraries
from voicegame.input.expecting import Expecting
from voicegame.input.items import Said
from voicegame.input.menu_phrases import MENU
from voicegame.loop.loop import Loop
from voicegame.page.home_network import home_addresses
from voicegame.speech import voice_files
from voicegame.store import settings as options
from voicegame.store.settings import Settings

_BAIT = "This is an echo test. Stop. Help. Repeat. Pause. Three."
_ROOM_SECONDS = 1.0
_ANSWER_SECONDS = 5.0
_MOST_GAPS = 3
_NOISY_ROOM, _FAINT_VOICE, _CLIPPED = 0.1, 0.005, 0.98


@dataclass(frozen=True)
class Finding:
    text: str
    ready: bool = True


def examine(loop: Loop) -> bool:
    """Whether the table is ready for voice play."""
    narrator, microphone = loop.narrator, loop.equipment.microphone
    assert microphone is not None
    loop.watchdog.dismiss()
    microphone.gate.hold_open()
    loop.wait_for_equipment()
    faults = 0
    for finding in _findings(loop, microphone):
        faults += not finding.ready
        narrator.tell(finding.text, "" if finding.ready else "fault", Lasts.UNTIL_SAID)
    verdict = "Not ready for voice play. Keys and typing work." if faults else "Ready to play."
    narrator.tell(verdict, "" if faults else "take", Lasts.UNTIL_SAID)
    return not faults


def _findings(loop: Loop, microphone: Microphone) -> Iterator[Finding]:
    equipment = loop.equipment
    speaker, device = equipment.speaker, microphone.device
    _listen(loop, _ROOM_SECONDS if device.working else 0)
    room, silent = microphone.level, microphone.dead_for >= _ROOM_SECONDS / 2
    if speaker and not speaker.working:
        yield Finding(f"Speaker: none found. {advice.fix_for(speaker.fault or 'speaker')}", False)
    else:
        yield Finding("Speaker: working.")
    yield _voice(loop)
    yield _model(microphone)
    if microphone.recognizer:
        yield _second_model(microphone.recognizer.second is not None, equipment.is_too_slow)
    yield from _files(equipment, loop.settings)
    yield _phones()
    if not device.working:
        fix = advice.fix_for(device.fault or "microphone")
        trouble = "it will not open" if device.fault == "blocked" else "none found"
        yield Finding(f"Microphone: {trouble}. {fix}", False)
    elif silent:
        yield Finding(f"Microphone: muted, or not allowed. {advice.fix_for('muted')}", False)
    elif microphone.recognizer:
        noisy = " The room is loud, so move it away from the noise." if room > _NOISY_ROOM else ""
        yield Finding(f"Microphone: working.{noisy}")
        if loop.narrator.has_voice:
            yield _echo(loop)
        yield _level(loop, microphone)
        if microphone.gaps > _MOST_GAPS:
            yield Finding("Microphone: it loses sound now and then. Close other programs.")


def _voice(loop: Loop) -> Finding:
    equipment, settings = loop.equipment, loop.settings
    speech, natural = equipment.speech, equipment.natural_voice
    rate, voice = settings.number(options.RATE), settings.text(options.VOICE)
    if speech is None or not loop.wait_for(speech.render("Voice.", rate, voice).result):
        if speech and speech.disk_is_full:
            return Finding("Voice: the disk is full. Delete some files.", False)
        return Finding(f"Voice: none found. {advice.fix_for('voice')}", False)
    if speech.lacks_english:
        return Finding(f"Voice: none speaks English. {advice.fix_for('voice')}", False)
    if natural and natural.failed:
        return Finding("Voice: the system's. To mend the natural one, run: voicegame narrator.")
    if not natural and voice_files.has_piper():
        return Finding("Voice: working. For a natural one, run: voicegame narrator.")
    return Finding("Voice: working.")


def _model(microphone: Microphone) -> Finding:
    if microphone.recognizer is None:
        fix = " To get the Vosk model, run: voicegame model." if libraries.VOSK.loaded else ""
        return Finding(f"Hearing: no recogniser works.{fix}", False)
    if not microphone.recognizer.is_fallback:
        return Finding("Hearing: Vosk, the better ear.")
    fix = " For Vosk, run: voicegame model." if libraries.VOSK.loaded else ""
    return Finding(f"Hearing: PocketSphinx, the simpler ear.{fix}")


def _second_model(is_in_use: bool, is_too_slow: bool) -> Finding:
    if is_in_use:
        return Finding("Second model: working, so you can use your own words.")
    if is_too_slow:
        return Finding("Second model: too slow on this computer, so use the plain commands.")
    return Finding("Second model: none. To use your own words, run: voicegame model.")


def _files(equipment: Equipment, settings: Settings) -> Iterator[Finding]:
    earpiece = equipment.earpiece
    if earpiece:
        yield Finding(f"Earpiece: {'working' if earpiece.working else 'not plugged in'}.")
    for game in map(games.load, games.NAMES):
        try:
            game.prepare(settings.house_rules(game.options))
        except UserError as error:
            yield Finding(str(error), False)


def _phones() -> Finding:
    """The game never needs them, so this is never a fault."""
    found = home_addresses()
    if not found:
        return Finding("Phones: no home network. To use phones, join the Wi-Fi.")
    others = f" Or try the option --phones {found[1]}." if found[1:] else ""
    return Finding(
        f"Phones: this computer is {found[0]}. If none gets through: "
        f"{advice.fix_for('phones')}{others}"
    )


def _echo(loop: Loop) -> Finding:
    _listen(loop, 0)
    loop.narrator.tell(_BAIT, lasts=Lasts.UNTIL_SAID)
    heard = []
    loop.trace.followers.append(lambda record: heard.append(record["kind"] == "heard"))
    _listen(loop, 0.7)
    loop.trace.followers.pop()
    if any(heard):
        fix = "Turn the speaker down, or move the microphone away from it."
        return Finding(f"Echo: I took my own voice for a player's. {fix}", False)
    return Finding("Echo: I ignore my own voice.")


def _level(loop: Loop, microphone: Microphone) -> Finding:
    loop.narrator.tell("From your seat, please say: seven.", lasts=Lasts.UNTIL_SAID)
    if not _listen(loop, _ANSWER_SECONDS, until_heard=True):
        return Finding("Level: not checked, as I heard no answer. If you spoke, move closer.")
    peak = float(np.abs(microphone.last_sound).max(initial=0))
    if peak < _FAINT_VOICE:
        return Finding("Level: faint. Move closer, or raise the input volume.")
    if peak > _CLIPPED:
        return Finding("Level: too loud. Lower the input volume.")
    return Finding("Level: good.")


def _listen(loop: Loop, seconds: float, until_heard: bool = False) -> bool:
    """Until this long after the narrator has finished."""
    clock, narrator = loop.clock, loop.narrator
    until = clock.now() + seconds
    while (speaking := narrator.busy and narrator.has_voice) or clock.now() < until:
        if speaking:
            until = clock.now() + seconds
        items = loop.poll(Expecting(MENU, a_person=False))
        if until_heard and any(isinstance(i, Said) and i.source is Source.VOICE for i in items):
            return True
    return False
