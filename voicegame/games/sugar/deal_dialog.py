"""From one sentence to a deal or a counter-offer. Only a missing name is asked for."""

from dataclasses import replace
from typing import Any

from voicegame.contract.game import Move, Reply
from voicegame.games.sugar import deal_wording, reports
from voicegame.games.sugar.asking import SQUARES, Understood, ask, seat_in
from voicegame.games.sugar.cards import COLOURS
from voicegame.games.sugar.deals import terms_of
from voicegame.games.sugar.events import TRUCE_ROUNDS, Deal
from voicegame.games.sugar.view import View
from voicegame.games.sugar.wording import SugarScene, one_of, say
from voicegame.language.phrasebook import Intent

_Terms = dict[str, Any]
_NUMBERED = {"pact": "share", "trade": "count", "truce": "rounds"}
_SEATS = ("partner", "victim", "target", "their_target")
_SIDES = (("deed", "target"), ("their_deed", "their_target"))


def answers_an_offer(intent: Intent, seat: str | None, view: View) -> Deal | None:
    """The mover's offer, if these words of a deal come from the one who has it to answer."""
    offer = view.offer_to([seat] if seat else view.people)
    if offer is None or offer.seat != view.turn or intent.name == "promise":
        return None
    if partner := intent.get("partner"):
        return offer if partner == view.turn else None
    # Nobody offers themselves a deal, so an unknown voice that names them is the mover's.
    return offer if seat or all(intent.get(slot) != offer.partner for slot in _SEATS) else None


def asks_instead(intent: Intent, seat: str | None, view: View) -> Intent | None:
    """To an open offer, "hit Sam instead" is a counter-offer, and not the mover's move."""
    is_a_deed = intent.name in ("attack", "heal") and "instead" in intent.text.split()
    if (
        is_a_deed
        and (whom := intent.get("target"))
        and view.offer_to([seat] if seat else view.people)
    ):
        return Intent("counter", intent.text, (("their_deed", intent.name), ("their_target", whom)))
    return None


def deal(intent: Intent, seat: str, scene: SugarScene) -> Understood:
    """`seat` is the mover, or whoever makes a counter-offer."""
    terms = _terms_in(intent, seat, scene.view)
    if seat != scene.view.turn:
        terms["partner"] = scene.view.turn
    return _Deal(seat, scene).complete(intent.name, terms)


def counter(intent: Intent, seat: str | None, scene: SugarScene) -> Understood | None:
    """A change to the open offer, such as "make it one". None if there is no offer."""
    view = scene.view
    offer = view.offer_to([seat] if seat else view.people)
    if offer is None:
        return Reply(asked) if (asked := reports.open_question(scene)) else None
    speaker = offer.partner
    kind, terms = offer.kind, dict(terms_of(offer.seen_from(speaker)))
    if kind == "promise":
        terms = {"partner": offer.seat, "their_deed": offer.deed, "their_target": offer.target}
    if changed := _Deal(speaker, scene).changed(kind, terms, intent):
        return changed
    how = "Say what to change, such as: " + (
        "make it two." if kind in _NUMBERED else "only if you heal me."
    )
    return Reply([say(how), *reports.open_question(scene)])


def _terms_in(intent: Intent, seat: str, view: View) -> _Terms:
    terms: _Terms = {}
    for place, (slot, value) in enumerate(intent.slots):
        # A number or a size belongs to the colour that follows it.
        side = next((s for s, _ in intent.slots[place:] if s in ("give", "get")), "give")
        if slot == "count":
            terms["count" if side == "give" else "get_count"] = int(value)
        elif slot == "size":
            terms[f"{side}_squares"] = SQUARES[value]
        elif slot in ("share", "rounds", "number"):
            terms[slot] = int(value)
        else:
            terms[slot] = {"me": seat, "dummy": view.dummy}.get(value, value)
    return terms


class _Deal:
    """Fills in what a sentence only implies. What is plainly wrong goes to the rules to refuse."""

    def __init__(self, seat: str, scene: SugarScene) -> None:
        self.seat, self.scene, self.view = seat, scene, scene.view

    def complete(self, kind: str, terms: _Terms) -> Understood:
        partners = self.view.partners(self.seat)
        spent = self.seat == self.view.turn and kind in self.view.offered
        if spent or not partners or terms.get("partner", partners[0]) not in partners:
            return Move(
                kind.replace("deal", "truce"), {"partner": self.view.dummy, **terms}, self.seat
            )
        if not _has_its_deeds(kind, terms):
            return self._show_how(kind, terms.get("partner", partners[0]))
        if terms.get("target") == self.seat:
            return Move(kind, {"partner": partners[0], **terms}, self.seat)
        if "partner" not in terms:
            return self._ask(kind, terms, "partner", "With", self._likely_partners(terms))
        thirds = [seat for seat in self.view.rivals(self.seat) if seat != terms["partner"]]
        terms = self._with_the_implied(kind, terms)
        for deed, whom in (("", "victim"),) if kind == "pact" else _SIDES:
            if whom not in terms and (not deed or deed in terms):
                return self._ask(kind, terms, whom, "Against", thirds or [terms["partner"]])
        return self._move(kind, terms)

    def changed(self, kind: str, terms: _Terms, intent: Intent) -> Understood | None:
        """The deal with what these words change in it. None if they change nothing that it has."""
        said = _terms_in(intent, self.seat, self.view)
        number, whom = said.pop("number", None), said.pop("other", None)
        new_kind = said.pop("kind", kind)
        if "share" in said or "rounds" in said:
            new_kind = "pact" if "share" in said else "truce"
        if new_kind != kind:
            kind, terms = new_kind, {"partner": terms["partner"]}
        elif not (said or number or whom):
            return None
        if "deed" in said or "their_deed" in said:
            terms = _as_a_bargain(kind, terms)
            named = [target for deed, target in _SIDES if deed in said]
            kind, terms = "bargain", {k: v for k, v in terms.items() if k not in named}
        places = _places_of_a_third(kind, terms)
        if (number and kind not in _NUMBERED) or (whom and not places):
            return None
        if kind == "trade" and whom and whom not in COLOURS:
            return None
        said |= {_NUMBERED[kind]: number} if number else {}
        return self.complete(kind, terms | said | dict.fromkeys(places if whom else (), whom))

    def _likely_partners(self, terms: _Terms) -> list[str]:
        partners = self.view.partners(self.seat)
        if terms.get("deed") in ("heal", "spare") and terms.get("target") in partners:
            return [terms["target"]]
        named = {terms.get(slot) for slot in _SEATS}
        return [partner for partner in partners if partner not in named] or partners[:1]

    def _with_the_implied(self, kind: str, terms: _Terms) -> _Terms:
        """A kindness is to the other side, and "him" is whoever else is to be hit."""
        partner = terms["partner"]
        terms = {name: partner if value == "you" else value for name, value in terms.items()}
        victims = [
            terms[whom] for deed, whom in _SIDES if terms.get(deed) == "attack" and whom in terms
        ]
        for (deed, whom), other in zip(_SIDES, (partner, self.seat), strict=True):
            if deed in terms and (implied := victims if terms[deed] == "attack" else [other]):
                terms.setdefault(whom, implied[0])
        usual = {"pact": {"share": 1}, "trade": {"count": terms.get("get_count", 1)}}
        return usual.get(kind, {"rounds": TRUCE_ROUNDS}) | terms

    def _ask(self, kind: str, terms: _Terms, term: str, lead: str, seats: list[str]) -> Understood:
        def on_answer(answer: Intent) -> Understood | None:
            seat = seat_in(self.scene, answer)
            return self.complete(kind, {**terms, term: seat}) if seat else None

        if len(seats) == 1:
            return self.complete(kind, {**terms, term: seats[0]})
        return ask(self.scene, f"{lead} {one_of(self.scene, seats)}?", on_answer)

    def _show_how(self, kind: str, partner: str) -> Reply:
        ways = deal_wording.examples(self.scene, self.seat, partner)
        some = [ways[kind]] if kind in ways else list(ways.values())[:3]
        return Reply([say(f"Say it all, such as: {'. Or: '.join(some)}.")])

    def _move(self, kind: str, terms: _Terms) -> Move:
        sides = [(terms.get(deed), terms.get(whom)) for deed, whom in _SIDES]
        if sides == [("spare", terms["partner"]), ("spare", self.seat)]:
            kind = "truce"
        # To put an offer back unchanged is to take it.
        offer = self.view.offer_to([self.seat])
        if offer and offer.kind == kind:
            theirs = terms_of(offer.seen_from(self.seat))
            if all(theirs.get(name, value) == value for name, value in terms.items()):
                return Move("accept", {"kind": kind}, self.seat)

        def corrected(answer: Intent) -> Understood | None:
            if change := answer.meaning("counter"):
                return self.changed(kind, terms, change)
            partner = seat_in(self.scene, answer) if kind == "truce" else None
            return self.complete(kind, {"partner": partner}) if partner else None

        amend = ask(self.scene, "Say your move.", corrected)
        return replace(Move(kind, terms, self.seat), draft=amend.draft)


def _has_its_deeds(kind: str, terms: _Terms) -> bool:
    needs = {"trade": {"give", "get"}, "promise": {"deed"}, "bargain": {"deed", "their_deed"}}
    return kind != "deal" and needs.get(kind, set()) <= terms.keys()


def _as_a_bargain(kind: str, terms: _Terms) -> _Terms:
    """The deeds of a deal. In a pact, each is to hit the victim."""
    if kind == "pact":
        hits = {"deed": "attack", "target": terms["victim"]}
        return {"partner": terms["partner"], **hits, **{f"their_{k}": v for k, v in hits.items()}}
    return {k: v for k, v in terms.items() if k in ("partner", *_SIDES[0], *_SIDES[1])}


def _places_of_a_third(kind: str, terms: _Terms) -> list[str]:
    """The terms that "make it green" would change."""
    hit = [whom for deed, whom in _SIDES if terms.get(deed) == "attack"]
    return {"pact": ["victim"], "trade": ["get"]}.get(kind, hit)
