"""Sentences drawn at random from a phrase's template."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random

from voicegame.language.templates import Fork, Node

_STOPS = 0.6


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
