"""What to say now, what to drop and what to repeat."""

from __future__ import annotations

import contextlib
import sys
from collections import deque
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from voicegame.base.clock import Clock
from voicegame.base.usertext import plain
from voicegame.contract.cue import Cue, Lasts
from voicegame.equipment.equipment import Equipment
from voicegame.language.agreement import with_plural_verbs
from voicegame.language.sayings import Sayings, as_it_sounds
from voicegame.narration.trace import Trace
from voicegame.narration.voicing import Turn, Voicing, Wording
from voicegame.speech.diction import breaths_of
from voicegame.store import settings as options
from voicegame.store.settings import Settings

if TYPE_CHECKING:
    from voicegame.speech.natural_voice import NaturalVoice

NATURAL_VOICE_LOST = (
    "My natural voice has failed, so I'll use this one."
    " If that happens again, run: voicegame narrator."
)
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
        self._clock, self._settings = clock, settings
        wording = Wording(self._is_secret, self._as_it_sounds, lambda lines: self._printer(lines))
        self._voicing = Voicing(
            clock, settings, trace, equipment, wording, paced=paced, reader_running=reader_running
        )
        self._queue: deque[Turn] = deque()
        self._history: deque[list[Cue]] = deque(maxlen=_REMEMBERED)
        self._steps_back = 0
        self._restarts = 0
        self._failed_voice: NaturalVoice | None = None

    @property
    def has_sound(self) -> bool:
        return self._voicing.has_sound

    @property
    def has_voice(self) -> bool:
        return self._voicing.has_voice

    @property
    def caption(self) -> str:
        """The latest line that the whole room heard."""
        return self._voicing.caption

    @property
    def is_heard(self) -> bool:
        """Lines are said as they fall due, by our voice or the player's screen reader."""
        return self.has_voice or self._voicing.reader() is not None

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
        stuck = bool(self._queue) and self._voicing.is_late(self._queue[0])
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
        doubled = self._reader_running and self.has_voice and not self._voicing.voice_lost
        if lines and not (doubled or self._voicing.reader()):
            self._printer(lines)
        if remember and any(cue.text for cue in cues):
            self._remember([cue for cue in cues if cue.text])
        for cue in cues:
            if cue.at_once:
                self._voicing.advance(Turn(cue, None))
                if cue.text and self._voicing.reader():
                    self._queue.append(self._voicing.turn(replace(cue, sound="", at_once=False)))
            else:
                self._queue.append(self._voicing.turn(cue))
        self.update()

    def prepare(self, foresee: Callable[[], Iterable[str]]) -> None:
        """Have public lines that may come next rendered ahead of need, if the voice is slow."""
        if self.has_voice and (voice := self._voicing.natural_voice()):
            lines = (self._as_it_sounds(self.worded(line)) for line in foresee())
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
        self._printer = lambda lines: None
        self._voicing.leave_the_reader()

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
        self._queue += [self._voicing.turn(turn.cue) for turn in unsaid]

    def chime(self, sound: str, caption: str = "") -> None:
        self.say([Cue(sound=sound, caption=caption, at_once=True)], remember=False)

    def cut(self, stale: Lasts) -> None:
        """Drop everything that lasts no longer than this, even in mid-word."""
        now = self._clock.now()

        def is_stale(turn: Turn) -> bool:
            begun = turn.began_at is not None and now > turn.began_at + _NOTICED
            shortened = begun and turn.cue.lasts is Lasts.UNTIL_BEGUN
            return (Lasts.UNTIL_MOVE if shortened else turn.cue.lasts) <= stale

        self._drop(is_stale)
        if not self._queue:
            self._voicing.cut_the_reader(stale)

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
            self._voicing.advance(head)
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
                self._voicing.advance(turn)
        self._queue.clear()

    def _drop(self, is_stale: Callable[[Turn], bool]) -> None:
        for turn in filter(is_stale, self._queue):
            self._voicing.stop(turn)
        self._queue = deque(turn for turn in self._queue if not is_stale(turn))

    def _is_secret(self, cue: Cue) -> bool:
        return cue.to is not None and self.keeps_secrets

    def _as_it_sounds(self, text: str) -> str:
        return as_it_sounds(text, self.sayings)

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
