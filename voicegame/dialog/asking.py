"""Questions, put and answered by voice, by keys or by typing."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from voicegame import games
from voicegame.contract.cue import Cue, Lasts
from voicegame.dialog import answers
from voicegame.dialog.answers import Answer, Choice, meaning, meanings
from voicegame.engine.rules import SEATS
from voicegame.input.expecting import YES_NO, Expecting, Question
from voicegame.input.interpretation import Offer, in_a_menu
from voicegame.input.items import UNKNOWN, Input, Leave, Recovered, Said, Stalled, ToMenu
from voicegame.input.menu_phrases import GLOSSARY, MENU, menu_with
from voicegame.language.english import listed, number, sentence
from voicegame.language.phrasebook import NUMBERS, Intent, Phrasebook
from voicegame.loop.loop import Loop
from voicegame.narration.tour import tour

if TYPE_CHECKING:
    from voicegame.hearing.recognizers.interface import Recognizer

ASK_AGAIN_AFTER = 12.0
MOST_CHOICES = 6
_MOST_FORETOLD = 4
_HOW = "Say or press a choice's number. You can also say back, repeat, settings or quit."
_YES_OR_NO = "Say yes or no."
_DIGRESSIONS = ("back", "cancel", "quit", "help", "settings", "pause")


class Back(Exception):
    """The player wants the question before."""


class _More:
    """The answer that turns the page."""


def question_in(cues: Sequence[Cue]) -> Question:
    to = next((cue.to for cue in cues if cue.to), None)
    return Question(" ".join(cue.text for cue in cues), to=to, secret=to is not None)


def did_you_mean(guess: Intent, to: str | None = None) -> Cue:
    return Cue(f"Did you mean: {guess.text}?", "unclear", to=to, stops_clock=True)


class Dialog:
    def __init__(self, loop: Loop, open_settings: Callable[[], None] | None = None) -> None:
        self.interrupted_by_an_answer = False
        """The latest `confirm` was met with a part of a move, rather than a yes or no."""
        self.loop, self._open_settings = loop, open_settings
        self.narrator, self.settings, self.equipment = loop.narrator, loop.settings, loop.equipment
        self._clock, self._controls = loop.clock, loop.controls
        self._keyboard, self._watchdog = loop.keyboard, loop.watchdog

    @property
    def hearing(self) -> bool:
        return self._watchdog.hearing

    @property
    def has_keys(self) -> bool:
        return self._keyboard.has_keys

    @property
    def keys_only(self) -> bool:
        return self.has_keys and not self.hearing

    def tell(self, text: str, sound: str = "", lasts: Lasts = Lasts.UNTIL_COMMAND) -> None:
        self.narrator.tell(text, sound, lasts)

    def ask(
        self,
        question: str,
        interpret: Callable[[Input], tuple[Answer] | None],
        hint: str = "",
        explanation: str = _HOW,
        phrasebook: Phrasebook = MENU,
        choices: Sequence[str] = (),
        *,
        likely: Sequence[str] = (),
        dictation: bool = False,
        buttons: Sequence[str] = (),
        phones_type: bool = True,
    ) -> Answer:
        """Put a menu's question until `interpret` accepts an answer. `hint` is added on a retry.

        A phone shows the choices, and the `buttons` or else the `likely` words.
        """
        numbered = (f"{sentence(number(n))}, {label}." for n, label in enumerate(choices, 1))
        spoken = " ".join([question, *numbered])
        again = [Cue(f"{spoken} {hint}".strip())]
        self.narrator.say([Cue(spoken)])
        buttons = buttons or (("no",) if dictation else likely)
        asked = Question(
            question, choices, answers=buttons, in_a_menu=True, takes_words=phones_type
        )
        likely = (*likely, *NUMBERS[: len(choices)], *map(answers.name_of, choices))
        for came in self._answers(Expecting(phrasebook, asked, likely, dictation=dictation), again):
            item = came and self._confirmed(came, interpret)
            if came and not item and not self.loop.input_waiting:
                self.narrator.say(again)
            if item is None or self._controls.handle(item):
                continue
            if (answer := interpret(item)) is not None:
                self.narrator.cut(Lasts.UNTIL_MOVE)
                self.narrator.chime("ok")
                return answer[0]
            self._digress(item, again, explanation)
        raise AssertionError("the answers never end")

    def choose(
        self,
        question: str,
        choices: Sequence[Choice[Answer]],
        explanation: str = "",
        *,
        unlisted: Sequence[Choice[Answer]] = (),
        first: Callable[[Input], tuple[Answer] | None] = lambda item: None,
        family: Sequence[str] = (),
    ) -> Answer:
        """A long list comes a page at a time, and any choice can be named on any page.

        `first` sees each answer before the choices do, and may listen for the `family`'s names.
        """
        every = [*choices, *unlisted]
        names = [answers.name_of(choice.label) for choice in every]
        names += ["more"] if len(choices) > MOST_CHOICES else []
        book = self.with_words(list(dict.fromkeys(names)), family=family)

        def interpret(
            page: Sequence[Choice[Answer | _More]], others: Sequence[Choice[Answer]], item: Input
        ) -> tuple[Answer | _More] | None:
            return first(item) or answers.as_choice(item, page, others)

        starts = [0]
        while True:
            shown, later = _page(choices[starts[-1] :])
            more = [_more(later)] if later else []
            page: list[Choice[Answer | _More]] = [*shown, *more]
            others = [*later, *choices[: starts[-1]], *unlisted]
            try:
                answer = self.ask(
                    "More." if starts[-1] else question,
                    partial(interpret, page, others),
                    explanation=f"{explanation} {_HOW}".strip(),
                    phrasebook=book,
                    choices=[choice.label for choice in page],
                )
            except Back:
                if not starts.pop():
                    raise
                continue
            if not isinstance(answer, _More):
                return answer
            starts.append(starts[-1] + len(shown))

    def how_many(self, question: str, fewest: int, most: int) -> int:
        if fewest == most:
            return most
        counts = [number(n) if n else "none" for n in range(fewest, most + 1)]
        return self.ask(
            f"{question} {sentence(listed(counts, 'or'))}?",
            lambda item: answers.as_count(item, fewest, most),
            explanation="Say or press the number. For none, press zero. You can also say back.",
            likely=counts,
        )

    def yes_or_no(self, question: str) -> bool:
        keys = "Enter is yes, and Backspace is no."
        if self.keys_only:
            return self.ask(f"{question} {keys}", answers.as_yes_or_no, "", "", buttons=YES_NO)
        return self.ask(question, answers.as_yes_or_no, _YES_OR_NO, keys, likely=YES_NO)

    def confirm(
        self, cues: Sequence[Cue], of: str | None = None, is_moot: Callable[[], bool] = bool
    ) -> bool | None:
        """A yes or no in mid-play, `of` one seat or of anyone. None if it got none, or is moot.

        It does not stay open for ever, or table talk would answer it sooner or later.
        """
        before, again = self.loop.expecting, [*cues, Cue(_YES_OR_NO)]
        asked = question_in(cues)
        asked = replace(asked, to=asked.to or of, answers=YES_NO)
        expecting = Expecting(before.phrasebook, asked, YES_NO, speakers=before.speakers)
        self.narrator.say(cues)
        self.interrupted_by_an_answer = False
        for item in self._answers(expecting, again, is_moot):
            if item is None:
                break
            if (answer := answers.as_yes_or_no(item)) is not None:
                self.narrator.cut(Lasts.UNTIL_MOVE)
                return answer[0]
            if meaning(item) not in ("help", UNKNOWN):
                self.interrupted_by_an_answer = isinstance(item, Said) and item.intent.answer
                self.loop.put_back(item)
                break
            self.narrator.cut(Lasts.UNTIL_COMMAND)
            self.narrator.say(again)
        return None

    def confirm_quit(self, question: str) -> bool | None:
        """Raises `Leave` on a yes."""
        answer = self.confirm([Cue(f"{question} Yes or no?")])
        if answer:
            raise Leave
        return answer

    def read_rules(self, parts: Sequence[str]) -> None:
        self.narrator.recite(map(Cue, parts))

    def with_words(
        self, labels: Sequence[str] = (), people: Sequence[str] = (), family: Sequence[str] = ()
    ) -> Phrasebook:
        """The menu's phrases, the family's names, and what the recogniser has words for."""
        new = [label for label in labels if not MENU.parse(label) or label in people]
        return menu_with(
            tuple(filter(self.can_hear, new)),
            tuple(filter(self.can_hear, people)),
            tuple(family),
            tuple(self.narrator.sayings.items()),
        )

    def knows(self, words: str) -> bool:
        """Whether the first pass has these words. True where there is no recogniser to mind."""
        return self._recognizer is None or all(map(self._recognizer.knows, words.split()))

    def can_hear(self, words: str) -> bool:
        plain = words.replace("'", "").replace(" ", "").isalpha()
        spells_it = bool(self._recognizer and self._recognizer.second) and words.isascii()
        return plain and (spells_it or self.knows(words))

    @property
    def _recognizer(self) -> Recognizer | None:
        microphone = self.equipment.microphone
        return microphone.recognizer if microphone else None

    def _confirmed(
        self, item: Input, interpret: Callable[[Input], tuple[Answer] | None]
    ) -> Input | None:
        """What was meant, after asking if that is in doubt. None if the guess was wrong."""
        meant = in_a_menu(item, lambda each: interpret(each) is not None)
        if not isinstance(meant, Offer):
            return meant
        return meant.guess.agreed_to if self.confirm([did_you_mean(meant.guess.intent)]) else None

    def _answers(
        self, expecting: Expecting, again: Sequence[Cue], is_moot: Callable[[], bool] = bool
    ) -> Iterator[Input | None]:
        """What players do. After a silence the question is put once more; a second gives None."""
        loop = self.loop
        due: float | None = self._clock.now() + ASK_AGAIN_AFTER
        asked_again = False
        while not is_moot():
            items = loop.poll(replace(expecting, due=due))
            now = self._clock.now()
            loop.put_back(*items[1:])
            match items[:1]:
                case [Recovered()]:
                    self.narrator.say(again)
                case [Stalled(cause="")]:
                    pass
                case [item]:
                    yield item
            if due is None:
                continue
            if items or self.narrator.busy:
                due = self._clock.now() + ASK_AGAIN_AFTER
            elif now >= due and asked_again:
                due = None
                yield None
            elif now >= due:
                due, asked_again = now + ASK_AGAIN_AFTER, True
                self.narrator.say(again)

    def _digress(self, item: Input, again: Sequence[Cue], explanation: str) -> None:
        """Handle anything that was not an answer, and come back to the question."""
        self.narrator.cut(Lasts.UNTIL_MOVE)
        match next((m for m in meanings(item) if m in _DIGRESSIONS), meaning(item)):
            case "back" | "cancel":
                raise Back
            case "menu" if self._open_settings:  # That is, outside a game and the settings.
                raise ToMenu
            case "pause":
                self.narrator.reply("No hurry. Say repeat when you're ready.")
                return
            case "quit":
                self.confirm_quit("Quit?")
            case "help" | "rules" | "mine" | "need":
                keys = " Question mark lists the keys." if self.has_keys else ""
                self.narrator.say([Cue(explanation + keys)], remember=False)
            case "define" if isinstance(item, Said):
                meant = GLOSSARY.explain(item.intent.get("term"), self.narrator.last_said)
                self.narrator.say([Cue(meant)], remember=False)
            case "players":
                self.narrator.say([Cue("Ask me that once a game is ready.")], remember=False)
            case "sounds":
                colours = {seat: seat.capitalize() for seat in SEATS}
                self.narrator.recite(tour([*map(games.load, games.NAMES)], colours))
            case "settings" if self._open_settings:
                self._open_settings()
            case "continue" | "go" | "settings" | "new" | "":
                pass
            case _:
                self.narrator.say([Cue("That's not a choice here.", "refused")], remember=False)
        self.narrator.say(again)


def _page(
    choices: Sequence[Choice[Answer]],
) -> tuple[Sequence[Choice[Answer]], Sequence[Choice[Answer]]]:
    """Those to offer now, and those that wait behind "more"."""
    count = len(choices) if len(choices) <= MOST_CHOICES else MOST_CHOICES - 1
    return choices[:count], choices[count:]


def _more(later: Sequence[Choice[Answer]]) -> Choice[_More]:
    """Nobody asks for more of they know not what, so short names are foretold."""
    names = [choice.label.partition(",")[0] for choice in later[:_MOST_FORETOLD]]
    if any(len(name.split()) > _MOST_FORETOLD for name in names):
        return Choice("more", _More())
    return Choice(f"more, such as {listed(names, 'or')}", _More())
