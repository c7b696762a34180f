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
from functools import cache, cached_property

Lists = Mapping[str, Mapping[str, str]]
"""List name to {spoken words: value}."""

ANY_WORD, UNKNOWN_WORD, ONLY_TYPED = "...", "_", "~"


@dataclass(eq=False)
class Fork:
    """A place between words, from which a sentence may go several ways.

    They are worked out when first needed, so that a line costs only the paths that it takes.
    """

    ways: "Callable[[], list[Node | Fork]]" = field(default=list, repr=False)
    ends: bool = False

    @cached_property
    def _ways(self) -> "list[Node | Fork]":
        return self.ways()

    @cached_property
    def _reach(self) -> "tuple[list[Node], bool]":
        seen: dict[Node | Fork, None] = {}
        waiting: list[Node | Fork] = [self]
        while waiting:
            if (place := waiting.pop()) not in seen:
                seen[place] = None
                waiting += reversed(place._ways) if isinstance(place, Fork) else ()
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


def compile_template(template: str, intent: str, lists: Lists) -> Fork:
    start = _Compiler(intent, lists).any_of(template, Fork(ends=True))
    if start.final:
        raise ValueError(f"bad template: {template}")
    return start


@dataclass
class _Compiler:
    """Each method takes the place after a piece of a template, and returns the place before it."""

    intent: str
    lists: Lists

    def any_of(self, template: str, after: Fork) -> Fork:
        return Fork(lambda: [self._each_of(items, after) for items in _alternatives(template)])

    def _each_of(self, items: list[str], after: Fork) -> Fork:
        for item in reversed(items):
            bare = item.removesuffix("*")
            start = self._repeated(bare, after) if item == ANY_WORD or bare != item else None
            start = start or self._once(bare, after)
            after = _either(start, after) if item.startswith("[") else start
        return after

    def _repeated(self, item: str, after: Fork) -> Fork:
        start: Fork = self._once(item, Fork(lambda: [start, after]))
        return start

    def _once(self, item: str, after: Fork) -> Fork:
        if item[0] in "([":
            return self.any_of(item[1:-1], after)
        if item[0] != "{":
            return Fork(lambda: [Node(item, self.intent, after)])
        slot, _, source = item[1:-1].partition(":")
        listed = self.lists[source or slot].items()
        return Fork(lambda: [self._first(words, (slot, value), after) for words, value in listed])

    def _first(self, wording: str, slot: tuple[str, str], after: Fork) -> Node:
        first, *rest = wording.split()
        return Node(first, self.intent, self._each_of(rest, after), slot)


def _either(*places: Fork) -> Fork:
    return Fork(lambda: [*places])


@cache
def _alternatives(template: str) -> list[list[str]]:
    """The items of each: words, slots, and whole brackets with any star after them."""
    found: list[list[str]] = [[]]
    depth = opened = 0
    for token in re.finditer(r"[\[(|]|[\])]\*?|[^\s\[\]()|]+", template):
        opened = opened if depth else token.start()
        depth += (token[0][0] in "([") - (token[0][0] in ")]")
        if token[0] == "|" and not depth:
            found.append([])
        elif not depth:
            found[-1].append(template[opened : token.end()])
    if depth:
        raise ValueError(f"bad template: {template}")
    return found
