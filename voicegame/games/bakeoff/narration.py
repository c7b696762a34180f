"""What the narrator says about each Bake-Off move."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from voicegame.contract.cue import Cue, Lasts
from voicegame.engine.rules import Data, Event
from voicegame.games.bakeoff import race_narration, wording
from voicegame.games.bakeoff.state import Card, needed_among
from voicegame.games.bakeoff.wording import Table, news, reading
from voicegame.language.english import counted, duration, sentence

# More words than this cannot be read out in two seconds.
_MOST_WORDS_IN_A_ROLL = 5
_STALE_WARNING = 2.0


def tell(events: Sequence[Event], scene: Table) -> list[Cue]:
    move = {event.name: event.data for event in events}
    return [cue for event in events for cue in _tell(event.name, event.data, move, scene)]


def read_card(card: Card, scene: Table, lead: str = "") -> Iterator[Cue]:
    view = scene.view
    yield reading(f"{lead}{wording.recipe(card)}", sound="card")
    if view.seat in view.people:
        first = view.dice[view.seat].real and "Roll your dice, and say done when you have it all."
        if scene.hint(f"roll {view.seat}"):
            yield reading(first or "Say roll.", lasts=Lasts.UNTIL_MOVE)


def _tell(name: str, data: Data, move: dict[str, Data], scene: Table) -> Iterator[Cue]:
    view = scene.view
    match name:
        case "shuffled":
            yield from _introduction(scene)
        case "turn":
            yield from _turn(data, move, scene)
        case "card" if data["type"] == "overbaked":
            yield news(f"Overbaked! {data['dessert']}. The turn passes.", "overbaked")
        case "card" if data["type"] == "solo":
            last = view.recipes_left == 1 and not view.rules.get("tutorial")
            yield from read_card(Card.read(data), scene, "Last recipe! " if last else "")
        case "rolled" if not data["racing"]:
            yield from _rolled(data, move, scene)
        case "kept" if "rolled" not in move:
            yield from _kept(data, scene)
        case "taken":
            yield _taken(data, move, scene)
        case "returned":
            yield news(f"Card given back. {scene.name(data['seat'])} has {_score(data, scene)}.")
            if view.card:
                yield reading(f"{wording.recipe(view.card)} Play on.")
        case "closing":
            yield Cue("That was the last recipe. If the claim was wrong, say wrong claim.")
        case "warning" if (view.ends_at or 0) - scene.now < data["seconds"] - _STALE_WARNING:
            pass  # An undo brought back a table on which it had not been given yet.
        case "warning" if view.race is None or not view.race.started:
            yield Cue(f"{data['seconds']} seconds.", lasts=Lasts.UNTIL_SAID, brisk=True)
        case "warning":
            yield Cue(sound="tick", caption=f"{data['seconds']} seconds.", at_once=True)
        case "ring":
            yield Cue(sound="ring", at_once=True)
        case "time_up" if view.race and view.race.started:
            yield Cue(caption="Time's up. The race goes on.", at_once=True)
        case "time_up" if data["racing"]:
            yield Cue(f"Time's up, but the race comes first. {wording.next_step(scene)}")
        case "time_up":
            yield news("Time's up.")
        case "game_over":
            yield news(_result(data, scene), "win")
        case _:
            yield from race_narration.tell(name, data, move, scene)


def _introduction(scene: Table) -> Iterator[Cue]:
    rules = scene.view.rules
    if rules.get("tutorial"):
        yield news("Roll dice to collect what a recipe needs. Your dice are lucky today.")
    elif rules.get("one_turn"):
        yield news("Bake as many as you can before the ring.")


def _turn(data: Data, move: dict[str, Data], scene: Table) -> Iterator[Cue]:
    view, seat, seconds = scene.view, data["seat"], data["seconds"]
    new_round = seat == scene.setup.first and "shuffled" not in move
    if new_round and seconds and len(view.seats) > 1 and "time_up" in move:
        yield news(wording.standing(scene))
    if len(view.seats) > 1 or seconds:
        unusual = seconds and (scene.manner.full or "shuffled" in move or data["carried"])
        length = f" {duration(seconds)}." if unusual else ""
        yield news(f"{scene.name(seat)}'s turn.{length}", f"turn-{seat}", seat)
    if view.card and "card" not in move:
        yield from read_card(view.card, scene, "Still to bake, ")


def _rolled(data: Data, move: dict[str, Data], scene: Table) -> Iterator[Cue]:
    seat, faces, missing = data["seat"], data["faces"], data["missing"]
    hits = needed_among(faces, missing)
    auto_kept = "kept" in move and next(iter(move)) == "rolled"
    if "kept" in move and not auto_kept:
        yield Cue(sound="keep", seat=seat, at_once=True)
    rattle = Cue(sound=scene.vary("rattle", "dice", "dice-2", "dice-3"), seat=seat, at_once=True)
    yield rattle
    reading = Cue(seat=seat, brisk=True, delay=0.15)
    if "taken" in move:
        yield replace(reading, text=f"Got {wording.spoken(hits)}!", lasts=Lasts.UNTIL_SAID)
        return
    need = f"Need {wording.spoken(scene.view.dice[seat].missing)}."
    text = f"Kept {wording.spoken(hits)}. {need}" if auto_kept else wording.roll(faces, hits)
    fits = len(f"{text} {need}".split()) <= _MOST_WORDS_IN_A_ROLL
    if not hits and (fits or scene.manner.full):
        text = f"{text} {need}"
    yield replace(reading, text=text)
    if seat not in scene.view.people:
        return
    if hits and not auto_kept:
        if scene.hint(f"keep {seat}") or scene.view.rules.get("tutorial"):
            yield Cue("Say keep.", stops_clock=True)
        elif scene.manner.hints and scene.manner.counts[f"keep {seat}"] == 6:
            yield Cue("To save time, say keep and roll.", stops_clock=True)
    elif scene.hint(f"again {seat}"):
        yield Cue("Roll again." if hits else "No match. Roll again.", stops_clock=True)


def _kept(data: Data, scene: Table) -> Iterator[Cue]:
    seat = data["seat"]
    held = scene.view.dice[seat]
    need = wording.spoken(held.missing)
    if seat not in scene.view.people:
        yield Cue(f"{scene.name(seat)} needs {need}.", "keep", seat=seat, brisk=True)
        return
    kept = f"Kept {wording.spoken(data['faces'])}. " if scene.manner.full or held.keepable else ""
    yield Cue(f"{kept}Need {need}.", "keep", seat=seat, brisk=True)
    if scene.hint(f"rest {seat}") or scene.view.rules.get("tutorial"):
        yield Cue(wording.next_step(scene), stops_clock=True)


def _score(data: Data, scene: Table) -> str:
    return counted(scene.view.scores[data["seat"]], "point")


def _taken(data: Data, move: dict[str, Data], scene: Table) -> Cue:
    seat = data["seat"]
    total = f"{scene.name(seat)} has {_score(data, scene)}."
    if "verdict" in move:
        return news(total, "take", seat)
    cheer = scene.vary(
        "cheer", "Baked!", "Delicious!", "Lovely!", "Perfect!", "Yum!", "Well baked!"
    )
    return news(f"{cheer} {total}", "take", seat)


def _result(data: Data, scene: Table) -> str:
    view, winner = scene.view, data["winner"]
    if view.rules.get("tutorial"):
        return "That's all there is to it. In a real game a turn is one minute, so be quick!"
    if len(view.seats) == 1:
        return sentence(f"{scene.name(winner)} baked {counted(view.scores[winner], 'recipe')}!")
    return f"{scene.name(winner)} wins the game! {wording.scores(scene)}"
