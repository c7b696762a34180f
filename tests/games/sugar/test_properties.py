"""What holds in every seeded game, however it is played."""

from collections import Counter
from dataclasses import replace
from random import Random

import msgspec
import pytest

from tests.games.sugar.table import THREE, Table
from voicegame import games
from voicegame.contract.game import Choices, Move
from voicegame.engine.events import Written
from voicegame.engine.rules import SEATS, STRENGTHS, Command, Source
from voicegame.games.sugar import bot
from voicegame.games.sugar.bot_moves import candidates
from voicegame.games.sugar.cards import DECK, squares_of
from voicegame.games.sugar.game import GAME

SECRET = {"secret_hands": True}
MOST_STEPS = 3000


def babble(dice):
    """Any sentence at all from the game's phrases."""
    book = games.phrasebook("sugar")
    intent = dice.choice([p.intent for p in GAME.phrases if p.examples] + ["yes", "no"])
    node = dice.choice([node for node in book.first_nodes if node.intent == intent])
    words = [node.word]
    while node.following and not (node.final and (dice.random() < 0.5 or len(words) > 12)):
        node = dice.choice(node.following)
        words.append(node.word)
    return " ".join(words) if len(words) < 30 else babble(dice)


def next_line(table, dice):
    """People who babble, deal eagerly, and otherwise play as a bot would."""
    seat, luck = GAME.rules.waiting_for(table.state)[0], dice.random()
    if luck < 0.4:
        return dice.choice(["", "", "", f"{dice.choice(SEATS)}:"]) + babble(dice)
    if luck < 0.55:
        partner, victim = dice.sample(SEATS, 2)
        return f"offer {partner} {dice.choice(['one', 'two', 'three'])} candies for {victim}"
    return GAME.script.words_for(table.plan(seat, dice.choice(STRENGTHS)), seat, table.scene)


def steps(seed, rules=None):
    """Yields the table, and the state that it had before each line."""
    dice = Random(seed)
    table = Table((SEATS, THREE)[seed % 2], rules=rules, seed=seed)
    for _ in range(MOST_STEPS):
        before = table.state
        table.say(next_line(table, dice))
        yield table, before
        if table.match.result is not None:
            return
    pytest.fail("the game did not end")


@pytest.mark.parametrize("seed", range(20))
def test_cards_and_the_four_candies_are_conserved_and_the_game_ends(seed):
    for table, _ in steps(seed):
        state = table.state
        assert Counter(sum(state.hands.values(), state.deck + state.discards)) == Counter(DECK)
        assert sum(state.candy.values()) == 4
        assert all((state.candy[seat] > 0) == (state.health[seat] > 0) for seat in SEATS)
        assert all(0 <= health <= 10 for health in state.health.values())


def test_a_pact_is_always_honoured():
    paid = 0
    for seed in range(100, 125):
        pacts, candy = [], dict.fromkeys(SEATS, 1)
        for table, _ in steps(seed):
            pacts += table.happened("pact")
            for out in table.happened("knocked_out"):
                victim, attacker = out["seat"], out["by"]
                for pact in pacts:
                    pair = {pact["seat"], pact["partner"]}
                    if pact["victim"] == victim and attacker in pair and all(map(candy.get, pair)):
                        share = min(pact["share"], candy[victim])
                        candy[victim] -= share
                        candy[(pair - {attacker}).pop()] += share
                        paid += share
                candy[attacker] += candy[victim]
                candy[victim] = 0
                assert out["candy"] == candy
    assert paid > 10


def redealt(state, dice, besides=None):
    """The same table with other cards in every hand but one, and in the deck."""
    hidden = [seat for seat in state.hands if seat != besides]
    pile = list(sum((state.hands[seat] for seat in hidden), state.deck))
    dice.shuffle(pile)
    hands = {seat: tuple(pile.pop() for _ in state.hands[seat]) for seat in hidden}
    return replace(state, hands={**state.hands, **hands}, deck=tuple(pile))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("rules", [{}, SECRET])
def test_a_view_leaks_no_other_hand(seed, rules):
    dice = Random(seed)
    for table, _ in steps(seed, rules):
        for seat in (*table.state.players, *[None] * bool(rules)):
            other = redealt(table.state, dice, besides=seat)
            assert GAME.rules.view(other, seat) == table.match.view(seat)


def test_with_open_hands_the_room_sees_the_peoples_cards_but_no_bots():
    view = msgspec.to_builtins(Table(bots={"blue": "sharp"}).match.view())
    assert list(view["hands"]) == ["red", "green", "yellow"]


def public(cues):
    return [cue.text for cue in cues if not cue.to]


@pytest.mark.parametrize("seed", range(4))
def test_what_the_speaker_says_does_not_depend_on_any_secret_hand(seed):
    dice = Random(seed)
    questions = ["my cards", "what can I do", "deals", "last move", "health", "whose turn"]

    def heard(table):
        table.manner.counts.clear()
        scene, script = table.scene, GAME.script
        cues = [*script.tell([event.public() for event in table.events], scene)]
        cues += [*script.help(scene), *script.recap(scene, True)]
        for question in questions:
            cues += table.understand(question).cues
        return public(cues)

    for table, _ in steps(seed, SECRET):
        if table.events:
            state, said = table.state, heard(table)
            table.match.state = redealt(state, dice)
            assert heard(table) == said
            table.match.state = state


@pytest.mark.parametrize("seed", range(3))
def test_no_question_or_refusal_about_a_move_tells_the_speaker_of_a_secret_hand(seed):
    dice = Random(seed)
    table = Table(rules=SECRET, seed=seed)
    start = table.state
    for _ in range(150):
        line, answers = babble(dice), set()
        for _ in range(4):
            table.match.state, table.draft = redealt(start, dice), None
            table.say(line)
            if not table.events and public(table.cues):
                answers.add(tuple(public(table.cues)))
        assert len(answers) <= 1, line


@pytest.mark.parametrize("seed", range(3))
def test_the_saved_events_rebuild_the_game(seed):
    fresh = Table((SEATS, THREE)[seed % 2], seed=seed).state
    for table, _ in steps(seed):
        for event in table.events:
            written = msgspec.json.decode(msgspec.json.encode(Written.of(event)), type=Written)
            fresh = GAME.rules.apply(fresh, written.read(GAME.rules.events))
        assert fresh == table.state


@pytest.mark.parametrize("seed", range(6))
def test_a_bots_plan_means_the_same_when_a_person_says_it(seed):
    table = Table((SEATS, THREE)[seed % 2], rules=SECRET, seed=seed)
    while table.match.result is None:
        seat = GAME.rules.waiting_for(table.state)[0]
        plan = table.plan(seat, "steady")
        move = table.understand(GAME.script.words_for(plan, seat, table.scene))
        assert isinstance(move, Move)
        said = table.match.judge(Command(move.name, move.args, move.seat))
        before = table.state
        table.play(Command(plan.name, plan.args, seat))
        assert [event.name for event in said] == [event.name for event in table.events]
        for event in said:
            before = GAME.rules.apply(before, event)
        assert GAME.rules.view(before, seat) == table.match.view(seat)


@pytest.mark.parametrize("seed", range(12))
def test_bots_are_never_refused_and_always_find_a_winner(seed):
    seats = (SEATS, THREE)[seed % 2]
    dice = Random(seed)
    table = Table(seats, {seat: dice.choice(STRENGTHS) for seat in seats}, seed=seed)
    for _ in range(MOST_STEPS):
        table.let_bot_act()
        assert table.refusal is None
        if table.match.result:
            break
    assert table.match.result.winner in seats


@pytest.mark.parametrize("seed", range(6))
def test_a_game_ends_between_players_who_heal_whenever_they_can(seed):
    table = Table(bots=dict.fromkeys(SEATS, "steady"), seed=seed)
    for _ in range(MOST_STEPS):
        seat = table.state.turn
        move = max(
            candidates(table.match.view(seat), seat),
            key=lambda move: (move.target == seat, move.name == "attack", squares_of(move.cards)),
        )
        table.play(Command(move.name, move.args, seat, source=Source.BOT))
        if table.match.result:
            break
    assert table.match.result.winner in SEATS


@pytest.mark.parametrize("seed", range(3))
def test_even_bots_that_hate_to_attack_lose_patience(seed, monkeypatch):
    monkeypatch.setitem(bot.TEMPERS, "sharp", replace(bot.TEMPERS["sharp"], fight=-5.0))
    table = Table(
        bots=dict.fromkeys(SEATS, "sharp"), rules={"orange_always_heals": True}, seed=seed
    )
    while table.match.result is None and table.state.turn_number < 600:
        table.let_bot_act()
    assert table.match.result.winner in SEATS


def test_every_key_means_something_at_every_moment():
    book = games.phrasebook("sugar")
    for table, _ in steps(1):
        for role in (
            ("go", "enter", "seat", "mine", "need", "standing", "time") if table.events else ()
        ):
            meaning = GAME.script.key(role, "yellow", table.scene)
            assert isinstance(meaning, Choices) or book.parse(meaning.text)
