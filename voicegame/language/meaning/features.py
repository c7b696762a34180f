"""The signs in a sentence of what it asks for, and of which words fill a phrase's slots."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from voicegame.language.phrasebook import NUMBERS, Phrasebook, words_of

Options = dict[int, list[str]]
"""For each place in the sentence that could fill a slot, its signs. Two places are not words."""
NOBODY, ONESELF = -1, -2

_CORRECTIONS = frozenset({"no", "nope", "mean", "meant", "actually", "sorry", "wait", "rather"})
_LETTER_RUNS = (3, 4, 5)
_REACH = 4


class Sentence:
    def __init__(self, text: str, book: Phrasebook, slots: Sequence[str]) -> None:
        """Any word that could fill one of these slots is known only by its kind."""
        self.words = words_of(text, book.spellings)
        self._kinds = [_kind_of(word, book, slots) for word in self.words]

    def signs(self) -> list[str]:
        """Of what it asks for: its words, their pairs and their letters."""
        kinds = [kind.replace("'", "") for kind in self._kinds]
        found = [*kinds, *map(" ".join, pairwise(["^", *kinds, "$"])), f"#{min(len(kinds), 9)}"]
        for place, word in enumerate(kinds):
            found += [f"{word} .. {later}" for later in kinds[place + 2 : place + _REACH]]
            found += _letter_runs(word) if word.isalpha() else ()
        corrected = [place for place, word in enumerate(kinds[:-1]) if word in _CORRECTIONS]
        found += [f"then {word}!" for word in kinds[corrected[-1] + 1 :]] if corrected else ()
        found += [f"last {word}!" for word in kinds[-3:]] + [f"first {w}!" for w in kinds[:2]]
        return list(dict.fromkeys(found))

    def options(self, slot: str, intent: str, values: Mapping[str, str]) -> Options:
        places = [p for p, word in enumerate(self.words) if values.get(word, "me") != "me"]
        kinds = [self._kinds[place] for place in places]
        unsaid = ["", *self._kinds, f"among {' '.join(kinds)}"]
        found = {place: list(self._round(place, places)) for place in places}
        found[NOBODY] = [f"nobody {sign}" for sign in unsaid]
        if "me" in values.values():
            found[ONESELF] = [f"oneself {sign}" for sign in unsaid]
        scopes = ("", slot, f"{slot} {intent}")
        return {p: [f"{s}:{sign}" for s in scopes for sign in signs] for p, signs in found.items()}

    def _round(self, place: int, rivals: Sequence[int]) -> Iterator[str]:
        kinds = ["^", "^", *self._kinds, "$", "$"]
        far_before, before, kind, after, far_after = kinds[place : place + 5]
        yield from (kind, f"{before} _", f"_ {after}", f"{far_before} . _", f"_ . {far_after}")
        yield from (f"{far_before} {before} _", f"_ {after} {far_after}", f"{before} {kind}")
        alike = [rival for rival in rivals if self._kinds[rival] == kind]
        earlier, later = [p for p in alike if p < place], [p for p in alike if p > place]
        yield f"{kind} after {len(earlier)} before {len(later)}"
        yield f"{kind} among {' '.join(sorted({self._kinds[rival] for rival in rivals}))}"
        if later and _CORRECTIONS.intersection(self.words[place : later[0]]):
            yield "corrected"
        if earlier and _CORRECTIONS.intersection(self.words[earlier[-1] : place]):
            yield "a correction"
        yield from (f"{word} before" for word in self._kinds[max(place - _REACH, 0) : place])
        yield from (f"{word} after" for word in self._kinds[place + 1 : place + _REACH])


def _kind_of(word: str, book: Phrasebook, slots: Sequence[str]) -> str:
    values = (book.words_for(slot).get(word) for slot in slots)
    value = next(filter(None, values), book.seats.get(word))
    if value in (None, "me") or value.isdecimal() or word in NUMBERS:
        return word
    is_a_name = word != value and value in book.seats
    return ("<name's>" if word.endswith("'s") else "<name>") if is_a_name else "<thing>"


def _letter_runs(word: str) -> list[str]:
    marked = f"<{word}>"
    return [f"~{marked[n : n + run]}" for run in _LETTER_RUNS for n in range(len(marked) - run + 1)]
