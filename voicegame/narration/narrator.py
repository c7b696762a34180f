"""What to say now, what to drop and what to repeat."""

from __future__ import annotations

import contextlib
import math
import sys
from collections import deque
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from voicegame.base import advice
from voicegame.base.clock import Clock
from voicegame.base.usertext import plain
from voicegame.contract.cue import Cue, Lasts
from voicegame.equipment.equipment import Equipment
from voicegame.language.agreement import with_plural_verbs
from voicegame.language.sayings import Sayings, as_it_sounds
from voicegame.narration.trace import Trace
from voicegame.speech.diction import breaths_of
from voicegame.speech.screen_reader import Line, ScreenReader
from voicegame.store import settings as options
from voicegame.store.settings import Settings

if TYPE_CHECKING:
    from voicegame.sound.clips import Clip
    from voicegame.sound.devices import Output
    from voicegame.speech.natural_voice import NaturalVoice
    from voicegame.speech.passage import Passage

DISK_FULL = "The disk is full, so I have lost my voice. Delete some files, and it will come back."
NATURAL_VOICE_LOST = (
    "My natural voice has failed, so I'll use this one."
    " If that happens again, run: voicegame narrator."
)
BRISK = 1.2
PANS = {"red": -1.0, "blue": -0.33, "green": 0.33, "yellow": 1.0}
_BREATH = 0.15
# Words begin this far into their sound, while it fades.
_SOUND_LEAD = 0.7
# Words that are later than this stop the clock. The system's voice is seldom worth stopping for.
_SYSTEM_GRACE, _NATURAL_GRACE = 0.3, 0.02
# A move this soon after a line began was not an answer to it.
_NOTICED = 1.0
_REMEMBERED = 50


def write_out(text: str) -> None:
    with contextlib.suppress(OSError, ValueError):  # The terminal may have been closed.
        sys.stdout.write(text)
        sys.stdout.flush()


def print_lines(lines: list[str]) -> None:
    """Print them in one write, since some screen readers break off at each."""
    write_out("".join(f"{line}\n" for line in lines))


def _sound(name: str) -> Clip | None:
    from voicegame.sound.clips import game_sound  # Text play loads no numpy.

    return game_sound(name)


@dataclass
class _Turn:
    cue: Cue
    words: Passage | None
    reader: ScreenReader | None = None
    """It says the words, in place of our voice."""
    due_at: float | None = None
    """When its next words should begin. None until its sound has."""
    began_at: float | None = None
    ends_at: float = math.inf


class Narrator:
    def __init__(
        self,
        clock: Clock,
        settings: Settings,
        trace: Trace,
        equipment: Equipment,
        printer: Callable[[list[str]], None] = print_lines,
        *,
        paced: bool = True,
        reader_running: bool = False,
    ) -> None:
        """Unpaced, lines take no time. Paced but voiceless, they take as long as reading would."""
        self._equipment, self._printer, self._reader_running = equipment, printer, reader_running
        self.keeps_secrets = False
        self._sayings: Callable[[], Sayings] = dict
        self._pairs: Collection[str] = ()
        self._confidant: Callable[[Cue], bool] = lambda cue: False
        self._captioner: Callable[[list[Cue]], None] = lambda cues: None
        self.caption = ""
        """The latest line that the whole room heard."""
        self._clock, self._settings, self._trace, self._paced = clock, settings, trace, paced
        self._queue: deque[_Turn] = deque()
        self._history: deque[list[Cue]] = deque(maxlen=_REMEMBERED)
        self._steps_back = 0
        self._voice_lost = self._printing_stopped = False
        self._restarts = 0
        self._last_read = Lasts.UNTIL_SAID
        self._failed_voice: NaturalVoice | None = None

    @property
    def has_sound(self) -> bool:
        return self._equipment.speaker is not None and self._equipment.speaker.working

    @property
    def has_voice(self) -> bool:
        return self.has_sound and not self._settings[options.SCREEN_READER]

    @property
    def is_heard(self) -> bool:
        """Lines are said as they fall due, by our voice or the player's screen reader."""
        return self.has_voice or self._reader() is not None

    @property
    def has_a_reader(self) -> bool:
        """A screen reader reads whatever is printed."""
        return self._reader_running or bool(self._settings[options.SCREEN_READER])

    @property
    def sayings(self) -> Sayings:
        """The family's word on how their names sound."""
        return self._sayings()

    @property
    def busy(self) -> bool:
        return bool(self._queue)

    @property
    def stops_clock(self) -> bool:
        if not self._queue:
            return False
        head = self._queue[0]
        grace = _NATURAL_GRACE if self._natural_voice() else _SYSTEM_GRACE
        late = head.due_at is not None and self._clock.now() > head.due_at + grace
        stuck = late and head.ends_at == math.inf and not (head.reader and head.began_at)
        return stuck or any(turn.cue.stops_clock for turn in self._queue)

    @property
    def saying(self) -> str:
        """The words now leaving the shared speaker."""
        head = self._queue[0] if self._queue else None
        voiced = head and (head.words or self._settings[options.SCREEN_READER])
        aloud = head and voiced and head.began_at is not None and not self._is_secret(head.cue)
        return head.cue.text if head and aloud else ""

    @property
    def last_said(self) -> str:
        """What "repeat" would say, but for secrets."""
        latest = self._history[-1] if self._history else []
        return " ".join(cue.text for cue in latest if not self._is_secret(cue))

    def say(self, cues: Iterable[Cue], remember: bool = True) -> None:
        cues = [self._audible(cue) for cue in cues]
        cues = [cue for cue in cues if not (self._is_secret(cue) and self._confidant(cue))]
        if any(cue.lasts is Lasts.UNTIL_BEGUN for cue in cues):
            self._drop(lambda turn: turn.cue.lasts is Lasts.UNTIL_BEGUN)
        public = [cue for cue in cues if not self._is_secret(cue)]
        self._captioner(public)
        lines = [cue.text for cue in public if cue.text]
        # A screen reader would say each printed line again, over our voice.
        doubled = self._reader_running and self.has_voice and not self._voice_lost
        if lines and not (doubled or self._reader()):
            self._printer(lines)
        if remember and any(cue.text for cue in cues):
            self._remember([cue for cue in cues if cue.text])
        for cue in cues:
            if cue.at_once:
                self._advance(_Turn(cue, None))
                if cue.text and self._reader():
                    self._queue.append(self._turn(replace(cue, sound="", at_once=False)))
            else:
                self._queue.append(self._turn(cue))
        self.update()

    def prepare(self, foresee: Callable[[], Iterable[str]]) -> None:
        """Have public lines that may come next rendered ahead of need, if the voice is slow."""
        if self.has_voice and (voice := self._natural_voice()):
            lines = (as_it_sounds(self.worded(line), self.sayings) for line in foresee())
            sentences = (sentence for line in lines for sentence in breaths_of(line))
            voice.prepare(sentences, self._settings.number(options.RATE))

    def tell(self, text: str, sound: str = "", lasts: Lasts = Lasts.UNTIL_COMMAND) -> None:
        """A line about the machine rather than the game, which never costs a player time."""
        self.say([Cue(text, sound, lasts=lasts, stops_clock=True)])

    def recite(self, cues: Iterable[Cue]) -> None:
        """A long piece that was asked for. The clock waits, and any command ends it."""
        self.say(replace(cue, stops_clock=True, teaches=True) for cue in cues)

    def reply(self, text: str, sound: str = "") -> None:
        """A passing remark: it cuts off stale speech, and "repeat" skips it."""
        self.cut(Lasts.UNTIL_COMMAND)
        self.say([Cue(text, sound)], remember=False)

    def print(self, line: str) -> None:
        """Print what is no use aloud, such as an address."""
        self._printer([line])

    def stop_printing(self) -> None:
        """Nor is the screen reader given any more, as it will read what the caller prints."""
        self.cut(Lasts.UNTIL_SAID)
        self._printer, self._printing_stopped = lambda lines: None, True

    def confide_in(self, confidant: Callable[[Cue], bool]) -> None:
        """It is offered each secret before the earpiece is, and returns whether it took it."""
        self._confidant = confidant

    def caption_with(self, captioner: Callable[[list[Cue]], None]) -> None:
        """It is given each public cue at once, without waiting for its turn to be said."""
        self._captioner = captioner

    def say_names_by(self, sayings: Callable[[], Sayings]) -> None:
        self._sayings = sayings

    def speak_of_pairs(self, pairs: Collection[str]) -> None:
        """Set the names, such as "Theo and Grandma", of the seats that two people share."""
        self._pairs = pairs

    def worded(self, line: str) -> str:
        """A script's line as it is said."""
        return with_plural_verbs(line, self._pairs)

    def keep_secrets(self, secret: bool) -> None:
        """Set whether a cue to one seat is for that seat alone, or for the whole room."""
        self.keeps_secrets = secret

    def interrupt(self, text: str, sound: str) -> None:
        """News that cannot wait. What must still be said comes after it."""
        unsaid = [turn for turn in self._queue if turn.cue.lasts >= Lasts.UNTIL_BEGUN]
        self.cut(Lasts.UNTIL_SAID)
        self.tell(text, sound)
        self._queue += [self._turn(turn.cue) for turn in unsaid]

    def chime(self, sound: str, caption: str = "") -> None:
        self.say([Cue(sound=sound, caption=caption, at_once=True)], remember=False)

    def cut(self, stale: Lasts) -> None:
        """Drop everything that lasts no longer than this, even in mid-word."""
        now = self._clock.now()

        def is_stale(turn: _Turn) -> bool:
            begun = turn.began_at is not None and now > turn.began_at + _NOTICED
            shortened = begun and turn.cue.lasts is Lasts.UNTIL_BEGUN
            return (Lasts.UNTIL_MOVE if shortened else turn.cue.lasts) <= stale

        self._drop(is_stale)
        reader = self._reader()
        if reader and not reader.tells_the_end and not self._queue and self._last_read <= stale:
            reader.stop()  # It may be slower than was reckoned.

    def repeat(self, step: int = 0) -> None:
        """Say the latest lines again, or step back (1) or forward (-1) through earlier ones."""
        wanted = max(0, self._steps_back + step) if step else 0
        self.cut(Lasts.UNTIL_SAID)
        if wanted >= len(self._history):
            self.say([Cue("That's as far back as I remember.")], remember=False)
            return
        self._steps_back = wanted
        self.say(self._history[-1 - wanted], remember=False)

    def update(self) -> None:
        if reader := self._equipment.reader:
            microphone = self._equipment.microphone
            reader.update(player_talking=microphone is not None and microphone.attending)
        while self._queue:
            head = self._queue[0]
            self._advance(head)
            if head.ends_at > self._clock.now():
                break
            self._queue.popleft()
        if self._equipment.speech and self._equipment.speech.restarts > self._restarts:
            self._restarts = self._equipment.speech.restarts
            self.tell("My voice broke off, and is back.", "fault", Lasts.UNTIL_SAID)
        voice = self._equipment.natural_voice
        if voice and voice.failed and voice is not self._failed_voice:
            self._failed_voice = voice
            self.say([Cue(NATURAL_VOICE_LOST, lasts=Lasts.UNTIL_SAID, stops_clock=True)], False)

    def flush(self) -> None:
        """Empty the queue on leaving. With no voice, its lines were read as they were printed."""
        for turn in self._queue:
            if turn.began_at is None and turn.words is None and turn.reader is None:
                self._advance(turn)
        self._queue.clear()

    def _drop(self, is_stale: Callable[[_Turn], bool]) -> None:
        for turn in filter(is_stale, self._queue):
            if turn.began_at is not None:
                for output in self._equipment.outputs:
                    output.hush()
                if turn.reader:
                    turn.reader.stop()
            if turn.words:
                turn.words.cancel()
        self._queue = deque(turn for turn in self._queue if not is_stale(turn))

    def _is_secret(self, cue: Cue) -> bool:
        return cue.to is not None and self.keeps_secrets

    def _audible(self, cue: Cue) -> Cue:
        text = self.worded(plain(cue.text or ("" if self.has_sound and cue.sound else cue.caption)))
        return cue if text == cue.text else replace(cue, text=text)

    def _remember(self, cues: list[Cue]) -> None:
        # The earpiece moves on, so a secret can be repeated only until something else is said.
        if self._history:
            public = [cue for cue in self._history.pop() if not self._is_secret(cue)]
            self._history.extend([public] if public else [])
        fresh = {"sound": "", "lasts": Lasts.UNTIL_COMMAND, "at_once": False, "pauses": False}
        self._history.append([replace(cue, **fresh) for cue in cues])  # type: ignore[arg-type]
        self._steps_back = 0

    def _rate(self, cue: Cue) -> int:
        rate = self._settings.number(options.RATE)
        return max(rate, min(400, round(rate * BRISK))) if cue.brisk else rate

    def _natural_voice(self) -> NaturalVoice | None:
        voice = self._equipment.natural_voice
        return voice if voice and not voice.failed and not self._settings[options.VOICE] else None

    def _reader(self) -> ScreenReader | None:
        reader = self._equipment.reader
        in_use = self._settings[options.SCREEN_READER] and not self._printing_stopped
        return reader if reader and reader.name and in_use else None

    def _turn(self, cue: Cue) -> _Turn:
        is_for_all = cue.text and not self._is_secret(cue)
        return _Turn(cue, self._render(cue), self._reader() if is_for_all else None)

    def _render(self, cue: Cue) -> Passage | None:
        speech, settings = self._equipment.speech, self._settings
        if speech is None or not cue.text or not (self.has_voice or self._is_secret(cue)):
            return None
        from voicegame.speech.passage import Delivery, Passage  # Text play loads no numpy.

        usual_rate, voice = settings.number(options.RATE), settings.text(options.VOICE)
        delivery = Delivery(self._rate(cue), usual_rate, voice, private=cue.to is not None)
        return Passage(
            as_it_sounds(cue.text, self.sayings), delivery, speech, self._natural_voice()
        )

    def _output_for(self, cue: Cue) -> Output | None:
        output = self._equipment.earpiece if self._is_secret(cue) else self._equipment.speaker
        return output if output and output.working and self._paced else None

    def _advance(self, turn: _Turn) -> None:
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
        if turn.reader and turn.reader is not self._reader():
            turn.reader = None
            self._printer([cue.text])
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

    def _begin(self, turn: _Turn) -> None:
        if turn.began_at is None:
            turn.began_at = self._clock.now()
            if turn.cue.text and not self._is_secret(turn.cue):
                self.caption = turn.cue.text
                self._trace.write(turn.began_at, "said", text=turn.cue.text)

    def _hand_over(self, turn: _Turn, reader: ScreenReader) -> None:
        if turn.began_at is None:
            self._begin(turn)
            text, rate = turn.cue.text, self._settings.number(options.RATE)
            spoken, faster = as_it_sounds(text, self.sayings), rate - int(options.RATE.default)
            reader.say(Line(spoken, text, rate, faster, turn.cue.lasts <= Lasts.UNTIL_MOVE))
            self._last_read = turn.cue.lasts
        elif not reader.is_saying:
            turn.ends_at = self._clock.now()

    def _rendered(self, turn: _Turn) -> Clip | None:
        if turn.words is None:
            return None
        words = turn.words.take()
        if words is None and not self._voice_lost:
            full = self._equipment.speech is not None and self._equipment.speech.disk_is_full
            sound = "spoken/disk-full" if full else "fault"
            self._advance(_Turn(Cue(sound=sound), None))
            lacking = f"I have no voice, so I can only print. {advice.fix_for('voice')}"
            self._printer([DISK_FULL if full else lacking])
            if self._reader_running and not self._is_secret(turn.cue):
                self._printer([turn.cue.text])
        self._voice_lost = words is None
        return words
