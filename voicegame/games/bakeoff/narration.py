"""What the narrator says about each Bake-Off move."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from voicegame.contract.cue import Cue, Lasts
from voicegame.engine.events import Event, find
from voicegame.games.bakeoff import events, oven_narration, race_narration, remarks, wording
from voicegame.games.bakeoff.cards import Card
from voicegame.games.bakeoff.state import needed_among
from voicegame.games.bakeoff.wording import BakeOffScene, news, reading
from voicegame.language.english import counted, duration, number, sentence

# Both begin under the rattle: the sound of a hit or a miss, and as that ends, the words.
_OUTCOME_DELAY, _READING_DELAY = 0.04, 0.15
_STALE_WARNING, _STALE_NUDGE = 2.0, 4.0
CHEERS = ("Tasty!", "Delicious!", "Lovely!", "Perfect!", "Yummy!", "Well done!")
_LAST_LESSON = (
    "In a real game your turn is one minute, so to be quick, say keep and roll. "
    "An Overbaked card ends it early. Most points wins. "
    "If you're ever lost, ask what do I need, or say help."
)


def tell(move: Sequence[Event], scene: BakeOffScene) -> list[Cue]:
    return [cue for event in move for cue in _tell(event, move, scene)]


def read_card(card: Card, scene: BakeOffScene, lead: str = "") -> Iterator[Cue]:
    view = scene.view
    yield reading(f"{lead}{wording.recipe(card)}", sound="card")
    if view.seat in view.people:
        first = view.dice[view.seat].real and "Roll your dice, and say done when you have it all."
        if scene.hint(f"roll {view.seat}"):
            yield reading(first or "Say roll.", lasts=Lasts.UNTIL_MOVE)


def _tell(event: Event, move: Sequence[Event], scene: BakeOffScene) -> Iterator[Cue]:
    view = scene.view
    match event:
        case events.Shuffled():
            yield from _introduction(scene)
        case events.Turn():
            yield from _turn(event, move, scene)
        case events.CardTurned() if event.type == "overbaked":
            passes = " The turn passes." if scene.hint("overbaked") else ""
            yield news(f"Overbaked! {event.dessert}.{passes}", "overbaked")
        case events.CardTurned() if event.type == "solo":
            if find(events.Verdict, move) and not find(events.Turn, move) and view.seats[1:]:
                yield news(f"Still {scene.name(view.seat)}'s turn.", seat=view.seat)
            last = view.recipes_left == 1 and not (view.rounds or view.rules.get("tutorial"))
            yield from read_card(event.card, scene, "Last recipe! " if last else "")
        case events.Rolled() if not event.racing:
            yield from _rolled(event, move, scene)
        case events.Kept() if not find(events.Rolled, move):
            yield from _kept(event, scene)
        case events.Nudged() if scene.now < event.due + _STALE_NUDGE:
            scene.manner.counts["here"] = 0
            yield Cue(f"{are_you_there(scene)} {wording.if_gone(scene)}", seat=event.seat)
        case events.Baked() | events.Choosing() | events.Served() | events.Burnt():
            yield from oven_narration.tell(event, move, scene)
        case events.Returned(overruled=True):
            yield from race_narration.overruled(event, move, scene)
        case events.Taken(overruled=True):
            yield from _after_overruling(event, move, scene)
        case events.Taken():
            yield _taken(event, move, scene)
        case events.Returned() if not event.points and view.rules.get("hot_oven"):
            yield news(f"Card given back. {wording.oven(scene)}")
            yield reading(f"{wording.recipe(view.card)} Play on." if view.card else "")
        case events.Returned():
            yield news(
                f"Card given back. {scene.name(event.seat)} has {_score(event.seat, scene)}."
            )
            if view.card:
                yield reading(f"{wording.recipe(view.card)} Play on.")
        case events.Closing():
            yield Cue("That was the last recipe. If the claim was wrong, say wrong claim.")
        case events.TimeWarning() if (
            view.ends_at or 0
        ) - scene.now < event.seconds - _STALE_WARNING:
            pass  # An undo brought back a table on which it had not been given yet.
        case events.TimeWarning() if _warns_in_words(event, scene):
            yield Cue(f"{event.seconds} seconds left.", lasts=Lasts.UNTIL_SAID, brisk=True)
        case events.TimeWarning():
            yield Cue(sound="tick", caption=f"{event.seconds} seconds left.", at_once=True)
        case events.Ring():
            yield Cue(sound="ring", at_once=True)
        case events.TimeUp() if view.race and view.race.started:
            yield Cue(caption="Time's up. The race goes on.", at_once=True)
        case events.TimeUp() if event.racing:
            yield Cue(f"Time's up, but the race comes first. {wording.next_step(scene)}")
        case events.TimeUp():
            yield news(f"Time's up. {remarks.at_the_ring(event.short_of or (), scene)}".strip())
        case events.GameOver():
            yield news(_result(event, scene), "win")
        case _:
            yield from race_narration.tell(event, move, scene)


def _warns_in_words(event: events.TimeWarning, scene: BakeOffScene) -> bool:
    """After one round everyone knows what the ticking means, and words would only delay them."""
    view = scene.view
    known = view.round > 1 and not (scene.manner.full or view.together)
    ticking = event.seconds <= wording.TICKING_SECONDS
    return not (view.race and view.race.started) and not (known and ticking)


def _introduction(scene: BakeOffScene) -> Iterator[Cue]:
    rules = scene.view.rules
    if scene.manner.hints > 1 and not rules.get("tutorial"):
        yield news("Roll dice to collect each recipe's ingredients, and win points.")
    if rules.get("tutorial"):
        yield news("Roll dice to collect what a recipe needs. Your dice are lucky today.")
    elif rules.get("hot_oven"):
        yield news(oven_narration.INTRODUCTION)
    elif scene.view.rounds:
        yield news(f"{sentence(number(scene.view.rounds))} rounds, each ending in a race.")
    elif scene.view.together:
        yield news("Take a recipe each in turn, and bake as many as you can before the ring.")
    elif rules.get("one_turn"):
        yield news("Bake as many as you can before the ring.")


def _turn(event: events.Turn, move: Sequence[Event], scene: BakeOffScene) -> Iterator[Cue]:
    view, seat, seconds = scene.view, event.seat, event.seconds
    new_round = seat == scene.setup.first and not find(events.Shuffled, move)
    ended = find(events.TimeUp, move) or find(events.Served, move)
    if new_round and (view.rounds or (seconds and len(view.seats) > 1 and ended)):
        yield news(wording.standing(scene))
    if len(view.seats) > 1 or seconds:
        unusual = scene.is_first(f"timer {seconds}") or scene.manner.full or event.carried
        length = f" {duration(seconds)}." if seconds and unusual else ""
        yield news(f"{scene.name(seat)}'s turn.{length}", f"turn-{seat}", seat)
    if view.card and not find(events.CardTurned, move):
        yield from read_card(view.card, scene, "Still to bake, ")


def _rolled(event: events.Rolled, move: Sequence[Event], scene: BakeOffScene) -> Iterator[Cue]:
    seat, faces, missing = event.seat, event.faces, event.missing
    hits = needed_among(faces, missing)
    auto_kept = find(events.Kept, move) and isinstance(move[0], events.Rolled)
    if find(events.Kept, move) and not auto_kept:
        yield Cue(sound="keep", seat=seat, at_once=True)
    rattle = Cue(sound=scene.vary("rattle", "dice", "dice-2", "dice-3"), seat=seat, at_once=True)
    yield rattle
    yield Cue(sound="match" if hits else "no-match", seat=seat, at_once=True, delay=_OUTCOME_DELAY)
    reading = Cue(seat=seat, brisk=True, delay=_READING_DELAY)
    run = event.misses or 0
    at_last = hits and run >= remarks.LONG_RUN and seat in scene.view.people
    relief = [Cue("At last!", seat=seat, brisk=True)] if at_last else []
    if find(events.Taken, move) or find(events.Baked, move):
        yield replace(reading, text=f"Got {wording.spoken(hits)}!", lasts=Lasts.UNTIL_SAID)
        yield from relief
        return
    need = f"Need {wording.spoken(scene.view.dice[seat].missing)}."
    if auto_kept:
        text = f"Kept {wording.spoken(hits)}. {need}"
    elif hits:
        text = wording.roll(faces, hits) if scene.manner.full else wording.outcome(hits, missing)
    elif scene.manner.full:
        sympathy = remarks.sympathy(seat, run + 1, missing, scene)
        text = f"{wording.roll(faces, hits)} {need} {sympathy}".strip()
    else:
        text = remarks.miss(seat, run + 1, missing, scene)
    yield replace(reading, text=text)
    yield from relief
    if seat not in scene.view.people:
        return
    if hits and not auto_kept:
        if scene.hint(f"keep {seat}") or scene.view.rules.get("tutorial"):
            yield Cue("Say keep.", stops_clock=True)
        elif scene.manner.hints and scene.manner.counts[f"keep {seat}"] == 6:
            yield Cue("To save time, say keep and roll.", stops_clock=True)
    elif auto_kept and scene.view.rules.get("tutorial") and not event.kept:
        yield news("Auto-keep is on, so I keep them for you. Without it, say keep.")
        yield Cue("Roll again.", stops_clock=True)
    elif scene.hint(f"again {seat}"):
        yield Cue("Roll again.", stops_clock=True)


def _kept(event: events.Kept, scene: BakeOffScene) -> Iterator[Cue]:
    seat = event.seat
    held = scene.view.dice[seat]
    need = wording.spoken(held.missing)
    if seat not in scene.view.people:
        yield Cue(f"{scene.name(seat)} needs {need}.", "keep", seat=seat, brisk=True)
        return
    kept = f"Kept {wording.spoken(event.faces)}. " if scene.manner.full or held.keepable else ""
    yield Cue(f"{kept}Need {need}.", "keep", seat=seat, brisk=True)
    if scene.hint(f"rest {seat}") or scene.view.rules.get("tutorial"):
        yield Cue(wording.next_step(scene), stops_clock=True)


def are_you_there(scene: BakeOffScene) -> str:
    view, held = scene.view, scene.view.dice[scene.view.seat]
    move = "done" if held.real else "keep" if held.keepable else "roll"
    may_skip = view.seats[1:] and not view.rules.get("tutorial")
    moves = f"Say {move}{', or skip' if may_skip else ''}." if view.card else wording.CHOICE
    return f"{scene.name(view.seat)}, are you there? {moves}"


def _after_overruling(
    event: events.Taken, move: Sequence[Event], scene: BakeOffScene
) -> Iterator[Cue]:
    view, loser = scene.view, find(events.Returned, move)
    if loser and loser.seat != event.seat:
        totals = (f"{scene.name(s)} has {_score(s, scene)}." for s in (event.seat, loser.seat))
        yield news(" ".join(totals), "take", event.seat)
    if view.winner or find(events.Tiebreak, move):
        return
    # They spoke over the next card, so they may not have heard it.
    if view.race is None:
        yield news(f"{scene.name(view.seat)}'s turn.", seat=view.seat)
    if view.card:
        yield reading(f"{'A race! ' if view.race else ''}{wording.recipe(view.card)}")
    yield reading(wording.next_step(scene), lasts=Lasts.UNTIL_MOVE)


def _score(seat: str, scene: BakeOffScene) -> str:
    return counted(scene.view.scores[seat], "point")


def _taken(event: events.Taken, move: Sequence[Event], scene: BakeOffScene) -> Cue:
    view, seat = scene.view, event.seat
    total = f"{scene.name(seat)} has {_score(seat, scene)}."
    if remark := remarks.on_scoring(seat, event.points, scene):
        return news(remark, "take", seat)
    if find(events.Verdict, move):
        # After a round's race, all the scores follow.
        return news("" if view.rounds else total, "take", seat)
    if view.together:
        total = f"That's {sum(view.scores.values())}."
    elif not scene.is_first(f"bake by {seat} in turn {view.turns}"):
        return news(f"{_score(seat, scene)}!", "take", seat)
    return news(f"{scene.vary('cheer', *CHEERS)} {total}", "take", seat)


def _result(event: events.GameOver, scene: BakeOffScene) -> str:
    view, winner = scene.view, event.winner
    if view.rules.get("tutorial"):
        return _LAST_LESSON
    if view.together:
        return f"Together you baked {wording.joint_score(scene)}!"
    if len(view.seats) == 1:
        return sentence(f"{scene.name(winner)} baked {counted(view.scores[winner], 'recipe')}!")
    return f"{scene.name(winner)} wins the game! {wording.scores(scene)}"
