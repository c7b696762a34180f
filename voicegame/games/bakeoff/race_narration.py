"""The words before and after a race, and the notes during it."""

from collections.abc import Iterator

from voicegame.contract.cue import Cue, Lasts
from voicegame.engine.rules import Data
from voicegame.games.bakeoff import wording
from voicegame.games.bakeoff.state import Card
from voicegame.games.bakeoff.wording import Table, news, reading

INSTRUMENTS = {"red": "xylophone", "blue": "guitar", "green": "bird whistle", "yellow": "robot"}
_BETWEEN_NOTES = 0.12


def tell(name: str, data: Data, move: dict[str, Data], scene: Table) -> Iterator[Cue]:
    match name:
        case "card":
            lead = "Last recipe, a race!" if scene.view.recipes_left == 1 else "A race!"
            yield from _announce(f"{lead} {wording.recipe(Card.read(data))}", scene)
        case "tiebreak":
            tied = wording.names(scene, data["seats"])
            yield Cue(f"{tied} are tied.", lasts=Lasts.UNTIL_SAID)
            yield from _announce(f"One race decides it! {wording.recipe(Card.read(data))}", scene)
        case "race_started":
            yield Cue(sound="dice", caption="The race is on.", at_once=True)
        case "shaken" if "race_started" not in move:
            yield Cue(sound="dice-2", seat=data["seat"], at_once=True)
        case "rolled":
            yield from _notes(data, move, scene)
        case "frozen":
            yield Cue(sound="refused", seat=data["seat"], at_once=True)
            advice = f" Wait for {wording.signal(scene)}." if scene.hint("early") else ""
            yield Cue(f"Too soon, {scene.name(data['seat'])}.{advice}", brisk=True)
        case "prompted":
            yield Cue(wording.next_step(scene))
        case "stalled":
            yield Cue("Nobody has shouted, so I've paused. Say continue.", pauses=True)
        case "roll_off":
            yield news(_roll_off(data, scene), "dice")
        case "verdict":
            yield news(_verdict(data, scene))


def _announce(recipe: str, scene: Table) -> Iterator[Cue]:
    yield reading(recipe, "race")
    race, racers = scene.view.race, wording.racers(scene)
    if race is None or not racers:
        return
    first = scene.manner.counts["race"] == 0
    teaching = scene.hint("race") and first
    if race.style == "real dice":
        how = f"Everyone rolls. With every face, {wording.shout(scene)}. " if first else ""
        yield reading(f"{how}Say roll to start.", lasts=Lasts.UNTIL_MOVE)
        return
    if teaching:
        seats = race.style == "seats"
        yield reading(
            "Each of you rolls with your own word or key."
            if seats
            else "All the dice roll by themselves."
        )
    if first and scene.manner.has_sound:
        # Seats change from game to game, so even old hands hear theirs once.
        for seat in racers:
            yield reading(f"{scene.name(seat)}, you're the {INSTRUMENTS[seat]}.", seat=seat)
            yield from (reading(sound=f"note-{seat}-{step}", seat=seat) for step in (1, 2, 3))
            yield reading(sound=_last_sound(seat, 4, scene), seat=seat)
    if first:
        yield reading(f"After {wording.signal(scene)}, {wording.shout(scene)}.")
    yield reading("Say roll to start.", lasts=Lasts.UNTIL_MOVE)


def _last_sound(seat: str, step: int, scene: Table) -> str:
    return f"bell-{seat}" if scene.view.rules.get("bell", True) else f"note-{seat}-{step}"


def _notes(data: Data, move: dict[str, Data], scene: Table) -> Iterator[Cue]:
    seat, had = data["seat"], len(data["kept"])
    name, size = scene.name(seat), had + len(data["missing"])
    now_has = had + len(move["kept"]["faces"]) if "kept" in move else had
    if now_has == had:
        by_hand = data["due_at"] is None
        caption = f"{name} misses." if by_hand else ""
        yield Cue(sound=f"miss-{seat}", caption=caption, seat=seat, at_once=True)
    elif now_has == size and scene.view.rules.get("bell", True):
        yield Cue(sound=f"bell-{seat}", caption=f"{name}'s bell rings!", seat=seat, at_once=True)
    else:
        for step in range(had + 1, now_has + 1):
            caption = f"{name} has {step} of {size}." if step == now_has else ""
            delay = (step - had - 1) * _BETWEEN_NOTES
            yield Cue("", f"note-{seat}-{step}", caption, seat, at_once=True, delay=delay)


def _roll_off(data: Data, scene: Table) -> str:
    why = "I couldn't tell who shouted." if data["doubt"] == "seat" else "Too close to call."
    dice = ", ".join(f"{scene.name(seat)} {face}" for seat, face in data["faces"].items())
    tries = f", on roll {data['rounds']}" if data["rounds"] > 1 else ""
    return f"{why} Roll-off{tries}: {dice}."


def _verdict(data: Data, scene: Table) -> str:
    winner = scene.name(data["winner"])
    if "roll_off" in data:
        return f"Only {winner}'s is in the recipe."
    if data["margin"] is None:
        return f"{winner} shouts first!"
    helped = "with the head start, " if data["head_start"] else ""
    return f"{winner}, {helped}by {wording.margin(data['margin'])}."
