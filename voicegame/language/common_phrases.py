"""What can be said in every game and menu."""

from voicegame.engine.rules import SEATS
from voicegame.language.phrasebook import Phrase

SEAT_WORDS = {seat: seat for seat in SEATS}

ANYWHERE = (
    Phrase("yes", "yes", "Answer a question.", ("yes",), answer=True, common=True),
    Phrase("no", "no [thanks]", "Answer a question.", ("no",), answer=True, common=True),
    Phrase(
        "stop",
        "stop [talking] | be quiet",
        "Silence the narrator.",
        ("stop", "be quiet"),
        common=True,
    ),
    Phrase(
        "repeat",
        "repeat [that] | say (that|it) again",
        "Hear the last thing again.",
        ("repeat", "say that again"),
    ),
    Phrase("earlier", "before that", "Step back through recent narration.", ("before that",)),
    Phrase(
        "help",
        "help [me] | what can i say",
        "Hear what can be said now.",
        ("help", "help me", "what can I say"),
    ),
    Phrase("pause", "pause [the game]", "Stop the clock.", ("pause", "pause the game")),
    Phrase(
        "continue",
        "continue [the game] | carry on | resume",
        "Go on after a pause.",
        ("continue", "carry on"),
    ),
    Phrase("quit", "quit [the game]", "Save and leave, after a yes.", ("quit", "quit the game")),
    Phrase("faster", "(talk|speak) faster", "Speed the narrator up.", ("talk faster",)),
    Phrase("slower", "(talk|speak) slower", "Slow the narrator down.", ("talk slower",)),
    Phrase("louder", "(talk|speak) louder | volume up", "Raise the volume.", ("volume up",)),
    Phrase("quieter", "(talk|speak) softer | volume down", "Lower the volume.", ("volume down",)),
    Phrase("settings", "[change] settings", "Open the settings.", ("settings", "change settings")),
    Phrase("screen", "show the table", "Open the large-print page.", ("show the table",)),
)

IN_A_GAME = (
    *ANYWHERE,
    Phrase(
        "whose_turn",
        "whose turn [is it]",
        "Hear whose turn it is.",
        ("whose turn", "whose turn is it"),
    ),
    Phrase(
        "undo",
        "undo [that] | take (that|it) back",
        "Take back the last move, if it revealed nothing.",
        ("undo", "take that back"),
    ),
    Phrase(
        "rules",
        "[read|tell me] the rules | rules",
        "Hear the rules, a part at a time.",
        ("rules", "read the rules"),
    ),
)
