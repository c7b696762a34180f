"""The sentences that the first pass listens for, each with how likely it is."""

from collections import Counter
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache

from voicegame.language.phrasebook import Phrase, Phrasebook, words_of

# Beside a weight of one for speech that is in no grammar.
_EXAMPLE_WEIGHT, _LONE_WORD_WEIGHT = 2, 8
_SHOUT_WEIGHT = 5
ASIDES = ("um", "uh", "okay", "please", "don't")
"""Said round a command. Were they left out, they would be bent into it."""
# Untaught, "yes" is bent into "yellow" and "oh no" into "blue".
_CHEERS = (
    *("yes", "yes", "yeah", "yay", "no", "no", "oh", "oh no", "go", "go go go", "come on"),
    *("ha", "ha ha ha", "ah", "aw", "ugh", "wow", "woo", "hooray", "hurry", "quick", "nearly"),
    *("mine", "one more", "got it", "let's go", "again", "please", "roll", "great", "ready"),
    *("good", "nice", "cool", "brilliant", "really", "hello", "hey", "boo", "oops", "wait", "what"),
)


class Scope(Enum):
    """What a sound is supposed to be. All but the first are for judging races."""

    COMMAND = auto()
    SHOUT = auto()
    CRY_OR_WORD = auto()
    SHOUT_OR_CHEER = auto()


def grammar(book: Phrasebook, scope: Scope) -> Counter[str]:
    match scope:
        case Scope.COMMAND:
            return _as_said(documented(book), book) + Counter(
                [*ASIDES * _EXAMPLE_WEIGHT, *_overlapping_shouts(book)]
            )
        case Scope.SHOUT:
            shout = Shout(book)
            named = [f"{seat} {shout.cry}" for seat in shout.seats]
            return Counter([shout.cry, *named] * _SHOUT_WEIGHT)
        case Scope.CRY_OR_WORD:
            words = [text for phrase in book.phrases for text in phrase.examples if " " not in text]
            return Counter([Shout(book).cry] * max(1, len(words)) + words)
        case Scope.SHOUT_OR_CHEER:
            return grammar(book, Scope.SHOUT) + grammar(book, Scope.SHOUT) + Counter(_CHEERS)


@lru_cache(maxsize=32)
def documented(book: Phrasebook) -> Counter[str]:
    """The manual's examples, and the same about any other player, colour or ingredient."""
    return sum(map(_examples_of, book.phrases), Counter())


@lru_cache(maxsize=256)
def _examples_of(phrase: Phrase) -> Counter[str]:
    alone, found = Phrasebook([phrase]), Counter[str]()
    for words in map(words_of, phrase.examples):
        for text in _with_other_values(phrase, words):
            found[text] = max(found[text], bool(alone.parse(text)))
        # A lone word has no neighbours to help it, and "pause" must work when it is needed.
        found[" ".join(words)] = _LONE_WORD_WEIGHT if len(words) == 1 else _EXAMPLE_WEIGHT
    return +found


def _as_said(sentences: Counter[str], book: Phrasebook) -> Counter[str]:
    """And the same with each name as it sounds, which may be words that the recogniser knows."""
    respelt = (
        f" {text} ".replace(f" {name} ", f" {said} ").strip()
        for said, name in book.names.items()
        for text in sentences
    )
    return sentences | Counter(sorted(set(respelt)))


def _with_other_values(phrase: Phrase, words: list[str]) -> Iterator[str]:
    for place, word in enumerate(words):
        lists = (listed for listed in phrase.lists.values() if word in listed)
        for other in dict.fromkeys(o for listed in lists for o in listed if " " not in o):
            yield " ".join([*words[:place], other, *words[place + 1 :]])


class Shout:
    """The words of a phrasebook's shout."""

    def __init__(self, book: Phrasebook) -> None:
        shouts = Phrasebook(phrase for phrase in book.phrases if phrase.shout)
        self.seats = {node.word: node.slot[1] for node in shouts.nodes if node.slot}
        """The words that name a seat."""
        self.cry_words = cry_words(book)
        self.cry = " ".join(self.cry_words)
        self.cheer_words = {word for cheer in _CHEERS for word in cheer.split()} - set(self.seats)
        intent = shouts.parse(self.cry)
        assert intent is not None
        self.intent = intent


def cry_words(book: Phrasebook) -> list[str]:
    """Of its shout, without a name. Empty if it has none."""
    return next((words_of(phrase.examples[0]) for phrase in book.phrases if phrase.shout), [])


def _overlapping_shouts(book: Phrasebook) -> list[str]:
    """Shouts that run into each other, which untaught are bent into some other command."""
    if not cry_words(book):
        return []
    shout = Shout(book)
    seats, cry, begun = sorted(set(shout.seats.values())), shout.cry, shout.cry_words[0]
    middles = [*(f"{cut} {seat}" for seat in seats for cut in ("", begun)), begun, cry]
    return [" ".join(f"{seat} {middle} {cry}".split()) for seat in seats for middle in middles]
