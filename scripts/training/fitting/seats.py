"""Examples for seats' own microphones: whose player spoke, and whether it was a shout."""

from collections.abc import Iterator

from benchmarks import RATE
from benchmarks import race_scenes as scenes
from benchmarks.race_judges import BOOK
from benchmarks.race_scenes import Scene, Stage
from benchmarks.split import Recordings
from scripts.training.fitting.regression import Example, yes_or_no
from scripts.training.fitting.stage import VariedStage
from voicegame.hearing.channels.balance import Balance
from voicegame.hearing.channels.burst import Burst, BurstParams
from voicegame.hearing.fitted import fitted
from voicegame.hearing.recognizers.interface import Recognizer
from voicegame.hearing.shouts.cries import ShoutReader

_SCRIPTS = (
    scenes.own_microphones((0.0, 0.1)),
    scenes.shout_among_remarks,
    scenes.own_microphones((0.03, 0.3)),
    scenes.shout_among_remarks,
    scenes.lone_shouter,
    scenes.one_weak_microphone,
    scenes.shout_among_rolls,
    scenes.only_remarks,
)
_BEFORE, _AFTER = 0.45, 0.2


def speakers(recordings: Recordings, races: int) -> Iterator[Example]:
    for scene, burst in _bursts(recordings, races):
        first = (scene.shouts or scene.said)[0]
        features = burst.nearness.spoke_features(first.onset - 0.08, first.end)
        spoke = {said.seat for said in scene.said if said.end > first.onset + 0.05}
        for seat, each in zip(scene.seats, features, strict=True):
            yield yes_or_no(each, seat in spoke)


def shouters(recordings: Recordings, recognizer: Recognizer, races: int) -> Iterator[Example]:
    reader = ShoutReader(recognizer, BOOK)
    for burst, channel, shouted in _rivals(_bursts(recordings, races)):
        yield yes_or_no(burst.shout_features(channel, reader), shouted)


def doubtful(recordings: Recordings, recognizer: Recognizer, races: int) -> Iterator[Example]:
    """The same, of those that the first pass leaves to the second."""
    reader = ShoutReader(recognizer, BOOK)
    for burst, channel, shouted in _rivals(_bursts(recordings, races, VariedStage)):
        odds = fitted("not_a_cheer").log_odds(burst.shout_features(channel, reader))
        if odds < BurstParams().plainly_shouted:
            yield yes_or_no(burst.second_features(channel, reader, odds) or {}, shouted)


def _rivals(bursts: Iterator[tuple[Scene, Burst]]) -> Iterator[tuple[Burst, int, bool]]:
    """Every channel that the listener would ask about, and whether its player shouted."""
    for scene, burst in bursts:
        first = (scene.shouts or scene.said)[0]
        for channel, odds in enumerate(burst.nearness.spoke(first.onset - 0.08, first.end)):
            if odds > 0 and len(scene.said) > 1:
                yield burst, channel, any(s.seat == scene.seats[channel] for s in scene.shouts)


def _bursts(
    recordings: Recordings, races: int, stage: type[Stage] = Stage
) -> Iterator[tuple[Scene, Burst]]:
    for number in range(races):
        scene = _SCRIPTS[number % len(_SCRIPTS)](stage(recordings, 2_000_000 + number))
        start, end = scene.said[0].onset - _BEFORE, max(said.end for said in scene.said) + _AFTER
        sound = scene.sound[round(start * RATE) : round(end * RATE)]
        balance = Balance(len(scene.seats))
        balance.learn(sound)
        yield scene, Burst(sound, start, balance.gains, scene.seats)
