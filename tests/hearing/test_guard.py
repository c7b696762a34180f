import pytest

from voicegame.hearing.commands.guard import NarratorGuard
from voicegame.hearing.echo.canceller import EchoCanceller
from voicegame.hearing.echo.playback import Playback
from voicegame.hearing.segments.utterances import Utterance


@pytest.mark.parametrize(
    ("onset", "seconds", "dropped"), [(1, 0.08, True), (1, 0.3, False), (3, 0.08, False)]
)
def test_a_blip_over_the_narrator_is_no_answer(onset, seconds, dropped):
    guard = NarratorGuard(EchoCanceller(Playback()))
    for step in range(100):
        guard.note("Offer blue one orange?", step / 50)
    assert guard.is_the_narrator(Utterance(onset, onset + seconds, -20, -100), "yes") == dropped


@pytest.mark.parametrize(("clarity", "dropped"), [(35, False), (12, True)])
def test_a_clipped_command_over_the_narrator_counts_unless_in_noise(monkeypatch, clarity, dropped):
    monkeypatch.setattr(Utterance, "clarity", clarity)
    guard = NarratorGuard(EchoCanceller(Playback()))
    for step in range(100):
        guard.note("Offer blue one orange?", step / 50)
    clipped = Utterance(1, 1.11, -20, -100)
    assert guard.is_the_narrator(clipped, "stop", is_a_move=True) == dropped
