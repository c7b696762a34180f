"""What a hand can do now, told by the people that it can hit or heal."""

from collections.abc import Mapping

from voicegame.contract.cue import Cue, Lasts
from voicegame.games.sugar.plays import most
from voicegame.games.sugar.promises import off_limits
from voicegame.games.sugar.view import View
from voicegame.games.sugar.wording import SugarScene, move_words, name, say
from voicegame.language.english import listed

_DEEDS = ("attack", "heal")


def reach(view: View, seat: str, deed: str) -> dict[str, int]:
    """The most that a hand can do to each, from its own view. Any betrayal comes last."""
    friends = off_limits(view, seat) if deed == "attack" else set()
    owed = {word.target for word in view.promises if (word.seat, word.deed) == (seat, deed)}
    amounts = {target: most(view, seat, deed, target) for target in view.living}

    def appeal(target: str) -> tuple[int, ...]:
        health = view.health[target]
        best = amounts[target] == health if deed == "attack" else target == seat
        return target in friends, target not in owed, not best, -amounts[target], health

    return {target: amounts[target] for target in sorted(amounts, key=appeal) if amounts[target]}


def opening(scene: SugarScene, seat: str) -> str:
    """Two good moves at most: "hit Sam for 3, or heal 2"."""
    view = scene.view_of(seat)
    friends, hits, heals = off_limits(view, seat), *(reach(view, seat, d) for d in _DEEDS)
    fair = {target: amount for target, amount in hits.items() if target not in friends}
    owed = [word.target for word in view.promises if (word.seat, word.deed) == (seat, "heal")]
    cures = [move_words(scene, "heal", seat, t, n) for t, n in heals.items() if t in (seat, *owed)]
    if not fair:
        betrayals = [f"betray {name(scene, target)}" for target in hits]
        instead = cures[0] if cures else "No card helps. Swap everything"
        return ", or ".join([instead, *betrayals[:1]]) + "."
    return ", or ".join([*_hits(scene, seat, fair)[: 2 - bool(cures)], *cures[:1]]) + "."


def _hits(scene: SugarScene, seat: str, amounts: Mapping[str, int]) -> list[str]:
    """The best hit, on all whom it would hurt as much, and the next if it is more than 1."""
    view = scene.view
    effects = {target: n if n < view.health[target] else None for target, n in amounts.items()}
    best, *others = effects
    alike = [name(scene, target) for target in effects if effects[target] == effects[best]]
    whom = "anyone" if 1 < len(alike) == len(view.rivals(seat)) else listed(alike, "or")
    first = f"hit {whom} for {effects[best]}" if effects[best] else f"knock out {whom}"
    if len(alike) > 1 or not others or effects[others[0]] == 1:
        return [first]
    second = move_words(scene, "attack", seat, others[0], amounts[others[0]])
    return [first, second.removeprefix("hit ") if effects[best] else second]


def everything(scene: SugarScene, seat: str) -> Cue:
    view = scene.view_of(seat)
    friends = off_limits(view, seat)
    moves = [
        move_words(scene, deed, seat, target, amount)
        + (", a betrayal." if deed == "attack" and target in friends else ".")
        for deed in _DEEDS
        for target, amount in reach(view, seat, deed).items()
    ]
    others = ["swap cards", "skip my turn", *(["offer a deal"] if view.partners(seat) else [])]
    lead = "or" if moves else "No card helps now. Say"
    return say(*moves, f"{lead} {listed(others, 'or')}.", to=seat, lasts=Lasts.UNTIL_MOVE)
