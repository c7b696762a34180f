"""Words that are no phrase. None of these lines is among those that the models learnt from."""

from dataclasses import replace

import pytest

from scripts.training import meaning, wordings
from tests.rigs.typed_play import TypedTable
from tests.table.test_everyday_talk import blows, sugar
from voicegame.dialog.answers import Choice
from voicegame.dialog.asking import Dialog
from voicegame.engine.rules import SEATS, Source
from voicegame.input.items import Said
from voicegame.language.guessing import Moment, guess, meaning_of_line
from voicegame.language.meaning.model import model_in
from voicegame.language.phrasebook import Phrase, Phrasebook
from voicegame.store import settings as options

BAKEOFF, SUGAR, MENU = wordings.books()
IN_PLAY = Moment(asked=False, expected=())


def after(table, *lines):
    before = len(table.printed)
    table.play(lines)
    return " ".join(table.printed[before:]).removesuffix(" Goodbye.")


def baking():
    table = TypedTable()
    table.begin("bakeoff", SEATS, seed=151)
    table.play(["roll"])
    return table


@pytest.mark.parametrize(
    ("book", "said", "meant"),
    [
        (BAKEOFF, "keep the flour no sorry I mean the egg", "keep egg"),
        (BAKEOFF, "the cat's been sick on the stairs so stop the clock a wee minute", "pause"),
        (BAKEOFF, "you're ever so quiet I can't hear a word of it", "volume up"),
        (BAKEOFF, "me want throw dices again", "roll"),
        (SUGAR, "I'll go and whack Sam no actually Ada", "attack ada"),
        (SUGAR, "Mammy is getting a right good wallop from me", "attack mammy"),
        (
            SUGAR,
            "kindly do one thing and attack Amma with two purple only",
            "attack amma with two purple",
        ),
        (SUGAR, "Dad is badly needing some healing here", "heal dad"),
        (SUGAR, "that's me nearly dead so I'm patching myself up", "heal me"),
    ],
)
def test_what_was_meant_is_given_in_the_manuals_words(book, said, meant):
    assert book.parse_typed(said) is None
    assert said not in [text for _, text in wordings.wordings_for(book)]
    assert guess(book, {said: 1.0}, IN_PLAY).text == meant


@pytest.mark.parametrize(
    "said",
    [
        "I would never attack Mum on her birthday",
        "if I hit Sam he'll only cry",
        "Ada, you should heal yourself, pet",
        "can you pass me the sugar bowl",
        "is anybody going to finish these chips",
    ],
)
def test_what_is_denied_supposed_or_said_to_another_gets_no_guess(said):
    assert guess(SUGAR, {said: 1.0}, IN_PLAY) is None


def test_an_answer_is_guessed_only_when_something_was_asked():
    said = {"aye go on then it's getting late": 1.0}
    assert guess(BAKEOFF, said, Moment(True, ("yes", "no"))).name == "yes"
    unasked = guess(BAKEOFF, said, IN_PLAY)
    assert unasked is None or not (unasked.answer or unasked.name == "continue")


def test_a_doubtful_reading_counts_for_less():
    request, talk = (
        "tell me which of us is in the lead just now",
        "tell me which of us is in the bath",
    )
    assert guess(BAKEOFF, {request: 0.9, talk: 0.1}, IN_PLAY).name == "score"
    assert guess(BAKEOFF, {request: 0.1, "the dog is in the bath": 0.9}, IN_PLAY) is None


def test_a_sure_question_is_just_answered():
    assert after(baking(), "how many seconds has this clock of mine got to go").endswith("left.")


def test_a_sure_complaint_is_just_acted_on():
    table = baking()
    table.play(["you're ever so quiet I can't hear a word of it"])
    assert table.settings[options.VOLUME] > options.VOLUME.default


@pytest.mark.parametrize(("answer", "made"), [("yes", 1), ("no", 0), ("health", 0)])
def test_a_move_is_made_only_after_a_yes(answer, made):
    table = sugar()
    said = after(table, "I'll go and whack Sam no actually Ada", answer)
    assert said.startswith("Did you mean: attack ada? ") and len(blows(table)) == made


def test_an_offer_lapses_so_that_a_later_yes_plays_nothing():
    table = sugar()
    table.play(["I'll go and whack Sam no actually Ada", "wait 20", "yes"])
    assert blows(table) == []


def test_a_spoken_guess_that_has_had_its_yes_is_not_read_back_as_well():
    table = sugar()
    book, loop = table.sitting.phrasebook, table.loop
    guessed = replace(book.parse("attack mum"), chance=0.95)
    loop.put_back(*(Said(each, 0.0, Source.VOICE) for each in (guessed, book.parse("yes"))))
    table.play(["wait 1"])
    assert blows(table) == [("blue", "blue", 2)]


def test_what_is_missing_is_asked_for():
    table = sugar()
    assert "Mum" in after(table, "I'm in the mood for attacking somebody with a card", "yes")
    assert blows(table) == []


def test_a_menu_takes_a_description():
    table = TypedTable()
    table.lines = iter(["the wee ones are wanting the game with the cakes and the dice", "yes"])
    choices = [Choice("Game of Sugar", "sugar", "sugar"), Choice("Bake-Off", "bakeoff", "bakeoff")]
    assert Dialog(table.loop).choose("What shall we play?", choices) == "bakeoff"


def test_a_new_game_learns_from_a_file_in_its_folder(tmp_path, monkeypatch):
    (tmp_path / "darts").mkdir()
    (tmp_path / "darts" / "__init__.py").touch()
    rows = [
        f"aim at {{{x}}}\t{verb} the {x}" for x in ("bull", "rim") for verb in ("go for", "try")
    ]
    (tmp_path / "darts" / "wordings.tsv").write_text("\n".join(["meant\tsaid", *rows * 5]))
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(wordings, "table_talk", lambda: ["the tea is ready", "mind the cat"] * 5)
    spots = {"spot": {spot: spot for spot in ("bull", "rim", "treble")}}
    book = Phrasebook([Phrase("aim", "aim at {spot}", "", ("aim at bull",), spots)], "darts")
    model = meaning.train(book, list(meaning.examples_for(book, [])))
    meaning.write(model, tmp_path / "darts" / "meaning.npz")
    assert guess(book, {"try the treble": 1.0}, IN_PLAY).slots == (("spot", "treble"),)
    assert guess(book, {"mind the tea": 1.0}, IN_PLAY) is None


@pytest.mark.parametrize("book", [BAKEOFF, SUGAR, MENU], ids=lambda book: book.package)
def test_each_model_has_been_trained_on_all_that_its_wordings_mean(book):
    meant = {example.intent for example in meaning.examples_for(book, []) if example.meaning}
    assert {each.intent for each in model_in(book.package).meanings} == meant


@pytest.mark.parametrize(
    ("book", "said", "slot"),
    [
        (BAKEOFF, "I need that butter, keep it", ("face", "butter")),
        (BAKEOFF, "you said serve, what does that mean", ("term", "serve")),
        (MENU, "Four, oh, Sam has gone off, make that three.", ("number", "3")),
    ],
)
def test_a_clause_that_is_a_phrase_takes_what_the_rest_of_its_line_names(book, said, slot):
    assert slot not in book.parse_typed(said).slots
    assert meaning_of_line(book, said, Moment(asked=book is MENU, expected=())).slots == (slot,)
