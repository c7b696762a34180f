"""Picovoice's spoken coffee orders, through our listener: work that this project did not write."""

import argparse
from collections import defaultdict
from pathlib import Path

import numpy as np

from benchmarks import RATE
from benchmarks.hearing_listeners import add_listener_options, our_listeners
from benchmarks.hearing_scenes import Scene, speech_in
from benchmarks.kitchen import stretch_of, with_noise
from benchmarks.split import SCORING, Recordings
from voicegame.language.phrasebook import Phrase, Phrasebook

_SNRS = (6, 12, 18, 24)
_OPENINGS = (
    *("brew", "can i get", "can i have", "i want", "get me", "give me", "i'd like", "make me"),
    "may i have",
)
_QUALITIES, _EXTRAS = ("size", "roast", "numberOfShots"), ("milkAmount", "sugarAmount")
_EXAMPLES = 400


def slots_of(order: str) -> dict[str, str]:
    return dict(part.split("=") for part in order.split("; "))


def phrasebook(orders: list[str]) -> Phrasebook:
    """It knows each slot's values, and nothing of which go together."""
    lists: dict[str, dict[str, str]] = defaultdict(dict)
    for slot, value in sorted({pair for order in orders for pair in slots_of(order).items()}):
        lists[slot][value] = value
    quality, extra = (" | ".join(f"{{{slot}}}" for slot in kind) for kind in (_QUALITIES, _EXTRAS))
    template = (
        f"[{' | '.join(_OPENINGS)}] [a|an] [{quality}]* {{coffeeDrink}}"
        f" [with ({extra}) [and ({extra})]]"
    )
    luck = np.random.default_rng(0)

    def some(slots: tuple[str, ...]) -> list[str]:
        return [luck.choice(list(lists[s])) for s in luck.permutation(slots) if luck.random() < 0.6]

    def example() -> str:
        drink = [*some(_QUALITIES), luck.choice(list(lists["coffeeDrink"]))]
        article, extras = "an" if drink[0][0] in "aeiou" else "a", " and ".join(some(_EXTRAS))
        return " ".join([luck.choice(_OPENINGS), article, *drink, extras and f"with {extras}"])

    examples = tuple(example().strip() for _ in range(_EXAMPLES))
    return Phrasebook([Phrase("order", template, "", examples, lists)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recordings", type=Path, help="a folder with a manifest.tsv, for noise")
    parser.add_argument("training", type=Path, help="the folder that holds the orders")
    parser.add_argument("--step", type=int, default=1, help="use only every so many orders")
    add_listener_options(parser)
    arguments = parser.parse_args()
    recordings = Recordings(arguments.recordings, SCORING, arguments.training)
    rows = recordings.rows("order")
    book, listeners = phrasebook([row["text"] for row in rows]), our_listeners(arguments)
    right: dict[tuple[str, int], list[bool]] = defaultdict(list)
    # The levels take the orders in turn.
    for number, row in enumerate(rows[:: arguments.step]):
        snr, sound = _SNRS[number % len(_SNRS)], np.pad(recordings.read(row["path"]), RATE)
        noise = stretch_of(recordings.noise(), len(sound), np.random.default_rng(number))
        scene = Scene(row["path"], book, with_noise(sound, noise, snr, speech_in(sound)))
        for name, hear in listeners.items():
            heard = [sorted(each.intent.slots) for each in hear(scene)]
            right[name, snr].append(heard == [sorted(slots_of(row["text"]).items())])
    for (name, snr), marks in sorted(right.items()):
        print(f"{name}, at {snr} dB: {np.mean(marks):.1%} of {len(marks)} wholly right")


if __name__ == "__main__":
    main()
