"""Checks the table for voice play, aloud and in text, and gives the fix for each fault."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from voicegame import games
from voicegame.base import advice
from voicegame.base.errors import UserError
from voicegame.contract.cue import Lasts
from voicegame.engine.rules import Source
from voicegame.room.inputs import Said
from voicegame.room.loop import Loop
from voicegame.room.menu_phrases import MENU
from voicegame.room.microphone import Ears
from voicegame.store import settings as options

_BAIT = "This is an echo test. Stop. Help. Repeat. Pause. Three."
_ROOM_SECONDS = 1.0
_ANSWER_SECONDS = 5.0
_NOISY_ROOM, _FAINT_VOICE, _CLIPPED = 0.1, 0.005, 0.98


@dataclass(frozen=True)
class Finding:
    text: str
    ready: bool = True


def examine(loop: Loop) -> bool:
    """Whether the table is ready for voice play."""
    assert loop.equipment is not None and loop.ears is not None
    loop.watchdog = None  # It would report the same faults.
    loop.equipment.wait_until_settled()
    loop.ears.open = True
    faults = 0
    for finding in _findings(loop, loop.ears):
        faults += not finding.ready
        loop.narrator.tell(finding.text, "" if finding.ready else "fault", Lasts.UNTIL_SAID)
    verdict = "Not ready for voice play. Keys and typing work." if faults else "Ready to play."
    loop.narrator.tell(verdict, "" if faults else "take", Lasts.UNTIL_SAID)
    return not faults


def _findings(loop: Loop, ears: Ears) -> Iterator[Finding]:
    speaker, microphone = loop.narrator.speaker, ears.microphone
    _listen(loop, _ROOM_SECONDS if microphone.working else 0)
    room, silent = ears.level, ears.dead_for >= _ROOM_SECONDS / 2
    if speaker and not speaker.working:
        yield Finding(f"Speaker: none found. {advice.fix_for(speaker.fault or 'speaker')}", False)
    else:
        yield Finding("Speaker: working.")
    yield _voice(loop)
    yield _model(ears)
    yield from _files(loop)
    if not microphone.working:
        fix = advice.fix_for(microphone.fault or "microphone")
        yield Finding(f"Microphone: none found. {fix}", False)
    elif silent:
        yield Finding(f"Microphone: muted, or not allowed. {advice.fix_for('muted')}", False)
    elif ears.recognizer:
        noisy = " The room is loud, so move it away from the noise." if room > _NOISY_ROOM else ""
        yield Finding(f"Microphone: working.{noisy}")
        loop.use(MENU)
        if loop.narrator.has_voice:
            yield _echo(loop)
        yield _level(loop, ears)


def _voice(loop: Loop) -> Finding:
    speech, settings = loop.narrator.speech, loop.settings
    rate, voice = settings.number(options.RATE), settings.text(options.VOICE)
    if speech is None or not loop.wait_for(speech.render("Voice.", rate, voice).result):
        return Finding(f"Voice: none found. {advice.fix_for('voice')}", False)
    return Finding("Voice: working.")


def _model(ears: Ears) -> Finding:
    if ears.recognizer is None:
        return Finding("Hearing: no recogniser would load. Reinstall the game.", False)
    if not ears.recognizer.is_fallback:
        return Finding("Hearing: Vosk, the better ear.")
    return Finding("Hearing: PocketSphinx, the simpler ear. For Vosk, run: voicegame model.")


def _files(loop: Loop) -> Iterator[Finding]:
    earpiece = loop.narrator.earpiece
    if earpiece:
        yield Finding(f"Earpiece: {'working' if earpiece.working else 'not plugged in'}.")
    for game in map(games.load, games.NAMES):
        try:
            game.prepare(loop.settings.house_rules(game.options))
        except UserError as error:
            yield Finding(str(error), False)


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


def _level(loop: Loop, ears: Ears) -> Finding:
    loop.narrator.tell("From your seat, please say: seven.", lasts=Lasts.UNTIL_SAID)
    if not _listen(loop, _ANSWER_SECONDS, until_heard=True):
        return Finding("Level: not checked, as I heard no answer. If you spoke, move closer.")
    peak = float(np.abs(ears.last_sound).max(initial=0))
    if peak < _FAINT_VOICE:
        return Finding("Level: faint. Move closer, or raise the input volume.")
    if peak > _CLIPPED:
        return Finding("Level: too loud. Lower the input volume.")
    return Finding("Level: good.")


def _listen(loop: Loop, seconds: float, until_heard: bool = False) -> bool:
    """Until this long after the narrator has finished."""
    until = loop.clock.now() + seconds
    while loop.clock.now() < until or (loop.narrator.busy and loop.narrator.has_voice):
        if loop.narrator.busy and loop.narrator.has_voice:
            until = loop.clock.now() + seconds
        items = loop.poll(awaiting=False)
        if until_heard and any(isinstance(i, Said) and i.source is Source.VOICE for i in items):
            return True
    return False
