"""What the clock and the bots will do next, and when."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from voicegame.engine.rules import Bot, Command, Match, Plan, Source

# In piped play a bot this quick moves before the next line is read.
_PROMPT_BOT = 3.5
# What a bot's timer is charged for hearing each move, however long the telling really takes.
_LISTENING = 1.4


class Schedule:
    def __init__(self, match: Match[Any, Any], bot: Bot[Any], game_time: float) -> None:
        self.alarms: Sequence[Command] = ()
        self.bot_ready_at = game_time
        """When a bot under a timer begins to think. Any other waits for the narrator."""
        self._match, self._bot, self._quiet_since = match, bot, game_time
        self._plans: list[tuple[str, Plan]] = []
        self._questions = 0

    @property
    def waits_for_talk(self) -> bool:
        """A bot that is ready sits through one answer. More could keep it waiting for ever."""
        return self._questions <= 1 or not self.has_a_prompt_bot

    @property
    def has_a_prompt_bot(self) -> bool:
        return any(plan.at is None and plan.think <= _PROMPT_BOT for _, plan in self._plans)

    def plans_for(self, strengths: Mapping[str, str]) -> list[tuple[str, Plan]]:
        """What bots of these strengths would do next in these seats, the soonest first."""
        match = self._match
        plans = [
            (seat, plan)
            for seat in match.rules.waiting_for(match.state)
            if seat in strengths
            and (plan := self._bot(match.view(seat), seat, strengths[seat], match.chance))
        ]
        return sorted(plans, key=lambda entry: entry[1].think)

    def refresh(self, now: float) -> None:
        self.alarms = self._match.rules.alarms(self._match.state)
        self._quiet_since, self._plans = now, self.plans_for(self._match.setup.bots)
        self.forget_questions()

    def note_move(self, at: float, in_a_bots_turn: bool) -> None:
        self.bot_ready_at = at + _LISTENING * in_a_bots_turn

    def note_talk(self, now: float) -> None:
        self._quiet_since = now

    def note_question(self) -> None:
        self._questions += 1

    def forget_questions(self) -> None:
        self._questions = 0

    def drop(self, command: Command) -> None:
        self._plans = [(seat, plan) for seat, plan in self._plans if seat != command.seat]
        self.alarms = [alarm for alarm in self.alarms if alarm != command]

    def commands(self, under_a_timer: bool) -> Iterator[Command]:
        yield from self.alarms
        ready_at = self.bot_ready_at if under_a_timer else self._quiet_since
        for seat, plan in self._plans:
            at = ready_at + plan.think if plan.at is None else plan.at
            yield Command(plan.name, plan.args, seat, at, Source.BOT, plan.contested)
