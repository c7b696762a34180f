"""Game of Sugar's English: sends each thing that is said to the part that deals with it."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from voicegame.contract.cue import Cue
from voicegame.contract.game import Backdrop, Choices, KeyRole, Move, Reply, Script
from voicegame.engine.events import Event
from voicegame.engine.rules import Plan, Refusal
from voicegame.games.sugar import (
    deal_dialog,
    forecast,
    hints,
    keys,
    move_dialog,
    narration,
    openings,
    read_back,
    refusals,
    reports,
    sentences,
)
from voicegame.games.sugar.asking import Question, Understood, ask, seat_in, seat_meant
from voicegame.games.sugar.deals import KINDS
from voicegame.games.sugar.events import Heal
from voicegame.games.sugar.rules import out_of_turn
from voicegame.games.sugar.summary import summary
from voicegame.games.sugar.view import View
from voicegame.games.sugar.wording import (
    SugarScene,
    name,
    open_offers,
    passes_earpiece,
    say,
)
from voicegame.language.english import sentence
from voicegame.language.phrasebook import Intent

_DIALOGS: dict[str, Callable[[Intent, str, SugarScene], Understood]] = {
    "attack": move_dialog.play,
    "heal": move_dialog.play,
    "play": move_dialog.play,
    "aim": move_dialog.aim,
    "hint": hints.hint,
    "swap": move_dialog.swap,
    "skip": lambda intent, seat, scene: Move("skip", seat=seat),
    **dict.fromkeys(("deal", *KINDS), deal_dialog.deal),
}
_REPLIES = dict.fromkeys(("yes", "yeah", "sure", "fine", "alright"), "accept") | {"no": "decline"}


class SugarScript(Script[View]):
    def understand(
        self, intent: Intent, seat: str | None, scene: SugarScene, draft: object
    ) -> Move | Reply | None:
        view = scene.view
        if view.turn is None:
            return Reply(reports.whose_turn(scene))
        current = isinstance(draft, Question) and draft.turn_number == view.turn_number
        question = draft if current and isinstance(draft, Question) else None
        if view.dummy is None and any(value == "dummy" for _, value in intent.slots):
            return Reply(self.refuse(Refusal("no_dummy"), scene))
        if intent.name in ("yes", "no", "cancel", "part", "counter"):
            return _answer(question, intent, scene) if question else _unasked(intent, seat, scene)
        if question and (part := intent.meaning("part")) and (answer := question.on_answer(part)):
            return answer
        # From an unknown seat, a bare "pass" is the offerer's own move.
        politely = seat is None and not {"i'll", "will"}.isdisjoint(intent.text.split())
        offered = any(
            seat == o.partner or view.turn in view.bots or politely for o in open_offers(view)
        )
        if offered and (refusal := intent.meaning("no")):
            return _unasked(refusal, seat, scene)  # "I'll pass"
        if favour := deal_dialog.asks_instead(intent, seat, view):
            return deal_dialog.counter(favour, seat, scene)
        if intent.name in ("accept", "decline"):
            return Move(intent.name, {"kind": intent.get("kind")}, intent.get("seat") or seat)
        if intent.name in KINDS and (offer := deal_dialog.answers_an_offer(intent, seat, view)):
            return deal_dialog.deal(intent, offer.partner, scene)
        if intent.name in _DIALOGS:
            if out_of_turn(view, seat):
                return Move("skip", seat=seat or view.turn)
            return _DIALOGS[intent.name](intent, view.turn, scene)
        reply = _report(intent, seat, scene)
        return question.again(*reply.cues) if question and not reply.draft else reply

    def asking(self, scene: SugarScene) -> Sequence[Cue]:
        return reports.open_question(scene) or hints.for_a_child(scene)

    def turn_order(self, scene: SugarScene) -> Sequence[str]:
        seats = scene.setup.seats
        place = seats.index(scene.view.turn or seats[0])
        return [seat for seat in seats[place:] + seats[:place] if seat in scene.view.living]

    def about(self, seat: str, scene: SugarScene) -> str:
        if seat not in scene.view.living:
            return sentence(f"{name(scene, seat)} is out.")
        return f"{seat.capitalize()} is the dummy, who never plays." * (seat == scene.view.dummy)

    def read_back(self, events: Sequence[Event], scene: SugarScene) -> Sequence[Cue]:
        return read_back.read_back(events, scene)

    def is_wasted(self, events: Sequence[Event]) -> bool:
        return any(isinstance(event, Heal) and not event.change for event in events)

    def tell(self, events: Sequence[Event], scene: SugarScene) -> Sequence[Cue]:
        return narration.tell(events, scene)

    def summary(self, untold: Sequence[Event], scene: SugarScene) -> Sequence[Cue]:
        return summary(untold, scene)

    def foresee(self, scene: SugarScene) -> Iterable[str]:
        return forecast.foresee(scene)

    def refuse(self, refusal: Refusal, scene: SugarScene) -> Sequence[Cue]:
        return refusals.refuse(refusal, scene)

    def help(self, scene: SugarScene) -> Sequence[Cue]:
        return reports.help_now(scene)

    def recap(self, scene: SugarScene, whole: bool) -> Sequence[Cue]:
        suggestion = [] if whole else hints.for_a_child(scene)
        return (
            [*reports.whose_turn(scene), *suggestion] if suggestion else reports.recap(scene, whole)
        )

    def key(self, role: KeyRole, seat: str | None, scene: SugarScene) -> Intent | Choices:
        return keys.key(role, seat, scene)

    def buttons(self, seat: str, scene: SugarScene) -> Choices | None:
        return keys.buttons(seat, scene)

    def backdrop(self, scene: SugarScene) -> Backdrop:
        return Backdrop(expected=tuple(_awaited(scene.view)))

    def words_for(self, plan: Plan, seat: str, scene: SugarScene) -> str:
        return sentences.words_for(plan, seat, scene)


def _awaited(view: View) -> Iterator[str]:
    """The moves that would be legal and of some use, by what the whole table knows."""
    if view.asking_to_stop or any(offer.partner in view.people for offer in open_offers(view)):
        yield from ("yes", "no", "i accept", "i decline", "what do i get")
    elif view.turn and view.turn in view.people:
        yield from ("swap", "skip my turn")
        yield from (f"attack {rival}" for rival in view.rivals(view.turn))
        yield from ("heal me", f"heal {view.turn}") if view.is_hurt(view.turn) else ()


def _answer(question: Question, intent: Intent, scene: SugarScene) -> Understood:
    if intent.name in ("no", "cancel"):
        asked = reports.open_question(scene)
        return Reply([say("Cancelled.", "" if asked else "Say your move."), *asked])
    part = intent.meaning("part")
    return (part and question.on_answer(part)) or question.on_answer(intent) or question.again()


def _unasked(intent: Intent, seat: str | None, scene: SugarScene) -> Understood | None:
    view = scene.view
    if intent.name == "counter":
        return deal_dialog.counter(intent, seat, scene)
    if intent.name == "part":
        named, first = seat_in(scene, intent), intent.text.split()[0]
        # "Yes, Mum" and "blue's cards" read like parts of a move, but no part was asked for.
        if first in _REPLIES and any(offer.seat == named for offer in open_offers(view)):
            return Move(_REPLIES[first], seat=seat)
        return _cards(scene, named) if intent.text == f"{named} cards" else None
    agreed = intent.name == "yes"
    if open_offers(view):
        return Move("accept" if agreed else "decline", seat=seat)
    if view.asking_to_stop:
        return Move("stop_game" if agreed else "play_on", seat=seat)
    return hints.answered(scene, agreed) if seat in (None, view.turn) else None


def _report(intent: Intent, seat: str | None, scene: SugarScene) -> Reply:
    view = scene.view
    asker = seat or (view.people[0] if len(view.people) == 1 else None)
    whose, mine = intent.get("whose"), asker or (view.turn if view.turn in view.people else None)
    match intent.name:
        case "health":
            return Reply(
                [reports.health(scene, mine if whose == "me" else seat_meant(scene, whose))]
            )
        case "score":
            return Reply(reports.standing(scene))
        case "time":
            return Reply([say("There's no timer in this game.")])
        case "cards":
            cards = _cards(scene, intent.get("whose") or asker)
            return hints.with_the_hand(cards, scene)
        case "cards_left":
            whose = (mine or view.turn) if whose == "me" else whose
            return Reply([reports.hand_size(scene, whose) if whose else reports.deck(scene)])
        case "gains":
            return Reply(reports.gains(scene, asker))
        case "options":
            return _options(scene, seat)
        case "candy":
            return Reply([reports.candy(scene)])
        case "last_move":
            return Reply([reports.last_move(scene)])
        case "deals":
            return Reply([reports.deals(scene)])
    return Reply(reports.whose_turn(scene))


def _options(scene: SugarScene, seat: str | None) -> Reply:
    view = scene.view
    if view.turn is None or out_of_turn(view, seat):
        return Reply(reports.whose_turn(scene))
    return Reply([openings.everything(scene, view.turn), *reports.open_question(scene)])


def _cards(scene: SugarScene, seat: str | None) -> Reply:
    """Reads a hand only once its owner, as far as can be known, has the earpiece."""
    view = scene.view
    if seat is None and view.turn in view.people:
        seat = view.turn
    elif seat is None and (offers := open_offers(view)):
        seat = offers[-1].partner
    if seat is None:
        if not view.people:
            return Reply([say("Only bots are playing, and their cards are face down.")])
        return ask(
            scene,
            "Whose cards?",
            lambda answer: _cards(scene, owner) if (owner := seat_in(scene, answer)) else None,
        )
    if seat not in view.living_people:
        return Reply([reports.hand_size(scene, seat)])
    whose = [say(f"{name(scene, seat)}'s cards.")] if len(view.people) > 1 else []
    reading = Reply([*whose, reports.hand(scene, seat)])
    if not passes_earpiece(scene, seat) or seat == view.turn:
        return reading
    back = (
        [say(f"Then give it back to {name(scene, view.turn)}.")]
        if passes_earpiece(scene, view.turn)
        else []
    )
    return ask(
        scene,
        f"{name(scene, seat)}, take the earpiece, then say yes.",
        lambda answer: Reply([*reading.cues, *back]) if answer.name == "yes" else None,
    )
