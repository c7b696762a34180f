import re
from dataclasses import replace

import pytest

from tests.games.sugar.table import dealt_again
from tests.rigs.typed_play import TypedTable
from voicegame import games
from voicegame.engine.rules import SEATS, Source
from voicegame.hearing.results import Unclear
from voicegame.input.items import Said
from voicegame.loop.pacing import PIPED
from voicegame.loop.reception import Reception
from voicegame.table.expectation import expecting

NAMES = {"red": "Dad", "blue": "Mum", "green": "Ada"}


def sugar(**rules):
    table = TypedTable(names=NAMES)
    sitting = table.begin("sugar", SEATS, **rules)
    sitting.match.state = dealt_again(sitting.match.state, red="blue2 green2 purple purple red")
    return table


def aloud(table, *utterances):
    """Each reaches the game as the listener would give it."""

    def lines():
        for words in utterances:
            intent = table.sitting.phrasebook.parse(words)
            table.loop.put_back(Said(intent, table.loop.clock.now(), Source.VOICE))
            yield "wait 1"

    table.play(lines())


def blows(table):
    return [(e["target"], e["colour"], e["amount"]) for e in table.events("attack")]


@pytest.mark.parametrize(
    "words", ["attack Mum", "can I hit mummy please", "let's get mom", "play my blue on Mum"]
)
def test_a_name_stands_for_its_colour(words):
    table = sugar()
    table.play([words])
    assert blows(table) == [("blue", "blue", 2)]


@pytest.mark.parametrize(
    "words",
    [
        "don't attack mum",
        "if I attack mum",
        "should I attack mum",
        "will you heal me",
        "Ada, hit mum",
    ],
)
def test_a_move_that_is_denied_supposed_or_asked_of_another_is_no_move(words):
    assert games.phrasebook("sugar", NAMES).parse_typed(words) is None


@pytest.mark.parametrize(
    ("then", "blow"),
    [
        (["no, green"], ("green", "green", 2)),
        (["no", "ada"], ("green", "green", 2)),
        (["with one purple"], ("blue", "purple", 1)),
    ],
)
def test_a_move_that_is_being_read_back_can_be_amended(then, blow):
    table = sugar()
    aloud(table, "attack blue", *then, "yes")
    assert blows(table) == [blow]


@pytest.mark.parametrize("words", ["cancel", "never mind"])
def test_a_half_made_move_can_be_left(words):
    table = sugar()
    table.play(["attack", words, "blue"])
    assert blows(table) == [] and "Cancelled. Say your move." in table.printed


def test_an_unknown_verb_is_asked_about_and_never_guessed():
    table = sugar()
    table.play(["marmalise mum"])
    assert "Attack Mum, or heal Mum?" in table.printed and blows(table) == []


def test_a_mistyped_line_is_offered_for_a_yes():
    table = sugar()
    table.play(["atack mum with purpel", "yes"])
    assert "Did you mean: attack mum with purple?" in table.printed
    assert blows(table) == [("blue", "purple", 2)]


def test_a_wasted_move_is_queried_at_a_terminal_and_played_in_a_pipe():
    piped, terminal = sugar(), sugar()
    terminal.loop.pacing = replace(PIPED, queries_wasted_moves=True)
    piped.play(["heal me"])
    terminal.play(["heal me", "no"])
    assert (len(piped.events("heal")), len(terminal.events("heal"))) == (1, 0)


def test_stop_pauses_a_piped_game_as_it_does_any_other():
    table = sugar()
    table.play(["stop"])
    assert "Paused. Say continue." in table.printed


def test_one_good_move_is_played_on_a_yes():
    table = sugar()
    table.play(["what should I do", "yes"])
    assert len(table.events("turn")) == 2


@pytest.mark.parametrize(("answers", "turns"), [(["yes"], 2), (["no", "yes"], 1)])
def test_a_young_child_is_offered_one_unasked(answers, turns):
    table = TypedTable()
    table.begin("sugar", SEATS, suggest_moves_red=True)
    assert table.printed[-1].startswith("How about: ")
    table.play(answers)
    assert len(table.events("turn")) == turns
    assert sum(line.startswith("How about") for line in table.printed) == 1


def test_hang_on_stops_the_clock():
    table = TypedTable()
    table.begin("bakeoff", SEATS)
    table.play(["hang on a minute", "wait 200", "okay we're back", "again"])
    assert len(table.events("turn")) == 1 and table.events("rolled")


def test_a_verb_that_sounds_like_its_opposite_is_taken_only_when_typed():
    book = games.phrasebook("sugar")
    assert book.parse("help yellow") is None and book.parse_typed("help yellow").name == "heal"


@pytest.mark.parametrize(("gap", "kept"), [([], ["egg"]), (["wait 5"], ["egg", "flour"])])
def test_keep_then_a_breath_then_a_face_keeps_only_that_face(gap, kept):
    table = TypedTable()
    table.begin("bakeoff", SEATS, seed=151)
    table.play(["roll", "keep", *gap, "egg", "roll"])
    assert sorted(table.events("rolled")[-1]["kept"]) == kept


@pytest.mark.parametrize("keeper", ["", "red: "])
@pytest.mark.parametrize(
    "words", ["blue: egg", "blue: keep egg", "chocolate", "egg and chocolate", "red: milk"]
)
def test_a_word_that_cannot_complete_a_keep_leaves_it_as_it_was(keeper, words):
    table = TypedTable()
    table.begin("bakeoff", SEATS, seed=151)
    table.play(["roll", f"{keeper}keep", words, "roll"])
    assert sorted(table.events("rolled")[-1]["kept"]) == ["egg", "flour"]


@pytest.mark.parametrize("seed", range(3))
def test_every_verb_that_the_narrator_has_for_a_move_is_accepted(seed):
    table = TypedTable()
    table.begin("sugar", [], SEATS, seed=seed)
    table.play([])
    verbs = set(re.findall(r"\b[A-Z]\w+ (\w+)s [A-Z]\w+ for \d", " ".join(table.printed)))
    meant = {verb: games.phrasebook("sugar").parse(f"{verb} blue").name for verb in verbs}
    assert len(verbs) >= 3
    assert meant == {verb: "heal" if verb == "heal" else "attack" for verb in verbs}


def test_a_spoken_face_after_a_breath_completes_the_keep():
    table = TypedTable()
    table.begin("bakeoff", SEATS, seed=151)
    aloud(table, "roll", "keep", "egg", "roll")
    assert table.events("rolled")[-1]["kept"] == ["egg"]


def test_a_move_that_was_half_heard_is_offered_for_a_yes():
    table = sugar()
    sitting, loop = table.sitting, table.loop
    interpreter = Reception(loop.clock, loop.trace, loop.narrator)
    half_heard = replace(sitting.phrasebook.parse("attack mum with purple"), chance=0.5)
    loop.put_back(*interpreter.heard(Unclear(0.0, half_heard), expecting(sitting)))
    table.play(["yes"])
    assert "Did you mean: attack mum with purple?" in table.printed
    assert blows(table) == [("blue", "purple", 2)]


@pytest.mark.parametrize(
    ("words", "made"),
    [("attack Mum, one purple", [("blue", "purple", 1)]), ("hit Mum, purple", [])],
)
def test_what_follows_a_comma_is_never_dropped_from_a_move(words, made):
    table = sugar()
    table.play([words])
    assert blows(table) == made


@pytest.mark.parametrize("words", ["Seriously, Sam", "That was close, eh", "health for green"])
def test_a_remark_or_a_question_neither_aims_nor_repeats(words):
    table = sugar()
    before = list(table.printed)
    table.play([words])
    said = table.printed[len(before) :]
    assert not table.events("heal") and not any("heal" in s.split() or s in before for s in said)


def test_the_listener_is_told_which_moves_are_open():
    table = sugar()
    table.play([])
    assert {"attack blue", "swap"} <= set(expecting(table.sitting).likely)
    assert {"attack red", "heal me", "yes"}.isdisjoint(expecting(table.sitting).likely)
    table.play(["offer Mum one candy for Ada"])
    assert "yes" in expecting(table.sitting).likely


@pytest.mark.parametrize(
    "words", ["I'll pass", "I think I'll pass", "It's a nice offer, but I'll pass"]
)
def test_ill_pass_answers_an_offer_and_costs_nobody_a_turn(words):
    table = sugar()
    table.play(["offer Mum one candy for Ada", words])
    assert len(table.events("turn")) == 1 and "Mum declines." in " ".join(table.printed)


@pytest.mark.parametrize(
    ("line", "offer"),
    [
        ("Exchange the green, sorry, the purple cards from the deck", "swap purple"),
        ("Hit Mum, no sorry, it's Ada I want", "attack ada"),
        ("Purple on Ada, one of them, and no crying after", "purple on ada"),
    ],
)
def test_a_move_is_not_made_from_one_clause_when_another_changes_it(line, offer):
    table = sugar()
    table.play([line])
    assert len(table.events("turn")) == 1
    assert any(said.startswith("Did you mean") and offer in said for said in table.printed)
