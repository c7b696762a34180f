"""How natural a wording is. The phrases allow much that nobody says, and talk is bent into that."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from voicegame.language.manners import FILLERS, SPOKEN_MANNERS
from voicegame.language.phrasebook import Intent, Phrasebook

_Shape = tuple[str, ...]


@dataclass(frozen=True)
class _Familiar:
    examples: set[_Shape]
    overheard: set[_Shape]
    pairs: set[tuple[str, str]]


def wording_features(intent: Intent, book: Phrasebook) -> dict[str, float]:
    familiar, shape, words = familiar_in(book), _shape(intent.text, book), intent.text.split()
    is_strange = not familiar.pairs.issuperset(pairwise(shape))
    return {
        "in the manual": shape in familiar.examples,
        "overheard before": shape in familiar.overheard and shape not in familiar.examples,
        "share of manners, if strange": intent.manners / len(words) * is_strange,
        "words that could be any": min(sum(word not in book.vocabulary for word in words), 3),
    }


@lru_cache(maxsize=8)
def familiar_in(book: Phrasebook) -> _Familiar:
    texts = [text for phrase in book.phrases for text in phrase.examples]
    overheard = {_shape(text, book) for text in set(book.overheard())}
    polite = {_shape(manner.format(text), book) for manner in SPOKEN_MANNERS for text in texts}
    examples = {_shape(text, book) for text in texts}
    pairs = {pair for shape in examples | overheard | polite for pair in pairwise(shape)}
    return _Familiar(examples, overheard, pairs)


def _shape(text: str, book: Phrasebook) -> _Shape:
    """Its words between its two ends, with every player alike."""
    words = (word for word in text.lower().replace(",", "").split() if word not in FILLERS)
    return ("", *("{seat}" if word in book.seats else word for word in words), "")
