"""Questions, put and answered by voice, by keys or by typing."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Generic, TypeVar

from voicegame.contract.cue import Cue, Lasts
from voicegame.language.english import listed, number, sentence
from voicegame.language.phrasebook import Phrase, Phrasebook, words_of
from voicegame.room import controls
from voicegame.room.inputs import UNKNOWN, Input, Key, Leave, Notice, Said
from voicegame.room.loop import Loop
from voicegame.room.menu_phrases import MENU, MENU_PHRASES

ASK_AGAIN_AFTER = 12.0
_MOST_CHOICES = 9
_HOW = "Say or press a choice's number. You can also say back, repeat, settings or quit."
_NONE = ("none", "zero", "no", "0")
_YES_OR_NO = "Say yes or no."

Answer = TypeVar("Answer")
Chosen = TypeVar("Chosen", covariant=True)


class Back(Exception):
    """The player wants the question before."""


@dataclass(frozen=True)
class Choice(Generic[Chosen]):
    label: str
    """Saying it, up to its first comma, chooses it too."""
    value: Chosen
    word: str = ""
    """Or saying this value of the menu's own `choice` list, or this command."""


def meaning(item: Input) -> str:
    """The command's name, with keys and numbers put alike."""
    if isinstance(item, Key):
        return item.role
    if isinstance(item, Said):
        return item.intent.get("number") or item.intent.get("choice") or item.intent.name
    return ""


def ask(
    loop: Loop,
    question: str,
    interpret: Callable[[Input], tuple[Answer] | None],
    choices: str = "",
    explanation: str = _HOW,
    phrasebook: Phrasebook = MENU,
) -> Answer:
    """Put a menu's question until `interpret` accepts an answer. `choices` is added on a retry."""
    again = [Cue(f"{question} {choices}".strip())]
    loop.use(phrasebook)
    with _question(loop, [Cue(question)]):
        for item in _answers(loop, again):
            if item is None:
                continue
            if (answer := interpret(item)) is not None:
                loop.narrator.cut(Lasts.UNTIL_MOVE)
                loop.narrator.chime("ok")
                return answer[0]
            _digress(loop, item, again, explanation)
            loop.use(phrasebook)
    raise AssertionError("the answers never end")


def choose(
    loop: Loop, question: str, choices: Sequence[Choice[Answer]], explanation: str = ""
) -> Answer:
    if len(choices) > _MOST_CHOICES:
        return _choose_in_pages(loop, question, choices, explanation)

    def interpret(item: Input) -> tuple[Answer] | None:
        words = words_of(item.intent.text, MENU.spellings) if isinstance(item, Said) else None
        for position, choice in enumerate(choices, 1):
            if meaning(item) in (str(position), choice.word or None) or words == _name_of(choice):
                return (choice.value,)
        begun = [c.value for c in choices if words and _name_of(c)[: len(words)] == words]
        return (begun[0],) if len(begun) == 1 and meaning(item) == UNKNOWN else None

    numbered = " ".join(f"{sentence(number(n))}, {c.label}." for n, c in enumerate(choices, 1))
    names = [" ".join(_name_of(choice)) for choice in choices]
    help_text = f"{explanation} {_HOW}".strip()
    return ask(loop, f"{question} {numbered}", interpret, "", help_text, with_words(loop, names))


def how_many(loop: Loop, question: str, fewest: int, most: int) -> int:
    def interpret(item: Input) -> tuple[int] | None:
        name = meaning(item)
        zero = item.intent.text.casefold() in _NONE if isinstance(item, Said) else name == "pause"
        count = 0 if zero else int(name) if name.isdigit() else -1
        return (count,) if fewest <= count <= most else None

    if fewest == most:
        return most
    counts = listed((number(n) if n else "none" for n in range(fewest, most + 1)), "or")
    phrasebook = MENU if fewest else with_words(loop, _NONE)
    explanation = "Say or press the number. For none, press zero. You can also say back."
    return ask(loop, f"{question} {sentence(counts)}?", interpret, "", explanation, phrasebook)


def yes_or_no(loop: Loop, question: str) -> bool:
    def interpret(item: Input) -> tuple[bool] | None:
        answer = _yes_or_no(item)
        return None if answer is None else (answer,)

    return ask(loop, question, interpret, _YES_OR_NO, "Enter is yes, and Backspace is no.")


def confirm(loop: Loop, cues: Sequence[Cue]) -> bool | None:
    """A yes or no in mid-play. None if the player moved on, or never answered.

    It does not stay open for ever, or table talk would answer it sooner or later.
    """
    again = [*cues, Cue(_YES_OR_NO)]
    with _question(loop, cues):
        for item in _answers(loop, again):
            if item is None:
                break
            if (answer := _yes_or_no(item)) is not None:
                loop.narrator.cut(Lasts.UNTIL_MOVE)
                return answer
            if meaning(item) not in ("help", UNKNOWN):
                loop.put_back(item)
                break
            loop.narrator.cut(Lasts.UNTIL_COMMAND)
            loop.narrator.say(again)
    return None


def confirm_quit(loop: Loop, question: str) -> bool | None:
    """Raises `Leave` on a yes."""
    answer = confirm(loop, [Cue(f"{question} Yes or no?")])
    if answer:
        raise Leave
    return answer


def read_rules(loop: Loop, parts: Sequence[str]) -> bool:
    """False if the player moved on without a word about it."""
    for part in parts[:-1]:
        more = confirm(loop, [Cue(f"{part} More?")])
        if not more:
            return more is False
    loop.narrator.tell(parts[-1], lasts=Lasts.UNTIL_MOVE)
    return True


def with_words(loop: Loop, extras: Sequence[str]) -> Phrasebook:
    """The menu's phrases, and those of these that the recogniser has words for."""
    recognizer = loop.ears.recognizer if loop.ears else None
    sayable = {
        words: words
        for words in extras
        if recognizer
        and words
        and not MENU.parse(words)
        and all(map(recognizer.knows, words.split()))
    }
    extra = Phrase("label", "{label}", "", (), {"label": sayable})
    return Phrasebook([*MENU_PHRASES, extra]) if sayable else MENU


def _name_of(choice: Choice[Answer]) -> list[str]:
    return words_of(choice.label.partition(",")[0], MENU.spellings)


def _yes_or_no(item: Input) -> bool | None:
    if isinstance(item, Key):
        return {"enter": True, "back": False}.get(item.role)
    return {"yes": True, "no": False}.get(meaning(item))


@contextmanager
def _question(loop: Loop, cues: Sequence[Cue]) -> Iterator[None]:
    was_open, loop.question_open = loop.question_open, True
    loop.narrator.say(cues)
    try:
        yield
    finally:
        loop.question_open = was_open


def _answers(loop: Loop, again: Sequence[Cue]) -> Iterator[Input | None]:
    """What players do. After a silence the question is put once more; a second gives None."""
    due: float | None = loop.clock.now() + ASK_AGAIN_AFTER
    asked_again = False
    while True:
        items = loop.poll(due)
        now = loop.clock.now()
        if items:
            loop.put_back(*items[1:])
            if items[0] is Notice.RECOVERED:
                loop.narrator.say(again)
            else:
                yield items[0]
        if due is None:
            continue
        if items or loop.narrator.busy:
            due = loop.clock.now() + ASK_AGAIN_AFTER
        elif now >= due and asked_again:
            due = None
            yield None
        elif now >= due:
            due, asked_again = now + ASK_AGAIN_AFTER, True
            loop.narrator.say(again)


def _digress(loop: Loop, item: Input, again: Sequence[Cue], explanation: str) -> None:
    """Meet anything that was not an answer, and come back to the question."""
    loop.narrator.cut(Lasts.UNTIL_MOVE)
    match meaning(item):
        case "back":
            raise Back
        case "pause":
            controls.reply(loop, "No hurry. Say repeat when you're ready.")
            return
        case "quit":
            confirm_quit(loop, "Quit?")
        case "help" | "mine" | "need":
            keys = " Question mark lists the keys." if loop.keyboard.has_keys else ""
            loop.narrator.say([Cue(explanation + keys)], remember=False)
        case "settings" if loop.open_settings:
            loop.open_settings()
        case "continue" | "go" | "settings" | "":
            pass
        case _:
            loop.narrator.say([Cue("That's not a choice here.", "refused")], remember=False)
    loop.narrator.say(again)


def _choose_in_pages(
    loop: Loop, question: str, choices: Sequence[Choice[Answer]], explanation: str
) -> Answer:
    shown, rest = choices[: _MOST_CHOICES - 1], choices[_MOST_CHOICES - 1 :]
    page: list[Choice[Choice[Answer] | None]] = [Choice(c.label, c, c.word) for c in shown]
    page.append(Choice("more", None))
    while True:
        if chosen := choose(loop, question, page, explanation):
            return chosen.value
        try:
            return choose(loop, "More.", rest, explanation)
        except Back:
            continue
