"""What a designer can add with a house rule, and what they are told about mistakes."""

import pytest

import tippingpoint as tp
from tippingpoint.simcore.games.earth_rising.deck import is_strike, move_in_deck
from tippingpoint.simcore.games.earth_rising.state import UNSUSTAINABLE, Phase

from support.house import Position, rule_file

MISTAKES = {
    "def incom(amount):\n    return amount": (2, "income"),
    "def after_crisis(state):\n    pass": (2, "after_crisis"),
    "def income(state, card):\n    return 1": (2, "card"),
    "def income(state):\n    return game.gain(state, state.me, 1)": (2, "gain"),
    "def income(amount):\n    return amount / 2": (2, "whole"),
    "def income(state):\n    return state.me.prosperty": (3, "prosperity"),
    "def income(state):\n    return state.deck[0]": (3, "deck"),
    "def setup(state):\n    state.me.currency = 9": (3, "currency"),
    "def setup(state):\n    game.gain(state, 1)": (3, "gain"),
    "tax = game.number('A tax.', 1)\ndef income(amount):\n    return amount - tax": (
        3,
        "rules.tax",
    ),
}


@pytest.mark.parametrize("source", MISTAKES)
def test_a_mistake_is_reported_with_its_line(tmp_path, source):
    line, word = MISTAKES[source]
    file = rule_file(tmp_path, "one-earth", source)
    with pytest.raises(tp.InputError) as caught:
        tp.simulate(tp.load_rules("one-earth", house=file), games=1, out=tmp_path / "out")
    assert f"rule.py, line {line}" in str(caught.value)
    assert word in str(caught.value)


def spending(tmp_path, source):
    position = Position("one-earth", rule_file(tmp_path, "one-earth", source))
    return position.until("end-turn", passing=("earn", "no"))


def test_an_added_action_is_offered_so_often_in_a_turn(tmp_path):
    source = "@game.action(per_turn=2)\ndef beg(state):\n    game.gain(state, state.me, 1)"
    position = spending(tmp_path, source)
    before = position.currency[0]
    position.do("beg").do("beg")
    assert (position.currency[0], position.options("beg")) == (before + 2, [])
    assert position.do("end-turn").until("end-turn", passing=("earn", "no")).options("beg")


def test_an_action_can_be_forbidden_but_not_every_action(tmp_path):
    some = spending(tmp_path, "def allow(action):\n    return action.kind != 'fund-project'")
    every = spending(tmp_path, "def allow(action):\n    return False")
    assert (some.options("fund-project"), bool(every.options("fund-project"))) == ([], True)


def test_an_added_ending_goes_to_the_highest_changed_score(tmp_path):
    source = (
        "@game.ending\ndef time_is_up(state):\n    return state.is_end_of_turn\n"
        "def score(state, amount):\n    return amount + 50 * (state.me.seat == 2)"
    )
    assert spending(tmp_path, source).do("end-turn").winners == [2]


def test_a_rule_can_read_the_order_of_the_market(tmp_path):
    source = """
def setup(state, rules):
    for card in rules.projects:
        if game.market_place(state, card) == 0:
            game.gain(state, state.me, card.cost)
        if (game.market_place(state, card) < 0) != (game.on_offer(state, card) == 0):
            game.gain(state, state.me, 100)
"""
    rule = rule_file(tmp_path, "one-earth", source)
    position = Position("one-earth", rule, "starting_currency=0").until("earn")
    record = position.rules.record
    leftmost = record.projects[record.project_stock.row[position.state.market[0]]]
    assert position.currency[0] == leftmost.cost


def test_a_game_that_ends_between_two_rules_still_has_its_last_moment(tmp_path):
    source = """
turns = game.counter("Turns begun.")
def start_of_turn(counters):
    counters.turns += 1
@game.ending
def time_is_up(counters):
    return counters.turns == 2
def end_of_game(state):
    game.change_prosperity(state, state.players[3], 50)
"""
    first = rule_file(tmp_path, "one-earth", source)
    second = rule_file(tmp_path, "one-earth", "def start_of_turn(): pass", "second")
    position = Position("one-earth", [first, second]).until("end-turn", passing=("earn", "no"))
    assert position.do("end-turn").winners == [3]


def test_a_strike_that_a_rule_draws_is_resolved_before_the_card_is_drawn(tmp_path):
    source = "@game.action\ndef dig(state):\n    game.draw(state, state.me)"
    rule = rule_file(tmp_path, "earth-rising", source)
    position = Position("earth-rising", rule, "hand_limit=9", "strike_cards=2")
    state, hidden = position.until("dig", passing=("done",)).state, position.playthrough.hidden
    strike = next(place for place in range(state.deck_size) if is_strike(hidden.deck[place]))
    move_in_deck(state, hidden, strike, state.deck_size - 1)
    *revealed, drawn = hidden.deck[state.deck_size - 4 : state.deck_size - 1][::-1]
    assert {state.side[card] for card in revealed} != {UNSUSTAINABLE}
    hand = state.hands[state.active]
    held = hand.cards[: hand.size]

    position.do("dig")
    assert (state.history.strikes, state.phase) == (1, Phase.ACT)
    assert {state.side[card] for card in revealed} == {UNSUSTAINABLE}
    assert hand.cards[: hand.size] == sorted([*held, drawn])
    assert "The Status Quo Strikes during the draw! Now Unsustainable: " in position.story


def test_a_replay_names_the_sector_that_was_chosen(tmp_path):
    source = """
def setup(state):
    game.choose_sector(state, state.me, (1, 4))
    game.choose_number(state, state.me, (1, 4))
"""
    position = Position("earth-rising", rule_file(tmp_path, "earth-rising", source))
    position.until("choose-number").do("choose-number", 4).do("choose-number", 4)
    assert [text.rpartition(" ")[2] for text in position.told[-2:]] == ["Energy.", "4."]
