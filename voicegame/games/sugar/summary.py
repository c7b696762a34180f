"""Many of the bots' moves in a few words."""

from collections.abc import Sequence

from voicegame.contract.cue import Cue
from voicegame.engine.events import Event
from voicegame.games.sugar import deal_wording, events, reports
from voicegame.games.sugar.wording import SugarScene, name, news


def summary(untold: Sequence[Event], scene: SugarScene) -> list[Cue]:
    view = scene.view
    lines = [
        f"{name(scene, event.by)} knocked out {name(scene, event.seat)}."
        for event in untold
        if isinstance(event, events.KnockedOut)
    ]
    if view.living_people:
        crossed = (
            e.deal for e in untold if isinstance(e, events.PromiseEnded | events.PartnerAttacked)
        )
        lines += dict.fromkeys(
            f"{name(scene, deal.seat)} betrayed {name(scene, deal.partner)}."
            for deal in crossed
            if deal in view.betrayals
        )
        if any(isinstance(event, events.Pact | events.Agreed) for event in untold):
            lines += deal_wording.standing(scene)
        lines.append(reports.health(scene).text)
    return [news(*lines)] if lines else []
