"""The signs that speech on one microphone was shouting at all, and not talk bent into the cry."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from statistics import fmean

from voicegame.hearing.fitted import Features
from voicegame.hearing.results import UNKNOWN, Ignored, Shouting, Word
from voicegame.hearing.shouts.cries import ShoutReader, best_fit
from voicegame.hearing.shouts.heap import Heap

_LAST_WORD = 0.4


def shouting_features(heap: Heap, report: Shouting | Ignored, *, expected: bool) -> Features:
    """Shouts are `expected` in a race, and once voices are enrolled."""
    return (
        _of_the_readings(heap, report)
        | _of_the_report(report, heap.reader)
        | _of_the_words(heap, report, expected=expected)
    )


def _of_the_readings(heap: Heap, report: Shouting | Ignored) -> dict[str, float]:
    reader = heap.reader
    first, last = reader.cry_words[0], reader.cry_words[-1]

    def names(words: Sequence[Word]) -> list[Word]:
        return [word for word in words if word.text in reader.seats and word.end > report.onset]

    kinds: dict[str, Callable[[Sequence[Word]], bool]] = {
        "a cry": lambda words: bool(reader.cries([w for w in words if w.end > report.onset])),
        "a cry's start": lambda words: any(word.text == first for word in words),
        "a cry's ending": lambda words: any(
            word.text == last and word.end > report.end - _LAST_WORD for word in words
        ),
        "a name and a cry": lambda words: any(
            word.text in reader.seats and after.text == first for word, after in pairwise(words)
        ),
        "a name": lambda words: bool(names(words)),
        "two seats": lambda words: len({reader.seats[name.text] for name in names(words)}) > 1,
        "a name, then a cry's ending": lambda words: any(
            word.text == last and word.start > name.start for name in names(words) for word in words
        ),
        "no part of a cry": lambda words: not any(w.text in reader.cry_words for w in words),
    }
    readings = [each.words for each in (heap.whole, *heap.whole.n_best)]
    return {
        **{f"fit of {kind}": best_fit(heap.whole, holds) for kind, holds in kinds.items()},
        "share with a name": fmean(map(kinds["a name"], readings)),
        "share with no part of a cry": fmean(map(kinds["no part of a cry"], readings)),
    }


def _of_the_report(report: Shouting | Ignored, reader: ShoutReader) -> dict[str, float]:
    words = report.words if isinstance(report, Shouting) else ()
    seconds = report.end - report.onset
    return {
        "the detector was sure": isinstance(report, Shouting) and not report.doubtful,
        "the detector heard a cry": bool(reader.cries(words)),
        "the detector heard a name": any(word.text in reader.seats for word in words),
        "the detector heard a cry's ending": bool(words) and words[-1].text == reader.cry_words[-1],
        "the detector's other seconds": _seconds([w for w in words if not reader.is_shouted(w)]),
        "seconds": min(seconds, 2.5),
        "seconds too short": max(0.6 - seconds, 0),
    }


def _of_the_words(heap: Heap, report: Shouting | Ignored, *, expected: bool) -> dict[str, float]:
    reader, shouted = heap.reader, heap.shouted
    inside = [w for w in heap.whole.words if w.end > report.onset and w.start < report.end]
    others = [word for word in inside if not reader.is_shouted(word)]
    before = _seconds([word for word in others if word.start < shouted[0].start])
    unheralded = not expected and shouted[0].text not in reader.seats
    cried = [word.end for word in shouted if word.text in reader.cry_words]
    return {
        "shouted seconds": _seconds([word for word in inside if reader.is_shouted(word)]),
        "unknown seconds": _seconds([word for word in others if word.text == UNKNOWN]),
        "other seconds after": _seconds([w for w in others if w.start > shouted[0].start]),
        "other seconds before a bare cry, unexpected": before * unheralded,
        "seconds after the last cry": min(max(report.end - cried[-1], 0), 1) if cried else 1,
    }


def _seconds(words: Sequence[Word]) -> float:
    return min(sum(word.end - word.start for word in words), 1.5)
