"""Puts commands in the order in which they began, however late each was recognised."""

from collections.abc import Iterable

from voicegame.engine.rules import Command, Source

LONGEST_WAIT = 3.0


class Timeline:
    def __init__(self) -> None:
        self._waiting: list[Command] = []

    def add(self, command: Command) -> None:
        self._waiting.append(command)

    def next(self, now: float, heard_until: float, timed: Iterable[Command] = ()) -> Command | None:
        """The next command to play, if its place in the order is certain.

        `timed` are the alarms and bots' plans as they now stand. A contested command waits until
        every microphone has been heard up to its moment, and holds back what began after it. The
        clock's own uncontested commands never wait: dice fall and the timer rings on time.
        """
        due = [command for command in timed if command.at <= now]
        held = False
        for command in sorted([*due, *self._waiting], key=lambda command: command.at):
            if command.contested and heard_until < command.at > now - LONGEST_WAIT:
                held = True
            elif not held or (command.source is Source.CLOCK and not command.contested):
                self._waiting = [other for other in self._waiting if other is not command]
                return command
        return None
