"""What players say in Bake-Off."""

from voicegame.language.common_phrases import SEAT_WORDS
from voicegame.language.phrasebook import Phrase

_FACE_WORDS = {
    "egg": "egg",
    "eggs": "egg",
    "milk": "milk",
    "butter": "butter",
    "sugar": "sugar",
    "flour": "flour",
    "chocolate": "chocolate",
}
_LISTS = {"face": _FACE_WORDS, "seat": SEAT_WORDS}
_KEEP_ALL = "keep [it|them|that|those|them all]"
_KEEP_NAMED = "keep [the|both|two] {face} [and [the] {face}]*"

PHRASES = (
    Phrase(
        "roll",
        "roll [again|it|them|the dice|dice]",
        "Roll the dice that are not kept, or start a race.",
        ("roll", "roll again", "roll the dice"),
        common=True,
        spellings={"reroll": "roll again", "re-roll": "roll again"},
    ),
    Phrase(
        "keep",
        f"{_KEEP_ALL} | {_KEEP_NAMED}",
        "Set aside every die that is needed, or only the faces named.",
        ("keep", "keep them", "keep egg", "keep the eggs", "keep milk and sugar"),
        _LISTS,
        common=True,
    ),
    Phrase(
        "keep_and_roll",
        f"({_KEEP_ALL} | {_KEEP_NAMED}) and roll [again]",
        "Both steps at once.",
        ("keep and roll", "keep the butter and roll"),
        _LISTS,
    ),
    Phrase(
        "shout",
        "[{seat}] bake off",
        "Claim a race. With your colour first, the game knows who shouted.",
        ("bake off", "red, bake off"),
        _LISTS,
        shout=True,
        spellings={"bakeoff": "bake off"},
    ),
    Phrase(
        "need",
        "what do (i|we) need | what's missing | read the (card|recipe)",
        "Hear the recipe and what is still missing.",
        ("what do I need", "read the card"),
    ),
    Phrase(
        "dice",
        "[read] my dice | what did i roll",
        "Hear your dice.",
        ("my dice", "what did I roll"),
    ),
    Phrase(
        "time",
        "time [left] | how much time [is left]",
        "Hear the time left.",
        ("time", "how much time"),
    ),
    Phrase(
        "score",
        "score | scores | what's the score | who's winning",
        "Hear the scores.",
        ("score", "what's the score"),
    ),
    Phrase(
        "done",
        "[i'm|all] done",
        "With real dice, take a Solo Bake.",
        ("done", "I'm done"),
    ),
    Phrase(
        "wrong_claim",
        "wrong claim",
        "With real dice, give back the card that was just claimed.",
        ("wrong claim",),
    ),
)
