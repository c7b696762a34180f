"""Gives one cue its sound, and its words by our voice or the player's screen reader."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from voicegame.base import advice
from voicegame.base.clock import Clock
from voicegame.contract.cue import Cue, Lasts
from voicegame.equipment.equipment import Equipment
from voicegame.narration.trace import Trace
from voicegame.speech.screen_reader import Line, ScreenReader
from voicegame.store import settings as options
from voicegame.store.settings import Settings

if TYPE_CHECKING:
    from voicegame.sound.clips import Clip
    from voicegame.sound.devices import Output
    from voicegame.speech.natural_voice import NaturalVoice
    from voicegame.speech.passage import Passage

DISK_FULL = "The disk is full, so I have lost my voice. Delete some files, and it will come back."
BRISK = 1.2
PANS = {"red": -1.0, "blue": -0.33, "green": 0.33, "yellow": 1.0}
_BREATH = 0.15
# Words begin this far into their sound, while it fades.
_SOUND_LEAD = 0.7
# Words that are later than this stop the clock. The system's voice is seldom worth stopping for.
_SYSTEM_GRACE, _NATURAL_GRACE = 0.3, 0.02


def _sound(name: str) -> Clip | None:
    from voicegame.sound.clips import game_sound  # Text play loads no numpy.

    return game_sound(name)


@dataclass
class Turn:
    cue: Cue
    words: Passage | None
    reader: ScreenReader | None = None
    """It says the words, in place of our voice."""
    due_at: float | None = None
    """When its next words should begin. None until its sound has."""
    began_at: float | None = None
    ends_at: float = math.inf


@dataclass(frozen=True)
class Wording:
    """What the narrator knows of a line. It can change while the line waits."""

    is_secret: Callable[[Cue], bool]
    as_it_sounds: Callable[[str], str]
    print: Callable[[list[str]], None]


class Voicing:
    def __init__(
        self,
        clock: Clock,
        settings: Settings,
        trace: Trace,
        equipment: Equipment,
        wording: Wording,
        *,
        paced: bool,
        reader_running: bool,
    ) -> None:
        self._clock, self._settings, self._trace = clock, settings, trace
        self._equipment, self._wording = equipment, wording
        self._paced, self._reader_running = paced, reader_running
        self.caption = ""
        self.voice_lost = self._reader_left = False
        self._last_read = Lasts.UNTIL_SAID

    @property
    def has_sound(self) -> bool:
        return self._equipment.speaker is not None and self._equipment.speaker.working

    @property
    def has_voice(self) -> bool:
        return self.has_sound and not self._settings[options.SCREEN_READER]

    def is_late(self, turn: Turn) -> bool:
        grace = _NATURAL_GRACE if self.natural_voice() else _SYSTEM_GRACE
        late = turn.due_at is not None and self._clock.now() > turn.due_at + grace
        return late and turn.ends_at == math.inf and not (turn.reader and turn.began_at)

    def stop(self, turn: Turn) -> None:
        if turn.began_at is not None:
            for output in self._equipment.outputs:
                output.hush()
            if turn.reader:
                turn.reader.stop()
        if turn.words:
            turn.words.cancel()

    def cut_the_reader(self, stale: Lasts) -> None:
        """One that does not tell the end of a line may be slower than was reckoned."""
        reader = self.reader()
        if reader and not reader.tells_the_end and self._last_read <= stale:
            reader.stop()

    def leave_the_reader(self) -> None:
        self._reader_left = True

    def _rate(self, cue: Cue) -> int:
        rate = self._settings.number(options.RATE)
        return max(rate, min(400, round(rate * BRISK))) if cue.brisk else rate

    def natural_voice(self) -> NaturalVoice | None:
        voice = self._equipment.natural_voice
        return voice if voice and not voice.failed and not self._settings[options.VOICE] else None

    def reader(self) -> ScreenReader | None:
        reader = self._equipment.reader
        in_use = self._settings[options.SCREEN_READER] and not self._reader_left
        return reader if reader and reader.name and in_use else None

    def turn(self, cue: Cue) -> Turn:
        is_for_all = cue.text and not self._wording.is_secret(cue)
        return Turn(cue, self._render(cue), self.reader() if is_for_all else None)

    def _render(self, cue: Cue) -> Passage | None:
        speech, settings = self._equipment.speech, self._settings
        if speech is None or not cue.text or not (self.has_voice or self._wording.is_secret(cue)):
            return None
        from voicegame.speech.passage import Delivery, Passage  # Text play loads no numpy.

        usual_rate, voice = settings.number(options.RATE), settings.text(options.VOICE)
        delivery = Delivery(self._rate(cue), usual_rate, voice, private=cue.to is not None)
        return Passage(self._wording.as_it_sounds(cue.text), delivery, speech, self.natural_voice())

    def _output_for(self, cue: Cue) -> Output | None:
        output = (
            self._equipment.earpiece if self._wording.is_secret(cue) else self._equipment.speaker
        )
        return output if output and output.working and self._paced else None

    def advance(self, turn: Turn) -> None:
        """Play its sound at once, and its words a sentence at a time as they are ready."""
        cue, now = turn.cue, self._clock.now()
        output, pan = self._output_for(cue), PANS.get(cue.seat or "", 0.0)
        if turn.due_at is None:
            turn.due_at = now + cue.delay
            if output and cue.sound and (sound := _sound(cue.sound)):
                output.play(sound, pan, cue.delay, cue.music)
                turn.due_at += sound.seconds * (_SOUND_LEAD if cue.text else 1)
        if turn.ends_at < math.inf or (turn.words and not turn.words.is_ready()):
            return
        if turn.reader and turn.reader is not self.reader():
            turn.reader = None
            self._wording.print([cue.text])
        if turn.reader:
            if now >= turn.due_at:
                self._hand_over(turn, turn.reader)
            return
        self._begin(turn)
        words, begins, rate = self._rendered(turn), max(now, turn.due_at), self._rate(cue)
        if output and words:
            output.play(words, pan, begins - now, True)
        if turn.words and words and not turn.words.finished:
            turn.due_at = begins + words.seconds + turn.words.gap
        elif not self._paced:
            turn.ends_at = now
        else:
            reading = words.seconds if words else len(cue.text.split()) * 60 / rate
            turn.ends_at = begins + reading + (_BREATH if cue.text else 0.0)

    def _begin(self, turn: Turn) -> None:
        if turn.began_at is None:
            turn.began_at = self._clock.now()
            if turn.cue.text and not self._wording.is_secret(turn.cue):
                self.caption = turn.cue.text
                self._trace.write(turn.began_at, "said", text=turn.cue.text)

    def _hand_over(self, turn: Turn, reader: ScreenReader) -> None:
        if turn.began_at is None:
            self._begin(turn)
            text, rate = turn.cue.text, self._settings.number(options.RATE)
            spoken, faster = self._wording.as_it_sounds(text), rate - int(options.RATE.default)
            reader.say(Line(spoken, text, rate, faster, turn.cue.lasts <= Lasts.UNTIL_MOVE))
            self._last_read = turn.cue.lasts
        elif not reader.is_saying:
            turn.ends_at = self._clock.now()

    def _rendered(self, turn: Turn) -> Clip | None:
        if turn.words is None:
            return None
        words = turn.words.take()
        if words is None and not self.voice_lost:
            full = self._equipment.speech is not None and self._equipment.speech.disk_is_full
            sound = "spoken/disk-full" if full else "fault"
            self.advance(Turn(Cue(sound=sound), None))
            lacking = f"I have no voice, so I can only print. {advice.fix_for('voice')}"
            self._wording.print([DISK_FULL if full else lacking])
            if self._reader_running and not self._wording.is_secret(turn.cue):
                self._wording.print([turn.cue.text])
        self.voice_lost = words is None
        return words
