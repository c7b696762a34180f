"""A move with a part missing, and the question that asks for that part."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from voicegame.contract.cue import Cue
from voicegame.contract.game import Move, Reply
from voicegame.games.sugar.cards import Pick
from voicegame.games.sugar.wording import SugarScene, say
from voicegame.language.phrasebook import Intent

Understood = Move | Reply

_CARD_SLOTS = ("count", "size", "colour")
SQUARES = {"single": 1, "singles": 1, "double": 2, "doubles": 2}


@dataclass(frozen=True)
class Question:
    cue: Cue
    turn_number: int
    """An answer that comes in a later turn is not to this question."""
    on_answer: Callable[[Intent], Understood | None]
    """None if the words do not answer it."""

    def again(self, *first: Cue) -> Reply:
        return Reply([*first, self.cue], self)


def ask(
    scene: SugarScene,
    words: str,
    on_answer: Callable[[Intent], Understood | None],
    *,
    private: bool = False,
) -> Reply:
    return Question(
        say(words, to=scene.view.turn if private else None), scene.view.turn_number, on_answer
    ).again()


def seat_meant(scene: SugarScene, word: str | None) -> str | None:
    """The seat that "me", "the dummy" or a colour stands for."""
    seat = {"me": scene.view.turn, "dummy": scene.view.dummy}.get(word or "", word)
    return seat if seat in scene.view.health else None


def seat_in(scene: SugarScene, answer: Intent) -> str | None:
    return seat_meant(scene, answer.get("target") or answer.get("colour"))


def picks_named(scene: SugarScene, slots: Sequence[tuple[str, str]]) -> list[Pick]:
    """One pick for each run of count, size and colour. A colour that was not said is empty."""
    runs: list[dict[str, str]] = []
    for said, value in slots:
        slot = "count" if said == "amount" else said
        if slot == "target":
            runs.append({slot: value})
        elif slot == "at":  # The target came after the cards.
            runs = [{**run, "target": value} for run in runs or [{}]]
        elif slot in _CARD_SLOTS:
            if not runs:
                runs.append({})
            elif any(each in runs[-1] for each in _CARD_SLOTS[_CARD_SLOTS.index(slot) :]):
                runs.append({"target": runs[-1].get("target", "")})
            runs[-1][slot] = value
    return [
        Pick(
            run.get("colour", ""),
            int(run.get("count", run.get("size") in ("single", "double"))) or None,
            SQUARES.get(run.get("size", "")),
            seat_meant(scene, run.get("target")),
        )
        for run in runs
    ]
