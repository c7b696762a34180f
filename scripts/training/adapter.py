"""Trains the second pass's adapters, which is slow. Stop it at any time; it goes on from there."""

import argparse
import time
from concurrent.futures import ThreadPoolExecutor
from math import ceil
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import save_file

from benchmarks import cache_folder
from benchmarks.split import FITTING, Recordings
from scripts.training.corpus import RealSpeech, names_to_show
from scripts.training.staging import RACES, SENTENCES, WORDS, Mix, Stage, frames_for
from scripts.training.whisper import RANK, AdaptedWhisper, Tensor
from voicegame.hearing.second import model_files
from voicegame.hearing.second.conversion import ONSETS, STEP
from voicegame.hearing.second.features import log_mel

_BATCH, _BATCHES_A_STEP, _STEPS_A_ROUND = 6, 4, 8
"""A round's examples are drawn together, so that those of like length can share a batch."""
_RATE, _RATE_OF_THE_REST = 8e-4, 2e-4
_WARM_UP_STEPS = 24
_WORD_ROUNDS, _SENTENCE_ROUNDS, _RACE_ROUNDS, _MORE_RACE_ROUNDS = 104, 130, 176, 170
_SECOND_PACE = 0.75
_SHARE_OF_THE_ENCODERS_CHANGE = 0.7
"""Its makers taught it far more real voices than we have, and training makes it forget them."""
_FACTORS = (".down", ".up")

Adapter = dict[str, Tensor]
Batch = tuple[Tensor, list[str], list[list[str]], list[tuple[float, ...]]]


def batches(stage: Stage, seed: list[int]) -> list[Batch]:
    luck = np.random.default_rng(seed)
    count = _BATCHES_A_STEP * _STEPS_A_ROUND
    clips = [stage.speech(luck) for _ in range(_BATCH * count)]
    clips.sort(key=lambda clip: len(clip.sound))
    drawn = []
    for number in luck.permutation(count):
        alike = clips[number * _BATCH :][:_BATCH]
        frames = frames_for(alike, luck)
        alike = [stage.heard(clip, frames, luck) for clip in alike]
        features = torch.from_numpy(np.stack([log_mel(clip.sound) for clip in alike]))
        # Names lengthen a whole batch, so it has them or not as one.
        is_shown = luck.random() < 0.35 or any(clip.names for clip in alike)
        names = [names_to_show(clip, luck) if is_shown else [] for clip in alike]
        drawn.append((features, [c.text for c in alike], names, [c.onsets for c in alike]))
    return drawn


def _one_core() -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)


def train(
    model: AdaptedWhisper, stage: Stage, rounds: int, pace: float, checkpoint: Path, cores: int
) -> None:
    factors = [x for name, x in model.adapter.items() if name.endswith(_FACTORS)]
    rest = [x for name, x in model.adapter.items() if not name.endswith(_FACTORS)]
    optimiser = torch.optim.AdamW([{"params": factors}, {"params": rest}], betas=(0.9, 0.98))
    done = 0
    if checkpoint.exists():
        done, adapter, state = torch.load(checkpoint)
        optimiser.load_state_dict(state)
        for name, change in model.adapter.items():
            change.data.copy_(adapter[name])

    def learn(batch: Batch) -> float:
        loss = model.loss(*batch) / _BATCH
        loss.backward()
        return float(loss.item())

    learners, stagehand = ThreadPoolExecutor(cores, initializer=_one_core), ThreadPoolExecutor(1)
    upcoming = stagehand.submit(batches, stage, [rounds, done])
    for round_ in range(done, rounds):
        began, losses, drawn = time.monotonic(), list[float](), upcoming.result()
        upcoming = stagehand.submit(batches, stage, [rounds, round_ + 1])
        for step in range(round_ * _STEPS_A_ROUND, (round_ + 1) * _STEPS_A_ROUND):
            left = 1 - step / (rounds * _STEPS_A_ROUND)
            share = min((step + 1) / _WARM_UP_STEPS, 1, left / 0.6)
            for group, rate in zip(optimiser.param_groups, (_RATE, _RATE_OF_THE_REST), strict=True):
                group["lr"] = rate * share * pace
            # The longest first, so that the cores finish together.
            own = [drawn.pop() for _ in range(_BATCHES_A_STEP)]
            losses += learners.map(learn, sorted(own, key=lambda batch: -batch[0].numel()))
            torch.nn.utils.clip_grad_norm_(model.adapter.values(), 1)
            optimiser.step()
            optimiser.zero_grad()
        draft = checkpoint.with_suffix(".draft")
        torch.save((round_ + 1, model.adapter, optimiser.state_dict()), draft)
        draft.replace(checkpoint)
        seconds = time.monotonic() - began
        print(f"Round {round_ + 1}: loss {np.mean(losses):.2f}, {seconds:.0f} s.", flush=True)


def averaged(one: Adapter, other: Adapter) -> Adapter:
    """The mean of two adapters' changes, cut back to their rank. It does better than either."""
    mean = {name: (x + other[name]).detach() / 2 for name, x in one.items()}
    for matrix in (name.removesuffix(".up") for name in one if name.endswith(".up")):
        down, up = (matrix + factor for factor in _FACTORS)
        basis, ups = torch.linalg.qr(torch.hstack([one[up], other[up]]).detach() / 2)
        downs = torch.vstack([one[down], other[down]]).detach()
        left, sizes, right = torch.linalg.svd(ups @ downs, full_matrices=False)
        mean[up] = (basis @ left[:, :RANK] * sizes[:RANK] ** 0.5).contiguous()
        mean[down] = (sizes[:RANK, None] ** 0.5 * right[:RANK]).contiguous()
    return mean


def tempered(adapter: Adapter) -> Adapter:
    """With the encoder taken part of the way back to its makers'."""
    scaled = (n for n in adapter if n.startswith("encoder.") and not n.endswith(".down"))
    return adapter | {name: adapter[name] * _SHARE_OF_THE_ENCODERS_CHANGE for name in scaled}


def at_eight_bits(adapter: Adapter) -> Adapter:
    """Its factors in whole numbers of a step, so that two adapters stay small."""
    packed = {name: x.detach().half() for name, x in adapter.items()}
    for name in (name for name in adapter if name.endswith(_FACTORS)):
        factor = adapter[name].detach().float()
        step = factor.abs().max().clamp(min=1e-9)[None] / 127
        packed |= {name: (factor / step).round().to(torch.int8), name + STEP: step}
    return packed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("training", type=Path, help="real speech and rooms, with a manifest.tsv")
    parser.add_argument("recordings", type=Path, help="the benchmarks' recordings, for noise")
    parser.add_argument("--base", type=Path, required=True, help="the folder of Whisper's files")
    parser.add_argument("--share", type=float, default=1, help="of the usual training, for a trial")
    parser.add_argument("--out", type=Path, default=model_files.adapter().parent, help="a folder")
    parser.add_argument("--cores", type=int, default=1, choices=(1, 2, 4))
    arguments = parser.parse_args()
    _one_core()
    torch.manual_seed(0)
    recordings = Recordings(arguments.recordings, FITTING)
    real = RealSpeech(arguments.training, recordings)

    def trained(name: str, mix: Mix, rounds: int, start: str = "", pace: float = 1) -> Adapter:
        """It goes on from the stage called `start`."""
        folder = cache_folder("training")
        begun = folder / f"{start}.safetensors" if start else None
        model = AdaptedWhisper(arguments.base, begun, for_races=mix.is_for_races)
        stage, share = Stage(real, recordings, mix), ceil(rounds * arguments.share)
        train(model, stage, share, pace, folder / f"{name}.pt", arguments.cores)
        save_file(model.adapter, folder / f"{name}.safetensors")
        return {key: x for key, x in model.adapter.items() if mix.is_for_races or key != ONSETS}

    def ship(adapter: Adapter, shipped: Path) -> None:
        save_file(at_eight_bits(adapter), arguments.out / shipped.name)

    words = trained("words", WORDS, _WORD_ROUNDS)
    sentences = trained("sentences", SENTENCES, _SENTENCE_ROUNDS, "words", _SECOND_PACE)
    ship(tempered(averaged(words, sentences)), model_files.adapter())
    races = trained("races", RACES, _RACE_ROUNDS, "words")
    more_races = trained("more races", RACES, _MORE_RACE_ROUNDS, "races", _SECOND_PACE)
    ship(averaged(races, more_races), model_files.race_adapter())


if __name__ == "__main__":
    main()
