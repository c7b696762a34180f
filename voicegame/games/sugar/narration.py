"""What the narrator says as things happen."""

from collections.abc import Sequence

from voicegame.contract.cue import Cue, Lasts
from voicegame.engine.events import Event, GameOver, find
from voicegame.games.sugar import events, hints, reports
from voicegame.games.sugar.cards import unpack
from voicegame.games.sugar.lessons import next_lesson, parting_lesson
from voicegame.games.sugar.wording import (
    LOW_HEALTH,
    SugarScene,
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


def tell(move: Sequence[Event], scene: SugarScene) -> list[Cue]:
    match move:
        case [events.Offer(), events.Declined()]:
            return []  # A bot asked for a card that the room can see is not there.
    cues = [cue for index in range(len(move)) for cue in _tell(move, index, scene)]
    return cues + parting_lesson(move, scene)


def _tell(move: Sequence[Event], index: int, scene: SugarScene) -> list[Cue]:
    match event := move[index]:
        case events.Dealt():
            return _dealt(scene)
        case events.Turn() if find(events.KnockedOut, move):
            return _after_knock_out(move, scene) + _turn(event, scene)
        case events.Turn():
            return _turn(event, scene)
        case events.Attack():
            return _attack(event, scene)
        case events.Heal():
            return _heal(event, scene)
        case events.Swap():
            return _swap(event, scene)
        case events.KnockedOut():
            return _knocked_out(event, move[index + 1 :], scene)
        case events.Offer():
            return _offer(event, scene)
        case events.Pact() | events.Trade() | events.Promise():
            traded = isinstance(event, events.Trade)
            return _accepted(event, scene) + _after_answer(event.deal, scene, traded)
        case events.Declined():
            return _declined(event, scene) + _after_answer(event.deal, scene, traded=False)
        case events.PromiseEnded():
            return _promise_ended(event, scene)
        case events.Stalled():
            return [news(reports.STOP_OFFER)]
        case events.PlayedOn():
            return reports.recap(scene, whole=False)
        case GameOver():
            return _game_over(event, scene)
    return []


def _dealt(scene: SugarScene) -> list[Cue]:
    view = scene.view
    usual = min(view.health.values())
    head_starts = [
        f"{name(scene, seat)} starts with {health}."
        for seat, health in view.health.items()
        if health != usual
    ]
    aim = view.rules.get("lesson") or scene.manner.full or scene.hint("sugar_aim")
    opening = news(
        _where_hands_are(scene),
        f"{view.dummy} is a dummy, who never plays." if view.dummy else "",
        f"Everyone has {usual} health and one candy.",
        *head_starts,
        "Knock the others out, and take all four candies to win." if aim else "",
        sound="card",
    )
    return [opening]


def _turn(event: events.Turn, scene: SugarScene) -> list[Cue]:
    seat, view = event.seat, scene.view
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
    return cues + (hints.for_a_child(scene) or _reminders(scene, seat))


def _reminders(scene: SugarScene, seat: str) -> list[Cue]:
    view = scene.view
    lines = [
        f"You promised {pledge_words(scene, due)}." for due in view.promises if due.seat == seat
    ]
    if view.turns_begun[seat] == 1 and scene.hint("sugar_move"):
        example = reports.suggestion(scene, seat)
        if waits := passes_earpiece(scene, seat):
            example = f"attack {view.rivals(seat)[0]}"
        words = f"Say your move, such as: {example}."
        return [say(words, to=None if waits else view.turn, lasts=Lasts.UNTIL_MOVE)]
    if view.turns_begun[seat] == 3 and reports.can_deal(view) and scene.hint("sugar_deal"):
        lines.append("Want an ally? Say: offer a deal.")
    return [say(*lines, lasts=Lasts.UNTIL_MOVE)] if lines else []


def _table_heard(scene: SugarScene, from_hand: bool = True) -> bool:
    """Whether the move was just read back to everyone, so that only its result is news."""
    return scene.manner.was_read_back and not (from_hand and scene.view.secret_hands)


def _with_cards(event: events.Attack | events.Heal, scene: SugarScene) -> str:
    return f" with {card_words(unpack(event.cards))}" if scene.manner.full else ""


def _attack(event: events.Attack, scene: SugarScene) -> list[Cue]:
    target, left = name(scene, event.target), event.health
    big = event.amount >= 4
    verbs = ("wallops", "thumps") if big else ("hits", "attacks", "hits", "whacks")
    verb = scene.vary(f"sugar_hit_{big}", *verbs)
    blow = f"{name(scene, event.seat)} {verb} {coloured(scene, event.target)}"
    state = f"{target} has {left}." if left else ""
    if 0 < left <= LOW_HEALTH:
        state = f"{target} is in danger, with only {left}!"
    words = f"{blow}{_with_cards(event, scene)} for {event.amount}."
    return [news("" if _table_heard(scene) else words, state, sound="attack", seat=event.target)]


def _heal(event: events.Heal, scene: SugarScene) -> list[Cue]:
    target, health = name(scene, event.target), event.health
    whom = "" if event.target == event.seat else f" {coloured(scene, event.target)}"
    deed = f"{name(scene, event.seat)} heals{whom}{_with_cards(event, scene)}"
    state = f"{target} has {health}."
    if _table_heard(scene):
        lines = [state]
    elif event.change:
        lines = [f"{deed} for {event.change}.", state]
    else:
        lines = [f"{deed}, but {target} already has {health}."]
    warning = "Still in danger." if health <= LOW_HEALTH else ""
    return [news(*lines, warning, sound="heal", seat=event.target)]


def _swap(event: events.Swap, scene: SugarScene) -> list[Cue]:
    seat, count = event.seat, event.count
    deed = f"swaps {number(count)} card{'s' * (count > 1)}" if count else "passes"
    words = "" if _table_heard(scene) else f"{name(scene, seat)} {deed}."
    return [news(words, sound="swap", seat=seat)]


def _knocked_out(event: events.KnockedOut, later: Sequence[Event], scene: SugarScene) -> list[Cue]:
    victim, attacker, candy = event.seat, event.by, event.candy
    lines, unpaid = [], 0
    for ended in later:
        if not isinstance(ended, events.PactEnded):
            break
        if paid := ended.paid:
            partner = ended.deal.other(attacker) or attacker
            gets = f"gets {candies(paid)}, and has {number(candy[partner])}"
            lines.append(
                f"By the pact with {name(scene, attacker)}, {name(scene, partner)} {gets}."
            )
        else:
            unpaid += victim == ended.deal.target
    if unpaid:
        lines.append(f"No {'other ' if lines else ''}pact pays.")
    if event.taken:
        total = "" if scene.view.over else f", and has {number(candy[attacker])}"
        lines.insert(0, f"{name(scene, attacker)} takes {candies(event.taken)}{total}.")
    out = scene.vary("sugar_out", "is knocked out!", "is out!")
    return [
        news(f"{name(scene, victim)} {out}", sound="knockout", seat=victim),
        news(*lines, sound="candy", seat=attacker),
    ]


def _after_knock_out(move: Sequence[Event], scene: SugarScene) -> list[Cue]:
    """What the knock-out changes for those who play on."""
    view = scene.view
    out = [event.seat for event in move if isinstance(event, events.KnockedOut)]
    if not view.living_people:
        just_now = any(seat in view.people for seat in out)
        return [news("The bots play on. For the result, say skip ahead.")] if just_now else []
    first = len(view.living) + len(out) == len(view.health)
    grows = first and (scene.manner.full or scene.hint("sugar_growing_hand"))
    return [
        news(
            f"{listed(out)} cards now attack anyone.",
            "" if view.orange_heals else "With two left, orange no longer heals.",
            "Each extra candy is an extra card." if grows else "",
        )
    ]


def _offer(event: events.Offer, scene: SugarScene) -> list[Cue]:
    deal, view = event.deal, scene.view
    asks = deal in open_offers(view) and not (deal.kind == "promise" and deal.seat in view.bots)
    involves_person = deal.seat in view.people or deal.partner in view.people
    meaning = ""
    if deal.kind == "pact" and involves_person and (scene.manner.full or scene.hint("sugar_pact")):
        meaning = f"{pact_terms(scene, deal)}."
    elif deal.kind == "promise" and view.people and scene.hint("sugar_promise"):
        meaning = "That means this turn or next."
    words = "" if _table_heard(scene, from_hand=deal.kind == "trade") else deal_words(scene, deal)
    cue = news(words, meaning, sound="deal", seat=deal.seat)
    return [cue, *([say(how_to_answer(scene, deal), lasts=Lasts.UNTIL_MOVE)] if asks else [])]


def _accepted(event: events.Pact | events.Trade | events.Promise, scene: SugarScene) -> list[Cue]:
    partner = event.partner
    result = {"pact": "It's a pact.", "trade": "The cards change hands.", "promise": ""}[
        event.deal.kind
    ]
    sound = "card" if isinstance(event, events.Trade) else "deal"
    told = _table_heard(scene, from_hand=False)
    return [
        news("" if told else f"{name(scene, partner)} accepts.", result, sound=sound, seat=partner)
    ]


def _declined(event: events.Declined, scene: SugarScene) -> list[Cue]:
    deal = event.deal
    partner = name(scene, deal.partner)
    if event.lacking:
        return [news(f"No trade: {partner} hasn't the cards.", seat=deal.partner)]
    grudge = deal.partner in scene.view.bots and any(
        (broken.seat, broken.partner) == (deal.seat, deal.partner)
        for broken in scene.view.betrayals
    )
    why = ", remembering a broken promise" if grudge else ""
    return [news(f"{partner} declines{why}.", seat=deal.partner)]


def _after_answer(deal: events.Deal, scene: SugarScene, traded: bool) -> list[Cue]:
    """A deal is not a move, so the table is told what it is still waiting for."""
    view, seat = scene.view, deal.seat
    if waiting := reports.open_question(scene):
        return waiting
    if seat in view.bots or view.offers:
        return []
    prompt = "Now your move." if len(view.people) == 1 else f"Your move, {name(scene, seat)}."
    cues = [say(prompt, lasts=Lasts.UNTIL_MOVE)]
    if view.rules.get("lesson"):
        cues.append(reports.hand(scene, seat))
    elif traded and not passes_earpiece(scene, seat):
        cues.append(reports.hand(scene, seat, scene.manner.full))
    return cues


def _promise_ended(event: events.PromiseEnded, scene: SugarScene) -> list[Cue]:
    promise, how = event.deal, event.how
    seat, partner = name(scene, promise.seat), name(scene, promise.partner)
    if how == "broken":
        words = f"{seat} breaks a promise to {partner}!"
        return [news(words, sound="betrayal", seat=promise.seat)]
    return [news("A promise kept.")] if how == "kept" else []


def _game_over(event: GameOver, scene: SugarScene) -> list[Cue]:
    if (winner := event.winner) is None:
        return [news("The game ends with no winner.")]
    return [news(f"{name(scene, winner)} has all four candies, and wins!", sound="win")]


def _where_hands_are(scene: SugarScene) -> str:
    if not scene.view.secret_hands:
        return "Hands are open."
    if scene.manner.own_ears:
        return "Hands are secret, on your phones."
    return "Hands are secret, in the earpiece."
