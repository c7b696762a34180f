"""What can be said to a menu. Every choice also has a number."""

from dataclasses import replace
from functools import lru_cache, partial

from voicegame import games
from voicegame.language import common_phrases
from voicegame.language.common_phrases import ANYWHERE, SEAT_WORDS
from voicegame.language.phrasebook import NUMBERS, Phrase, Phrasebook
from voicegame.language.templates import words_for

_GAMES = [games.load(name) for name in games.NAMES]
_USUAL_MODES = ("full", "quick", "tutorial", "demo")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_KIN = "mum | mom | mummy | mommy | dad | daddy | grandma | grandpa | granny | brother | sister"
_OTHERS = "wife | husband | son | daughter | friend | me | myself | i"
# Each question adds its own choices' names. Short ones stay out of here, as noise is heard as them.
_CHOICE_WORDS = {
    **SEAT_WORDS,
    **{game.called[0]: game.name for game in _GAMES},
    **words_for("again", "same as last time | play again | rematch"),
    "whole game": "full",
    "quick game": "quick",
    "tutorial": "tutorial",
    **{m.name: m.name for game in _GAMES for m in game.modes if m.name not in _USUAL_MODES},
    "records": "records",
    "start the game": "start",
    "young child": "child",
    "main menu": "menu",
}
_LISTS = {
    "number": {word: str(number) for number, word in enumerate(NUMBERS, 1)},
    "ordinal": {word: str(number) for number, word in enumerate(_ORDINALS, 1)} | {"last": "last"},
    "count": {
        **words_for("1", "alone | on my own | by myself | solo | nobody else"),
        **words_for("2", "a couple | a pair | both of us"),
        **words_for("0", "none | zero | nobody | no bots | no robots | not any"),
    },
    "person": {word: word for word in words_for("", f"{_KIN} | {_OTHERS}")},
    "choice": {
        **_CHOICE_WORDS,
        **words_for("again", "same again | the same | same as before"),
        **words_for("again", "another game | one more game"),
        **words_for("records", "who won last time | who won | high scores | who has won the most"),
        **words_for("new", "new game | a new game | something new | a game"),
        **words_for("menu", "menu | something else | different game"),
        **words_for("start", "start | begin"),
    },
    "kind": {
        **{word: game.name for game in _GAMES for word in game.called},
        **words_for("full", "whole | full | long | normal | proper | real | regular"),
        **words_for("quick", "quick | short"),
    },
}
_SPELLINGS = {
    typed: meant
    for game in _GAMES
    for phrase in game.phrases
    for typed, meant in phrase.spellings.items()
    if meant in _CHOICE_WORDS
}
_template = partial(
    common_phrases.template,
    pick="play | do | have | choose | pick | take | try | start | go (for|with) | have a go at"
    " | make it"
    " | <we> (want|choose|pick|fancy|vote for) | (i'd|we'd) like | how about | what about"
    " | give <us> | open",
    heads="players | player | people | person | of us | bots | bot | robots | kids | adults"
    " | kid | adult | children | child | grown ups | grown up",
    there_are="(there are|there's|there is|there will be|we're|we are|it's|we have|we've got|it'll"
    " be) [only|just|the]"
    " | only [the] | just the | all | the",
    someone="[my|our] {person}",
)

_NUMBER = Phrase(
    "number",
    _template(
        "[number] {number} | <pick> {number} | [<pick>] (number|option|choice) {number}"
        " | [<pick>] [the] {number:ordinal} [one|option|choice|game] | <there_are> {number}"
        " | [<there_are>] {number} <heads> [and {number} <heads>] [are] [playing]"
        " | [it's|i'm|i am|i'm playing|playing] {number:count}"
    ),
    "Choose by number, or answer how many.",
    (*NUMBERS, "the second one", "four of us"),
    _LISTS,
    common=True,
)
_CHOICE = Phrase(
    "choice",
    _template(
        "[<pick>] [a game of|a round of|the|some|a] {choice} [game|one] [again]"
        " | [<pick>] [a game of|the|a|that|some] {choice:kind} (game|one|{also:kind})"
        " | [<pick>] [a game of|some] {choice:kind}"
        " | [<pick>] the (one|game) (with [the]|where (you|we) [roll the]|about) {choice:kind}"
        " [...]"
        " | [i'm|i am|i'll be|i want to be|it's] {choice} [is] [the] [youngest]"
    ),
    "Choose by name, or by describing it.",
    tuple(_CHOICE_WORDS),
    _LISTS,
    spellings=_SPELLINGS,
)
_BACK = Phrase(
    "back",
    _template(
        "[go|take <us>] back [a step|one|up|to the [main] menu] | [the] (previous|last) question"
        " | <we> made a mistake"
        " | [that's the] wrong (one|game|button|choice) | undo [<it>] | oops | start (over|again)"
    ),
    "Return to the question before.",
    ("back", "go back"),
)
_PEOPLE = _template("[<there_are>] <someone> [[and] <someone>]* [are] [playing]")
MENU_PHRASES = (
    *ANYWHERE,
    _NUMBER,
    _BACK,
    _CHOICE,
    Phrase("people", _PEOPLE, "Say who is playing.", ("just me", "me and my dad"), _LISTS, True),
)
MENU = Phrasebook(MENU_PHRASES)


@lru_cache(maxsize=32)
def menu_with(labels: tuple[str, ...] = (), people: tuple[str, ...] = ()) -> Phrasebook:
    """With one question's own choices, or with more words for people."""
    phrases = list(MENU_PHRASES)
    if people:
        persons = {**_LISTS["person"], **{name: name for name in people}}
        phrases[-1] = replace(phrases[-1], lists={"person": persons})
    if labels:
        template = _template("[<pick>|i'm|it's|my name is|call me] [the] {label} [one|is]")
        phrases.append(Phrase("label", template, "", labels, {"label": {x: x for x in labels}}))
    return Phrasebook(phrases) if labels or people else MENU
