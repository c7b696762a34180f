"""What the narrator says as deals are offered, answered, kept and broken."""

from collections.abc import Sequence

from voicegame.contract.cue import Cue, Lasts
from voicegame.engine.events import Event
from voicegame.engine.rules import rule_for
from voicegame.games.sugar import deal_wording, events, hints, reports
from voicegame.games.sugar.events import Deal
from voicegame.games.sugar.wording import (
    SugarScene,
    candies,
    name,
    news,
    open_offers,
    passes_earpiece,
    say,
    table_heard,
)

_STRUCK = {
    "pact": "It's a pact.",
    "trade": "The cards change hands.",
    "truce": "It's a truce.",
    "bargain": "It's a bargain.",
}
_BETRAYALS = {
    "truce": "{traitor} breaks the truce with {wronged}!",
    "bargain": "{traitor} breaks the bargain with {wronged}!",
    "promise": "{traitor} breaks a promise to {wronged}!",
    "pact": "{traitor} turns on {wronged}, their own partner!",
}
_EXCUSES = {"bold": "I couldn't resist!", "careful": "I had no choice.", "friendly": "Sorry, dear."}


def offer(deal: Deal, scene: SugarScene) -> list[Cue]:
    view = scene.view
    asks = deal in open_offers(view)
    involves_person = deal.seat in view.people or deal.partner in view.people
    meaning = ""
    if deal.kind == "pact" and involves_person and (scene.manner.full or scene.hint("sugar_pact")):
        victim = name(scene, deal.target)
        meaning = f"Whichever of you knocks out {victim} gives {candies(deal.count)} to the other."
    told = table_heard(scene, from_hand=deal.kind == "trade")
    words = "" if told else deal_wording.offered(scene, deal)
    question = say(deal_wording.how_to_answer(scene, deal), lasts=Lasts.UNTIL_MOVE)
    return [news(words, meaning, sound="deal", seat=deal.seat), *([question] if asks else [])]


def accepted(deal: Deal, scene: SugarScene) -> list[Cue]:
    who = "" if table_heard(scene, from_hand=False) else f"{name(scene, deal.partner)} accepts."
    sound = "card" if deal.kind == "trade" else "deal"
    struck = news(who, _STRUCK.get(deal.kind, ""), sound=sound, seat=deal.partner)
    return [struck, *_what_next(scene, changed=deal.kind != "promise")]


def declined(event: events.Declined, scene: SugarScene) -> list[Cue]:
    deal, view = event.deal, scene.view
    partner = name(scene, deal.partner)
    crossed = any((each.seat, each.partner) == (deal.seat, deal.partner) for each in view.betrayals)
    why = ", remembering the betrayal" if crossed and deal.partner in view.bots else ""
    words = (
        f"No trade: {partner} hasn't the cards." if event.lacking else f"{partner} declines{why}."
    )
    return [news(words, seat=deal.partner), *_what_next(scene, changed=False)]


def _what_next(scene: SugarScene, changed: bool) -> list[Cue]:
    """A deal is not a move, so the table is told what it is still waiting for."""
    view, seat = scene.view, scene.view.turn
    if waiting := reports.open_question(scene):
        return waiting
    if seat is None or seat in view.bots or view.offers:
        return []
    words = "Now your move." if len(view.people) == 1 else f"Your move, {name(scene, seat)}."
    cues = [say(words, lasts=Lasts.UNTIL_MOVE)]
    if (changed or view.rules.get("lesson")) and not passes_earpiece(scene, seat):
        return cues + (hints.for_a_child(scene) or [reports.prompt(scene, seat)])
    return cues + hints.for_a_child(scene)


def words_kept_and_broken(move: Sequence[Event], scene: SugarScene) -> list[Cue]:
    ended = [event for event in move if isinstance(event, events.PromiseEnded)]
    broken = [event.deal for event in ended if event.how == "broken"]
    crossed = [event.deal for event in move if isinstance(event, events.PartnerAttacked)]
    # However many deals one blow breaks, it is one betrayal.
    worst = {deal.partner: deal for deal in (*crossed, *broken)}
    kept = [event.deal for event in ended if event.how == "kept" and event.deal.kind != "truce"]
    faded = (e.deal for e in ended if not any(map(e.deal.is_one_with, (*broken, *kept))))
    lines = dict.fromkeys(["A promise kept." * bool(kept), *(_over(deal, scene) for deal in faded)])
    calm = [news(*lines)] if any(lines) and not scene.view.over else []
    return [*(cue for deal in worst.values() for cue in _betrayal(deal, scene)), *calm]


def _betrayal(deal: Deal, scene: SugarScene) -> list[Cue]:
    view, traitor, wronged = scene.view, name(scene, deal.seat), name(scene, deal.partner)
    deed = _BETRAYALS[deal.kind].format(traitor=traitor, wronged=wronged)
    excuse = _EXCUSES.get(rule_for(view.rules, "style", deal.seat, ""))
    after = ""
    if deal.seat in view.bots and excuse:
        after = f"{traitor} says: {excuse}"
    elif deal.partner in view.bots and deal.partner in view.living:
        after = f"{wronged} won't forget."
    return [news("Betrayal!", deed, after, sound="betrayal", seat=deal.seat)]


def _over(deal: Deal, scene: SugarScene) -> str:
    """Of a truce or a bargain that has ended for both, while both play on."""
    view = scene.view
    goes_on = any(map(deal.is_one_with, view.promises))
    if deal.kind == "promise" or goes_on or not {deal.seat, deal.partner} <= set(view.living):
        return ""
    pair = " and ".join(name(scene, seat) for seat in view.players if deal.other(seat))
    return f"{pair}'s {deal.kind} is over."
