"""Turns sentence templates into a graph of words.

    keep [the] {face}        [optional]; {slot} takes a value from the phrase's lists
    (roll|throw) again       (one|of these)
    swap {colour} [and {colour}]*        * repeats what it follows
    {target:seat}            a slot named `target` that uses the list `seat`

Each word of a template is one node (Glushkov's construction), so there are no empty steps.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

Lists = Mapping[str, Mapping[str, str]]
"""List name to {spoken words: value}."""


@dataclass(eq=False)
class Node:
    word: str
    intent: str
    slot: tuple[str, str] | None = None
    """The slot and value that this word gives."""
    final: bool = False
    following: list["Node"] = field(default_factory=list, repr=False)


@dataclass
class _Piece:
    first: list[Node]
    last: list[Node]
    optional: bool


def compile_template(template: str, intent: str, lists: Lists) -> list[Node]:
    """The nodes that a sentence of this template can begin with."""
    tokens = re.findall(r"\{[^}]*\}|[\[\]()|*]|[^\s\[\]()|*{}]+", template)[::-1]
    piece = _alternatives(tokens, intent, lists)
    if tokens or piece.optional:
        raise ValueError(f"bad template: {template}")
    for node in piece.last:
        node.final = True
    return piece.first


def _alternatives(tokens: list[str], intent: str, lists: Lists) -> _Piece:
    pieces = []
    while True:
        piece = _Piece([], [], True)
        while tokens and tokens[-1] not in ")]|":
            piece = _then(piece, _item(tokens, intent, lists))
        pieces.append(piece)
        if not tokens or tokens[-1] != "|":
            return _either(pieces)
        tokens.pop()


def _item(tokens: list[str], intent: str, lists: Lists) -> _Piece:
    token = tokens.pop()
    if token in "([":
        piece = _alternatives(tokens, intent, lists)
        tokens.pop()
        piece.optional |= token == "["
    elif token.startswith("{"):
        slot, _, source = token[1:-1].partition(":")
        values = lists[source or slot].items()
        piece = _either([_words(words, intent, (slot, value)) for words, value in values])
    else:
        piece = _words(token, intent, None)
    if tokens and tokens[-1] == "*":
        tokens.pop()
        _link(piece.last, piece.first)
    return piece


def _words(words: str, intent: str, slot: tuple[str, str] | None) -> _Piece:
    nodes = [Node(word, intent) for word in words.split()]
    nodes[0].slot = slot
    for index, node in enumerate(nodes[:-1]):
        node.following.append(nodes[index + 1])
    return _Piece(nodes[:1], nodes[-1:], False)


def _either(pieces: list[_Piece]) -> _Piece:
    return _Piece(
        [node for piece in pieces for node in piece.first],
        [node for piece in pieces for node in piece.last],
        any(piece.optional for piece in pieces),
    )


def _then(before: _Piece, after: _Piece) -> _Piece:
    _link(before.last, after.first)
    return _Piece(
        before.first + (after.first if before.optional else []),
        after.last + (before.last if after.optional else []),
        before.optional and after.optional,
    )


def _link(sources: list[Node], targets: list[Node]) -> None:
    for source in sources:
        source.following += [node for node in targets if node not in source.following]
