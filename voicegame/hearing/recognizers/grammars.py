"""The sentences that a recogniser listens for, each with how likely it is."""

from collections import Counter
from enum import Enum, auto
from functools import cache
from importlib.resources import files

from voicegame.language.phrasebook import FILLERS, Phrasebook
from voicegame.language.talk import talk
from voicegame.language.usage import usage

# Beside a weight of one for speech that is in no grammar.
_DECOY_WEIGHT, _SHOUT_WEIGHT, _OPENING_WEIGHT, _CUT_SHORT_WEIGHT = 2, 5, 10, 3
_LONE_WORD_WEIGHT, _NEAR_WORD_WEIGHT = 10, 4
# Untaught, "yes" is bent into "yellow" and "oh no" into "blue".
_CHEERS = (
    *("yes", "yes", "yeah", "yay", "no", "no", "oh", "oh no", "go", "go go go", "come on"),
    *("ha", "ha ha ha", "ah", "aw", "ugh", "wow", "woo", "hooray", "hurry", "quick", "nearly"),
    *("mine", "one more", "got it", "let's go", "again", "please", "roll", "great", "ready"),
    *("good", "nice", "cool", "brilliant", "really", "hello", "hey", "boo", "oops", "wait", "what"),
)


class Scope(Enum):
    """What a sound is supposed to be. Scores under two scopes give a log-likelihood ratio."""

    ANY_TALK = auto()
    PHRASE = auto()
    WORD = auto()
    """A phrase of one word. A bigram grammar would offer "the" too, which steals words in noise."""
    NO_WORDS = auto()
    SHOUT = auto()
    CRY_OR_WORD = auto()
    SHOUT_OPENING = auto()
    NAMED_SHOUT = auto()
    """A name, and as much of the cry as there was time for."""
    SHOUT_OR_CHEER = auto()


def grammar(book: Phrasebook, scope: Scope) -> Counter[str]:
    match scope:
        case Scope.ANY_TALK:
            others = dict.fromkeys(_words_in("everyday_words.txt"), _DECOY_WEIGHT)
            others |= dict.fromkeys(sorted(near_words()), _NEAR_WORD_WEIGHT)
            known = book.vocabulary | FILLERS
            decoys = Counter({word: count for word, count in others.items() if word not in known})
            said = [*usage(book), *talk(book), *book.overheard(), *_heaps(book)]
            return Counter(said) + decoys + _lone_examples(book)
        case Scope.PHRASE:
            return Counter(usage(book))
        case Scope.WORD:
            intents = filter(None, map(book.parse, sorted(book.vocabulary)))
            return Counter(intent.text for intent in intents) + _lone_examples(book)
        case Scope.NO_WORDS:
            return Counter()
        case Scope.SHOUT:
            shout = Shout(book)
            named = [f"{seat} {shout.cry}" for seat in shout.seats]
            return Counter([shout.cry, *named] * _SHOUT_WEIGHT)
        case Scope.CRY_OR_WORD:
            words = list(_lone_examples(book))
            return Counter([Shout(book).cry] * max(1, len(words)) + words)
        case Scope.SHOUT_OPENING:
            return Counter(Shout(book).first_words * _OPENING_WEIGHT)
        case Scope.NAMED_SHOUT:
            shout = Shout(book)
            rests = (shout.cry_words[0], shout.cry)
            named = [f"{seat} {rest}" for seat in shout.seats for rest in rests]
            return Counter(named * _OPENING_WEIGHT + [*shout.seats] * _CUT_SHORT_WEIGHT)
        case Scope.SHOUT_OR_CHEER:
            return grammar(book, Scope.SHOUT) + grammar(book, Scope.SHOUT) + Counter(_CHEERS)


class Shout:
    """The words of a phrasebook's shout."""

    def __init__(self, book: Phrasebook) -> None:
        shouts = Phrasebook(phrase for phrase in book.phrases if phrase.shout)
        self.seats = {node.word: node.slot[1] for node in shouts.nodes if node.slot}
        """The words that name a seat."""
        self.cry_words = [word for word in shouts.sentences[0].split() if word not in self.seats]
        self.cry = " ".join(self.cry_words)
        self.first_words = sorted({node.word for node in shouts.first_nodes})
        self.cheer_words = {word for cheer in _CHEERS for word in cheer.split()} - set(self.seats)
        intent = shouts.parse(self.cry)
        assert intent is not None
        self.intent = intent


def _heaps(book: Phrasebook) -> list[str]:
    """Shouts that run into each other, which untaught are bent into some other command."""
    if not any(phrase.shout for phrase in book.phrases):
        return []
    shout = Shout(book)
    seats, cry, begun = sorted(set(shout.seats.values())), shout.cry, shout.cry_words[0]
    middles = [*(f"{cut} {seat}" for seat in seats for cut in ("", begun)), begun, cry]
    return [" ".join(f"{seat} {middle} {cry}".split()) for seat in seats for middle in middles]


def _lone_examples(book: Phrasebook) -> Counter[str]:
    """A lone word has no neighbours to help it, and "pause" must work when it is needed."""
    words = (text for phrase in book.phrases for text in phrase.examples if " " not in text)
    return Counter(dict.fromkeys(map(str.lower, words), _LONE_WORD_WEIGHT))


@cache
def near_words() -> frozenset[str]:
    """Those one sound away from a one-word command."""
    return frozenset(_words_in("near_words.txt"))


@cache
def _words_in(name: str) -> list[str]:
    lines = files(__package__).joinpath(name).read_text("utf-8").splitlines()
    return [word for line in lines if not line.startswith("#") for word in line.split()]
