"""What every game must do. A new game passes these by being in the registry."""

import json
from itertools import islice
from random import Random

import pytest
from msgspec import UNSET, to_builtins
from msgspec.structs import fields

from tests.rigs.typed_play import (
    TypedTable,
    random_sentence,
    sensible_lines,
    with_mischief,
    without_numbers,
)
from voicegame import games
from voicegame.contract.game import Choices
from voicegame.engine.events import Written
from voicegame.engine.rules import SEATS, Command, Refusal
from voicegame.narration.trace import Trace
from voicegame.sound.clips import game_sound
from voicegame.store import savefile
from voicegame.table.replay import replay

MODES = [(name, mode.name) for name in games.NAMES for mode in games.load(name).modes]
every_game = pytest.mark.parametrize("name", games.NAMES)


def seated(name, mode="quick", people=2, **how):
    table, seats = TypedTable(), SEATS[: games.load(name).mode(mode).most]
    return table, table.begin(name, seats[:people], seats[people:], mode, **how)


def mischief(sitting, seed, share=0.3):
    return with_mischief(
        sensible_lines(sitting), games.phrasebook(sitting.game.name), Random(seed), share
    )


@every_game
def test_it_has_the_modes_that_the_menu_and_demo_need(name):
    assert all(games.load(name).mode(mode) for mode in ("full", "quick", "tutorial", "demo"))


@pytest.mark.parametrize(("name", "mode"), MODES)
def test_every_mode_is_played_to_a_winner_and_every_sound_exists(name, mode, caplog):
    table, sitting = seated(name, mode, people=1)
    sounds, say = set(), table.loop.narrator.say

    def noting(cues, remember=True):
        cues = list(cues)
        sounds.update(cue.sound for cue in cues if cue.sound)
        say(cues, remember)

    table.loop.narrator.say = noting
    assert table.play(islice(sensible_lines(sitting), 5000)).winner in sitting.header.setup.seats
    assert all(map(game_sound, sounds)) and (sounds or name not in ("bakeoff", "sugar"))
    assert not caplog.records, "a bot or an alarm was refused"


@every_game
def test_the_same_seed_and_moves_give_the_same_game_and_another_seed_another(name):
    def game(seed):
        table, sitting = seated(name, seed=seed)
        table.play(islice(mischief(sitting, 0), 300))
        return table.records

    assert game(5) == game(5) != game(6)


@every_game
@pytest.mark.parametrize("seed", range(4))
def test_a_save_folds_back_into_the_same_state_and_story(name, seed):
    table, sitting = seated(name, seed=seed, saved=True)
    table.play(islice(mischief(sitting, seed), 40 * 3**seed))
    saved = savefile.load(sitting.save.path)
    assert saved.match.state == sitting.match.state
    assert savefile.load(without_numbers(sitting.save.path)).match.state == sitting.match.state
    trace, again = Trace(origin=0), []
    trace.followers.append(again.append)
    replay(saved, trace, lambda lines: None)

    def story(records):
        return [{**record, "at": 0} for record in records if record["kind"] == "event"]

    assert story(again) == story(table.records)


@every_game
def test_what_is_saved_as_secret_never_reaches_the_script_or_the_trace(name, monkeypatch):
    told, script = [], games.load(name).script
    monkeypatch.setattr(script, "tell", lambda move, scene: told.extend(move) or [])
    table, sitting = seated(name, saved=True)
    table.play(islice(sensible_lines(sitting), 200))
    saved = savefile.load(sitting.save.path)
    replay(saved, Trace(), lambda lines: None)
    written = [Written.of(event) for entry in saved.entries for event in entry.events]
    declared = any("secret" in repr(fields(kind)) for kind in sitting.game.rules.events.values())
    assert any(event.secret for event in written) == declared
    for stored, event in zip(written * 2, told, strict=True):
        assert all(getattr(event, field) is UNSET for field in stored.secret)
        assert set(sitting.game.traced.get(stored.name, ())) <= set(stored.data)


@every_game
def test_every_line_gets_an_answer_and_a_refused_one_changes_nothing(name):
    table, sitting = seated(name, people=3)
    lines = mischief(sitting, 1, share=0.6)
    silent = []

    def watched():
        for line in islice(lines, 600):
            before = len(table.printed), sitting.moves
            yield line
            if (len(table.printed), sitting.moves) == before and not line.startswith("wait"):
                silent.append(line)

    table.play(watched())
    assert not silent


@every_game
def test_judging_changes_nothing_and_unknown_commands_are_refused(name):
    _, sitting = seated(name)
    before = repr(sitting.match.state)
    for command in ("undo", "start", "nonsense"):
        assert isinstance(sitting.match.judge(Command(command)), Refusal)
    assert repr(sitting.match.state) == before


@every_game
def test_help_recap_keys_and_views_work_at_every_moment(name):
    table, sitting = seated(name)
    script, phrasebook = sitting.game.script, games.phrasebook(name)

    def sentences(action):
        if isinstance(action, Choices):
            assert 1 <= len(action.entries) <= 9
            return [words for _, entry in action.entries for words in sentences(entry)]
        return [action]

    def checked():
        for line in islice(sensible_lines(sitting), 60):
            scene = sitting.scene()
            assert script.help(scene) and script.recap(scene, True) and script.recap(scene, False)
            json.dumps(to_builtins(scene.view))
            for role in ("go", "enter", "seat", "mine", "need", "standing", "time"):
                action = script.key(role, "red" if role == "seat" else None, scene)
                for intent in sentences(action):
                    spoken = phrasebook.parse(intent.text)
                    assert (spoken.name, spoken.slots) == (intent.name, intent.slots)
            yield line

    table.play(checked())


@every_game
def test_examples_parse_as_their_own_phrase(name):
    phrasebook = games.phrasebook(name)
    for phrase in phrasebook.phrases:
        readings = [phrasebook.parse(example) for example in phrase.examples]
        assert all(reading.meaning(phrase.intent) for reading in readings)
        assert all(reading.name == phrase.intent for reading in readings[:1])


@every_game
def test_any_sentence_that_the_templates_make_is_understood(name):
    phrasebook, luck = games.phrasebook(name), Random(0)
    sentences = [random_sentence(phrasebook, luck) for _ in range(500)]
    assert [text for text in sentences if text.count(" ") < 30 and not phrasebook.parse(text)] == []


@every_game
def test_short_common_commands_are_acted_on_at_once(name):
    phrasebook = games.phrasebook(name)
    for word in ("yes", "no", "stop", "repeat", "help", "pause"):
        assert phrasebook.parse(word) and not phrasebook.can_go_on(word)


def test_house_rules_have_names_of_their_own():
    names = [option.name for option in games.all_options(())]
    assert len(names) == len(set(names))
