"""Why a move was refused, and what to say instead."""

from voicegame.contract.cue import Cue
from voicegame.engine.rules import Data, Refusal
from voicegame.games.sugar.cards import of_colour
from voicegame.games.sugar.openings import opening
from voicegame.games.sugar.plays import ways
from voicegame.games.sugar.reports import open_question
from voicegame.games.sugar.wording import (
    SugarScene,
    called,
    card_words,
    hand_of,
    name,
    one_of,
)
from voicegame.language.english import listed, sentence

_PLAIN = {
    "one_colour": "One colour at a time. Only a swap may mix them.",
    "orange_is_spent": "With two left, orange no longer heals. Only your own colour does.",
    "deal_with_self": "A deal needs another player. Say who.",
    "deal_with_dummy": "The dummy makes no deals.",
    "card_for_card": "A trade is card for card. Ask for as many as you give.",
    "too_many": "Three is the most. Say one, two or three.",
    "countered_already": "Only one counter-offer.",
    "no_dummy": "There's no dummy in this game. Name a player.",
}


def refuse(refusal: Refusal, scene: SugarScene) -> list[Cue]:
    words = sentence(_PLAIN.get(refusal.reason) or _reason(refusal.reason, refusal.data, scene))
    own_hand = refusal.reason == "lacks_cards" and refusal.data["seat"] == scene.view.turn
    to = scene.view.turn if own_hand else None
    return [Cue(words, "refused", to=to), *open_question(scene)]


def _reason(reason: str, data: Data, scene: SugarScene) -> str:
    view = scene.view
    rivals = one_of(scene, view.rivals(view.turn or ""))
    match reason:
        case "not_your_turn":
            return f"It's {name(scene, view.turn)}'s turn."
        case "is_out":
            return f"{name(scene, data['seat'])} is out. Choose {rivals}."
        case "attack_self":
            return f"You are {called(scene, view.turn or '')}. Attack {rivals}."
        case "wrong_colour":
            return _wrong_colour(scene, data["deed"], data["colour"], data["target"])
        case "lacks_cards":
            return _lacking(scene, data["seat"], data["colour"])
        case "already_offered":
            return f"One {data['kind']} a turn. Make your move, and offer again next turn."
        case "truce_stands":
            return f"You have a truce with {name(scene, data['seat'])} already."
        case "needs_a_third" if len(view.living) < 3:
            return "That deal needs three still in the game. Make your move."
        case "needs_a_third":
            return "That deal must be about someone else. Name a third player."
        case "no_offer":
            return "There's no such offer" + (
                f" to {name(scene, data['seat'])}." if data["seat"] else "."
            )
        case "is_a_bot":
            return f"{name(scene, data['seat'])} is a bot, and answers for itself."
    return "That can't be done now. Say what can I do."


def _wrong_colour(scene: SugarScene, deed: str, colour: str, target: str) -> str:
    view = scene.view
    whom = "you" if target == view.turn else name(scene, target)
    colours = view.colours_for(deed, view.turn or "", target)
    instead = f"Use {listed(colours, 'or')}." if colours else "Nothing can, with two left."
    return f"{colour} cards can't {deed} {whom}. {instead}"


def _lacking(scene: SugarScene, seat: str, colour: str) -> str:
    view = scene.view_of(seat)
    held = of_colour(hand_of(scene, seat), colour)
    has = f"only {card_words(held)}" if held else f"no {colour}"
    if seat != view.turn:
        # The earpiece is with the mover, so another's secret hand stays unnamed.
        has = "not those cards" if view.secret_hands else has
        return f"{name(scene, seat)} has {has}. Try another trade."
    if held or view.offers:
        return f"You have {has}."
    deed = "heal" if colour == seat else "attack"
    if colour in view.living and not ways(view, seat, deed, colour):
        has = "no card that " + ("heals you" if colour == seat else f"hits {name(scene, colour)}")
    return f"You have {has}. {sentence(opening(scene, seat))}"
