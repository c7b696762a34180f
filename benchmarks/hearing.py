"""Measures the listener: `python -m benchmarks.hearing RECORDINGS`."""

import argparse
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import islice
from pathlib import Path

import numpy as np

from benchmarks import RATE, cache_folder, hearing_kinds, store
from benchmarks import hearing_scenes as scenes
from benchmarks.hearing_cost import STOCK
from benchmarks.hearing_listeners import (
    Hear,
    add_listener_options,
    in_play,
    our_listeners,
    stock_vosk,
)
from benchmarks.hearing_scenes import GAMES, Scene, meaning
from benchmarks.split import SCORING, WEIGHING, Recordings
from voicegame.hearing.recognizers.vosk_model import find_model
from voicegame.hearing.results import Heard
from voicegame.input.menu_phrases import MENU

_NOISE_LEVELS = (6, 12, 18, 24)
_TAKES = 10

Cells = dict[str, str]


@dataclass
class Tally:
    said: int = 0
    right: int = 0
    wrong: int = 0
    """Commands that became a different one."""
    stray: list[Heard] = field(default_factory=list)
    """Commands that nobody said."""
    delays: dict[bool, list[float]] = field(default_factory=lambda: {True: [], False: []})
    """By whether the phrase can go on."""

    def add(self, scene: Scene, hear: Hear) -> None:
        heard = hear(scene)
        for said in scene.said:
            near = [h for h in heard if h.onset < said.end + 0.3 and h.end > said.start - 0.3]
            heard = [h for h in heard if h not in near]
            meant = meaning(scene.book, said.text)
            meanings = [meaning(scene.book, h.text) for h in near]
            self.said += 1
            self.wrong += any(each != meant for each in meanings)
            if meanings == [meant]:
                self.right += 1
                self.delays[scene.book.can_go_on(said.text)].append(near[0].decided - said.end)
        self.stray += heard

    @property
    def share(self) -> float:
        return self.right / self.said

    def delay(self, *, can_go_on: bool) -> str:
        median, most = 1000 * np.percentile(self.delays[can_go_on] or [np.nan], [50, 95])
        return f"median {median:.0f} ms, 95% within {most:.0f} ms"


class Table:
    """Each method is a row, and gives lines of a label and a cell for each listener."""

    def __init__(self, recordings: Recordings, listeners: dict[str, Hear], step: int) -> None:
        self._recordings, self._listeners, self._step = recordings, listeners, step
        self._words = cache(self._hear_words)

    def latency(self) -> Iterator[tuple[str, Cells]]:
        label = "End of speech to decision"
        yield f"{label}, real words", _each(self._words(None), lambda t: t.delay(can_go_on=False))
        dry = self._tally(
            scenes.dry_phrases(self._recordings.part, GAMES.values(), self._step), whole=True
        )
        yield f"{label}, synthetic, cannot go on", _each(dry, lambda t: t.delay(can_go_on=False))
        yield f"{label}, synthetic, can go on", _each(dry, lambda t: t.delay(can_go_on=True))

    def quiet(self) -> Iterator[tuple[str, Cells]]:
        yield "Real one-word commands in quiet", _each(self._words(None), _understood)

    def noise(self) -> Iterator[tuple[str, Cells]]:
        for snr in _NOISE_LEVELS:
            yield f"The same in kitchen noise at {snr} dB", _each(self._words(snr), _understood)
        means = {
            name: f"{np.mean([self._words(snr)[name].share for snr in _NOISE_LEVELS]):.1%}"
            for name in self._listeners
        }
        yield "Mean of the four levels", means

    def phrases(self) -> Iterator[tuple[str, Cells]]:
        for game, book in GAMES.items():
            found = self._tally(
                scenes.own_phrases(self._recordings, book, 0, self._step), whole=True
            )
            yield f"{game} phrases across a kitchen", _each(found, _understood)
            yield "  cannot go on", _each(found, lambda t: t.delay(can_go_on=False))
            yield "  can go on", _each(found, lambda t: t.delay(can_go_on=True))

    def words(self) -> Iterator[tuple[str, Cells]]:
        books = {w: book for book in GAMES.values() for w in scenes.one_word_commands(book)}
        found = {
            word: self._tally(scenes.lone_words(self._recordings, book, word, _TAKES))
            for word, book in books.items()
        }
        shares = {name: {w: found[w][name].share for w in found} for name in self._listeners}
        label = f"{len(found)} one-word commands across a kitchen, {_TAKES} times each"
        yield label, {name: _worst(each) for name, each in shares.items()}

    def near(self) -> Iterator[tuple[str, Cells]]:
        for game, book in GAMES.items():
            words = scenes.near_words(self._recordings.part, book)
            said = [s for w in words for s in scenes.lone_words(self._recordings, book, w, 4)]
            label = f"Commands out of {len(said[:: self._step])} near words, {game}"
            yield label, _each(self._tally(said), _strays_but_yes_and_no)

    def more_words(self) -> Iterator[tuple[str, Cells]]:
        """Those of the training folder that nothing was trained or fitted on."""
        if not self._recordings.speech("spare word"):
            return
        for snr, place in ((None, "in quiet"), (12, "across a kitchen, with noise at 12 dB")):
            said = scenes.real_words(self._recordings, snr, "spare word", across_a_room=bool(snr))
            yield f"More real commands {place}", _each(self._tally(said), _understood)
        others = list(scenes.other_real_words(self._recordings, None, GAMES["Bake-Off"]))
        label = f"Commands out of {len(others[:: self._step])} other real words, Bake-Off"
        yield label, _each(self._tally(others), _strays_but_yes_and_no)

    def kinds(self) -> Iterator[tuple[str, Cells]]:
        for kind in hearing_kinds.KINDS:
            said = hearing_kinds.spoken_so(self._recordings, kind, 4 * _TAKES)
            yield kind, _each(self._tally(said), _understood)

    def chatter(self) -> Iterator[tuple[str, Cells]]:
        for name, book in {**GAMES, "menu": MENU}.items():
            talk = list(scenes.chatter(self._recordings, book, rounds=5))
            minutes = sum(len(s.sound) / RATE - 2 for s in talk[:: self._step]) / 60
            label = f"Commands out of {minutes:.0f} minutes of chatter, {name}"
            yield label, _each(self._tally(talk), _strays_but_yes_and_no)

    def household(self) -> Iterator[tuple[str, Cells]]:
        found = self._tally(scenes.noises(self._recordings, GAMES["Bake-Off"]), whole=True)
        yield "Commands out of household noise and babble", _each(found, _strays)

    def narrator(self) -> Iterator[tuple[str, Cells]]:
        books = [*GAMES.values(), MENU]
        minutes = range(0, 12, self._step)
        help_ = (scenes.over_narration(self._recordings, books[n % 3], n, None) for n in minutes)
        label = f"Commands out of {len(minutes)} minutes of the narrator's help"
        yield label, _each(self._tally(help_, whole=True), _strays)

    def barge_in(self) -> Iterator[tuple[str, Cells]]:
        book = GAMES["Bake-Off"]
        talk = [scenes.over_narration(self._recordings, book, n, 3.5) for n in range(20, 28)]
        recorded = self._tally(replace(scene, echo_of=None) for scene in talk)
        yield "Commands over the narrator, recorded", _each(recorded, _understood)
        yield "The same with simulated ducking", _each(self._tally(talk), _understood)

    def cost(self) -> Iterator[tuple[str, Cells]]:
        """Of narration with commands over it, which keeps the echo canceller busy."""
        minute = scenes.over_narration(self._recordings, GAMES["Bake-Off"], 30, 3.5)
        assert minute.playback is not None
        path = cache_folder("hearing") / "minute.npy"
        store(path, np.stack([minute.sound, minute.playback]))
        for times in (1, 10):
            cells = {name: _cost(name, path, times) for name in self._listeners}
            yield f"Cost of {times} min of commands over the narrator", cells

    def talk_cost(self) -> Iterator[tuple[str, Cells]]:
        talk = scenes.unbroken_talk(self._recordings, 120)
        path = cache_folder("hearing") / "talk.npy"
        store(path, np.stack([talk, np.zeros_like(talk)]))
        cells = {name: _cost(name, path, 1) for name in self._listeners}
        yield "Cost of 2 min of unbroken talk", cells

    def _hear_words(self, snr: float | None) -> dict[str, Tally]:
        return self._tally(scenes.real_words(self._recordings, snr))

    def _tally(self, found: Iterable[Scene], *, whole: bool = False) -> dict[str, Tally]:
        tallies = {name: Tally() for name in self._listeners}
        for scene in islice(found, 0, None, 1 if whole else self._step):
            for name, hear in self._listeners.items():
                tallies[name].add(scene, hear)
        return tallies


def _each(tallies: dict[str, Tally], cell: Callable[[Tally], str]) -> Cells:
    return {name: cell(tally) for name, tally in tallies.items()}


def _understood(tally: Tally) -> str:
    return f"{tally.share:.1%} of {tally.said}; {tally.wrong / tally.said:.1%} became another"


def _worst(shares: dict[str, float]) -> str:
    poor = [f"{word} {share:.0%}" for word, share in shares.items() if share < 0.9]
    return f"mean {np.mean(list(shares.values())):.1%}; under 90%: {', '.join(poor) or 'none'}"


def _strays(tally: Tally) -> str:
    return str(len(tally.stray))


def _strays_but_yes_and_no(tally: Tally) -> str:
    strays = [heard.text for heard in tally.stray if heard.intent.name not in ("yes", "no")]
    return f"{len(strays)} ({', '.join(strays)})" if strays else "0"


def _cost(listener: str, path: Path, times: int) -> str:
    command = [sys.executable, "-m", "benchmarks.hearing_cost", listener, str(path), str(times)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()


ROWS = (
    "latency",
    "quiet",
    "noise",
    "phrases",
    "words",
    "near",
    "more_words",
    "kinds",
    "chatter",
    "household",
    "narrator",
    "barge_in",
    "cost",
    "talk_cost",
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recordings", type=Path, help="a folder with a manifest.tsv")
    parser.add_argument("training", type=Path, nargs="?", help="another, for more real words")
    parser.add_argument("--row", action="append", choices=ROWS, help="default: all")
    add_listener_options(parser)
    parser.add_argument("--step", type=int, default=1, help="use only every so many scenes")
    parser.add_argument("--fitting", action="store_true", help="use the part set aside for fitting")
    parser.add_argument("--stock", action="store_true", help="measure stock Vosk too")
    parser.add_argument("--in-play", action="store_true", help="tell it what the game expects")
    arguments = parser.parse_args()
    model = find_model()
    if model is None:
        parser.error("no Vosk model; set VOICEGAME_MODEL")
    listeners = our_listeners(arguments)
    if arguments.in_play:
        listeners = {name: in_play(hear) for name, hear in listeners.items()}
    if arguments.stock:
        listeners[STOCK] = stock_vosk(model)
    table = Table(
        Recordings(
            arguments.recordings, WEIGHING if arguments.fitting else SCORING, arguments.training
        ),
        listeners,
        arguments.step,
    )
    print(f"| Measure | {' | '.join(listeners)} |\n|---|{'---|' * len(listeners)}")
    for row in arguments.row or ROWS:
        for label, cells in getattr(table, row)():
            print(f"| {label} | {' | '.join(cells.values())} |", flush=True)


if __name__ == "__main__":
    main()
