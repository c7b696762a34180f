"""One table of sentences gives the recogniser's grammar, the parser and the manual's list."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache
from itertools import groupby, permutations

from voicegame.language import manners
from voicegame.language.manners import FILLERS
from voicegame.language.templates import (
    ANY_WORD,
    ONLY_TYPED,
    UNKNOWN_WORD,
    Fork,
    Lists,
    Node,
    compile_template,
    reachable,
)
from voicegame.language.words import NUMBERS, words_of

__all__ = ["FILLERS", "NUMBERS", "Intent", "Phrase", "Phrasebook", "words_of"]

_MOST_WORDS = 40
_REMEMBERED = 4096
_SURE = 0.9

_Slots = tuple[tuple[str, str], ...]
_Paths = dict[Node, _Slots]


@dataclass(frozen=True, eq=False)
class Phrase:
    intent: str
    template: str
    """See `templates.py`. A slot named `seat` says who is speaking."""
    meaning: str
    examples: tuple[str, ...]
    """For the manual and the benchmarks; each must parse. The recogniser favours these."""
    lists: Lists = field(default_factory=dict)
    """Players' names join the lists called `seat`, `player` and `owner`."""
    answer: bool = False
    """It counts only while a question is open."""
    shout: bool = False
    """Players race to say it, over each other."""
    common: bool = False
    """It is much of what players say, so a doubtful sound is more likely to be it."""
    urgent: bool = False
    """Missing its first example costs far more than hearing it by mistake."""
    personal: bool = False
    """With "will you" before it, it is said to another player."""
    cued: bool = False
    """Other words are taken for it only when the game is waiting for it."""
    opposite: str = ""
    """A phrase that it must never be mistaken for, so that a close call is asked for again."""
    whole_answer: bool = False
    """As one clause of a line that makes no request, it answers for the whole line."""
    tag: bool = False
    """Its short forms also end remarks, as "eh" does, and mean nothing there."""
    not_after: tuple[str, ...] = ()
    """Openers that contradict it."""
    spellings: Mapping[str, str] = field(default_factory=dict)
    """Other ways to type its words, and the words that each stands for."""
    reader: Callable[[Sequence[str], Mapping[str, str]], str | None] | None = None
    """Puts a guess at it in the manual's words, given the words said and each name's seat."""

    @cached_property
    def start(self) -> Fork:
        return compile_template(self.template, self.intent, self.lists)


@dataclass(frozen=True)
class Intent:
    name: str
    text: str
    """The words in lower case, without punctuation, fillers or repeats."""
    slots: _Slots = ()
    """Slot and value, in the order spoken."""
    answer: bool = False
    shout: bool = False
    others: tuple["Intent", ...] = field(default=(), compare=False, repr=False)
    """What the same words would mean at another moment."""
    manners: int = field(default=0, compare=False, repr=False)
    """How many of the words stand round the phrase itself."""
    chance: float = field(default=1.0, compare=False, repr=False)
    """Under one for a guess, whose text is then the manual's words for what was meant."""

    @property
    def is_a_guess(self) -> bool:
        return self.chance < 1

    @property
    def is_sure(self) -> bool:
        """Enough to act on, where a mistake costs little."""
        return self.chance >= _SURE

    def get(self, slot: str) -> str | None:
        return next(iter(self.all(slot)), None)

    def all(self, slot: str) -> list[str]:
        return [value for name, value in self.slots if name == slot]

    def meaning(self, *names: str) -> "Intent | None":
        """Its first reading that is one of these."""
        return next((each for each in (self, *self.others) if each.name in names), None)


class Phrasebook:
    """Everything that can be said in one place. Where two phrases match, the earlier wins."""

    def __init__(
        self,
        phrases: Iterable[Phrase],
        package: str = "",
        names: Mapping[str, str] | None = None,
        pairs: Iterable[Sequence[str]] = (),
    ) -> None:
        self.names = names or {}
        """Those of the people here, each by how it is said."""
        self.phrases = tuple(phrases)
        self.package = package
        """The one that holds its model of meaning, if any."""
        self._by_intent = {phrase.intent: phrase for phrase in self.phrases}
        self._rank = {phrase.intent: (phrase.answer, n) for n, phrase in enumerate(self.phrases)}
        self.spellings = {
            typed: meant for phrase in self.phrases for typed, meant in phrase.spellings.items()
        } | {said: name for said, name in self.names.items() if said != name}
        # Two who share a seat are one target, where "Sam and Mum" are two.
        for one, other in (order for pair in pairs for order in permutations(pair)):
            self.spellings[f"{one} and {other}".casefold()] = one.casefold()
        self.parse = lru_cache(_REMEMBERED)(self._parse)
        self.words_for = cache(self._words_for)

    @cached_property
    def _start(self) -> Fork:
        return Fork(lambda: [phrase.start for phrase in self.phrases])

    @property
    def first_nodes(self) -> list[Node]:
        return self._start.nodes

    def _parse(self, text: str) -> Intent | None:
        """The meaning of exactly one phrase, with its manners. It may be repeated, or stammered."""
        words = words_of(text, self.spellings)
        if len(words) > _MOST_WORDS:
            return None
        for length in range(1, len(words) + 1):
            repeated = words == words[:length] * (len(words) // length)
            if repeated and (intent := self.read(words[:length])):
                return intent
        fluent = [word for word, _ in groupby(words)]
        return self.read(fluent) if fluent != words else None

    def parse_typed(self, text: str) -> Intent | None:
        """As `parse`, or else by one clause of the line: "These are no good, swap the lot"."""
        if (whole := self.parse(text)) or len(text) > 10 * _MOST_WORDS:
            return whole
        clauses = [words_of(part, self.spellings) for part in re.split(r"[,;.!?]| - ", text)]
        if whole := self.read(words_of(text, self.spellings), typed=True):
            return whole
        if any(
            self.seat_called(" ".join(words)) or manners.SUPPOSING & {*words} for words in clauses
        ):
            return None  # It is said to another player, or only supposed.
        said = (w for w in clauses if w and len(w) not in manners.ends_of(manners.OPENERS, w))
        meant = [intent for words in said if (intent := self.read(words))]
        if any(intent.answer and intent.slots for intent in meant):
            return None  # It is a part of the move, which must not be made without it.
        # "Yes, I know, you said" is no yes unless it was asked for, and that is not known here.
        requests = [i for i in meant if not (i.answer or self._is_a_tag(i, clauses))]
        if not requests:
            answers = map(self.read, filter(None, clauses))
            requests = [
                intent for intent in answers if intent and self.phrase_of(intent).whole_answer
            ]
        return requests[-1] if len({intent.name for intent in requests}) == 1 else None

    def read(
        self, words: Sequence[str], unknown_words: bool = False, typed: bool = False
    ) -> Intent | None:
        """The reading that takes least of the words for mere manners."""
        found: dict[int, list[Intent]] = {}
        intended: list[Intent] = []
        closings = [
            end for end in range(1, len(words) + 1) if manners.is_a_closing(tuple(words[end:]))
        ]
        for begin, frame in manners.openings(words):
            for end, paths in enumerate(self._walk(words[begin:], unknown_words, typed), begin + 1):
                for node, slots in paths.items() if end in closings else ():
                    phrase, spare = self._by_intent[node.intent], len(words) - end + begin
                    if node.final and _fits(phrase, frame, words[:begin], spare):
                        intent = Intent(
                            node.intent, " ".join(words), slots, phrase.answer, phrase.shout
                        )
                        found.setdefault(spare, []).append(intent)
                        intended += [intent] if frame == manners.INTENTIONS else []
        if not found:
            return None
        readings = found[min(found)]
        # "I'll take it" is a yes, and also a keep when nothing has been asked.
        readings += intended if all(intent.answer for intent in readings) else []
        best, *others = sorted(readings, key=lambda intent: self._rank[intent.name])
        return replace(best, others=tuple(others), manners=min(found))

    def intent(self, name: str) -> Intent | None:
        """The plainest use of a phrase, as a key gives it. None if it cannot be said here."""
        phrase = self._by_intent.get(name)
        if phrase is None:
            return None
        return Intent(name, phrase.examples[0].lower(), (), phrase.answer, phrase.shout)

    def phrase_of(self, intent: Intent) -> Phrase:
        return self._by_intent[intent.name]

    def seat_called(self, name: str) -> str | None:
        """The seat with this colour, or this player's name."""
        return self.seats.get(" ".join(words_of(name)))

    def _words_for(self, slot: str) -> dict[str, str]:
        """The single words that can fill a slot, and their values. "A pair" counts as "pair"."""
        found: dict[str, str] = {}
        for phrase in self.phrases:
            for source in re.findall(rf"\{{{slot}(?::(\w+))?\}}", phrase.template):
                for words, value in phrase.lists[source or slot].items():
                    if " " not in (word := words.removeprefix("a ")):
                        found.setdefault(word, value)
        return found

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
        return bool(self._paths_after(words_of(text, self.spellings)))

    def may_lead_to_phrase(self, text: str) -> bool:
        """As `begins_phrase`, but manners alone will do: "I think I'd like to"."""
        words = words_of(text, self.spellings)
        is_an_opening = any(begin == len(words) for begin, _ in manners.openings([*words, ""]))
        return is_an_opening or self.begins_phrase(text)

    def can_go_on(self, text: str) -> bool:
        """Whether more words could change the meaning: true of "keep", false of "roll"."""
        paths, intent = self._paths_after(words_of(text, self.spellings)), self.parse(text)
        if intent is None:
            return bool(paths)
        # Any word can open something else, but one that is a whole command seldom does.
        lone = " " not in intent.text and not self.is_untaught(intent)
        ahead = reachable(node.then for node in paths)
        return any(node.slot if node.intent == intent.name else not lone for node in ahead)

    @cached_property
    def nodes(self) -> list[Node]:
        return reachable([self._start])

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        return frozenset(node.word for node in self.nodes)

    @cached_property
    def sentences(self) -> list[str]:
        """Few whole sentences that between them hold every word, the shortest first."""
        lead_in: dict[Fork, list[str]] = {self._start: []}
        forks, shortest = [self._start], dict[str, list[str]]()
        for fork in forks:
            for node in fork.nodes:
                words = [*lead_in[fork], node.word]
                if (
                    node.word not in shortest
                    and (ending := _shortest_ending(node.then)) is not None
                ):
                    shortest[node.word] = words + ending
                if node.then not in lead_in:
                    lead_in[node.then] = words
                    forks.append(node.then)
        return list(dict.fromkeys(map(" ".join, sorted(shortest.values(), key=len))))

    @cached_property
    def seats(self) -> dict[str, str]:
        """The seat that each name stands for."""
        lists = (phrase.lists.get("seat", {}) for phrase in self.phrases)
        return {words: seat for listed in lists for words, seat in listed.items()}

    def _is_a_tag(self, intent: Intent, clauses: Sequence[list[str]]) -> bool:
        words = intent.text.split()
        return self.phrase_of(intent).tag and len(words) < 3 and words != clauses[0]

    def _paths_after(self, words: Sequence[str]) -> _Paths:
        paths: _Paths = {}
        for begin, _ in reversed(list(manners.openings(words))):
            steps = list(self._walk(words[begin:]))
            paths |= steps[-1] if steps and len(steps) == len(words) - begin else {}
        return paths

    def _walk(
        self, words: Sequence[str], unknown_words: bool = False, typed: bool = False
    ) -> Iterator[_Paths]:
        """Where each word in turn leads, for as long as any does."""
        forks: dict[Fork, _Slots] = {self._start: ()}
        for position, word in enumerate(words):
            unknown = unknown_words and word not in self.vocabulary
            paths: _Paths = {}
            for fork, slots in forks.items():
                for match in (
                    word,
                    ANY_WORD,
                    *([UNKNOWN_WORD] if unknown else []),
                    *([ONLY_TYPED + word] if typed else []),
                ):
                    for node in fork.by_word.get(match, ()):
                        paths.setdefault(node, (*slots, node.slot) if node.slot else slots)
            passed_over = forks if position and manners.may_be_passed_over(words, position) else {}
            if not paths and not passed_over:
                return
            yield paths
            forks = {}
            for fork, slots in (*((n.then, s) for n, s in paths.items()), *passed_over.items()):
                forks.setdefault(fork, slots)


def _fits(phrase: Phrase, frame: str, opening: Sequence[str], spare: int) -> bool:
    if phrase.shout:
        return not spare
    if phrase.answer:
        return frame in ("", manners.OPENERS) and not set(phrase.not_after) & set(opening)
    return not (phrase.personal and frame == manners.REQUESTS)


def _shortest_ending(start: Fork) -> list[str] | None:
    routes: dict[Fork, list[str]] = {start: []}
    for fork in (forks := [start]):
        if fork.final:
            return routes[fork]
        for node in fork.nodes:
            if node.then not in routes:
                routes[node.then] = [*routes[fork], node.word]
                forks.append(node.then)
    return None
