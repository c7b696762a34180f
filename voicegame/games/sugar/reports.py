"""Answers to the questions that may be asked at any moment."""

from voicegame.contract.cue import Cue, Lasts
from voicegame.games.sugar.cards import ORANGE, Cards, by_colour, squares_of
from voicegame.games.sugar.state import Play
from voicegame.games.sugar.view import View
from voicegame.games.sugar.wording import (
    SugarScene,
    called,
    candies,
    card_words,
    coloured,
    deal_words,
    hand_of,
    how_to_answer,
    name,
    open_offers,
    pact_words,
    passes_earpiece,
    pledge_words,
    say,
)
from voicegame.language.english import listed, number

STOP_OFFER = "Five rounds with no attack. End the game? Say yes, or no to play on."
DEALING = "For a deal, say offer a pact, offer a trade, or make a promise."
QUESTIONS = "Ask for health, my cards, candy, deals, last move, or what can I do."


def health(scene: SugarScene, seat: str | None = None) -> Cue:
    view = scene.view
    if seat is None:
        scores = (f"{coloured(scene, each)} {view.health[each]}." for each in view.living)
        out = [name(scene, each) for each in view.health if each not in view.living]
        return say(
            *scores, (f"{listed(out)} {'is' if len(out) == 1 else 'are'} out." if out else "")
        )
    if seat not in view.living:
        return say(f"{coloured(scene, seat)} is out.")
    holds = f"{view.health[seat]} health and {candies(view.candy[seat])}"
    return say(f"{coloured(scene, seat)} has {holds}.")


def standing(scene: SugarScene) -> list[Cue]:
    return [
        health(scene),
        *([candy(scene)] if len(scene.view.living) < len(scene.view.candy) else []),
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


def _biggest_first(cards: Cards) -> list[tuple[str, Cards]]:
    return sorted(by_colour(cards).items(), key=lambda each: -squares_of(each[1]))


def hand(scene: SugarScene, seat: str, uses: bool = True) -> Cue:
    held = _biggest_first(hand_of(scene, seat))
    if uses:
        parts = [
            f"{card_words(group)}: {_use(scene, seat, colour, squares_of(group))}."
            for colour, group in held
        ]
    else:
        parts = [f"{card_words(group)}." for _, group in held]
    return say(*parts, to=seat, lasts=Lasts.UNTIL_MOVE)


def hand_size(scene: SugarScene, seat: str) -> Cue:
    count = number(scene.view.hand_sizes[seat])
    return say(f"{name(scene, seat)} holds {count} cards, face down.")


def _playable(scene: SugarScene, seat: str, anyone: str = "") -> list[tuple[str, int]]:
    """A move and its squares for each colour that would change something."""
    view = scene.view
    rivals = view.rivals(seat)
    hurt = ["me" if each == seat else each for each in (seat, *rivals) if view.is_hurt(each)]

    def whom(targets: list[str]) -> str:
        return anyone if anyone and len(targets) > 1 else called(scene, targets[0])

    moves = []
    for colour, group in _biggest_first(hand_of(scene, seat)):
        squares = squares_of(group)
        if colour in rivals:
            moves.append((f"attack {called(scene, colour)}", squares))
        elif colour in view.wild_attackers():
            moves.append((f"attack {whom(rivals)} with {colour}", squares))
        elif colour == seat and view.is_hurt(seat):
            moves.append(("heal me", squares))
        elif colour == ORANGE and view.orange_heals and hurt:
            moves.append((f"heal {whom(hurt)} with orange", squares))
    return moves


def suggestion(scene: SugarScene, seat: str) -> str:
    """A move that this hand allows, in words that can be said back as they are."""
    return next((words for words, _ in _playable(scene, seat)), "swap cards")


def can_deal(view: View) -> bool:
    return view.turn is not None and bool(view.partners(view.turn)) and len(view.living) > 2


def options(scene: SugarScene, seat: str) -> Cue:
    moves = [f"{words}, for {squares}." for words, squares in _playable(scene, seat, "anyone")]
    others = ["swap cards", "skip my turn", *(["offer a deal"] if can_deal(scene.view) else [])]
    lead = "or" if moves else "No card helps now. Say"
    return say(*moves, f"{lead} {listed(others, 'or')}.", to=seat, lasts=Lasts.UNTIL_MOVE)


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


def standing_deals(scene: SugarScene) -> list[str]:
    view = scene.view
    pacts = [
        f"{name(scene, pact.seat)} and {name(scene, pact.partner)} have {pact_words(scene, pact)}."
        for pact in view.pacts
    ]
    return pacts + [
        f"{name(scene, promise.seat)} promised {pledge_words(scene, promise)}."
        for promise in view.promises
        if promise not in view.offers
    ]


def deals(scene: SugarScene) -> Cue:
    view = scene.view
    lines = standing_deals(scene) + [deal_words(scene, offer) for offer in view.offers]
    broken = dict.fromkeys(
        f"{name(scene, promise.seat)} betrayed {name(scene, promise.partner)}."
        for promise in view.betrayals
        if promise.seat in view.living
    )
    how = DEALING if not lines and view.turn in view.people and can_deal(view) else ""
    return say(*lines or ["No deals."], *broken, how)


def open_question(scene: SugarScene) -> list[Cue]:
    """What the table is waiting to be told, if it is not a move."""
    if offers := open_offers(scene.view):
        return [say(deal_words(scene, offers[-1]), how_to_answer(scene, offers[-1]))]
    return [say(STOP_OFFER)] if scene.view.asking_to_stop else []


def whose_turn(scene: SugarScene) -> list[Cue]:
    if scene.view.turn is None:
        return [say("The game is over.")]
    return [say(f"{coloured(scene, scene.view.turn)}'s turn."), *open_question(scene)]


def offer_hand(scene: SugarScene, seat: str, uses: bool) -> Cue:
    """Read the mover's hand, unless someone else may still be wearing the earpiece."""
    kept = f"sugar_earpiece_{scene.setup.seed}_{seat}"
    if not passes_earpiece(scene, seat) or scene.manner.counts[kept]:
        return hand(scene, seat, uses)
    # The last person left has nobody to pass it on to.
    scene.manner.counts[kept] += scene.view.living_people == [seat]
    how = ", then say my cards" if uses or scene.manner.full else ""
    return say(f"Take the earpiece{how}.", lasts=Lasts.UNTIL_MOVE)


def recap(scene: SugarScene, whole: bool) -> list[Cue]:
    view = scene.view
    cues = []
    if whole and view.health:
        cues = standing(scene)
        cues += [say(*lines) for lines in [standing_deals(scene)] if lines]
    cues += whose_turn(scene)
    if view.turn in view.people and view.turn and not open_question(scene):
        cues.append(offer_hand(scene, view.turn, uses=whole))
    return cues


def help_now(scene: SugarScene) -> list[Cue]:
    view = scene.view
    if asked := open_question(scene):
        return [*asked, say(QUESTIONS)]
    if view.turn is None or view.turn in view.bots:
        return [*whose_turn(scene), say(QUESTIONS)]
    rival = called(scene, view.rivals(view.turn)[0])
    moves = f"attack {rival}, attack {rival} with purple, heal me, swap cards, or skip my turn"
    return [
        say(f"{name(scene, view.turn)}, say a move such as {moves}."),
        *([say(DEALING)] if can_deal(view) else []),
        say(QUESTIONS),
    ]
