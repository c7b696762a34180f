"""Synthetic people. They choose as bots do, but can act only by speaking into the room."""

import math
from collections import Counter

from voicegame.base.advice import fix_for
from voicegame.base.errors import UserError
from voicegame.cli.demo.simulated_room import SimulatedRoom
from voicegame.cli.demo.wishes import Wish, wishes
from voicegame.engine.rules import SEATS, Data
from voicegame.sound.clips import Clip
from voicegame.speech.synthesis import Speech
from voicegame.table.sitting import Sitting

_PITCHES = dict(zip(SEATS, (1.12, 0.94, 1.2, 1.04), strict=True))
_RATES = (150, 130, 170, 115)
_REACTION = 0.4
_UNHEARD_AFTER = 1.5


def voice_of(
    speech: Speech, seat: str, words: str, attempt: int = 0, own_pitch: bool = True
) -> Clip:
    """Someone who was not understood says it a little differently."""
    clip = speech.render(f"{words}.", _RATES[attempt % len(_RATES)], "").result()
    if clip is None:
        raise UserError(f"There is no voice to speak with. {fix_for('voice')}")
    pitch = _PITCHES[seat] if own_pitch and attempt < 2 else 1.0
    return Clip(clip.samples, round(clip.rate * pitch))


class Players:
    def __init__(self, room: SimulatedRoom, speech: Speech, sitting: Sitting) -> None:
        self._room, self._speech, self._sitting = room, speech, sitting
        self._free_at = 0.0
        self._shouted_at: dict[str, float] = {}
        self._attempts: Counter[str] = Counter()
        self._as_of_move = -1
        self._wishes: list[Wish] = []
        self._understood = True
        room.each_step.append(lambda sound: self._step())
        room.loop.trace.followers.append(self._notice)

    def _notice(self, record: Data) -> None:
        if record["kind"] == "heard":
            parse = self._sitting.phrasebook.parse
            heard, meant = parse(record["text"]), (parse(wish.words) for wish in self._wishes)
            self._understood = any(
                heard and wish and (heard.name, heard.slots) == (wish.name, wish.slots)
                for wish in meant
            )

    def _step(self) -> None:
        room, sitting, now = self._room, self._sitting, self._room.now()
        if self._as_of_move != sitting.moves:
            self._as_of_move, self._wishes = sitting.moves, wishes(sitting)
            self._attempts.clear()
        for wish in self._wishes:
            rested = now > self._shouted_at.get(wish.seat, -math.inf) + 2 * _UNHEARD_AFTER
            if wish.at is not None and sitting.now >= wish.at and rested:
                self._shouted_at[wish.seat] = now
                self._say(wish.seat, wish.words)
        if room.is_speaking():
            self._free_at = now + _UNHEARD_AFTER
        elif room.loop.narrator.busy or not sitting.pace.awaiting_person:
            self._free_at = now + _REACTION
        elif now >= self._free_at and sitting.match.result is None:
            self._take_the_floor()

    def _take_the_floor(self) -> None:
        sitting = self._sitting
        wish = next((wish for wish in self._wishes if wish.at is None), None)
        seat = wish.seat if wish else sitting.header.setup.people[0]
        if sitting.clock.paused:
            self._say(seat, "carry on")
        elif self._room.loop.expecting.question and not sitting.clock.running:
            # A question that follows a mishearing is not one that they wanted.
            self._say(seat, "yes" if self._understood else "no")
        elif wish:
            self._say(seat, wish.words)

    def _say(self, seat: str, words: str) -> None:
        # The fallback cannot follow a voice that has been shifted in pitch.
        own_pitch = not self._room.recognizer.is_fallback
        self._room.speak(
            seat, voice_of(self._speech, seat, words, self._attempts[words], own_pitch)
        )
        self._attempts[words] += 1
