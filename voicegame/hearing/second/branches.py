"""Follows a model's likeliest text, and keeps each turning off it with its exact chance.

A beam search finds only whole texts, so doubt about the last name hides how sure the first is.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from voicegame.hearing.second.tokens import END, text_of
from voicegame.sound.tape import Samples

_MOST_PATHS = 3
# Chances.
_WORTH_FOLLOWING, _WORTH_KEEPING = 0.04, 0.0005


@dataclass(frozen=True)
class Branch:
    """All the texts that begin with some tokens. No two branches share a text."""

    tokens: tuple[str, ...]
    chance: float
    is_whole: bool
    instead_of: str
    """The whole text that it turns off from."""

    @property
    def text(self) -> str:
        return text_of(self.tokens)


Writer = Callable[[Sequence[str]], tuple[Sequence[str], Sequence[Samples]]]
"""Goes on from some tokens. It gives them all, and the logits before each and before its end."""


def branches(
    write: Writer, vocabulary: Sequence[str], is_open: Callable[[Branch], bool]
) -> list[Branch]:
    """The likeliest first. Only a branch that `is_open` is worth following to its end."""
    found = [Branch((), 1.0, is_whole=False, instead_of="")]
    for _ in range(_MOST_PATHS):
        likely = (b for b in found if not b.is_whole and b.chance >= _WORTH_FOLLOWING)
        if not (branch := next((b for b in likely if not b.tokens or is_open(b)), None)):
            break
        found.remove(branch)
        found += _followed(branch, write, vocabulary)
        found.sort(key=lambda each: -each.chance)
    return found


def _followed(branch: Branch, write: Writer, vocabulary: Sequence[str]) -> Iterator[Branch]:
    tokens, logits = write(branch.tokens)
    whole, chance = text_of(tokens), branch.chance
    for place in range(len(branch.tokens), len(logits)):
        shares = np.exp(logits[place] - logits[place].max())
        chances, taken = chance * shares / shares.sum(), shares.argmax()
        for number in np.flatnonzero(chances >= _WORTH_KEEPING).tolist():
            if number != taken:
                is_whole = vocabulary[number] == END
                turning = (*tokens[:place], *([] if is_whole else [vocabulary[number]]))
                yield Branch(turning, float(chances[number]), is_whole, whole)
        chance = float(chances[taken])
    yield Branch(tuple(tokens), chance, is_whole=True, instead_of=whole)
