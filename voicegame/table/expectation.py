"""What the ear and the loop are to wait for, at this moment of a game."""

from voicegame.input.expecting import Expecting, Question
from voicegame.table.sitting import Sitting


def expecting(
    sitting: Sitting, question: Question | None = None, listed: Question | None = None
) -> Expecting:
    backdrop, pace = sitting.backdrop, sitting.pace
    return Expecting(
        sitting.phrasebook,
        question,
        ("continue",) if sitting.clock.paused else backdrop.expected,
        sitting.racing,
        backdrop.racers,
        sitting.speakers,
        pace.next_due,
        pace.awaiting_person,
        takes_moves=True,
        listed=listed,
    )
