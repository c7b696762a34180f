"""Answers to Bake-Off's questions."""

from voicegame.games.bakeoff import wording
from voicegame.games.bakeoff.wording import BakeOffScene
from voicegame.language.english import counted, duration, listed, sentence
from voicegame.language.phrasebook import Intent


def to(question: Intent, seat: str | None, scene: BakeOffScene) -> str | None:
    match question.name:
        case "cards_left":
            return _cards_left(question.get("whose"), scene)
        case "need":
            return need(seat, scene)
        case "dice":
            return _dice(seat, scene)
        case "time":
            return time_left(scene)
        case "score":
            return wording.standing(scene) + (f" {wording.oven(scene)}" if scene.view.oven else "")
        case "oven" if scene.view.rules.get("hot_oven"):
            return _oven(scene)
        case "last_move":
            return _last_move(scene)
        case "whose_turn":
            return f"{whose_turn(scene)} {wording.next_step(scene)}".strip()
    return None


def _cards_left(whose: str | None, scene: BakeOffScene) -> str:
    view = scene.view
    if whose is None:
        return f"{'The cards never run out. ' if view.rounds else ''}{wording.to_go(scene)}"
    points = counted(view.scores.get(whose, 0), "point")
    score = f"{scene.name(whose)} has {points}." if whose in view.scores else wording.scores(scene)
    return f"Cards count as points. {score}"


def _oven(scene: BakeOffScene) -> str:
    names = listed(card.name for card in scene.view.oven)
    return f"{wording.oven(scene)} {names}." if names else wording.oven(scene)


def _last_move(scene: BakeOffScene) -> str:
    view, last = scene.view, scene.view.last_card
    if view.race is None and view.dice[view.seat].rolls:
        return f"{scene.name(view.seat)} rolled. {wording.dice(view.dice[view.seat])}"
    if last is None:
        return f"Nothing is baked yet. {whose_turn(scene)}"
    if last.type in ("served", "burnt"):
        return f"{scene.name(last.seat)} {last.type} {last.count}. {whose_turn(scene)}"
    deed = {"solo": "baked", "bakeoff": "won the race for"}.get(last.type, "was Overbaked, with")
    return f"{scene.name(last.seat)} {deed} {last.name}. {whose_turn(scene)}"


def whose_turn(scene: BakeOffScene) -> str:
    race = scene.view.race
    if race and race.tiebreak:
        return f"A tie-break race for {wording.names(scene, race.seats)}."
    if race and scene.view.rounds:
        return "A race for everyone."
    return f"{scene.name(scene.view.seat)}'s turn{', and a race for everyone' if race else ''}."


def time_left(scene: BakeOffScene) -> str:
    if scene.view.ends_at is None:
        return "No timer."
    left = scene.view.ends_at - scene.now
    return f"{duration(max(1, left))} left." if left > 0 else "The timer has rung."


def _askers(seat: str | None, scene: BakeOffScene) -> list[str]:
    dice = scene.view.dice
    if seat is not None and seat in dice:
        return [seat]
    return (wording.racers(scene) if scene.view.race else []) or list(dice)


def need(seat: str | None, scene: BakeOffScene) -> str:
    view = scene.view
    if view.choosing_since is not None:
        return f"{wording.oven(scene)} {time_left(scene)} {wording.next_step(scene)}"
    if view.card is None:
        return f"No card is face up. {wording.next_step(scene)}".strip()
    begun = [one for one in _askers(seat, scene) if view.dice[one].kept]
    if not begun:
        return wording.recipe(view.card)
    if view.race is None:
        return f"{view.card.name}: need {wording.spoken(view.dice[view.seat].missing)}."
    return " ".join(
        f"{scene.name(one)} needs {wording.spoken(view.dice[one].missing) or 'only to shout'}."
        for one in _askers(seat, scene)
    )


def _dice(seat: str | None, scene: BakeOffScene) -> str:
    view, askers = scene.view, _askers(seat, scene)
    if any(view.dice[one].real for one in askers):
        return f"I can't see real dice. {wording.next_step(scene)}"
    if view.race is None and view.seat in view.people and seat in (None, view.seat):
        held = view.dice[view.seat]
        return wording.dice(held) + ("" if held.rolls else " Say roll.")
    return " ".join(
        sentence(f"{scene.name(one)}: {wording.dice(view.dice[one])}") for one in askers
    )
