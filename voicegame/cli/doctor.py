"""Checks the table for voice play, aloud and in text, and gives the fix for each fault."""

import math
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from voicegame import games
from voicegame.base import advice
from voicegame.base.errors import UserError
from voicegame.cli.doctor_report import write_report
from voicegame.contract.cue import Lasts
from voicegame.engine.rules import Data, Source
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
_HEADSETS = {
    "none": "no headset's microphone is in use.",
    "spared": "I use another microphone, to spare your headset's sound.",
    "in use": "I use your headset's microphone, which makes it sound like a telephone.",
}


@dataclass(frozen=True)
class Finding:
    text: str
    ready: bool = True
    measured: Mapping[str, str] = field(default_factory=dict)
    for_strangers: str = ""
    """What the report says instead, where the text holds an address, a path or a name."""


def examine(loop: Loop, report: Path | None = None) -> bool:
    """Whether the table is ready for voice play."""
    microphone = loop.equipment.microphone
    assert microphone is not None
    loop.watchdog.dismiss()
    microphone.gate.hold_open()
    if loop.equipment.reader is None:
        loop.equipment.connect_reader(to_try_it=True)
    began = loop.clock.now()
    loop.wait_for_equipment()
    measured = {"Opening devices and models": f"{loop.clock.now() - began:.1f} s"}
    ready = True
    shareable: list[str] = []

    def write() -> None:
        if report:
            write_report(report, loop.equipment, loop.settings, measured, shareable)

    write()  # Now too, so that a file that cannot be written does not waste the examination.
    for finding in _findings(loop, microphone):
        ready &= finding.ready
        measured |= finding.measured
        shareable.append(finding.for_strangers or finding.text)
        _tell(loop, finding.text, "" if finding.ready else "fault")
    measured["Gaps in the microphone's sound"] = str(microphone.gaps)
    write()
    verdict = "Ready to play." if ready else "Not ready for voice play. Keys and typing work."
    written = " The report is written." if report else ""
    _tell(loop, verdict + written, "take" if ready else "")
    return ready


def _tell(loop: Loop, text: str, sound: str) -> None:
    narrator = loop.narrator
    narrator.tell(text, sound, Lasts.UNTIL_SAID)
    if narrator.is_heard and not narrator.has_voice and not sys.stdout.isatty():
        narrator.print(text)  # No screen reader will read a file or a pipe a second time.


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
    yield _screen_reader(loop)
    yield _model(microphone)
    if microphone.recognizer:
        yield _second_model(microphone.recognizer.second is not None, equipment.is_too_slow)
    yield from _files(equipment, loop.settings)
    yield _phones()
    if not device.working:
        fix = advice.fix_for(device.fault or "microphone")
        trouble = "it will not open" if advice.is_refusal(device.fault) else "none found"
        yield Finding(f"Microphone: {trouble}. {fix}", False)
    elif silent:
        yield Finding(f"Microphone: muted, or not allowed. {advice.fix_for('muted')}", False)
    elif microphone.recognizer:
        noisy = " The room is loud, so move it away from the noise." if room > _NOISY_ROOM else ""
        yield Finding(f"Microphone: working.{noisy}", measured={"The room": _decibels(room)})
        yield Finding(f"Bluetooth: {_HEADSETS[device.headset]}")
        yield _following(loop.settings)
        yield _other_programs(microphone)
        if loop.narrator.is_heard or microphone.gate.reader_is_aloud:
            yield _echo(loop, microphone)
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


def _screen_reader(loop: Loop) -> Finding:
    reader = loop.equipment.reader
    if reader is None or not reader.name:
        return Finding("Screen reader: none that I can speak through, so I print for one.")
    if not loop.settings[options.SCREEN_READER]:
        return Finding(f"Screen reader: {reader.name} can speak for me, in screen-reader mode.")
    timing = "" if reader.tells_the_end else ", so set my speed near its own"
    return Finding(f"Screen reader: I speak through {reader.name}{timing}.")


def _following(settings: Settings) -> Finding:
    named = [each.name for each in (options.SPEAKER, options.MICROPHONE) if settings[each]]
    if named:
        return Finding(f"Devices: I keep to the {' and '.join(named)} that you chose.")
    if settings[options.EARPIECE] and sys.platform != "linux":
        return Finding("Devices: I keep to this speaker, as you have an earpiece.")
    return Finding("Devices: I follow the system's choice.")


def _other_programs(microphone: Microphone) -> Finding:
    if microphone.reference.is_whole:
        return Finding("Other programs: I can cancel their sound.")
    return Finding("Other programs: I can't cancel their sound, so keep them quiet.")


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
            yield Finding(str(error), False, for_strangers=f"{game.title}: a file is faulty.")


def _phones() -> Finding:
    """The game never needs them, so this is never a fault."""
    found = home_addresses()
    if not found:
        return Finding("Phones: no home network. To use phones, join the Wi-Fi.")
    others = f" Or try the option --phones {found[1]}." if found[1:] else ""
    return Finding(
        f"Phones: this computer is {found[0]}. If none gets through: "
        f"{advice.fix_for('phones')}{others}",
        for_strangers=f"Phones: home networks found, {len(found)}.",
    )


def _echo(loop: Loop, microphone: Microphone) -> Finding:
    _listen(loop, 0)
    loop.narrator.tell(_BAIT, lasts=Lasts.UNTIL_SAID)
    heard = _listen(loop, 0.7)
    if microphone.gate.overhears_reader:
        return Finding("Echo: I can't cancel your screen reader, so use headphones, or Tab.")
    voice = "my own voice" if loop.narrator.has_voice else "your screen reader's voice"
    measured = {"The echo's delay": f"{1000 * microphone.echo_delay:.0f} ms"}
    if heard:
        fix = "Turn the speaker down, or move the microphone away from it."
        return Finding(f"Echo: I took {voice} for a player's. {fix}", False, measured)
    return Finding(f"Echo: I ignore {voice}.", measured=measured)


def _level(loop: Loop, microphone: Microphone) -> Finding:
    loop.narrator.tell("From your seat, please say: seven.", lasts=Lasts.UNTIL_SAID)
    if not (heard := _listen(loop, _ANSWER_SECONDS, until_heard=True)):
        return Finding("Level: not checked, as I heard no answer. If you spoke, move closer.")
    peak = float(np.abs(microphone.last_sound).max(initial=0))
    deciding = f"{1000 * (heard[-1]['decided'] - heard[-1]['end']):.0f} ms"
    measured = {"The voice's peak": _decibels(peak), "From its end to the decision": deciding}
    if peak < _FAINT_VOICE:
        return Finding("Level: faint. Move closer, or raise the input volume.", measured=measured)
    if peak > _CLIPPED:
        return Finding("Level: too loud. Lower the input volume.", measured=measured)
    return Finding("Level: good.", measured=measured)


def _decibels(level: float) -> str:
    return f"{20 * math.log10(max(level, 1e-6)):.0f} dB from full scale"


def _listen(loop: Loop, seconds: float, until_heard: bool = False) -> list[Data]:
    """Until this long after the narrator has finished. Returns the trace of what was heard."""
    clock, narrator = loop.clock, loop.narrator
    until, is_read = clock.now() + seconds, loop.settings[options.SCREEN_READER]
    records: list[Data] = []
    loop.trace.followers.append(records.append)
    while (speaking := narrator.busy and (narrator.has_voice or is_read)) or clock.now() < until:
        if speaking:
            until = clock.now() + seconds
        items = loop.poll(Expecting(MENU, a_person=False))
        if until_heard and any(isinstance(i, Said) and i.source is Source.VOICE for i in items):
            break
    loop.trace.followers.pop()
    # A typed line has no length.
    return [each for each in records if each["kind"] == "heard" and each["decided"] > each["onset"]]
