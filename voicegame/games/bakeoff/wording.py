"""Pieces of Bake-Off's English that narration, answers and refusals share."""

from collections import Counter
from collections.abc import Iterable

from voicegame.contract.cue import Cue, Lasts
from voicegame.contract.game import Scene
from voicegame.games.bakeoff.cards import Card
from voicegame.games.bakeoff.state import without
from voicegame.games.bakeoff.view import DiceView, View
from voicegame.language.english import counted, listed, number

BakeOffScene = Scene[View]
TICKING_SECONDS = 10
# "Yes" and "go on" both mean another card, so that comes first.
CHOICE = "Another card, or serve?"


def news(text: str, sound: str = "", seat: str | None = None) -> Cue:
    return Cue(text, sound, seat=seat, lasts=Lasts.UNTIL_SAID, stops_clock=True)


def reading(
    text: str = "", sound: str = "", seat: str | None = None, lasts: Lasts = Lasts.UNTIL_BEGUN
) -> Cue:
    """Part of reading out a card."""
    return Cue(text, sound, seat=seat, lasts=lasts, stops_clock=True)


def grouped(faces: Iterable[str]) -> list[str]:
    return [_several(face, count) for face, count in Counter(faces).items()]


def _several(face: str, count: int) -> str:
    # A bare "egg" is swallowed by the word before it: "got egg" sounds like "gotta".
    if face == "egg":
        return f"{number(count)} egg{'s' * (count > 1)}"
    return face if count == 1 else f"{number(count)} {face}"


def spoken(faces: Iterable[str]) -> str:
    return ", ".join(grouped(faces))


def recipe(card: Card) -> str:
    return f"{card.name}: {spoken(card.recipe)}."


def outcome(hits: Iterable[str], missing: Iterable[str]) -> str:
    """All that matters of a roll: the dice to keep, or else what to go on rolling for."""
    if got := spoken(hits):
        return f"Got {got}."
    lacking = ("eggs" if face == "egg" else face for face in dict.fromkeys(missing))
    return f"No {listed(lacking, 'or')}."


def still_lacking(missing: Iterable[str]) -> str:
    """Any longer, and it would cost the player time."""
    lacking = outcome((), missing)
    return lacking if " or " in lacking else f"Still {lacking.lower()}"


def roll(faces: Iterable[str], hits: Iterable[str]) -> str:
    """Every die. The needed ones come first, so that a player can answer before the rest."""
    hits = list(hits)
    got, rest = spoken(hits), spoken(without(faces, hits))
    parts = [got and f"Got {got}.", rest and f"{'Not needed' if got else 'No match'}: {rest}."]
    return " ".join(filter(None, parts))


def dice(held: DiceView) -> str:
    kept = f"Kept {spoken(held.kept)}. " if held.kept else ""
    return (kept + roll(held.showing, held.keepable)).strip() or "Not rolled yet."


def scores(scene: BakeOffScene) -> str:
    ranked = sorted(scene.view.scores.items(), key=lambda entry: -entry[1])
    return ", ".join(f"{scene.name(seat)} {points}" for seat, points in ranked) + "."


def joint_score(scene: BakeOffScene) -> str:
    return counted(sum(scene.view.scores.values()), "recipe")


def oven(scene: BakeOffScene) -> str:
    count = len(scene.view.oven)
    return f"{number(count).capitalize() if count else 'Nothing'} in the oven."


def if_gone(scene: BakeOffScene) -> str:
    """What the table can do about a player who is not there."""
    name = scene.name(scene.view.seat)
    others = scene.view.people[1:]
    return f"If {name} has gone, say: {name} is leaving." if others else "For a break, say pause."


def standing(scene: BakeOffScene) -> str:
    if scene.view.together:
        return f"{joint_score(scene)} together."
    endless = scene.view.rules.get("one_turn") or (scene.view.race and scene.view.race.tiebreak)
    return scores(scene) + ("" if endless else f" {to_go(scene)}")


def to_go(scene: BakeOffScene) -> str:
    view = scene.view
    if not view.rounds:
        return f"{counted(view.recipes_left, 'recipe')} left."
    return "Last round." if view.round == view.rounds else f"Round {view.round} of {view.rounds}."


def names(scene: BakeOffScene, seats: Iterable[str]) -> str:
    return listed(map(scene.name, seats))


def margin(seconds: float) -> str:
    if seconds >= 0.95:
        return "a second"
    count, unit = (
        (round(seconds * 10), "tenth") if seconds >= 0.095 else (round(seconds * 100), "hundredth")
    )
    if (count, unit) == (5, "tenth"):
        return "half a second"
    return f"a {unit} of a second" if count <= 1 else f"{number(count)} {unit}s of a second"


def racers(scene: BakeOffScene) -> list[str]:
    view = scene.view
    return [seat for seat in view.people if not view.race or seat in view.race.seats]


def needs_colour(scene: BakeOffScene) -> bool:
    """Whether the game could not otherwise tell who shouted."""
    return len(racers(scene)) > 1 and not scene.manner.knows_speakers


def _called(scene: BakeOffScene) -> str:
    return "name" if set(racers(scene)) <= set(scene.manner.names) else "colour"


def shout(scene: BakeOffScene) -> str:
    return (
        f"shout your {_called(scene)}, then Bake-Off" if needs_colour(scene) else "shout Bake-Off"
    )


def signal(scene: BakeOffScene) -> str:
    return "your bell" if scene.view.rules.get("bell", True) else "your last note"


def next_step(scene: BakeOffScene) -> str:
    """What a person should say now."""
    view = scene.view
    if view.choosing_since is not None:
        return CHOICE if view.seat in view.people else f"{scene.name(view.seat)} is choosing."
    if view.card is None:
        return "If that claim was wrong, say wrong claim." if view.played_out else ""
    if view.race and not racers(scene):
        return "The bots are racing."
    if view.race and not view.race.started:
        return "Say roll to start the race."
    if view.race and view.race.style == "real dice":
        return f"When you have every face, {shout(scene)}."
    if view.race:
        if ready := [seat for seat in racers(scene) if view.dice[seat].complete_at is not None]:
            return f"{names(scene, ready)}, you have it all! Now {shout(scene)}."
        rolling = "Say roll, or press your key, to roll. " if view.race.style == "seats" else ""
        return f"{rolling}After {signal(scene)}, {shout(scene)}."
    if view.seat not in view.people:
        return f"{scene.name(view.seat)} is rolling."
    held = view.dice[view.seat]
    if held.real:
        return "Roll your dice, and say done when you have every face."
    return "Say keep." if held.keepable else "Say roll."
