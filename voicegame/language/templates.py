"""Turns sentence templates into a graph of words.

keep [the] {face}        [optional]; {slot} takes a value from the phrase's lists
(roll|throw) again       (one|of these)
swap {colour} [and {colour}]*        * repeats what it follows
{target:seat}            a slot named `target` that uses the list `seat`
attack <cards>           a part, which `with_parts` puts in
~help {player}           only when typed, since the ear would take another word for it
wait while ...           ... is any words, and _ is one word that no phrase has
"""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

Lists = Mapping[str, Mapping[str, str]]
"""List name to {spoken words: value}."""

ANY_WORD, UNKNOWN_WORD, ONLY_TYPED = "...", "_", "~"


@dataclass(eq=False)
class Fork:
    """A place between words, from which a sentence may go several ways."""

    ways: "list[Node | Fork]" = field(default_factory=list, repr=False)
    ends: bool = False

    @cached_property
    def _reach(self) -> "tuple[list[Node], bool]":
        seen: dict[Node | Fork, None] = {}
        waiting: list[Node | Fork] = [self]
        while waiting:
            if (place := waiting.pop()) not in seen:
                seen[place] = None
                waiting += reversed(place.ways) if isinstance(place, Fork) else ()
        nodes = [place for place in seen if isinstance(place, Node)]
        return nodes, any(isinstance(place, Fork) and place.ends for place in seen)

    @property
    def final(self) -> bool:
        return self._reach[1]

    @cached_property
    def nodes(self) -> "list[Node]":
        """The real words that can come next, earlier templates first."""
        unspoken = (ANY_WORD, UNKNOWN_WORD, ONLY_TYPED)
        return [node for node in self._reach[0] if not node.word.startswith(unspoken)]

    @cached_property
    def by_word(self) -> "dict[str, list[Node]]":
        """Typists leave out apostrophes."""
        found: dict[str, list[Node]] = {}
        for node in self._reach[0]:
            for word in dict.fromkeys((node.word, node.word.replace("'", ""))):
                found.setdefault(word, []).append(node)
        return found


@dataclass(eq=False, slots=True)
class Node:
    word: str
    intent: str
    then: Fork = field(repr=False)
    slot: tuple[str, str] | None = None
    """The slot and value that this word gives."""

    @property
    def final(self) -> bool:
        return self.then.final

    @property
    def following(self) -> "list[Node]":
        return self.then.nodes


def with_parts(template: str, **parts: str) -> str:
    """Parts may hold other parts."""
    return re.sub(r"<(\w+)>", lambda part: f"({with_parts(parts[part[1]], **parts)})", template)


def words_for(value: str, wordings: str) -> dict[str, str]:
    """Entries of a list, from wordings parted by bars."""
    return {wording.strip(): value for wording in wordings.split("|")}


def reachable(starts: Iterable[Fork]) -> list[Node]:
    forks, nodes = list(dict.fromkeys(starts)), dict[Node, None]()
    seen = set(forks)
    for fork in forks:
        for node in fork.nodes:
            nodes[node] = None
            if node.then not in seen:
                seen.add(node.then)
                forks.append(node.then)
    return list(nodes)


_Piece = Callable[[Fork], Fork]
"""From the place after a piece of a template, the place before it."""


def compile_template(template: str, intent: str, lists: Lists) -> Fork:
    tokens = re.findall(r"\{[^}]*\}|[\[\]()|*]|[^\s\[\]()|*{}]+", template)[::-1]
    start = _Compiler(tokens, intent, lists).alternatives()(Fork(ends=True))
    if tokens or start.final:
        raise ValueError(f"bad template: {template}")
    return start


@dataclass
class _Compiler:
    tokens: list[str]
    intent: str
    lists: Lists

    def alternatives(self) -> _Piece:
        sequences: list[list[_Piece]] = [[]]
        while self.tokens and self.tokens[-1] not in ")]":
            if self.tokens[-1] == "|":
                self.tokens.pop()
                sequences.append([])
            else:
                sequences[-1].append(self._item())

        def before(pieces: list[_Piece], after: Fork) -> Fork:
            for piece in reversed(pieces):
                after = piece(after)
            return after

        return lambda after: Fork([before(pieces, after) for pieces in sequences])

    def _item(self) -> _Piece:
        token = self.tokens.pop()
        if token in "([":
            piece = self.alternatives()
            self.tokens.pop()
        elif token.startswith("{"):
            slot, _, source = token[1:-1].partition(":")
            listed = self.lists[source or slot].items()
            piece = self._words([(words, (slot, value)) for words, value in listed])
        else:
            piece = self._words([(token, None)])
        if token == ANY_WORD or (self.tokens[-1:] == ["*"] and self.tokens.pop()):
            piece = _repeated(piece)
        return (lambda after: Fork([piece(after), after])) if token == "[" else piece

    def _words(self, wordings: list[tuple[str, tuple[str, str] | None]]) -> _Piece:
        def first_node(wording: str, slot: tuple[str, str] | None, after: Fork) -> Node:
            first, *rest = wording.split()
            for word in reversed(rest):
                after = Fork([Node(word, self.intent, after)])
            return Node(first, self.intent, after, slot)

        return lambda after: Fork([first_node(words, slot, after) for words, slot in wordings])


def _repeated(piece: _Piece) -> _Piece:
    def before(after: Fork) -> Fork:
        again = Fork()
        start = piece(again)
        again.ways.extend([start, after])
        return start

    return before
