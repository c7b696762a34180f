"""The program's first moments, in which the speaker starts while the games are still loading."""

import atexit
import sys

from voicegame.base import system
from voicegame.sound.devices import start_speaker_ahead

_SILENT_OPTIONS = {"--text", "--help", "-h"}


def main(argv: list[str] | None = None) -> int:
    status: int | None = None

    def leave() -> None:
        if status is not None:
            system.leave_without_unloading(status)

    if argv is None:
        atexit.register(leave)  # Registered first, so that it runs after the other clean-up.
    if argv is None and may_play_aloud(sys.argv[1:]):
        start_speaker_ahead()
    from voicegame.cli import commands

    status = commands.main(argv)
    return status


def may_play_aloud(arguments: list[str]) -> bool:
    """Only a guess, as the parser needs the games. A wrong one costs a moment."""
    first = arguments[0] if arguments else "play"
    is_play = first in ("play", "resume") or first.startswith("-")
    return is_play and _SILENT_OPTIONS.isdisjoint(arguments)
