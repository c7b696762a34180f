import pytest

from tests.hearing.sounds import BAKEOFF, SUGAR, say, texts, track
from voicegame.base.errors import UserError
from voicegame.hearing import libraries
from voicegame.hearing.recognizers.choice import load_recognizer
from voicegame.hearing.recognizers.grammars import ASIDES, Scope, documented
from voicegame.input.menu_phrases import MENU
from voicegame.language.phrasebook import Phrasebook


@pytest.fixture(scope="module")
def fallback():
    pytest.importorskip("pocketsphinx", reason="PocketSphinx has no wheel for this Python")
    return load_recognizer(None, None)


@pytest.mark.parametrize("book", [MENU, BAKEOFF, SUGAR], ids=["menu", "bakeoff", "sugar"])
def test_both_recognisers_know_every_word_of_the_manual(vosk_recognizer, fallback, book):
    for recognizer in (vosk_recognizer, fallback):
        words = [*" ".join(documented(book)).split(), *ASIDES]
        assert [word for word in words if not recognizer.knows(word)] == []
        assert not recognizer.knows("overbakedish")


def test_the_fallback_hears_a_command_and_not_chatter(fallback):
    assert fallback.name == "pocketsphinx"
    sound = track(0.5, "my dice", 1.5, "grandma wants the window open", 0.8)
    assert texts(fallback, sound) == ["my dice"]


def test_the_fallback_gains_the_second_pass(fallback, vosk_recognizer, monkeypatch):
    sound = track(0.5, "could you throw the dice", 1.0)
    assert texts(fallback, sound) != ["could you throw the dice"]
    monkeypatch.setattr(fallback, "second", vosk_recognizer.second)
    assert texts(fallback, sound) == ["could you throw the dice"]


def test_word_times_are_within_each_clip(vosk_recognizer):
    for _ in range(2):
        words = vosk_recognizer.read(track(0.3, "my dice", 0.2), BAKEOFF, Scope.COMMAND).words
        assert [word.text for word in words] == ["my", "dice"]
        assert words[0].start == pytest.approx(0.3, abs=0.1)


def test_a_long_pause_in_a_clip_loses_no_words(vosk_recognizer):
    sound = track(0.3, "my", 1.2, say("dice"), 1.5)
    words = vosk_recognizer.read(sound, BAKEOFF, Scope.COMMAND).words
    assert [word.text for word in words] == ["my", "dice"]


@pytest.mark.parametrize("has_folder", [True, False])
def test_no_model_is_a_clear_error(tmp_path, has_folder):
    with pytest.raises(UserError, match="model"):
        load_recognizer("vosk", tmp_path if has_folder else None)


def test_a_processor_too_old_for_silero_still_hears(vosk_recognizer, monkeypatch):
    monkeypatch.setitem(vars(libraries.SILERO), "loaded", False)
    assert texts(vosk_recognizer, track(1.0, "my dice", 0.6)) == ["my dice"]


def test_the_same_sound_is_always_read_alike(vosk_recognizer):
    sound = track(0.3, "keep egg", 0.3, hiss=0) * 0.1
    first, second = (
        vosk_recognizer.read(sound, Phrasebook(BAKEOFF.phrases), Scope.COMMAND) for _ in range(2)
    )
    assert first.words
    assert first == second


def test_a_doubtful_sound_has_runners_up(vosk_recognizer):
    found = vosk_recognizer.read(track(0.3, "a tack bred", 0.3, hiss=0.02), SUGAR, Scope.COMMAND)
    assert max(found.score - other.score for other in found.n_best) > 3
