"""Answers to the questions that may be asked at any moment."""

from voicegame.contract.cue import Cue, Lasts
from voicegame.games.sugar import deal_wording, openings
from voicegame.games.sugar.cards import ORANGE, by_colour, squares_of
from voicegame.games.sugar.state import Play
from voicegame.games.sugar.wording import (
    SugarScene,
    called,
    candies,
    card_words,
    hand_of,
    name,
    open_offers,
    passes_earpiece,
    say,
)
from voicegame.language.english import counted, listed, number

STOP_OFFER = "Five rounds with no attack. End the game? Say yes, or no to play on."
QUESTIONS = "Ask for health, my cards, candy, deals, last move, or what can I do."


def health(scene: SugarScene, seat: str | None = None) -> Cue:
    view = scene.view
    if seat is None:
        scores = (f"{name(scene, each)} {view.health[each]}." for each in view.living)
        out = [name(scene, each) for each in view.health if each not in view.living]
        return say(
            *scores, (f"{listed(out)} {'is' if len(out) == 1 else 'are'} out." if out else "")
        )
    if seat not in view.living:
        return say(f"{name(scene, seat)} is out.")
    holds = f"{view.health[seat]} health and {candies(view.candy[seat])}"
    return say(f"{name(scene, seat)} has {holds}.")


def standing(scene: SugarScene) -> list[Cue]:
    view = scene.view
    return [
        *([say(f"{name(scene, view.leader)} leads.")] if view.leader else []),
        health(scene),
        *([candy(scene)] if len(view.living) < len(view.candy) else []),
    ]


def candy(scene: SugarScene) -> Cue:
    view = scene.view
    if len(view.living) == len(view.candy):
        return say("One candy each. It takes all four to win.")
    holders = sorted(view.living, key=lambda seat: -view.candy[seat])
    return say(*(f"{name(scene, seat)} has {candies(view.candy[seat])}." for seat in holders))


def _use(scene: SugarScene, seat: str, colour: str, squares: int) -> str:
    view = scene.view
    if colour == ORANGE:
        return f"heal anyone for {squares}" if view.orange_heals else "only good for swapping"
    if colour == seat:
        return f"heal yourself for {squares}" + (
            ", once you're hurt" if not view.is_hurt(seat) else ""
        )
    target = "anyone" if colour in view.wild_attackers() else name(scene, colour)
    if len(view.living) == 2:
        target = name(scene, view.rivals(seat)[0])
    return f"attack {target} for {squares}"


def hand(scene: SugarScene, seat: str) -> Cue:
    held = sorted(by_colour(hand_of(scene, seat)).items(), key=lambda each: -squares_of(each[1]))
    parts = (
        f"{card_words(group)}: {_use(scene, seat, colour, squares_of(group))}."
        for colour, group in held
    )
    return say(*parts, to=seat, lasts=Lasts.UNTIL_MOVE)


def hand_size(scene: SugarScene, seat: str) -> Cue:
    view, who = scene.view, name(scene, seat)
    if seat == view.dummy:
        return say("The dummy has no cards.")
    if seat not in view.living:
        return say(f"{who} is out, and has no cards.")
    hidden = ", face down" if seat in view.bots else ""
    return say(f"{who} holds {number(view.hand_sizes[seat])} cards{hidden}.")


def deck(scene: SugarScene) -> Cue:
    left = counted(scene.view.deck_size, "card")
    return say(f"The deck has {left}. When it runs out, the discards are shuffled.")


def _past(scene: SugarScene, play: Play) -> str:
    if play.kind == "swap":
        cards = f"swapped {number(play.amount)} card{'s' * (play.amount > 1)}"
        return cards if play.amount else "passed"
    target = "themselves" if play.target == play.seat else name(scene, play.target)
    if play.kind == "heal":
        return f"healed {target} with {play.colour}, to {play.health}"
    result = f"leaving {play.health}" if play.health else "a knock-out"
    return f"hit {target} for {play.amount} with {play.colour}, {result}"


def last_move(scene: SugarScene) -> Cue:
    plays = scene.view.last_move
    if not plays:
        return say("Nobody has moved yet.")
    return say(f"{name(scene, plays[0].seat)} {', and '.join(_past(scene, p) for p in plays)}.")


def deals(scene: SugarScene) -> Cue:
    view = scene.view
    lines = deal_wording.standing(scene) + [deal_wording.offered(scene, o) for o in view.offers]
    broken = dict.fromkeys(
        f"{name(scene, deal.seat)} betrayed {name(scene, deal.partner)}."
        for deal in view.betrayals
        if deal.seat in view.living
    )
    return say(*lines or ["No deals."], *broken)


def gains(scene: SugarScene, asker: str | None) -> list[Cue]:
    """What the open offer would bring, or else the asker's latest deal."""
    view = scene.view
    if offers := [o for o in open_offers(view) if asker is None or o.other(asker)]:
        words = deal_wording.gains(scene, offers[-1], asker or offers[-1].partner)
        return [say(words, deal_wording.how_to_answer(scene, offers[-1]))]
    you = asker or view.turn or ""
    own = [deal for deal in (*view.pacts, *view.promises) if deal.other(you)]
    if not own:
        return [say("You have no deal. For a knock-out, you get that player's candy.")]
    return [say(deal_wording.gains(scene, max(own, key=lambda deal: deal.made), you))]


def open_question(scene: SugarScene) -> list[Cue]:
    """What the table is waiting to be told, if it is not a move."""
    for offer in open_offers(scene.view)[-1:]:
        return [say(deal_wording.offered(scene, offer), deal_wording.how_to_answer(scene, offer))]
    return [say(STOP_OFFER)] if scene.view.asking_to_stop else []


def whose_turn(scene: SugarScene) -> list[Cue]:
    if scene.view.turn is None:
        return [say("The game is over.")]
    return [say(f"{name(scene, scene.view.turn)}'s turn."), *open_question(scene)]


def prompt(scene: SugarScene, seat: str) -> Cue:
    """What the mover can do, unless someone else may still be wearing the earpiece."""
    kept = f"sugar_earpiece_{scene.setup.seed}_{seat}"
    if not passes_earpiece(scene, seat) or scene.manner.counts[kept]:
        return say(openings.opening(scene, seat), to=seat, lasts=Lasts.UNTIL_MOVE)
    # The last person left has nobody to pass it on to.
    scene.manner.counts[kept] += scene.view.living_people == [seat]
    tells_how = scene.manner.full or scene.hint(f"sugar_take_earpiece_{seat}")
    return say(f"Take the earpiece{', then say my cards' * tells_how}.", lasts=Lasts.UNTIL_MOVE)


def recap(scene: SugarScene, whole: bool) -> list[Cue]:
    view = scene.view
    cues = []
    if whole and view.health:
        cues = standing(scene)
        cues += [say(*lines) for lines in [deal_wording.standing(scene)] if lines]
    cues += whose_turn(scene)
    if view.turn in view.people and view.turn and not open_question(scene):
        cues.append(prompt(scene, view.turn))
    return cues


def help_now(scene: SugarScene) -> list[Cue]:
    view = scene.view
    if asked := open_question(scene):
        countable = any(offer.seat == view.turn for offer in open_offers(view))
        more = "You can ask: what do I get? Or change it, such as: make it one."
        return [say(more if countable else QUESTIONS), *asked]
    if view.turn is None or view.turn in view.bots:
        return [*whose_turn(scene), say(QUESTIONS)]
    rival = called(scene, view.rivals(view.turn)[0])
    moves = ["heal me", "swap cards", *(["offer a deal"] if view.partners(view.turn) else [])]
    return [
        say(f"{name(scene, view.turn)}, say attack {rival}, {listed(moves, 'or')}."),
        say(QUESTIONS),
    ]
