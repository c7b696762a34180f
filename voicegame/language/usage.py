"""What players are likely to say, as sentences for a recogniser to count words in.

A list that merely covers the phrases would make a word likely for being in a tangled template,
and "skip my turn" a thousand times rarer than "purple".
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from random import Random

from voicegame.engine.rules import SEATS
from voicegame.language.phrasebook import Phrasebook, words_of
from voicegame.language.templates import Node

SPOKEN_FILLERS = ("um", "uh", "okay", "please")
_AS_TAUGHT, _IN_OTHER_WORDS = 12, 8
"""Sentences for each example in the phrase table."""
_MANNERS = ("um {0}", "{0} please", "okay {0}", "uh {0}")
_STOPS = 0.6


def usage(book: Phrasebook) -> list[str]:
    luck, manners = Random(0), cycle(_MANNERS)
    sentences = list(SPOKEN_FILLERS)
    for phrase in book.phrases:
        starts = [node for node in book.first_nodes if node.intent == phrase.intent]
        examples = [words_of(example) for example in phrase.examples]
        for words in (words for words in examples if book.vocabulary.issuperset(words)):
            taught = [_moved_round(words, places) for places in range(_AS_TAUGHT)]
            sentences += taught + [next(manners).format(text) for text in taught[:2]]
            sentences += [f"{text} {text}" for text in taught[2:4] if len(words) == 1]
        sentences += islice(_walks(starts, luck), max(len(examples), 1) * _IN_OTHER_WORDS)
    return sentences + _with_the_rest(book, sentences)


def _moved_round(words: Sequence[str], places: int) -> str:
    """The same about other seats, so that none is favoured."""
    return " ".join(
        SEATS[(SEATS.index(word) + places) % len(SEATS)] if word in SEATS else word
        for word in words
    )


def _walks(starts: Sequence[Node], luck: Random) -> Iterator[str]:
    """Sentences at random, but with each of a slot's values in turn."""
    used: dict[Node, int] = defaultdict(int)

    def step(nodes: Sequence[Node]) -> Node:
        kinds: dict[str, list[Node]] = defaultdict(list)
        for node in nodes:
            kinds[node.slot[0] if node.slot else node.word].append(node)
        kind = luck.choice(list(kinds.values()))
        chosen = min(luck.sample(kind, len(kind)), key=used.__getitem__)
        used[chosen] += 1
        return chosen

    while True:
        path = [step(starts)]
        while path[-1].following and not (path[-1].final and luck.random() < _STOPS):
            path.append(step(path[-1].following))
        yield " ".join(node.word for node in path)


def _with_the_rest(book: Phrasebook, sentences: Sequence[str]) -> list[str]:
    """Sentences for any words that chance left out."""
    missing = set(book.vocabulary.difference(*map(str.split, sentences)))
    more = []
    for sentence in book.sentences:
        if not missing.isdisjoint(sentence.split()):
            missing -= set(sentence.split())
            more.append(sentence)
    return more
