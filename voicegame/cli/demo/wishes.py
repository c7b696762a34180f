"""What sensible people would say next: a bot's choices, put into words."""

from dataclasses import dataclass

from voicegame.contract.game import Choices
from voicegame.engine.rules import Command, Refusal
from voicegame.table.sitting import Sitting


@dataclass(frozen=True)
class Wish:
    seat: str
    words: str
    at: float | None = None
    """On the game clock, in a race. Otherwise it is said at the next lull."""


def wishes(sitting: Sitting, strength: str = "steady") -> list[Wish]:
    script, scene, match = sitting.game.script, sitting.scene(), sitting.match
    people = [seat for seat in match.rules.waiting_for(match.state) if seat in match.setup.people]
    found = []
    for seat, plan in sitting.schedule.plans_for(dict.fromkeys(people, strength)):
        command = Command(plan.name, plan.args, seat, sitting.now)
        if plan.at is not None or not isinstance(match.judge(command), Refusal):
            found.append(Wish(seat, script.words_for(plan, seat, scene), plan.at))
    if found or not people or script.backdrop(scene).racing:
        return found
    # No bot would act, or a person may not do as it would. The Space key always offers something.
    action = script.key("go", None, scene)
    while isinstance(action, Choices):
        action = action.entries[0][1]
    return [Wish(people[0], action.text)]
