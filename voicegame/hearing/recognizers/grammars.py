"""The sentences that a recogniser listens for, each with how likely it is."""

from collections import Counter
from enum import Enum, auto
from functools import cache
from importlib.resources import files

from voicegame.language.phrasebook import FILLERS, Phrasebook
from voicegame.language.usage import usage

# Beside a weight of one for speech that is in no grammar.
_DECOY_WEIGHT, _SHOUT_WEIGHT, _OPENING_WEIGHT = 2, 5, 10


class Scope(Enum):
    """What a sound is supposed to be. Scores under two scopes give a log-likelihood ratio."""

    ANY_TALK = auto()
    PHRASE = auto()
    WORD = auto()
    """A phrase of one word. A bigram grammar would offer "the" too, which steals words in noise."""
    WORD_BUT_NO_ANSWER = auto()
    NO_WORDS = auto()
    SHOUT = auto()
    CRY_OR_WORD = auto()
    SHOUT_OPENING = auto()


def grammar(book: Phrasebook, scope: Scope) -> Counter[str]:
    match scope:
        case Scope.ANY_TALK:
            known = book.vocabulary | FILLERS
            decoys = [word for word in _everyday_words() if word not in known]
            return Counter(usage(book) + decoys * _DECOY_WEIGHT)
        case Scope.PHRASE:
            return Counter(usage(book))
        case Scope.WORD | Scope.WORD_BUT_NO_ANSWER:
            intents = filter(None, map(book.parse, sorted(book.vocabulary)))
            return Counter(i.text for i in intents if scope is Scope.WORD or not i.answer)
        case Scope.NO_WORDS:
            return Counter()
        case Scope.SHOUT:
            shout = Shout(book)
            named = [f"{seat} {shout.cry}" for seat in shout.seats]
            return Counter([shout.cry, *named] * _SHOUT_WEIGHT)
        case Scope.CRY_OR_WORD:
            words = [word for word in sorted(book.vocabulary) if book.parse(word)]
            return Counter([Shout(book).cry] * max(1, len(words)) + words)
        case Scope.SHOUT_OPENING:
            return Counter(Shout(book).first_words * _OPENING_WEIGHT)


class Shout:
    """The words of a phrasebook's shout."""

    def __init__(self, book: Phrasebook) -> None:
        shouts = Phrasebook(phrase for phrase in book.phrases if phrase.shout)
        self.seats = {node.word: node.slot[1] for node in shouts.nodes if node.slot}
        """The words that name a seat."""
        self.cry_words = [word for word in shouts.sentences[0].split() if word not in self.seats]
        self.cry = " ".join(self.cry_words)
        self.first_words = sorted({node.word for node in shouts.first_nodes})
        intent = shouts.parse(self.cry)
        assert intent is not None
        self.intent = intent


@cache
def _everyday_words() -> list[str]:
    lines = files(__package__).joinpath("everyday_words.txt").read_text("utf-8").splitlines()
    return [word for line in lines if not line.startswith("#") for word in line.split()]
