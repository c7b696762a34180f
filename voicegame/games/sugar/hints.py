"""One good move, from what that seat may know."""

from voicegame.contract.cue import Cue, Lasts
from voicegame.contract.game import Move, Reply
from voicegame.engine.rules import Chance, Plan, rule_for
from voicegame.games.sugar import sentences
from voicegame.games.sugar.asking import Understood, ask
from voicegame.games.sugar.bot import advice
from voicegame.games.sugar.cards import picks_in
from voicegame.games.sugar.plays import effect
from voicegame.games.sugar.wording import SugarScene, move_words, passes_earpiece, say
from voicegame.language.phrasebook import Intent


def hint(intent: Intent, seat: str, scene: SugarScene) -> Understood:
    return ask(
        scene,
        _question(seat, scene),
        lambda answer: _move(seat, scene) if answer.name == "yes" else None,
        private=True,
    )


def for_a_child(scene: SugarScene) -> list[Cue]:
    """Unasked, and open until it is answered or the child does something else."""
    seat = _helped(scene)
    if seat is None or passes_earpiece(scene, seat) or scene.manner.counts[_declined(scene)]:
        return []
    return [say(_question(seat, scene), to=seat, lasts=Lasts.UNTIL_MOVE)]


def with_the_hand(reading: Reply, scene: SugarScene) -> Reply:
    """The hand, with a hint if it goes to an earpiece: asking shows that the child has that."""
    seat = _helped(scene)
    if not (seat and passes_earpiece(scene, seat) and reading.cues[-1].to == seat):
        return reading
    offer = hint(Intent("hint", ""), seat, scene)
    assert isinstance(offer, Reply)
    return Reply([*reading.cues, *offer.cues], offer.draft)


def answered(scene: SugarScene, agreed: bool) -> Understood | None:
    if not for_a_child(scene):
        return None
    if agreed:
        return _move(scene.view.turn or "", scene)
    scene.manner.counts[_declined(scene)] += 1
    return Reply([say("Say your own move.")])


def _helped(scene: SugarScene) -> str | None:
    view, seat = scene.view, scene.view.turn
    busy = view.offers or view.asking_to_stop or view.rules.get("lesson")
    wanted = seat in view.people and rule_for(view.rules, "suggest_moves", seat or "", False)
    return seat if wanted and not busy else None


def _declined(scene: SugarScene) -> str:
    return f"sugar_hint_declined_{scene.view.turn_number}"


def _good_move(seat: str, scene: SugarScene) -> Plan:
    return advice(scene.view_of(seat), seat, Chance(scene.setup.seed))


def _question(seat: str, scene: SugarScene) -> str:
    plan = _good_move(seat, scene)
    words = sentences.words_for(plan, seat, scene)
    if plan.name != "swap" and (picks := picks_in(plan.args)):
        target = picks[0].target or seat
        squares = sum((pick.count or 0) * (pick.squares or 0) for pick in picks)
        amount = effect(scene.view, plan.name, target, squares)
        words = move_words(scene, plan.name, seat, target, amount)
    return f"How about: {words}?"


def _move(seat: str, scene: SugarScene) -> Move:
    plan = _good_move(seat, scene)
    return Move(plan.name, plan.args, seat, agreed=True)
