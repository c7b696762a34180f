"""One table of sentences gives the recogniser's grammar, the parser and the manual's list."""

import re
import unicodedata
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from voicegame.engine.rules import SEATS
from voicegame.language.templates import Lists, Node, compile_template

NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
FILLERS = frozenset({"um", "uh", "er", "oh", "okay", "ok", "please"})
_MOST_WORDS = 40
_LETTER = r"[^\W\d_]"
_SPELLINGS = {
    **{f"{seat}{ending}": seat for seat in SEATS for ending in ("'s", "s")},
    **{str(digit): word for digit, word in enumerate(NUMBERS, 1)},
}


@dataclass(frozen=True)
class Phrase:
    intent: str
    template: str
    """See `templates.py`. A slot named `seat` says who is speaking."""
    meaning: str
    examples: tuple[str, ...]
    """For the manual and the benchmarks; each must parse."""
    lists: Lists = field(default_factory=dict)
    answer: bool = False
    """It counts only while a question is open."""
    shout: bool = False
    """Players race to say it, over each other."""
    common: bool = False
    """It is much of what players say, so a doubtful sound is more likely to be it."""
    spellings: Mapping[str, str] = field(default_factory=dict)
    """Other ways to type its words, and the words that each stands for."""


@dataclass(frozen=True)
class Intent:
    name: str
    text: str
    """The words in lower case, without punctuation, fillers or repeats."""
    slots: tuple[tuple[str, str], ...] = ()
    """Slot and value, in the order spoken."""
    answer: bool = False
    shout: bool = False

    def get(self, slot: str) -> str | None:
        return next(iter(self.all(slot)), None)

    def all(self, slot: str) -> list[str]:
        return [value for name, value in self.slots if name == slot]


def words_of(text: str, spellings: Mapping[str, str] | None = None) -> list[str]:
    """Forgives case, spaces, punctuation, digits and fillers."""
    plain = unicodedata.normalize("NFKC", text).casefold().replace("\u2019", "'")
    for typed, meant in (spellings or {}).items():
        if typed in plain:
            plain = re.sub(rf"(?<!{_LETTER}){re.escape(typed)}(?!{_LETTER})", meant, plain)
    tokens = re.findall(rf"{_LETTER}+(?:'{_LETTER}+)*|\d+", plain)
    words = " ".join(_SPELLINGS.get(token, token) for token in tokens).split()
    return [word for word in words if word not in FILLERS]


_Paths = dict[Node, tuple[tuple[str, str], ...]]


class Phrasebook:
    """Everything that can be said in one place. Where two phrases match, the earlier wins."""

    def __init__(self, phrases: Iterable[Phrase]) -> None:
        self.phrases = tuple(phrases)
        self._by_intent = {phrase.intent: phrase for phrase in self.phrases}
        self.spellings = {
            typed: meant for phrase in self.phrases for typed, meant in phrase.spellings.items()
        }
        self.first_nodes = [
            node
            for phrase in self.phrases
            for node in compile_template(phrase.template, phrase.intent, phrase.lists)
        ]

    def parse(self, text: str) -> Intent | None:
        """The meaning of exactly one phrase, which may be said several times over."""
        words = words_of(text, self.spellings)
        if len(words) > _MOST_WORDS:
            return None
        for length in range(1, len(words) + 1):
            repeated = words == words[:length] * (len(words) // length)
            if repeated and (intent := self._exactly(words[:length])):
                return intent
        return None

    def intent(self, name: str) -> Intent | None:
        """The plainest use of a phrase, as a key gives it. None if it cannot be said here."""
        phrase = self._by_intent.get(name)
        if phrase is None:
            return None
        return Intent(name, phrase.examples[0].lower(), (), phrase.answer, phrase.shout)

    def phrase_of(self, intent: Intent) -> Phrase:
        return self._by_intent[intent.name]

    def is_untaught(self, intent: Intent) -> bool:
        """True of a lone word that is allowed, but like none of the examples: a bare "attack"."""
        if " " in intent.text or intent.answer:
            return False
        lone = (self.parse(text) for text in self.phrase_of(intent).examples if " " not in text)
        return not any(
            example.text == intent.text
            or (intent.slots and dict(example.slots).keys() == dict(intent.slots).keys())
            for example in lone
            if example
        )

    def begins_phrase(self, text: str) -> bool:
        """Whether these words are a phrase, or the start of one."""
        return bool(self._walk(words_of(text, self.spellings)))

    def can_go_on(self, text: str) -> bool:
        """Whether more words could change the meaning: true of "keep", false of "roll"."""
        words = words_of(text, self.spellings)
        paths = self._walk(words)
        intent = self._exactly(words)
        if intent is None:
            return bool(paths)
        ahead = _reachable(after for node in paths for after in node.following)
        return any(node.slot or node.intent != intent.name for node in ahead)

    @cached_property
    def nodes(self) -> list[Node]:
        return _reachable(self.first_nodes)

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        return frozenset(node.word for node in self.nodes)

    @cached_property
    def sentences(self) -> list[str]:
        """Few whole sentences that between them hold every first word, word pair and last word.

        Vosk's grammar is a word-pair model, so this teaches it as much as the endless full list.
        """
        lead_in = {node: [node.word] for node in self.first_nodes}
        for node in self.nodes:
            for after in node.following:
                lead_in.setdefault(after, [*lead_in[node], after.word])
        endings = {node: _shortest_ending(node) for node in self.nodes}
        candidates = [lead_in[node] + endings[node] for node in self.nodes]
        candidates += [
            [*lead_in[node], after.word, *endings[after]]
            for node in self.nodes
            for after in node.following
        ]
        covered: set[tuple[str, str]] = set()
        sentences = []
        for words in sorted(candidates, key=len):
            pairs = set(zip(["", *words], [*words, ""], strict=True))
            if not pairs <= covered:
                covered |= pairs
                sentences.append(" ".join(words))
        return sentences

    def _exactly(self, words: Sequence[str]) -> Intent | None:
        for node, slots in self._walk(words).items():
            if node.final:
                phrase = self._by_intent[node.intent]
                return Intent(node.intent, " ".join(words), slots, phrase.answer, phrase.shout)
        return None

    def _walk(self, words: Sequence[str]) -> _Paths:
        paths: _Paths = {}
        choices: _Paths = dict.fromkeys(self.first_nodes, ())
        for word in words:
            paths = {
                node: (*slots, node.slot) if node.slot else slots
                for node, slots in choices.items()
                if word in (node.word, node.word.replace("'", ""))
            }
            choices = {}
            for node, slots in paths.items():
                for after in node.following:
                    choices.setdefault(after, slots)
        return paths


def _reachable(starts: Iterable[Node]) -> list[Node]:
    found = dict.fromkeys(starts)
    queue = deque(found)
    while queue:
        for node in queue.popleft().following:
            if node not in found:
                found[node] = None
                queue.append(node)
    return list(found)


def _shortest_ending(start: Node) -> list[str]:
    routes: dict[Node, list[str]] = {start: []}
    queue = deque([start])
    while not queue[0].final:
        node = queue.popleft()
        for after in node.following:
            if after not in routes:
                routes[after] = [*routes[node], after.word]
                queue.append(after)
    return routes[queue[0]]
