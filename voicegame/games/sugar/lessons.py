"""The tutorial: one thing to try in each turn, chosen to fit the hand."""

from collections.abc import Iterator

from voicegame.contract.cue import Cue, Lasts
from voicegame.games.sugar.cards import ORANGE, PURPLE, by_colour
from voicegame.games.sugar.wording import SugarScene, hand_of, say


def next_lesson(scene: SugarScene, seat: str) -> list[Cue]:
    for topic, words in _fitting(scene, seat):
        taught = f"sugar_lesson_{scene.setup.seed}_{topic}"
        if not scene.manner.counts[taught]:
            scene.manner.counts[taught] += 1
            return [say(words, to=seat, lasts=Lasts.UNTIL_MOVE)]
    return []


def _fitting(scene: SugarScene, seat: str) -> Iterator[tuple[str, str]]:
    view = scene.view
    held = by_colour(hand_of(scene, seat))
    rivals = view.rivals(seat)
    weakest = min(rivals, key=lambda rival: view.health[rival])
    hurt = view.is_hurt(seat)
    partner = next((each for each in view.partners(seat) if each != weakest), None)
    if view.turns_begun[seat] == 1:
        rival = next((each for each in rivals if each in held), rivals[0])
        yield "attack", f"You hold {rival} cards, and they hurt {rival}. Say: attack {rival}."
        return
    if hurt and seat in held:
        yield "heal", f"You're hurt, and {seat} cards heal you. Say: heal me."
    if PURPLE in held:
        yield "purple", f"Purple attacks anyone. Say: attack {weakest} with purple."
    if partner:
        yield "pact", f"Before moving, find an ally. Say: offer {partner} a pact."
    if hurt and ORANGE in held and view.orange_heals:
        yield "orange", "Orange heals anyone. Say: heal me with orange."
    yield "swap", f"A turn can also change cards. Say: swap my {next(reversed(held))}."
    yield "questions", "You can always ask for health, or my cards. Try: what can I do."
    if partner:
        yield "deals", "You can also trade cards, or make a promise. Say: offer a deal."
    yield "end", "That's the whole game. Now go for the candy!"
