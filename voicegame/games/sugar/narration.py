"""What the narrator says as things happen."""

from collections.abc import Sequence

from voicegame.contract.cue import Cue, Lasts
from voicegame.engine.events import Event, GameOver
from voicegame.games.sugar import deal_narration, deal_wording, events, hints, notices, reports
from voicegame.games.sugar.cards import unpack
from voicegame.games.sugar.lessons import next_lesson, parting_lesson
from voicegame.games.sugar.promises import off_limits
from voicegame.games.sugar.wording import (
    LOW_HEALTH,
    SugarScene,
    called,
    candies,
    card_words,
    name,
    news,
    say,
    table_heard,
)
from voicegame.language.english import listed, number

_BIG_HIT = 4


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
        case events.Turn():
            remarks = deal_narration.words_kept_and_broken(move, scene)
            remarks = remarks or notices.notice(move, scene)
            return remarks + _after_knock_out(move, scene) + _turn(event.seat, scene)
        case events.Attack():
            return _attack(event, scene)
        case events.Heal():
            return _heal(event, scene)
        case events.Swap():
            return _swap(event, scene)
        case events.KnockedOut():
            return _knocked_out(event, move[index + 1 :], scene)
        case events.Offer():
            return deal_narration.offer(event.deal, scene)
        case events.Pact() | events.Trade() | events.Promise() | events.Agreed():
            return deal_narration.accepted(event.deal, scene)
        case events.Declined():
            return deal_narration.declined(event, scene)
        case events.HeadStart(seat=seat):
            more = f"gets {event.amount} extra health, and has {scene.view.health[seat]}"
            return [news(f"{name(scene, seat)} {more}.", sound="heal", seat=seat)]
        case events.Stalled():
            return [news(reports.STOP_OFFER)]
        case events.PlayedOn():
            return reports.recap(scene, whole=False)
        case GameOver():
            return deal_narration.words_kept_and_broken(move, scene) + _game_over(event, scene)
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


def _turn(seat: str, scene: SugarScene) -> list[Cue]:
    view = scene.view
    if seat in view.bots:
        opening = view.turn_number == 1 or scene.manner.full
        return [news(f"{name(scene, seat)}'s turn.", seat=seat)] if opening else []
    alone = len(view.people) == 1 and view.turns_begun.get(seat, 0) > 1
    words = "Your turn." if alone else f"{name(scene, seat)}'s turn."
    cues = [news(words, sound=f"turn-{seat}", seat=seat)]
    if view.asking_to_stop:
        return cues
    if view.rules.get("lesson") and (lesson := next_lesson(scene, seat)):
        return cues + lesson
    due = (word for word in view.promises if word.seat == seat and word.deed != "spare")
    cues += [_aside(f"You promised to {deal_wording.pledge(scene, word)}.") for word in due]
    return cues + (hints.for_a_child(scene) or [reports.prompt(scene, seat), *_tips(scene, seat)])


def _tips(scene: SugarScene, seat: str) -> list[Cue]:
    view = scene.view
    if view.turns_begun[seat] == 1 and scene.hint("sugar_move"):
        return [_aside("Say your move, or ask for: my cards.")]
    partners = view.partners(seat) if len(view.living) > 2 and not off_limits(view, seat) else []
    if view.turns_begun[seat] == 3 and partners and scene.hint("sugar_deal"):
        return [_aside(f"Want an ally? Say: a truce with {called(scene, partners[0])}.")]
    return []


def _aside(words: str) -> Cue:
    return say(words, lasts=Lasts.UNTIL_MOVE)


def _details(event: events.Attack | events.Heal, scene: SugarScene, amount: int) -> str:
    """What the table has not heard yet. A person's turn opened with what their cards could do."""
    if scene.manner.full:
        return f" with {card_words(unpack(event.cards))} for {amount}"
    unheard = event.seat in scene.view.bots or scene.view.secret_hands
    return f" for {amount}" if unheard else ""


def _attack(event: events.Attack, scene: SugarScene) -> list[Cue]:
    view, target, left = scene.view, name(scene, event.target), event.health
    big = event.amount >= _BIG_HIT
    verbs = ("wallops", "thumps") if big else ("hits", "attacks", "hits", "whacks")
    verb = scene.vary(f"sugar_hit_{big}", *verbs)
    grudges = {(deal.partner, deal.seat) for deal in view.betrayals}
    if (event.seat, event.target) in grudges and notices.is_the_first(scene, "revenge", event.seat):
        verb = "gets back at"
    blow = f"{name(scene, event.seat)} {verb} {target}{_details(event, scene, event.amount)}"
    rest = f"{left}." if left > LOW_HEALTH else f"only {left}!"
    words = f"{blow}, leaving {rest}" if left else f"{blow}."
    if table_heard(scene):
        words = f"{target} has {rest}" if left else ""
    return [news(words, sound="attack", seat=event.target)]


def _heal(event: events.Heal, scene: SugarScene) -> list[Cue]:
    target, health = name(scene, event.target), event.health
    deed = f"{name(scene, event.seat)} heals{'' if event.target == event.seat else f' {target}'}"
    details = _details(event, scene, event.change)
    words = f"{deed}{details and f'{details}, up'} to {health}."
    if table_heard(scene):
        words = f"{target} has {health}."
    elif not event.change:
        words = f"{deed}, but {target} already has {health}."
    return [news(words, sound="heal", seat=event.target)]


def _swap(event: events.Swap, scene: SugarScene) -> list[Cue]:
    seat, count = event.seat, event.count
    deed = f"swaps {number(count)} card{'s' * (count > 1)}" if count else "passes"
    words = "" if table_heard(scene) else f"{name(scene, seat)} {deed}."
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
    if not out:
        return []
    if not view.living_people:
        just_now = any(seat in view.people for seat in out)
        return [news("The bots play on. For the result, say skip ahead.")] if just_now else []
    first = len(view.living) + len(out) == len(view.health)
    lines = [] if view.orange_heals else ["With two left, orange no longer heals."]
    if scene.manner.full or (first and scene.hint("sugar_growing_hand")):
        lines[:0] = [
            f"{listed(out)} cards now attack anyone.",
            "Each extra candy is an extra card.",
        ]
    return [news(*lines)] if lines else []


def _game_over(event: GameOver, scene: SugarScene) -> list[Cue]:
    if (winner := event.winner) is None:
        return [news("The game ends with no winner.")]
    return [news(f"{name(scene, winner)} has all four candies, and wins!", sound="win")]


def _where_hands_are(scene: SugarScene) -> str:
    if not scene.view.secret_hands:
        return "Cards are read aloud."
    if scene.manner.own_ears:
        return "Hands are secret, on your phones."
    return "Hands are secret, in the earpiece."
