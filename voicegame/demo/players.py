"""Synthetic people. They choose as bots do, but can act only by speaking into the room."""

from collections import Counter

from voicegame.demo.room import Room
from voicegame.engine import SEATS, Plan
from voicegame.errors import UserError
from voicegame.sound.clips import Clip
from voicegame.sound.speech import Speech
from voicegame.system import fix_for
from voicegame.table.sitting import Sitting

_PITCHES = dict(zip(SEATS, (1.12, 0.94, 1.2, 1.04), strict=True))
_RATES = (150, 130, 170, 115)
_REACTION = 0.4
_UNHEARD_AFTER = 1.5


def voice_of(speech: Speech, seat: str, words: str, attempt: int = 0) -> Clip:
    """Someone who was not understood says it a little differently."""
    clip = speech.render(f"{words}.", _RATES[attempt % len(_RATES)], "").result()
    if clip is None:
        raise UserError(f"There is no voice to speak with. {fix_for('voice')}")
    pitch = _PITCHES[seat] if attempt < 2 else 1.0
    return Clip(clip.samples, round(clip.rate * pitch))


class Players:
    def __init__(self, room: Room, speech: Speech, sitting: Sitting, strength: str) -> None:
        self._room, self._speech, self._sitting, self._strength = room, speech, sitting, strength
        self._free_at = 0.0
        self._spoke_at: dict[str, float] = {}
        self._attempts: Counter[str] = Counter()
        self._as_of_move = -1
        self._plans: list[tuple[str, Plan]] = []
        room.each_step.append(lambda sound: self._step())

    def _step(self) -> None:
        room, sitting, now = self._room, self._sitting, self._room.now()
        if self._as_of_move != sitting.moves:
            self._think()
        if room.is_speaking():
            self._free_at = now + _UNHEARD_AFTER
        elif room.loop.narrator.busy:
            self._free_at = now + _REACTION
        for seat, plan in self._plans:
            rested = now > self._spoke_at.get(seat, -_UNHEARD_AFTER) + 2 * _UNHEARD_AFTER
            if plan.at is not None and sitting.now >= plan.at and rested:
                self._spoke_at[seat] = now
                self._say(seat, sitting.game.script.words_for(plan, seat, sitting.scene()))
        unhurried = [(seat, plan) for seat, plan in self._plans if plan.at is None]
        if now < self._free_at or room.is_speaking() or sitting.match.result is not None:
            return
        seat = unhurried[0][0] if unhurried else sitting.header.setup.people[0]
        if sitting.paused:
            self._say(seat, "carry on")
        elif room.loop.question_open and not sitting.stopwatch.running:
            self._say(seat, "yes")
        elif unhurried:
            self._say(seat, sitting.game.script.words_for(unhurried[0][1], seat, sitting.scene()))

    def _think(self) -> None:
        sitting = self._sitting
        self._as_of_move = sitting.moves
        self._attempts.clear()
        self._plans = sitting.plans_for(dict.fromkeys(sitting.header.setup.people, self._strength))

    def _say(self, seat: str, words: str) -> None:
        self._room.speak(seat, voice_of(self._speech, seat, words, self._attempts[words]))
        self._attempts[words] += 1
