"""From words to a pact, a trade or a promise, asking for whatever was left out."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from voicegame.contract.game import Move, Reply
from voicegame.games.sugar.asking import SQUARES, Understood, ask, picks_named, seat_in, seat_meant
from voicegame.games.sugar.wording import SugarScene, candies, name, one_of, say
from voicegame.language.english import listed
from voicegame.language.phrasebook import Intent

_Terms = dict[str, Any]


def deal(intent: Intent, seat: str, scene: SugarScene) -> Understood:
    terms = _terms_in(intent, scene)
    if intent.name == "truce":
        asked = _Deal("promise", seat, scene).complete(terms)
        lead = say("Any promise is a truce, which an attack would break.")
        return replace(asked, cues=[lead, *asked.cues]) if isinstance(asked, Reply) else asked
    if intent.name == "deal":
        return ask(
            scene,
            "A pact, a trade or a promise?",
            lambda answer: (
                _Deal(kind, seat, scene).complete(terms) if (kind := answer.get("kind")) else None
            ),
        )
    return _Deal(intent.name, seat, scene).complete(terms)


def _terms_in(intent: Intent, scene: SugarScene) -> _Terms:
    terms: _Terms = {}
    for slot, value in intent.slots:
        side = "get" if "give" in terms else "give"
        if slot == "count":
            terms["count" if side == "give" else "get_count"] = int(value)
        elif slot == "size":
            terms[f"{side}_squares"] = SQUARES[value]
        elif slot == "share":
            terms[slot] = int(value)
        elif slot in ("victim", "target"):
            if meant := seat_meant(scene, value):
                terms[slot] = meant
        else:
            terms[slot] = value
    return terms


class _Deal:
    def __init__(self, kind: str, seat: str, scene: SugarScene) -> None:
        self.kind, self.seat, self.scene = kind, seat, scene
        self.view = scene.view

    def complete(self, terms: _Terms) -> Understood:
        partners = self.view.partners(self.seat)
        hopeless = self.kind in self.view.offered or not partners
        if hopeless or terms.get("partner", partners[0]) not in partners:
            return self._move({"partner": self.view.dummy, **terms})
        return {"pact": self._pact, "trade": self._trade, "promise": self._promise}[self.kind](
            terms
        )

    def _move(self, terms: _Terms) -> Move:
        return Move(self.kind, terms, self.seat)

    def _ask(
        self, terms: _Terms, words: str, found_in: Callable[[Intent], _Terms | None]
    ) -> Understood:
        return ask(
            self.scene,
            words,
            lambda answer: self.complete(terms | more) if (more := found_in(answer)) else None,
        )

    def _seat_for(self, terms: _Terms, term: str, lead: str, seats: list[str]) -> Understood:
        if len(seats) < 2:
            return self.complete({**terms, term: seats[0] if seats else terms.get("partner")})
        return self._ask(
            terms,
            f"{lead} {one_of(self.scene, seats)}?",
            lambda answer: {term: seat} if (seat := seat_in(self.scene, answer)) else None,
        )

    def _partner_for(self, terms: _Terms, lead: str, besides: str | None = None) -> Understood:
        partners = self.view.partners(self.seat)
        others = [partner for partner in partners if partner != besides]
        return self._seat_for(terms, "partner", lead, others or partners)

    def _thirds(self, terms: _Terms) -> list[str]:
        return [seat for seat in self.view.rivals(self.seat) if seat != terms.get("partner")]

    def _pact(self, terms: _Terms) -> Understood:
        if "partner" not in terms:
            return self._partner_for(terms, "A pact with", terms.get("victim"))
        if "victim" not in terms:
            return self._seat_for(terms, "victim", "Against", self._thirds(terms))
        if "share" in terms or self.view.candy[terms["victim"]] < 2:
            return self._move({"share": 1, **terms})
        most = self.view.candy[terms["victim"]]
        return self._ask(
            terms,
            f"{listed((candies(count + 1) for count in range(most)), 'or')}?",
            lambda answer: (
                {"share": int(share)}
                if (share := answer.get("share") or answer.get("count"))
                else None
            ),
        )

    def _trade(self, terms: _Terms) -> Understood:
        def side(term: str, count: str) -> Callable[[Intent], _Terms | None]:
            def found_in(answer: Intent) -> _Terms | None:
                picks = picks_named(self.scene, answer.slots)
                if len(picks) != 1 or not picks[0].colour:
                    return None
                found = {term: picks[0].colour, f"{term}_squares": picks[0].squares}
                return found | ({count: picks[0].count} if picks[0].count else {})

            return found_in

        if "partner" not in terms:
            return self._partner_for(terms, "Trade with")
        if "give" not in terms:
            return self._ask(terms, "Which colour will you give?", side("give", "count"))
        if "get" not in terms:
            words = f"Which colour do you want from {name(self.scene, terms['partner'])}?"
            return self._ask(terms, words, side("get", "get_count"))
        return self._move({"count": terms.get("get_count", 1), **terms})

    def _promise(self, terms: _Terms) -> Understood:
        partners = self.view.partners(self.seat)
        if "deed" not in terms:
            return self._ask(
                terms,
                "Promise to heal, or to attack?",
                lambda answer: _terms_in(answer, self.scene) if answer.get("deed") else None,
            )
        if "target" in terms and terms["target"] not in self.view.rivals(self.seat):
            return self._move({"partner": partners[0], **terms})
        if terms["deed"] == "heal":
            if "partner" not in terms and terms.get("target") in partners:
                terms = {**terms, "partner": terms["target"]}
            if "partner" not in terms:
                return self._partner_for(terms, "Promise" if "target" in terms else "To heal")
            return self._move({"target": terms["partner"], **terms})
        if "target" not in terms:
            return self._seat_for(terms, "target", "To attack", self._thirds(terms))
        if "partner" not in terms:
            return self._partner_for(terms, "Promise that to", terms["target"])
        return self._move(terms)
