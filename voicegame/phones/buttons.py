"""The buttons that are the same in every game: pausing, and answers to the table's questions."""

from voicegame.contract.game import Choices
from voicegame.input.expecting import Question
from voicegame.input.items import UNKNOWN
from voicegame.language.english import sentence
from voicegame.language.phrasebook import Intent
from voicegame.phones.handset import Buttons


def typed(words: str) -> Intent:
    """Words for the table, which are read as if they had been typed at the keyboard."""
    return Intent(UNKNOWN, words)


def _saying(*words: str) -> list[tuple[str, Intent]]:
    return [(sentence(each), typed(each)) for each in words]


_CONTINUE = [("Continue", Intent("continue", "continue"))]
PAUSED = Buttons(Choices("Paused.", _CONTINUE, aside=_saying("rules", "main menu", "quit")))
PAUSE = [("Pause", Intent("pause", "pause"))]


def answers_to(question: Question) -> Buttons:
    numbered = [(sentence(label), typed(str(n))) for n, label in enumerate(question.choices, 1)]
    aside = _saying("back", "help", "quit") if question.in_a_menu else []
    answers = Choices(question.text, [*numbered, *_saying(*question.answers)], aside=aside)
    return Buttons(answers, takes_words=question.takes_words)
