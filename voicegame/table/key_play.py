"""Turns a game's keys into intents, by way of numbered lists where it has many moves."""

import math
from dataclasses import replace
from typing import cast

from voicegame.base.clock import Clock
from voicegame.contract.cue import Cue, Lasts
from voicegame.contract.game import Choices, KeyRole
from voicegame.engine.rules import SEATS, Source
from voicegame.input.expecting import Question
from voicegame.input.items import Key, Said
from voicegame.language.phrasebook import Intent
from voicegame.loop.controls import Controls
from voicegame.narration.narrator import Narrator
from voicegame.table.sitting import Sitting

_MOVE_KEYS = ("go", "enter", "seat")
# Presses this close are one run, made without listening.
_RUN_GAP = 1.25


class KeyPlay:
    def __init__(
        self, sitting: Sitting, clock: Clock, narrator: Narrator, controls: Controls
    ) -> None:
        self._sitting, self._clock = sitting, clock
        self._narrator, self._controls = narrator, controls
        self._lists: list[Choices] = []
        self._raced_at = self._pressed_at = -math.inf

    def follow_the_race(self) -> None:
        """Note whether a race is on. Call before each poll."""
        if self._sitting.racing:
            self._raced_at = self._clock.now()

    def open_list(self) -> Question | None:
        """The numbered list that the keys are in."""
        if not self._lists:
            return None
        top = self._lists[-1]
        return Question(top.prompt, [label for label, _ in top.entries], top.to, bool(top.to))

    def close_lists(self) -> None:
        self._lists = []

    def handle(self, key: Key, asked: bool) -> Said | None:
        """The words that a key stands for, if any. `asked`: the conversation has a question."""
        role, seat = key.role, key.seat
        stopped = self._sitting.is_stopped
        if role == "pause" or (stopped and role in ("go", "enter")):
            return self._act(_common("continue" if stopped else "pause"), key)
        if role == "back":
            return self._step_back(key)
        if role.isdigit() and self._lists:
            return self._choose(int(role), key)
        if role == "enter" and asked:
            return self._act(_common("yes"), key)
        if role.isdigit() and int(role) > len(SEATS):
            self._controls.refuse_key()
            return None
        if role.isdigit():
            role, seat = "seat", SEATS[int(role) - 1]
        self._lists = []
        then = replace(self._sitting.scene(), now=self._sitting.clock.reading(key.at))
        script = self._sitting.game.script
        just_raced = key.at < self._raced_at + self._sitting.pacing.settling
        if role in _MOVE_KEYS:
            backdrop, in_a_run = script.backdrop(then), key.at < self._pressed_at + _RUN_GAP
            self._pressed_at = key.at
            if just_raced and not backdrop.racing:
                self._narrator.chime("refused", "Too late.")
                return None
            if in_a_run and backdrop.weighty:
                self._narrator.chime("refused")
                if not self._narrator.busy:
                    self._narrator.say([Cue("Stop a moment, and choose."), *script.asking(then)])
                return None
        return self._act(script.key(cast(KeyRole, role), seat, then), key, seat)

    def _act(self, action: Intent | Choices, key: Key, seat: str | None = None) -> Said | None:
        if isinstance(action, Intent):
            return Said(action, key.at, Source.KEY, key.seat or seat)
        self._lists.append(action)
        numbered = [f"{n}, {label}." for n, (label, _) in enumerate(action.entries, 1)]
        self._narrator.cut(Lasts.UNTIL_MOVE)
        self._narrator.say([Cue(" ".join([action.prompt, *numbered]), to=action.to)])
        return None

    def _choose(self, number: int, key: Key) -> Said | None:
        entries = self._lists[-1].entries
        if number <= len(entries):
            return self._act(entries[number - 1][1], key)
        self._narrator.reply("No such choice. Full stop repeats the list.", "refused")
        return None

    def _step_back(self, key: Key) -> Said | None:
        if len(self._lists) > 1:
            self._lists.pop()
            return self._act(self._lists.pop(), key)
        if self._lists:
            self._lists = []
            self._narrator.reply("Closed. Space lists your moves.")
        elif self._sitting.is_asking:
            return self._act(_common("no"), key)
        else:
            self._controls.refuse_key()
        return None


def _common(name: str) -> Intent:
    return Intent(name, name)
