import json
from pathlib import Path

import numpy as np
import pytest

from tests.hearing.shouts.stage import line, recording, takes_of
from voicegame.base.errors import UserError
from voicegame.hearing.shouts.voices import Voiceprints

VERSION_1 = Path(__file__).with_name("voices-version-1.json")


def learnt(**owners):
    voices = Voiceprints()
    for seat, owner in owners.items():
        voices.learn(seat, takes_of(owner))
    return voices


def shout_of(seat):
    return recording([line(seat, speed=150)])[:, 0]


def test_only_the_alike_are_reported():
    assert learnt(red="red", blue="blue", green="red").too_alike() == [("red", "green")]


def test_a_stranger_is_not_taken_for_the_only_known_voice():
    voices = learnt(red="red")
    assert [voices.identify(shout_of(seat)) for seat in ("red", "yellow")] == ["red", None]


def test_silence_cannot_be_learnt():
    with pytest.raises(UserError, match="red"):
        Voiceprints().learn("red", [np.zeros(8000, np.float32), np.zeros((0, 1), np.float32)])


def test_voices_survive_saving_and_can_be_forgotten(tmp_path):
    path = tmp_path / "new folder" / "voices.json"
    assert Voiceprints.load(path).seats == ()
    learnt(red="red", blue="blue").save(path)
    voices = Voiceprints.load(path)
    assert voices.identify(shout_of("blue")) == "blue"
    assert voices.only(["blue", "green"]).seats == ("blue",)
    voices.forget("blue")
    voices.save(path)
    assert "blue" not in path.read_text()


def test_a_version_1_file_still_knows_its_players():
    voices = Voiceprints.load(VERSION_1)
    assert [voices.identify(shout_of(seat)) for seat in ("red", "blue")] == ["red", "blue"]


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ('{"version": 2, "people": []}', "newer"),
        ("", "damaged"),
        ("[1]", "damaged"),
        ('{"version": "1", "seats": {}}', "damaged"),
        ('{"version": 1, "seats": {"red": []}}', "damaged"),
        ('{"version": 1, "seats": {"red": [[[1, 2]]]}}', "damaged"),
        (json.dumps({"version": 1, "seats": {"red": [[[float("nan")] * 21] * 20]}}), "damaged"),
    ],
    ids=range(7),
)
def test_a_bad_file_is_refused_and_left_alone(tmp_path, content, complaint):
    path = tmp_path / "voices.json"
    path.write_text(content)
    for attempt in (Voiceprints.load, Voiceprints().save):
        with pytest.raises(UserError, match=complaint):
            attempt(path)
    assert path.read_text() == content
