"""What players are likely to say, as sentences for a recogniser to count words in.

A list that merely covers the phrases would make a word likely for being in a tangled template,
and "skip my turn" a thousand times rarer than "purple".
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import cycle, islice
from random import Random
from typing import Any, NamedTuple

from voicegame.engine.rules import SEATS
from voicegame.language.manners import SPOKEN_MANNERS
from voicegame.language.phrasebook import Phrase, Phrasebook
from voicegame.language.templates import Fork, Node
from voicegame.language.words import words_of

SPOKEN_FILLERS = ("um", "uh", "okay", "please")
_AS_TAUGHT, _IF_COMMON = 12, 36
"""Sentences for each example in the phrase table. The second is for one that is a lone word."""
_IN_OTHER_WORDS, _LEAST_IN_OTHER_WORDS = 6, 20
_WITH_MANNERS = 5
"""One sentence in this many is said with manners too. With four it would always be one seat's."""
_STOPS = 0.6


@lru_cache(maxsize=8)
def usage(book: Phrasebook) -> list[str]:
    sentences = [*SPOKEN_FILLERS, *_sampled(book.phrases).sentences]
    missing = book.vocabulary.difference(*map(str.split, sentences))
    return sentences + [text for text in book.sentences if not missing.isdisjoint(text.split())]


class _Sample(NamedTuple):
    sentences: tuple[str, ...] = ()
    luck: tuple[Any, ...] = Random(0).getstate()
    manners_used: int = 0


@lru_cache(maxsize=256)
def _sampled(phrases: tuple[Phrase, ...]) -> _Sample:
    """Each menu question adds a phrase to the same list, so the work on the rest is kept."""
    if not phrases:
        return _Sample()
    before, phrase, luck = _sampled(phrases[:-1]), phrases[-1], Random()
    if not phrase.start.nodes:
        return before
    luck.setstate(before.luck)
    alone = Phrasebook([phrase])
    count = max(_LEAST_IN_OTHER_WORDS, len(phrase.examples) * _IN_OTHER_WORDS)
    own = [*_as_taught(alone, phrase), *islice(walks(phrase.start, luck), count)]
    manners = islice(cycle(SPOKEN_MANNERS), before.manners_used, None)
    polite = [next(manners).format(text) for text in own[::_WITH_MANNERS] if not phrase.shout]
    natural = (text for text in polite if _is_natural(alone, text))
    sentences = (*before.sentences, *own, *natural)
    return _Sample(sentences, luck.getstate(), before.manners_used + len(polite))


def walks(start: Fork, luck: Random) -> Iterator[str]:
    """Sentences at random, but with each way on, and each of a slot's values, in turn."""
    used: dict[object, int] = defaultdict(int)
    kinds_after: dict[Fork, list[tuple[Node, ...]]] = {}

    def step(fork: Fork) -> Node:
        if fork not in kinds_after:
            kinds_after[fork] = _kinds(fork.nodes, luck)
        kind = min(kinds_after[fork], key=lambda kind: used[kind[0].then] + 2 * luck.random())
        chosen = min(kind, key=used.__getitem__)
        used[kind[0].then] += 1
        used[chosen] += 1
        return chosen

    while True:
        path = [step(start)]
        while path[-1].following and not (path[-1].final and luck.random() < _STOPS):
            path.append(step(path[-1].then))
        if path[-1].final:
            yield " ".join(node.word for node in path)


def _kinds(nodes: Sequence[Node], luck: Random) -> list[tuple[Node, ...]]:
    kinds: dict[str, list[Node]] = defaultdict(list)
    for node in nodes:
        kinds[node.slot[0] if node.slot else node.word].append(node)
    return [tuple(luck.sample(kind, len(kind))) for kind in kinds.values()]


def _as_taught(book: Phrasebook, phrase: Phrase) -> Iterator[str]:
    for words in map(words_of, phrase.examples):
        lone = len(words) == 1
        for places in range(_IF_COMMON if lone and phrase.common else _AS_TAUGHT):
            moved = _moved_round(words, places)
            yield " ".join(moved)
            yield from _with_a_name(book, phrase, moved, places)
        yield from [f"{words[0]} {words[0]}"] * (2 * lone)


def _moved_round(words: Sequence[str], places: int) -> list[str]:
    """The same about other seats, so that none is favoured."""
    return [SEATS[(SEATS.index(w) + places) % len(SEATS)] if w in SEATS else w for w in words]


def _with_a_name(book: Phrasebook, phrase: Phrase, words: list[str], turn: int) -> Iterator[str]:
    """The same with the name of the first player that it mentions, if they have one."""
    seat = next((word for word in words if word in SEATS), None)
    names = [name for name, whose in phrase.lists.get("seat", {}).items() if whose == seat != name]
    if seat and names:
        place = words.index(seat)
        name = names[0 if turn < 2 * len(SEATS) else turn % len(names)]
        if book.parse(text := " ".join([*words[:place], name, *words[place + 1 :]])):
            yield text


def _is_natural(book: Phrasebook, text: str) -> bool:
    """Not "can I what's the score", though that would be understood."""
    words = text.split()
    asks = [word.startswith(("wh", "how", "i'", "is", "my")) or word == "i" for word in words]
    framed = words[0] in ("can", "could", "may", "i", "i'll", "i'm", "i'd", "we'll", "let's")
    misfit = framed and any(asks[2:4]) != text.startswith("can you tell me")
    return not misfit and book.parse(text) is not None
