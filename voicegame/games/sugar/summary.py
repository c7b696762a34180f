"""Many of the bots' moves in a few words."""

from collections.abc import Sequence

from voicegame.contract.cue import Cue
from voicegame.engine.events import Event
from voicegame.games.sugar import events, reports
from voicegame.games.sugar.wording import SugarScene, name, news, pact_words


def summary(untold: Sequence[Event], scene: SugarScene) -> list[Cue]:
    view = scene.view
    lines = [
        f"{name(scene, event.by)} knocked out {name(scene, event.seat)}."
        for event in untold
        if isinstance(event, events.KnockedOut)
    ]
    if view.living_people:
        made = (e.deal for e in untold if isinstance(e, events.Pact) and e.deal in view.pacts)
        lines += [
            f"{name(scene, deal.seat)} and {name(scene, deal.partner)} have"
            f" {pact_words(scene, deal)}."
            for deal in made
        ]
        lines.append(reports.health(scene).text)
    return [news(*lines)] if lines else []
