"""Names, latecomers, renaming and rematches all agree on who is in each seat."""

from unittest.mock import Mock

import pytest

from tests.menu.evenings import TO_THE_MENU, evening, family, latest, play, said
from voicegame.base import paths
from voicegame.cli import commands
from voicegame.engine.rules import rule_for
from voicegame.input.items import Leave

SUGAR = ["sugar", "quick game", "Sam, Maya and Theo", "Theo"]
PAIR = ["bake off", "quick game", "Ada and Mum", "ada"]
WITH_A_BOT = ["bake off", "quick game", "Dad and Sam", "a bot", "dad"]
ZOE_AND_MUM = [
    *["bake off", "quick game", "Zoë and Mum", "young child", "zoe"],
    *["start", *TO_THE_MENU, "people", "mum", "timer", "ninety seconds", "done"],
    *["throw one away", "yes"],
]
GRANDMA_FOR_MUM = ["mum is leaving", "yes", "grandma wants to play", "yes"]


def timer(sitting, seat):
    return rule_for(sitting.house_rules, "timer", seat, None)


def played(name):
    return family().tally(name, "bakeoff").played


@pytest.mark.parametrize("word", ["nobody", "everyone", "who", "anybody", "noone"])
def test_talk_of_who_wants_to_play_seats_nobody(word):
    table = evening([*WITH_A_BOT, f"{word} wants to play", "1", "yes"])
    assert not table.events("seat") and "Shall" not in str(table.printed)


def test_a_latecomer_is_asked_again_for_what_is_no_name():
    heard = said([*WITH_A_BOT, "someone wants to play", "yes", "everyone", "Kate"])
    assert "Welcome, Kate. You're green." in heard


@pytest.mark.parametrize("name", ["Priya", "Zork"])
@pytest.mark.parametrize(
    "answer",
    [
        "yes and {}",
        "Same people and {}",
        "the same people plus {}",
        "us and {}",
        "{} and us",
        "yes, and Sam and {}",
    ],
)
def test_the_usual_people_can_be_joined_by_another(answer, name):
    heard = said([*SUGAR, *TO_THE_MENU, "bake off", "quick game", answer.format(name)])
    assert f"Sam, Maya, Theo and {name}. Who is youngest" in heard


@pytest.mark.parametrize("answer", ["us and Priya", "Sam and nobody", "everyone", "them and Zork"])
def test_words_that_name_nobody_are_not_taken_for_names(answer):
    assert evening(["sugar", "quick game", answer]).printed[-1].startswith("Who's playing?")


@pytest.mark.parametrize(
    ("name", "company"),
    [("zoe", "Zoë, Maya and Theo"), ("Kate", "Kate, Maya and Theo"), ("no", "Red, Maya and Theo")],
)
def test_the_game_asks_who_me_is(name, company):
    evening(ZOE_AND_MUM)
    heard = said(["bake off", "quick game", "me, Maya and Theo", name])
    assert 'Who is "me"?' in heard and f"{company}. " in heard.partition('Who is "me"?')[2]


@pytest.mark.parametrize(
    ("lines", "name", "seconds"),
    [
        (["zoe wants to play", "yes"], "Zoë", 120),
        (["mummy wants to play", "yes"], "Mum", 90),
        (["someone is joining", "yes", "mommy"], "Mum", 90),
        (["change players", "3", "ZOE"], "Zoë", 120),
    ],
)
def test_a_latecomer_is_one_of_the_family_with_their_help(
    lines, name, seconds, sittings, to_the_end
):
    table = play(ZOE_AND_MUM, WITH_A_BOT, lines, to_the_end)
    assert f"Welcome, {name}. You're green." in table.printed
    assert timer(sittings[-1], "green") == seconds
    assert sorted(family().names) == ["Dad", "Mum", "Sam", "Zoë"] and played(name) == 1
    assert family().person("Zoë").rules == {}, "a child's help is not her own timer"


def test_help_leaves_a_seat_with_its_child(sittings):
    play(ZOE_AND_MUM, ["same as last time", "grandpa takes over from zoe", "yes"])
    assert [timer(sittings[-1], seat) for seat in ("red", "blue")] == [60, 90]
    assert not family().person("Grandpa").young and family().person("Zoë").young


def test_a_timer_set_in_a_game_stays_with_its_person_when_the_seat_changes_hands():
    evening([*PAIR, "settings", "house rules", "timer", "mum", "off", "done", *GRANDMA_FOR_MUM])
    assert [family().person(name).rules for name in ("Mum", "Grandma")] == [{"timer": "off"}, {}]


def test_nobody_gets_a_second_seat(sittings):
    leaving = ["sam is leaving", "yes"]
    heard = said(
        [*WITH_A_BOT, "dad takes over from sam", *leaving, "someone is joining", "yes", "sam"]
    )
    assert "Dad is playing already." in heard and "Welcome back, Sam." in heard
    assert sittings[-1].match.setup.people == ("red", "blue")


def test_a_latecomer_who_is_renamed_gets_their_result(to_the_end):
    joining = ["ada is joining", "yes", *TO_THE_MENU]
    play(WITH_A_BOT, joining, ["rename ada", "Bea", "continue"], to_the_end)
    assert played("Bea") == 1 and "Ada" not in family().names


def test_a_name_that_passes_to_another_person_moves_nobody():
    table = play(PAIR, TO_THE_MENU, ["rename ada", "Bea", "rename mum", "Ada", "continue"])
    assert "Bake-Off, for Bea as red and Ada as blue." in table.printed


def test_someone_forgotten_is_not_brought_back_by_their_game(to_the_end):
    table = play(
        PAIR, TO_THE_MENU, ["forget mum", "yes"], ["bake off", "1", "Mum and Dad"],
        ["start", *TO_THE_MENU, "unfinished games", "ada"], to_the_end,
    )  # fmt: skip
    assert "Bake-Off, for Ada as red and Blue." in table.printed
    assert [played(name) for name in ("Ada", "Mum", "Blue")] == [1, 0, 1]


@pytest.mark.parametrize("bot", ["Biscuit", "marzipan"])
def test_nobody_is_renamed_after_a_bot(bot):
    assert "is someone else's name too" in said([*WITH_A_BOT, *TO_THE_MENU, "rename sam", bot])


def test_a_bot_gives_its_name_up_to_someone_who_was_given_it():
    evening(WITH_A_BOT)
    family().rename("Sam", "Biscuit")
    printed = evening(["continue"]).printed
    assert "Bake-Off for Dad and Biscuit, against 1 bot" in printed[1]
    assert "Bake-Off, for Dad as red and Biscuit as blue, against the bot Green." in printed


@pytest.mark.parametrize(
    "change", [["mum is leaving", "yes"], ["grandma takes over from mum", "yes"]]
)
def test_a_challenge_that_changed_hands_sets_no_record(change, to_the_end):
    table = play(["bake off", "challenge", "Ada and Mum", "mum"], change, to_the_end)
    assert table.events("game_over") and family().records.best == []
    assert "That score can't count for a record" in " ".join(table.printed[-3:])


def test_a_latecomer_gets_no_record_for_what_was_baked_before_them(sittings, to_the_end):
    def until_mum_has_baked():
        for line in to_the_end():
            if any(feat.record and feat.seat == "blue" for feat in sittings[-1].feats()):
                return
            yield line
        raise AssertionError("she never baked")

    play(PAIR, until_mum_has_baked, GRANDMA_FOR_MUM)
    assert [f.praise for f in sittings[-1].feats() if f.seat == "blue"] == [
        "kept the bakers company"
    ]


@pytest.mark.parametrize("break_off", [[], [*TO_THE_MENU, "continue"]])
@pytest.mark.parametrize("then", [["play again"], ["main menu", "same as last time"]])
def test_the_next_game_seats_whoever_took_over(break_off, then, to_the_end):
    table = play(PAIR, GRANDMA_FOR_MUM, break_off, to_the_end, then)
    assert latest().header.names == {"red": "Ada", "blue": "Grandma"}
    assert "Mum" not in str(table.printed).rpartition("Welcome, Grandma")[2]


@pytest.mark.parametrize(("start", "bots"), [(SUGAR, ["blue"]), (WITH_A_BOT, ["green"])])
def test_play_again_leaves_out_whoever_left_with_a_bot_only_if_it_must(start, bots, to_the_end):
    play(start, ["blue is leaving", "yes"], to_the_end, ["play again"])
    header = latest().header
    assert list(header.setup.bots) == bots and "blue" not in header.names


@pytest.mark.parametrize("last", [WITH_A_BOT, ["bake off", "challenge", "Dad", "start"]])
def test_the_timer_of_someone_who_missed_the_last_game_can_be_set(last):
    change = ["settings", "house rules", "timer", "zoe", "three minutes"]
    assert "Timer for Zoë: three minutes." in said([*ZOE_AND_MUM, *last, *TO_THE_MENU, *change])
    assert family().person("Zoë").rules == {"timer": 180}
    assert not family().person("Dad").rules and not paths.settings_file().exists()


def test_records_can_be_heard_after_a_game(to_the_end):
    table = play(PAIR, to_the_end, ["Records", "Mum's records", "who won last time", "play again"])
    after = " ".join(table.printed).partition("What next?")[2]
    assert "Bake-Off: 1 game." in after and "Mum in Bake-Off." in after
    assert "won the last game" in after and "Bake-Off, for Ada as red" in after


@pytest.mark.parametrize(
    ("words", "question", "by"),
    [
        ("Maya leaves", "Shall a bot play for Maya?", "bot"),
        ("a bot takes over from Maya", "Shall a bot play for Maya?", "bot"),
        ("Grandma takes over from Maya", "Shall Grandma take Maya's seat?", "person"),
        ("Mary Jane takes over from Maya", "Shall Mary Jane take Maya's seat?", "person"),
        ("uncle Zork takes Maya's seat", "Shall Uncle Zork take Maya's seat?", "person"),
        ("now Zork takes Maya's seat", "Shall Zork take Maya's seat?", "person"),
        ("Zork takes Maya's place", "Shall Zork take Maya's seat?", "person"),
    ],
)
def test_everyday_words_for_leaving_and_taking_over(words, question, by):
    table = evening([*SUGAR, words, "yes"])
    assert question in table.printed
    assert [(event["seat"], event["by"]) for event in table.events("seat")] == [("blue", by)]


def at_a_terminal(monkeypatch, *arguments):
    """It leaves at once."""
    monkeypatch.setattr(commands, "is_terminal", lambda: True)
    monkeypatch.setattr("voicegame.loop.loop.Loop.poll", Mock(side_effect=Leave))
    monkeypatch.setattr("voicegame.cli.startup.Lines", Mock())
    monkeypatch.setattr("voicegame.cli.startup.start_log", Mock())
    assert commands.main([*arguments, "--text"]) == 0


@pytest.mark.parametrize("command", [["play", "bakeoff"], ["resume"]])
def test_play_and_resume_name_a_damaged_file_of_records(command, monkeypatch, capsys):
    evening(PAIR)
    paths.family_file().write_text("{")
    at_a_terminal(monkeypatch, *command)
    assert capsys.readouterr().out.count("The file family.json is damaged") == 1


def test_names_on_the_command_line_are_matched_to_the_family(monkeypatch):
    evening(ZOE_AND_MUM)
    at_a_terminal(monkeypatch, "play", "bakeoff", "--names", "red=zoe")
    assert latest().header.names == {"red": "Zoë"}
    assert latest().header.setup.rules["timer_red"] == 120
