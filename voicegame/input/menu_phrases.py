"""What can be said to a menu. Every choice also has a number."""

import re
from dataclasses import replace
from functools import lru_cache, partial
from itertools import permutations

from voicegame import games
from voicegame.language import common_phrases
from voicegame.language.common_phrases import ANYWHERE, SEAT_WORDS
from voicegame.language.names import said_as, with_names
from voicegame.language.phrasebook import NUMBERS, Intent, Phrase, Phrasebook, words_of
from voicegame.language.question_phrases import WHO_IS_SEATED, asking_the_meaning
from voicegame.language.sayings import for_the_ear
from voicegame.language.templates import words_for

_GAMES = [games.load(name) for name in games.NAMES]
_USUAL_MODES = ("full", "quick", "tutorial", "demo")
_MOST_FAVOURED = 5
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_KIN = "mum | mom | mummy | mommy | dad | daddy | grandma | grandpa | granny"
_COMPANY = ("kids", "children", "friends", "guests", "boys", "girls", "grandchildren", "others")
_OTHERS = (
    "wife | husband | son | daughter | friend | guest | a guest | a friend"
    " | kid | child | a visitor | someone else | somebody else"
)
GUEST = "a guest"
"""What `person` holds for someone who is not named. For several it holds their number."""
ME, US = "me", "us"
"""And for whoever is speaking, and for those who played last time."""
BOT, WITH, SHARING, TOGETHER = "a bot", "with", "sharing with", "together"
LINKS = (WITH, SHARING)
"""These come between two people who may share a seat, or who do. `TOGETHER` follows them."""
LINK_WORDS = {
    **words_for(SHARING, "sharing with | shares with | shares a seat with | sits with"),
    **words_for(WITH, "plays with | with"),
}
_AGES = (*NUMBERS, "ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen")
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
    "recipe book": "book",
    "start the game": "start",
    "young child": "child",
    "main menu": "menu",
    "unfinished games": "unfinished",
    "who won last time": "winner",
}
_LISTS = {
    "number": {word: str(number) for number, word in enumerate(NUMBERS, 1)},
    "ordinal": {word: str(number) for number, word in enumerate(_ORDINALS, 1)} | {"last": "last"},
    "count": {
        **words_for("1", "alone | on my own | by myself | solo | nobody else"),
        **words_for("2", "a couple | a pair | both of us | the pair of us"),
        **words_for("0", "none | zero | nobody | no bots | no robots | not any"),
    },
    "person": {
        **{word: word for word in words_for("", _KIN)},
        **words_for(GUEST, f"brother | sister | {_OTHERS}"),
        **words_for(ME, "me | myself | i"),
        **{f"{n} {who}": count for n, count in (("two", "2"), ("three", "3")) for who in _COMPANY},
    },
    "company": words_for(
        US,
        "us | all of us | yes | yeah | same people | same players | same again | same as last time"
        " | same as before | the same | the usual | usual people",
    ),
    "besides": words_for(US, "too | as well"),
    "link": LINK_WORDS,
    "together": words_for(TOGETHER, "together | share | share a seat | are sharing"),
    "bot": {
        **words_for("1", "a bot | one bot | a robot | the computer | bots"),
        "two bots": "2",
        "three bots": "3",
    },
    "age": {
        **{word: str(age) for age, word in enumerate(_AGES, 1)},
        **{str(age): str(age) for age in range(10, 100)},
    },
    "deed": {"rename": "rename", **words_for("forget", "forget | forget about | remove | delete")},
    "detail": {"name": "rename", **words_for("manage", "timer | time | help | settings")},
    "book": words_for("book", "recipes | recipe book | book"),
    "baked": {"baked": "book"},
    "need": words_for(
        "young",
        "is little | is young | is a young child | young child"
        " | needs help | needs extra help | needs more time",
    ),
    "riddance": words_for("discard", "throw away | delete | get rid of"),
    # The names of the family's people join these two.
    "player": {},
    "owner": {},
    "choice": {
        **_CHOICE_WORDS,
        **words_for("again", "same again | the same | same as before"),
        **words_for("again", "another game | one more game"),
        **words_for("records", "high scores | who has won the most | family records | scores"),
        **words_for("records", "who's the best | who is the best"),
        **words_for("book", "recipe books | recipes | my recipes | my recipe book | my book"),
        **words_for("book", "what have i baked | what have we baked | our recipes"),
        **words_for("tally", "tonight's tally | tally | tonight's score | tonight's scores"),
        **words_for("tally", "score | what's the score | who's winning | who's winning tonight"),
        **words_for("own_records", "my records | my record | my wins"),
        **words_for("winner", "who won | who won the last game | who won yesterday"),
        **words_for("unfinished", "unfinished game | saved games | saved game | old games"),
        **words_for("discard", "throw it away | throw one away | throw away | delete a game"),
        **words_for("discard", "delete it | delete one | get rid of it | throw a game away"),
        **words_for("ladder", "ladder | climb the ladder | next rung | next opponent"),
        **words_for("bots", "change the bots | different bots | change the rest"),
        **words_for("rename", "change a name | change my name"),
        **words_for("tutorial", "learn to play | a lesson | we've never played"),
        **words_for("tutorial", "i've never played | we're new | i'm new"),
        **words_for("unfinished", "what were we playing | where's our game | our old game"),
        **words_for("unfinished", "yesterday's game | carry on with yesterday's game"),
        **words_for("again", "same people | the usual"),
        **words_for("us", "just us | all of us | us again"),
        **words_for("new", "play on my own | play alone | play against the computer"),
        **words_for("family", "who do you know | change the people"),
        **words_for("help", "i don't know | i'm not sure"),
        **words_for("new", "new game | a new game | something new | a game"),
        **words_for("menu", "menu | something else | different game"),
        **words_for("start", "start | begin"),
    },
    "listing": {
        **words_for("records", "records | high scores"),
        **words_for("unfinished", "unfinished games | saved games"),
        **words_for("book", "recipe book | recipe books | my recipes | my recipe book"),
        **words_for("tally", "tally | tonight's tally"),
    },
    "kind": {
        **{word: game.name for game in _GAMES for word in game.called},
        **words_for("full", "whole | full | long | normal | proper | real | regular"),
        **words_for("quick", "quick | short"),
        "tutorial": "tutorial",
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
    " | <we> (want|choose|pick|fancy|vote for) | (i'd|we'd|[the] (kids|children) would) like"
    " | [the] (kids|children) want [to play] | how about | what about"
    " | give <us> | open"
    " | put on | make",
    heads="players | player | people | person | of us | bots | bot | robots | kids | adults"
    " | kid | adult | children | child | grown ups | grown up",
    there_are="(there are|there's|there is|there will be|we're|we are|it's|we have|we've got|it'll"
    " be) [only|just|the]"
    " | only [the] | just the | all | the",
    someone="[our] {person:player} | [my|our] {person}",
)

_NUMBER = Phrase(
    "number",
    _template(
        "[number] {number} | <pick> {number} | [<pick>] (number|option|choice) {number}"
        " | [<pick>] [the] {number:ordinal} [one|option|choice|game] | <there_are> {number}"
        " | [<there_are>] {number} <heads> [and {number} <heads>] [are] [playing]"
        " | [it's|i'm|i am|i'm playing|playing] {number:count}"
        " | (that would be|that will be|that's|that makes|we'll be|us) {number} [<heads>]"
        " | [<there_are>] {number} [are] playing | [it's] just me {number:count}"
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
        " | [<pick>] [a] {choice:kind} game of {also:kind}"
        " | (<read>|<what_are>) [the|our] {choice:listing}"
        " | {choice:riddance} [the|that] ({also:kind}|{also:ordinal}) [one|game]"
        " | [<pick>] the [sweet|~sweetie|candy] (one|game) (with [the]|where (you|we) [roll"
        " the]|about) {choice:kind}"
        " [...]"
        " | [i'm|i am|i'll be|i want to be|it's] {choice} [is] [the] [youngest]"
        " | [the] ({choice}|{choice:kind} (game|one)) (sounds (good|fun|great)|would be"
        " (good|great|nice|lovely|grand|fun)|it is|[let's] go)"
        " | (put|give) [the] ({choice}|{choice:kind} (game|one)) (on|a (try|go))"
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
        " | (choose|pick|play) (a different|another|the other) game"
        " | [that's the] wrong (one|game|button|choice) | undo [<it>] | oops | start (over|again)"
        " | back up [a step] | (go|take <us>|bring <us>) back to the ([list of]"
        " games|(last|previous) question|[main] menu)"
        " | (we've|i've|<we>) (picked|chose|chosen) the wrong (one|game)"
    ),
    "Return to the question before.",
    ("back", "go back"),
)
_PEOPLE = Phrase(
    "people",
    _template(
        "[<there_are>|just] <someone> [[and|{person:link}] <someone> [{person:together}]]*"
        " [(and|with|against) {bot}] [are|is] [playing] | (i'm|i am|this is) {person:player}"
        " | {person:player} is [the] youngest | {person:player} (starts|goes first)"
        " | the (one|game) with {person:player} [and {person:player}] | {person:owner} game"
        " | [the] {person:company} (and|with|plus) <someone> [[and] <someone>]* [too|as well]"
        " | <someone> [[and] <someone>]* ((and|with|plus) [the] {person:company}|{person:besides})"
    ),
    "Say who is playing.",
    ("just me", "me and my dad", "mum, dad and a guest"),
    _LISTS,
    common=True,
)
_ABOUT = Phrase(
    "about_someone",
    _template(
        "[<read>|<what_are>|<what_is>] ({person:owner}|{person:player})"
        " (records|record|wins|scores)"
        " | [<read>|<what_are>] [the] records (for|of) {person:player}"
        " | how (is|has) {person:player} (doing|done)"
        " | how many (games|times) has {person:player} won | {deed} {person:player}"
        " | [change] {person:owner} {deed:detail} | give {person:player} more {deed:detail}"
        " | {person:player} {deed:need} | what has {person:player} {deed:baked}"
        " | [<read>|<what_are>|<what_is> [in]] {person:owner} {deed:book}"
        " | [it's] <aged> [[and] <aged>]*",
        aged="{person:player} [is [the] youngest] [and] [is|who's|who is|she's|he's|she is|he is"
        "|i'm|aged] [only|just|nearly] {age} [and a half|years old]",
    ),
    "Hear one person's records or recipes, or change what is remembered of them.",
    (),
    _LISTS,
)
GLOSSARY = games.glossary(*games.NAMES)
_QUESTIONS = (asking_the_meaning(GLOSSARY), WHO_IS_SEATED)
MENU_PHRASES = (*ANYWHERE, _NUMBER, _BACK, _CHOICE, *_QUESTIONS, _PEOPLE)


def with_plus_as_sharing(typed: str) -> str:
    """As in `--names`. A plus with spaces round it is only "and"."""
    return re.sub(r"(?<=\w)\+(?=\w)", f" {SHARING} ", typed)


class _MenuPhrasebook(Phrasebook):
    def parse_typed(self, text: str) -> Intent | None:
        """In "Mum, Zork and Sam" or "yes, and Zork" the comma parts no request from its reason."""
        text = with_plus_as_sharing(text)
        intent, words = super().parse_typed(text), words_of(text)
        if intent is None or self.parse(text):
            return intent
        one_more = words[-2:-1] == ["and"] and words[-1] not in self.vocabulary
        return None if intent.name == "people" or one_more else intent


MENU = _MenuPhrasebook(MENU_PHRASES, __package__)


@lru_cache(maxsize=32)
def menu_with(
    labels: tuple[str, ...] = (),
    people: tuple[str, ...] = (),
    family: tuple[str, ...] = (),
    sayings: tuple[tuple[str, str], ...] = (),
) -> Phrasebook:
    """With one question's own choices, more words for people, or the family's own names."""
    phrases = list(MENU_PHRASES)
    if people:
        persons = {**_LISTS["person"], **{name: name for name in people}}
        phrases[-1] = replace(_PEOPLE, lists={**_LISTS, "person": persons})
    if family:
        # The recogniser favours examples. Without these, "Mum" before a name is heard as "um".
        usual = list(map(said_as, family[:_MOST_FAVOURED]))
        about = replace(
            _ABOUT,
            examples=tuple(
                f"{name}{rest}" for name in usual for rest in ("'s records", " is five")
            ),
        )
        lists = (f"{a} {b} and {_third(usual, a, b)}" for a, b in permutations(usual, 2))
        company = replace(phrases[-1], examples=(*_PEOPLE.examples, *usual, *lists))
        phrases[-1:] = with_names([about, company], {name: name for name in family})
    if labels:
        template = _template("[<pick>|i'm|it's|my name is|call me] [the] {label} [one|is]")
        phrases.append(Phrase("label", template, "", labels, {"label": {x: x for x in labels}}))
    heard = for_the_ear(family[:_MOST_FAVOURED], dict(sayings))
    return _MenuPhrasebook(phrases, __package__, heard) if labels or people or family else MENU


def _third(names: list[str], *named: str) -> str:
    return next((name for name in names if name not in named), GUEST)
