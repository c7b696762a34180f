"""Bake-Off's side of the conversation: what words mean, answers, refusals and keys."""

from collections.abc import Iterable, Sequence
from typing import Any

from voicegame.contract.cue import Cue
from voicegame.contract.game import Backdrop, Choices, KeyRole, Move, Reply, Script
from voicegame.engine.events import Event, Turn
from voicegame.engine.rules import Plan, Refusal
from voicegame.games.bakeoff import answers, forecast, narration, wording
from voicegame.games.bakeoff.events import Burnt, RoundEnded
from voicegame.games.bakeoff.race import REACTION
from voicegame.games.bakeoff.summary import summary
from voicegame.games.bakeoff.view import View
from voicegame.games.bakeoff.wording import BakeOffScene
from voicegame.language.english import sentence
from voicegame.language.phrasebook import Intent

_KEYS = {
    "mine": Intent("dice", "my dice"),
    "need": Intent("need", "what do i need"),
    "standing": Intent("score", "score"),
    "time": Intent("time", "time"),
}
_ROLL, _KEEP, _DONE = (Intent(name, name) for name in ("roll", "keep", "done"))
_KEEP_AND_ROLL = Intent("keep_and_roll", "keep and roll")
_SERVE, _ANOTHER = Intent("serve", "serve"), Intent("another", "another card")
_SHOUT = Intent("shout", "bake off", shout=True)
_WRONG_CLAIM = Intent("wrong_claim", "wrong claim")
_REASONS = {
    "not_rolled": "Nothing is rolled yet. {next}",
    "nothing_to_keep": "Nothing to keep. {next}",
    "not_in_recipe": "This recipe has no {face}. {next}",
    "have_enough": "You have enough {face}. {next}",
    "not_showing": "No {face} is showing. {next}",
    "not_your_turn": "It's {turn}'s turn. Wait for yours.",
    "no_race": "This card is no race. {next}",
    "not_started": "{next}",
    "race_is_on": "The race is on. {next}",
    "too_early": "Too soon. Wait for {signal}.",
    "frozen": "{name}, you were frozen. Shout again!",
    "already_complete": "{next}",
    "who_shouted": "Who was that? Shout your colour, then Bake-Off.",
    "not_racing": "You're not in this race. Listen for the winner.",
    "no_such_seat": "Nobody is {colour} in this game. {next}",
    "bot_seat": "{name} is a bot. {next}",
    "real_dice": "{next}",
    "not_real_dice": "Done is for real dice. {next}",
    "nobody_next": "There is nobody to pass to. {next}",
    "no_claim": "There is no claim to take back. {next}",
    "race_stands": "That race stands now. {next}",
    "choosing": "{next}",
    "finish_first": "Finish this recipe first. {next}",
    "lesson": "Let's finish this recipe. {next}",
    "closing": "No recipes are left. {next}",
}
# In the thick of a race a sentence would drown the notes.
_SOUND_ONLY = {"too_late": "Too late.", "still_rolling": "Those dice are still rolling."}


class BakeOffScript(Script[View]):
    def understand(
        self, intent: Intent, seat: str | None, scene: BakeOffScene, draft: Any
    ) -> Move | Reply | None:
        seat = intent.get("seat") or seat
        if scene.view.choosing_since is not None and (chosen := _choice(intent, scene)):
            return Move(chosen, seat=seat)
        match intent.name:
            case "yes" | "here" if scene.view.nudged:
                scene.manner.counts["here"] = 1
                return Reply(self.recap(scene, whole=False))
            case "no" if scene.view.nudged:
                return Reply([Cue(wording.if_gone(scene))])
            case "serve" | "another":
                # At any other table these are only kitchen talk.
                return Move(intent.name, seat=seat) if scene.view.rules.get("hot_oven") else None
            case "done" if self.backdrop(scene).racing:
                return Move("shout", seat=seat, contested=True)
            case "done" if "done" not in intent.text and not scene.view.dice[scene.view.seat].real:
                return None  # "Got it!" is only a cry of joy.
            case "roll" | "done" | "skip":
                return Move(intent.name, seat=seat)
            case "go":
                # In a race it is a cheer, and on a bot's turn, impatience.
                return Move("roll", seat=seat) if _awaits_a_roll(scene) else None
            case "faces":
                return _bare_faces(intent.all("face"), seat, scene)
            case "keep" | "keep_and_roll":
                return Move(intent.name, {"faces": intent.all("face")}, seat)
            case "shout":
                return Move("shout", seat=seat, contested=True)
            case "wrong_claim":
                return Move("wrong_claim", seat=seat)
        answer = answers.to(intent, seat, scene)
        return Reply([Cue(answer)]) if answer else None

    def asking(self, scene: BakeOffScene) -> Sequence[Cue]:
        if _person_is_choosing(scene):
            return [Cue(f"{scene.name(scene.view.seat)}. {wording.CHOICE}")]
        unanswered = scene.view.nudged and not scene.manner.counts["here"]
        return [Cue(narration.are_you_there(scene))] if unanswered else ()

    def read_back(self, events: Sequence[Event], scene: BakeOffScene) -> Sequence[Cue]:
        # Only a skip begins by ending the turn. "Pause" is sometimes heard as "pass".
        if not isinstance(events[0], Turn | RoundEnded | Burnt):
            return ()
        return [Cue(f"Skip your turn{', and burn your oven' if scene.view.oven else ''}?")]

    def turn_order(self, scene: BakeOffScene) -> Sequence[str]:
        seats, place = scene.view.seats, scene.view.seats.index(scene.view.seat)
        order = seats[place:] + seats[:place]
        turns_to_come = scene.view.rounds * len(seats) - scene.view.turns
        return order[: 1 + turns_to_come] if scene.view.rounds else order

    def tell(self, events: Sequence[Event], scene: BakeOffScene) -> Sequence[Cue]:
        return narration.tell(events, scene)

    def summary(self, untold: Sequence[Event], scene: BakeOffScene) -> Sequence[Cue]:
        return summary(untold, scene)

    def foresee(self, scene: BakeOffScene) -> Iterable[str]:
        return forecast.foresee(scene)

    def refuse(self, refusal: Refusal, scene: BakeOffScene) -> Sequence[Cue]:
        racing = self.backdrop(scene).racing
        text = _SOUND_ONLY.get(refusal.reason) or _REASONS.get(refusal.reason, "Not now. {next}")
        seat = refusal.data.get("seat", scene.view.seat)
        text = text.format(
            next=wording.next_step(scene),
            face=refusal.data.get("face"),
            turn=scene.name(scene.view.seat),
            name=scene.name(seat),
            colour=seat,
            signal=wording.signal(scene),
        ).strip()
        if refusal.reason in _SOUND_ONLY or (racing and refusal.reason == "race_is_on"):
            return [Cue(sound="refused", caption=text, at_once=True)]
        return [Cue(text, "refused", brisk=True)]

    def help(self, scene: BakeOffScene) -> Sequence[Cue]:
        view = scene.view
        solo = view.race is None and view.seat in view.people and not view.dice[view.seat].real
        moves = "You can say roll, keep, keep egg, or keep and roll." if solo else ""
        if _person_is_choosing(scene):
            moves = (
                "Serve scores what's in the oven, and ends your turn. "
                "Another card may add to it, but the ring or an Overbaked card burns it all."
            )
        return [
            Cue(text)
            for text in (
                moves,
                "Ask: what do I need, my dice, time, score, or whose turn.",
                wording.next_step(scene),
            )
            if text
        ]

    def recap(self, scene: BakeOffScene, whole: bool) -> Sequence[Cue]:
        view = scene.view
        lines = [wording.standing(scene)] if whole else []
        lines.append(
            answers.whose_turn(scene)
            + (f" {answers.time_left(scene)}" if whole and view.ends_at else "")
        )
        if view.oven:
            lines.append(wording.oven(scene))
        if view.card and (whole or view.race is None):
            lines.append(answers.need(None, scene))
        if view.race is None and view.dice[view.seat].keepable:
            lines.append(f"Got {wording.spoken(view.dice[view.seat].keepable)}.")
        lines.append("" if whole else wording.next_step(scene))
        return [Cue(line, stops_clock=True) for line in lines if line]

    def key(self, role: KeyRole, seat: str | None, scene: BakeOffScene) -> Intent:
        view = scene.view
        if role in _KEYS:
            return _KEYS[role]
        if view.choosing_since is not None:
            # A player with only their seat's key must be able to score.
            return _ANOTHER if role == "go" else _SERVE
        if view.race is None:
            held = view.dice[view.seat]
            if role == "enter":
                return _DONE if held.real else _KEEP
            return _DONE if held.real else _KEEP_AND_ROLL if held.keepable else _ROLL
        racers = wording.racers(scene)
        seat = seat or (racers[0] if len(racers) == 1 else None)
        held = view.dice.get(seat or "", view.dice[view.race.seats[0]])
        bell_heard = held.complete_at is not None and scene.now >= held.complete_at + REACTION
        unfinished = seat not in view.dice or not (bell_heard or held.real)
        rolls = not view.race.started or (view.race.style == "seats" and unfinished)
        # A player tapping Space to roll must not freeze themselves when the race begins.
        return _ROLL if rolls or (role == "go" and unfinished) else _SHOUT

    def buttons(self, seat: str, scene: BakeOffScene) -> Choices | None:
        """One button, that seat's key, so that a finger or a screen reader can stay put."""
        view, entries, follows_on = scene.view, [], False
        if view.card and (held := view.dice.get(seat)):
            intent = self.key("seat", seat, scene)
            entries.append(("Bake-Off!" if intent.shout else sentence(intent.text), intent))
            rolling = bool(held.rolls) or self.backdrop(scene).racing
            follows_on = held.complete_at is not None if intent.shout else rolling
        elif view.choosing_since is not None and seat == view.seat:
            entries += [("Serve", _SERVE), ("Another card", _ANOTHER)]
        doubted = view.disputable or (view.last_card and any(d.real for d in view.dice.values()))
        aside = [("Wrong claim", _WRONG_CLAIM)] if doubted else []
        return Choices("Your move.", entries, None, aside, follows_on) if entries or aside else None

    def words_for(self, plan: Plan, seat: str, scene: BakeOffScene) -> str:
        if plan.name == "shout":
            return f"{seat}, bake off" if wording.needs_colour(scene) else "bake off"
        return _ANOTHER.text if plan.name == "another" else plan.name.replace("_", " ")

    def backdrop(self, scene: BakeOffScene) -> Backdrop:
        view = scene.view
        racing = bool(view.race and view.race.started)
        closing = (
            view.ends_at is not None and 0 < view.ends_at - scene.now <= wording.TICKING_SECONDS
        )
        people = {seat: held for seat, held in view.dice.items() if seat in view.people}
        done = (seat for seat, held in people.items() if held.real or held.complete_at is not None)
        expected: tuple[str, ...] = ()
        if _person_is_choosing(scene):
            expected = ("serve", "another")
        elif people and (not racing or (view.race and view.race.style == "seats")):
            held = next(iter(people.values()))
            expected = ("done",) if held.real and not view.race else ("roll",)
            expected += ("keep",) if held.keepable and not view.race else ()
        return Backdrop(
            racing,
            closing and not racing,
            tuple(done) if racing else (),
            expected,
            _person_is_choosing(scene),
        )


def _person_is_choosing(scene: BakeOffScene) -> bool:
    return scene.view.choosing_since is not None and scene.view.seat in scene.view.people


def _choice(intent: Intent, scene: BakeOffScene) -> str | None:
    """Words that mean something else at other moments. "Got it!" is still only joy."""
    if not _person_is_choosing(scene) or (scene.view.nudged and intent.name in ("yes", "no")):
        return None
    if intent.name in ("yes", "go"):
        return "another"
    banks = intent.name == "keep" and "bank" in intent.text.split()
    stops = intent.name == "done" and "done" in intent.text and not _rolls_own_dice(scene)
    return "serve" if intent.name == "no" or banks or stops else None


def _rolls_own_dice(scene: BakeOffScene) -> bool:
    """Then a second "done" is about the card just finished."""
    return scene.view.dice[scene.view.seat].real


def _awaits_a_roll(scene: BakeOffScene) -> bool:
    view = scene.view
    return not view.race.started if view.race else view.seat in view.people


def _bare_faces(faces: list[str], seat: str | None, scene: BakeOffScene) -> Move | Reply | None:
    """An ingredient by itself is kitchen talk, unless it has just been rolled."""
    view = scene.view
    if view.race or view.seat not in view.people:
        return None
    held = view.dice[view.seat]
    if set(faces) <= set(held.keepable):
        return Move("keep", {"faces": faces}, seat)
    # The rest of "keep ... egg", when the keep has already taken it.
    if set(faces) <= set(held.kept):
        return Reply(
            [Cue(f"Kept {wording.spoken(held.kept)}. Need {wording.spoken(held.missing)}.")]
        )
    return None
