"""The words before and after a race, and the notes during it."""

from collections.abc import Iterator, Sequence

from msgspec import UNSET

from voicegame.contract.cue import Cue, Lasts
from voicegame.engine.events import Event, find
from voicegame.games.bakeoff import events, wording
from voicegame.games.bakeoff.wording import BakeOffScene, news, reading

INSTRUMENTS = {"red": "xylophone", "blue": "guitar", "green": "bird whistle", "yellow": "robot"}
_BETWEEN_NOTES = 0.12


def tell(event: Event, move: Sequence[Event], scene: BakeOffScene) -> Iterator[Cue]:
    match event:
        case events.CardTurned():
            yield from _announce(f"{_lead(scene)} {wording.recipe(event.card)}", scene)
        case events.Tiebreak():
            tied = wording.names(scene, event.seats)
            yield Cue(f"{tied} are tied.", lasts=Lasts.UNTIL_SAID)
            yield from _announce(f"One race decides it! {wording.recipe(event.card)}", scene)
        case events.RaceStarted():
            yield Cue(sound="dice", caption="The race is on.", at_once=True)
        case events.Shaken() if not find(events.RaceStarted, move):
            yield Cue(sound="dice-2", seat=event.seat, at_once=True)
        case events.Rolled():
            yield from _notes(event, move, scene)
        case events.Frozen():
            yield Cue(sound="refused", seat=event.seat, at_once=True)
            advice = f" Wait for {wording.signal(scene)}." if scene.hint("early") else ""
            yield Cue(f"Too soon, {scene.name(event.seat)}.{advice}", brisk=True)
        case events.Prompted():
            yield Cue(wording.next_step(scene))
        case events.Stalled():
            yield Cue("Nobody has shouted, so I've paused. Say continue.", pauses=True)
        case events.RollOff():
            yield news(_roll_off(event, scene), "dice")
        case events.Verdict() if event.overruled is UNSET or event.roll_off is not UNSET:
            yield news(_verdict(event, scene))


def overruled(event: events.Returned, move: Sequence[Event], scene: BakeOffScene) -> Iterator[Cue]:
    if rolled := find(events.RollOff, move):
        yield news(f"Card given back, for {wording.names(scene, rolled.seats)} to roll off.")
    else:
        yield news(f"Only {scene.name(event.seat)} had every ingredient, and keeps the card.")


def _lead(scene: BakeOffScene) -> str:
    view = scene.view
    if view.rounds:
        return "The last race!" if view.round == view.rounds else "A race!"
    return "Last recipe, a race!" if view.recipes_left == 1 else "A race!"


def _announce(recipe: str, scene: BakeOffScene) -> Iterator[Cue]:
    yield reading(recipe, "race")
    race, racers = scene.view.race, wording.racers(scene)
    if race is None or not racers:
        return
    first = scene.is_first("race")
    if race.style == "real dice":
        how = f"Everyone rolls. With every face, {wording.shout(scene)}. " if first else ""
        yield reading(f"{how}Say roll to start.", lasts=Lasts.UNTIL_MOVE)
        return
    if first and scene.manner.hints:
        seats = race.style == "seats"
        yield reading(
            "Each of you rolls with your own word or key."
            if seats
            else "All the dice roll by themselves."
        )
    # Seats change from game to game, so even old hands hear theirs once.
    newcomers = [seat for seat in racers if scene.is_first(f"race {seat} {scene.name(seat)}")]
    for seat in newcomers if scene.manner.has_sound else ():
        yield reading(f"{scene.name(seat)}, you're the {INSTRUMENTS[seat]}.", seat=seat)
        yield from (reading(sound=f"note-{seat}-{step}", seat=seat) for step in (1, 2, 3))
        if seat == newcomers[0] and scene.view.rules.get("bell", True):
            yield reading("And your bell.", seat=seat)
        yield reading(sound=_last_sound(seat, 4, scene), seat=seat)
    if newcomers:
        yield reading(f"After {wording.signal(scene)}, {wording.shout(scene)}.")
    yield reading("Say roll to start.", lasts=Lasts.UNTIL_MOVE)


def _last_sound(seat: str, step: int, scene: BakeOffScene) -> str:
    return f"bell-{seat}" if scene.view.rules.get("bell", True) else f"note-{seat}-{step}"


def _notes(event: events.Rolled, move: Sequence[Event], scene: BakeOffScene) -> Iterator[Cue]:
    seat, had = event.seat, len(event.kept)
    name, size = scene.name(seat), had + len(event.missing)
    kept = find(events.Kept, move)
    now_has = had + len(kept.faces) if kept else had
    if now_has == had:
        by_hand = event.due_at is None
        caption = f"{name} misses." if by_hand else ""
        yield Cue(sound=f"miss-{seat}", caption=caption, seat=seat, at_once=True)
    elif now_has == size and scene.view.rules.get("bell", True):
        yield Cue(sound=f"bell-{seat}", caption=f"{name}'s bell rings!", seat=seat, at_once=True)
    else:
        for step in range(had + 1, now_has + 1):
            caption = f"{name} has {step} of {size}." if step == now_has else ""
            delay = (step - had - 1) * _BETWEEN_NOTES
            yield Cue("", f"note-{seat}-{step}", caption, seat, at_once=True, delay=delay)


def _roll_off(event: events.RollOff, scene: BakeOffScene) -> str:
    why = "I couldn't tell who shouted." if event.doubt == "seat" else "Too close to call."
    dice = ", ".join(f"{scene.name(seat)} {face}" for seat, face in event.faces.items())
    tries = f", on roll {event.rounds}" if event.rounds > 1 else ""
    if event.doubt == "overruled":
        return f"On roll {event.rounds}: {dice}." if tries else f"{dice}."
    return f"{why} Roll-off{tries}: {dice}."


def _verdict(event: events.Verdict, scene: BakeOffScene) -> str:
    winner = scene.name(event.winner)
    if event.roll_off is not UNSET:
        return f"Only {winner}'s is in the recipe."
    if event.margin is None:
        return f"{winner} shouts first!"
    helped = "with the head start, " if event.head_start is True else ""
    return f"{winner} is first, {helped}by {wording.margin(event.margin)}."
