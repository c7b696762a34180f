"""What the narrator says as things happen."""

from collections.abc import Callable, Sequence

from voicegame.contract.cue import Cue, Lasts
from voicegame.engine.rules import Event
from voicegame.games.sugar import reports
from voicegame.games.sugar.cards import unpack
from voicegame.games.sugar.lessons import next_lesson
from voicegame.games.sugar.state import deal_of
from voicegame.games.sugar.wording import (
    LOW_HEALTH,
    Table,
    candies,
    card_words,
    coloured,
    deal_words,
    how_to_answer,
    name,
    news,
    open_offers,
    pact_terms,
    passes_earpiece,
    pledge_words,
    say,
)
from voicegame.language.english import listed, number


def tell(events: Sequence[Event], scene: Table) -> list[Cue]:
    names = [event.name for event in events]
    if names == ["offer", "declined"]:
        # A bot asked for a card that the room can see is not there.
        return []
    cues = []
    for index, event in enumerate(events):
        if event.name == "turn" and "knocked_out" in names:
            cues += _after_knock_out(events, scene)
        if event.name == "knocked_out":
            cues += _knocked_out(event, events[index + 1 :], scene)
        elif event.name in _TELLERS:
            cues += _TELLERS[event.name](event, scene)
    if names and names[-1] in ("pact", "trade", "promise", "declined"):
        cues += _after_answer(events[-1], scene)
    return cues


def _dealt(event: Event, scene: Table) -> list[Cue]:
    view = scene.view
    usual = min(view.health.values())
    head_starts = [
        f"{name(scene, seat)} starts with {health}."
        for seat, health in view.health.items()
        if health != usual
    ]
    aim = view.rules.get("lesson") or scene.manner.full or scene.hint("sugar_aim")
    opening = news(
        "Hands are secret, in the earpiece." if view.secret_hands else "Hands are open.",
        f"{view.dummy} is a dummy, who never plays." if view.dummy else "",
        f"Everyone has {usual} health and one candy.",
        *head_starts,
        "Knock the others out, and take all four candies to win." if aim else "",
        sound="card",
    )
    return [opening]


def _turn(event: Event, scene: Table) -> list[Cue]:
    seat, view = event.data["seat"], scene.view
    if seat in view.bots:
        opening = view.turn_number == 1 or scene.manner.full
        return [news(f"{name(scene, seat)}'s turn.", seat=seat)] if opening else []
    alone = len(view.people) == 1 and view.turns_begun.get(seat, 0) > 1
    words = "Your turn." if alone else f"{coloured(scene, seat)}'s turn."
    cues = [news(words, sound=f"turn-{seat}", seat=seat)]
    if view.asking_to_stop:
        return cues
    if view.rules.get("lesson"):
        if lesson := next_lesson(scene, seat):
            return cues + lesson
        return [*cues, reports.hand(scene, seat)]
    uses = scene.manner.full or scene.hint(f"sugar_hand_{seat}")
    cues.append(reports.offer_hand(scene, seat, uses))
    return cues + _reminders(scene, seat)


def _reminders(scene: Table, seat: str) -> list[Cue]:
    view = scene.view
    lines = [
        f"You promised {pledge_words(scene, due)}." for due in view.promises if due.seat == seat
    ]
    if view.turns_begun[seat] == 1 and scene.hint("sugar_move"):
        example = reports.suggestion(scene, seat)
        if passes_earpiece(view):
            example = f"attack {view.rivals(seat)[0]}"
        words = f"Say your move, such as: {example}."
        return [say(words, private=not passes_earpiece(view), lasts=Lasts.UNTIL_MOVE)]
    if view.turns_begun[seat] == 3 and reports.can_deal(view) and scene.hint("sugar_deal"):
        lines.append("Want an ally? Say: offer a deal.")
    return [say(*lines, lasts=Lasts.UNTIL_MOVE)] if lines else []


def _with_cards(event: Event, scene: Table) -> str:
    return f" with {card_words(unpack(event.data['cards']))}" * scene.manner.full


def _attack(event: Event, scene: Table) -> list[Cue]:
    data = event.data
    target, left = name(scene, data["target"]), data["health"]
    big = data["amount"] >= 4
    verbs = ("wallops", "thumps") if big else ("hits", "attacks", "hits", "whacks")
    verb = scene.vary(f"sugar_hit_{big}", *verbs)
    blow = f"{name(scene, data['seat'])} {verb} {coloured(scene, data['target'])}"
    state = f"{target} has {left}." if left else ""
    if 0 < left <= LOW_HEALTH:
        state = f"{target} is in danger, with only {left}!"
    words = f"{blow}{_with_cards(event, scene)} for {data['amount']}."
    return [news(words, state, sound="attack", seat=data["target"])]


def _heal(event: Event, scene: Table) -> list[Cue]:
    data = event.data
    target, health = name(scene, data["target"]), data["health"]
    whom = "" if data["target"] == data["seat"] else f" {coloured(scene, data['target'])}"
    deed = f"{name(scene, data['seat'])} heals{whom}{_with_cards(event, scene)}"
    if not data["change"]:
        words = f"{deed}, but {target} already has {health}."
    else:
        words = f"{deed} by {data['change']}, to {health}."
    warning = "Still in danger." * (health <= LOW_HEALTH)
    return [news(words, warning, sound="heal", seat=data["target"])]


def _swap(event: Event, scene: Table) -> list[Cue]:
    seat, count = event.data["seat"], event.data["count"]
    deed = f"swaps {number(count)} card{'s' * (count > 1)}" if count else "passes"
    return [news(f"{name(scene, seat)} {deed}.", sound="swap", seat=seat)]


def _knocked_out(event: Event, later: Sequence[Event], scene: Table) -> list[Cue]:
    data = event.data
    victim, attacker, candy = data["seat"], data["by"], data["candy"]
    lines = []
    for ended in later:
        if ended.name != "pact_ended":
            break
        pact = deal_of(ended)
        if paid := ended.data["paid"]:
            partner = pact.other(attacker) or attacker
            gets = f"gets {candies(paid)}, and has {number(candy[partner])}"
            lines.append(f"By their pact, {name(scene, partner)} {gets}.")
        elif victim == pact.target:
            pair = f"{name(scene, pact.seat)} and {name(scene, pact.partner)}"
            lines.append(f"The pact between {pair} pays nothing.")
    if data["taken"]:
        total = "" if scene.view.over else f", and has {number(candy[attacker])}"
        lines.insert(0, f"{name(scene, attacker)} takes {candies(data['taken'])}{total}.")
    out = scene.vary("sugar_out", "is knocked out!", "is out!")
    return [
        news(f"{name(scene, victim)} {out}", sound="knockout", seat=victim),
        news(*lines, sound="candy", seat=attacker),
    ]


def _after_knock_out(events: Sequence[Event], scene: Table) -> list[Cue]:
    """What the knock-out changes for those who play on."""
    view = scene.view
    out = [event.data["seat"] for event in events if event.name == "knocked_out"]
    if not view.living_people:
        just_now = any(seat in view.people for seat in out)
        return [news("The bots play on. Listen, or say quit.")] if just_now else []
    first = len(view.living) + len(out) == len(view.health)
    grows = first and (scene.manner.full or scene.hint("sugar_growing_hand"))
    return [
        news(
            f"{listed(out)} cards now attack anyone.",
            "" if view.orange_heals else "With two left, orange no longer heals.",
            "Each extra candy is an extra card." if grows else "",
        )
    ]


def _offer(event: Event, scene: Table) -> list[Cue]:
    deal, view = deal_of(event), scene.view
    asks = deal in open_offers(view) and not (deal.kind == "promise" and deal.seat in view.bots)
    involves_person = deal.seat in view.people or deal.partner in view.people
    meaning = ""
    if deal.kind == "pact" and involves_person and (scene.manner.full or scene.hint("sugar_pact")):
        meaning = f"{pact_terms(scene, deal)}."
    elif deal.kind == "promise" and view.people and scene.hint("sugar_promise"):
        meaning = "That means this turn or next."
    cue = news(deal_words(scene, deal), meaning, sound="deal", seat=deal.seat)
    return [cue, *[say(how_to_answer(scene, deal), lasts=Lasts.UNTIL_MOVE)] * asks]


def _accepted(event: Event, scene: Table) -> list[Cue]:
    partner = event.data["partner"]
    result = {"pact": "It's a pact.", "trade": "The cards change hands.", "promise": ""}[event.name]
    sound = "card" if event.name == "trade" else "deal"
    return [news(f"{name(scene, partner)} accepts.", result, sound=sound, seat=partner)]


def _declined(event: Event, scene: Table) -> list[Cue]:
    deal = deal_of(event)
    partner = name(scene, deal.partner)
    if event.data["lacking"]:
        return [news(f"No trade: {partner} hasn't the cards.", seat=deal.partner)]
    grudge = deal.partner in scene.view.bots and any(
        (broken.seat, broken.partner) == (deal.seat, deal.partner)
        for broken in scene.view.betrayals
    )
    why = ", remembering a broken promise" * grudge
    return [news(f"{partner} declines{why}.", seat=deal.partner)]


def _after_answer(answer: Event, scene: Table) -> list[Cue]:
    """A deal is not a move, so the table is told what it is still waiting for."""
    view, seat = scene.view, deal_of(answer).seat
    if waiting := reports.open_question(scene):
        return waiting
    if seat in view.bots or view.offers:
        return []
    prompt = "Now your move." if len(view.people) == 1 else f"Your move, {name(scene, seat)}."
    cues = [say(prompt, lasts=Lasts.UNTIL_MOVE)]
    if view.rules.get("lesson"):
        cues.append(reports.hand(scene, seat))
    elif answer.name == "trade" and not passes_earpiece(view):
        cues.append(reports.hand(scene, seat, scene.manner.full))
    return cues


def _promise_ended(event: Event, scene: Table) -> list[Cue]:
    promise, how = deal_of(event), event.data["how"]
    seat, partner = name(scene, promise.seat), name(scene, promise.partner)
    if how == "broken":
        words = f"{seat} breaks a promise to {partner}!"
        return [news(words, sound="betrayal", seat=promise.seat)]
    return [news("A promise kept.")] if how == "kept" else []


def _game_over(event: Event, scene: Table) -> list[Cue]:
    if (winner := event.data["winner"]) is None:
        return [news("The game ends with no winner.")]
    return [news(f"{name(scene, winner)} has all four candies, and wins!", sound="win")]


_TELLERS: dict[str, Callable[[Event, Table], list[Cue]]] = {
    "dealt": _dealt,
    "turn": _turn,
    "attack": _attack,
    "heal": _heal,
    "swap": _swap,
    "offer": _offer,
    "pact": _accepted,
    "trade": _accepted,
    "promise": _accepted,
    "declined": _declined,
    "promise_ended": _promise_ended,
    "stalled": lambda event, scene: [news(reports.STOP_OFFER)],
    "played_on": lambda event, scene: reports.recap(scene, whole=False),
    "game_over": _game_over,
}
