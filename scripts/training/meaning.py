"""Trains each game's model of meaning, and the menu's, and writes it into their package."""

import argparse
import json
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass, replace
from importlib.resources import files
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import log_softmax

from benchmarks.split import FITTING, Recordings, manifest
from scripts.training import wordings
from voicegame.language.meaning.features import NOBODY, ONESELF, Sentence
from voicegame.language.meaning.model import FILE, HOLE, Meaning, Model
from voicegame.language.phrasebook import Phrasebook, words_of

Array = NDArray[np.float64]
_DECAY, _SLOT_DECAY = 0.01, 0.3
_LEAST_USES, _STEPS = 2, 60
_STEP = 0.1
"""Weights are stored as whole numbers of this."""
_NOT_MEANT = (
    *("don't {}", "never {}", "if i {}", "what if i {}", "i wouldn't {}", "i won't {}"),
    *("you should {}", "ada {}", "why did you {}", "i'm not going to {}", "should i {}"),
)


@dataclass(frozen=True)
class Example:
    said: str
    meaning: object
    """None for table talk."""
    intent: str = ""
    frame: str = ""
    picked: tuple[tuple[str, str], ...] = ()


def examples_for(book: Phrasebook, real_talk: Sequence[str]) -> Iterator[Example]:
    meant = [found for row in wordings.wordings_for(book) if (found := _example(book, *row))]
    yield from meant
    yield from filter(None, (_about_nobody(book, example) for example in meant[::4]))
    learnt = {example.intent for example in meant}
    for phrase in (phrase for phrase in book.phrases if phrase.intent in learnt):
        plain = (text for text in phrase.examples if (i := book.parse(text)) and not i.slots)
        yield from filter(None, (_example(book, text, text) for text in plain))
        if (phrase.personal or phrase.common) and not phrase.answer:
            denied = (each.format(text) for text in phrase.examples[:3] for each in _NOT_MEANT)
            yield from (Example(text, None) for text in denied if not book.parse(text))
    talk = wordings.table_talk()
    yield from (Example(text, None) for text in (*talk, *real_talk))
    answers = [e for e in meant if e.intent in ("yes", "no") and len(e.said.split()) <= 3]
    tails = (text for text in talk[::8] if len(text.split()) <= 6)
    yield from (
        replace(e, said=f"{e.said} {tail}") for e, tail in zip(answers, tails, strict=False)
    )
    # Or "somebody" would be a sign of a move.
    named = (text for text in talk[::4] if not book.seats.keys().isdisjoint(words_of(text)))
    yield from (Example(_with_somebody(text, book.seats), None) for text in named)


def _example(book: Phrasebook, meant: str, said: str) -> Example | None:
    """None if it cannot be meant in this place."""
    if not meant:
        return Example(said, None)
    intent = book.parse(HOLE.sub(r"\1", meant))
    if intent is None:
        return None
    fixed, picked, frame = list(intent.slots), [], meant
    for word in HOLE.findall(meant):
        slot, value = next((s, v) for s, v in fixed if book.words_for(s).get(word) == v)
        fixed.remove((slot, value))
        picked.append((slot, value))
        frame = frame.replace(f"{{{word}}}", f"<{slot}>", 1)
    frame = frame.replace("<", "{").replace(">", "}")
    return Example(said, (intent.name, *fixed), intent.name, frame, tuple(picked))


def _about_nobody(book: Phrasebook, example: Example) -> Example | None:
    """The same with "somebody" for the one player that it names, whom the game must ask for."""
    if len(example.picked) != 1 or example.picked[0][1] == wordings.SPEAKER:
        return None
    words, bare = words_of(example.said), example.frame.partition("{")[0]
    named = [word for word in words if book.seats.get(word) == example.picked[0][1]]
    if len(named) != 1 or not (intent := book.parse(bare)) or intent.name != example.intent:
        return None
    return replace(example, said=_with_somebody(example.said, named), frame=bare, picked=())


def _with_somebody(text: str, names: Container[str]) -> str:
    words = words_of(text)
    vague = ("somebody", "someone")[len(words) % 2]
    return " ".join(vague if word in names else word for word in words)


def train(book: Phrasebook, examples: Sequence[Example]) -> Model:
    frames: dict[object, Counter[str]] = defaultdict(Counter)
    intents = {example.meaning: example.intent for example in examples if example.meaning}
    for example in examples:
        frames[example.meaning][example.frame] += 1
    meanings = [Meaning(intents[key], _one_of_each(frames[key])) for key in intents]
    slots = sorted({slot for meaning in meanings for slot in meaning.slots})
    sentences = [Sentence(example.said, book, slots) for example in examples]
    columns = {key: column for column, key in enumerate([*intents, None])}
    truths = np.array([columns[example.meaning] for example in examples])
    signs, weights = _fit_meanings([sentence.signs() for sentence in sentences], truths)
    choices = [
        choice
        for example, sentence, truth in zip(examples, sentences, truths, strict=True)
        for slot in (meanings[truth].slots if example.meaning else ())
        if (choice := _choice(book, example, sentence, slot))
    ]
    return Model(meanings, signs, weights, _fit_slots(choices) if choices else {})


def _one_of_each(frames: Counter[str]) -> list[str]:
    """The commonest with each set of holes."""
    found: dict[frozenset[str], str] = {}
    for frame, _ in frames.most_common():
        found.setdefault(frozenset(HOLE.findall(frame)), frame)
    return list(found.values())


_Choice = list[tuple[list[str], bool]]
"""Each option's signs, and whether it is right."""


def _choice(book: Phrasebook, example: Example, sentence: Sentence, slot: str) -> _Choice | None:
    values, wanted = book.words_for(slot), dict(example.picked).get(slot)
    given = {NOBODY: None, ONESELF: wordings.SPEAKER}
    options = [
        (signs, wanted == (given[place] if place < 0 else values[sentence.words[place]]))
        for place, signs in sentence.options(slot, example.intent, values).items()
    ]
    return options if any(right for _, right in options) else None


def _fit_meanings(
    sentences: Sequence[list[str]], truths: NDArray[np.int_]
) -> tuple[dict[str, int], NDArray[np.float32]]:
    """A logistic regression. Its last row is for no sign at all."""
    signs, present = _table(sentences, _LEAST_USES)
    scaled = sparse.diags([len(each) ** -0.5 for each in sentences]) @ present
    values = sparse.hstack([scaled, np.ones((len(sentences), 1))], "csr", np.float32)
    shape, rows = (values.shape[1], truths.max() + 1), np.arange(len(truths))

    def loss_and_slope(flat: Array) -> tuple[float, Array]:
        chances = log_softmax(values @ flat.reshape(shape).astype(np.float32), axis=1)
        errors = np.exp(chances)
        errors[rows, truths] -= 1
        return -float(chances[rows, truths].sum()), (values.T @ errors).ravel()

    weights = _minimised(loss_and_slope, shape[0] * shape[1], _DECAY)
    return signs, weights.reshape(shape).astype(np.float32)


def _fit_slots(choices: Sequence[_Choice]) -> dict[str, float]:
    """The same over each slot's options, any of whose right ones will do."""
    signs, values = _table([signs for choice in choices for signs, _ in choice], 1)
    right = np.array([right for choice in choices for _, right in choice])
    group = np.repeat(np.arange(len(choices)), [len(choice) for choice in choices])

    def loss_and_slope(weights: Array) -> tuple[float, Array]:
        odds = np.exp(values @ weights)
        every, good = np.bincount(group, odds), np.bincount(group, odds * right)
        errors = odds / every[group] - odds * right / good[group]
        return float(np.log(every / good).sum()), values.T @ errors

    weights = _minimised(loss_and_slope, len(signs), _SLOT_DECAY).round(2).tolist()
    return {sign: weight for sign, weight in zip(signs, weights, strict=True) if weight}


def _table(lists: Sequence[list[str]], least: int) -> tuple[dict[str, int], sparse.csr_matrix]:
    """A column for each sign that is used so often, and a row for each list."""
    uses = Counter(sign for signs in lists for sign in signs)
    columns = {sign: n for n, sign in enumerate(sign for sign in uses if uses[sign] >= least)}
    cells = [(row, columns[s]) for row, signs in enumerate(lists) for s in signs if s in columns]
    return columns, sparse.csr_matrix(
        (np.ones(len(cells)), np.array(cells).T), (len(lists), len(columns))
    )


def _minimised(loss: Callable[[Array], tuple[float, Array]], size: int, decay: float) -> Array:
    def with_decay(weights: Array) -> tuple[float, Array]:
        value, slope = loss(weights)
        return value + decay * float(weights @ weights) / 2, slope + decay * weights

    options = {"maxiter": _STEPS, "maxcor": 5}
    found = minimize(with_decay, np.zeros(size), jac=True, method="L-BFGS-B", options=options)
    return np.asarray(found.x)


def write(model: Model, file: Path) -> None:
    about = {
        "meanings": [(meaning.intent, meaning.frames) for meaning in model.meanings],
        "signs": list(model.signs),
        "slot_weights": model.slot_weights,
        "step": _STEP,
    }
    steps = np.round(model.weights / _STEP).astype(np.int16)
    np.savez_compressed(file, about=np.frombuffer(json.dumps(about).encode(), "u1"), weights=steps)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("training", type=Path, nargs="?", help="real sentences, as more table talk")
    parser.add_argument("recordings", type=Path, nargs="?", help="whose speakers are left out")
    given = parser.parse_args()
    rows = manifest(given.training) if given.training else []
    if given.recordings:
        rows = list(filter(Recordings(given.recordings, FITTING).may_train_on, rows))
    real_talk = [row["text"] for row in rows if row["kind"] == "chatter"]
    for book in wordings.books():
        file = Path(str(files(book.package))) / FILE
        write(train(book, list(examples_for(book, real_talk))), file)
        print(f"Wrote {file}.", flush=True)


if __name__ == "__main__":
    main()
