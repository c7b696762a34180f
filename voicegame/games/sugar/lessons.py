"""The tutorial: one thing to try in each turn, chosen to fit the hand, and then the rest."""

from collections.abc import Iterator, Sequence

from voicegame.contract.cue import Cue, Lasts
from voicegame.engine.events import Event, GameOver, find
from voicegame.games.sugar import events, reports
from voicegame.games.sugar.cards import ORANGE, PURPLE, by_colour
from voicegame.games.sugar.promises import off_limits
from voicegame.games.sugar.wording import SugarScene, called, hand_of, name, news, say

# Each topic in a sentence, for when the cards gave no turn to try it in.
_IN_SHORT = {
    "attack": "A rival's colour attacks them.",
    "heal": "Your own colour heals you.",
    "purple": "Purple attacks anyone.",
    "orange": "Orange heals anyone, until only two are left.",
    "swap": "A turn can swap cards instead.",
    "pact": "Before moving, you can offer a pact, to share a rival's candy.",
    "deals": "For a truce, a bargain or a trade, say: offer a deal.",
    "questions": "If you're lost, ask: what can I do.",
}


def next_lesson(scene: SugarScene, seat: str) -> list[Cue]:
    for topic, words in _fitting(scene, seat):
        if _is_new(topic, scene):
            return [say(words, to=seat, lasts=Lasts.UNTIL_MOVE)]
    if _is_new("end", scene):
        # What cannot be tried with two left waits for the parting words.
        later = () if len(scene.view.living) > 2 else ("orange", "pact", "deals")
        rest = news(*_untaught(scene, later), "That's the whole game. Now go for the candy!")
        return [rest, reports.prompt(scene, seat)]
    return []


def parting_lesson(move: Sequence[Event], scene: SugarScene) -> list[Cue]:
    """All that is still untaught, once the pupil has had their last turn."""
    view = scene.view
    out = find(events.KnockedOut, move) and not view.living_people
    if view.rules.get("lesson") and (out or find(GameOver, move)) and (rest := _untaught(scene)):
        return [news("For next time.", *rest)]
    return []


def _is_new(topic: str, scene: SugarScene) -> bool:
    """It is then taken as taught."""
    taught = f"sugar_lesson_{scene.setup.seed}_{topic}"
    scene.manner.counts[taught] += 1
    return scene.manner.counts[taught] == 1


def _untaught(scene: SugarScene, besides: Sequence[str] = ()) -> list[str]:
    return [words for t, words in _IN_SHORT.items() if t not in besides and _is_new(t, scene)]


def _fitting(scene: SugarScene, seat: str) -> Iterator[tuple[str, str]]:
    view = scene.view
    held = by_colour(hand_of(scene, seat))
    rivals = view.rivals(seat)
    friends = off_limits(view, seat)
    weakest = min(rivals, key=lambda rival: (rival in friends, view.health[rival]))
    hurt = view.is_hurt(seat)
    partner = next((each for each in view.partners(seat) if each != weakest), None)
    if view.turns_begun[seat] == 1:
        rival = next((each for each in rivals if each in held), rivals[0])
        hurts = f"You hold {rival} cards, and they hurt {name(scene, rival)}."
        yield "attack", f"{hurts} Say: attack {called(scene, rival)}."
        return
    # A pact comes early, since the first knock-out can leave nobody to make one with.
    if partner:
        pact = f"offer {called(scene, partner)} a pact against {called(scene, weakest)}"
        yield "pact", f"Before moving, find an ally, to share a rival's candy. Say: {pact}."
    if hurt and seat in held:
        yield "heal", f"You're hurt, and {seat} cards heal you. Say: heal me."
    if PURPLE in held:
        yield "purple", f"Purple attacks anyone. Say: attack {called(scene, weakest)} with purple."
    if hurt and ORANGE in held and view.orange_heals:
        yield "orange", "Orange heals anyone. Say: heal me with orange."
    yield "swap", f"A turn can also change cards. Say: swap my {next(reversed(held))}."
    if partner:
        yield "deals", f"You can also make peace. Say: a truce with {called(scene, partner)}."
    yield "questions", "You can always ask for health, or my cards. Try: what can I do."
