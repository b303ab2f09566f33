from collections import Counter

import pytest

from tippingpoint.simcore.errors import InputError
from tippingpoint.simcore.games.climatic_crisis.cards import Effect
from tippingpoint.simcore.games.climatic_crisis.state import Do, Phase
from tippingpoint.simcore.rules.loading import load_rules

from support.climatic_crisis import Table, event

BOARD = "11222 1.... 33.## 3...#"


def drawn(*card, **changes):
    table = Table(BOARD, [event(*card)], **changes)
    table.draw()
    return table


@pytest.mark.parametrize(
    ("effect", "money"),
    [
        (Effect.GAIN, [400, 300, 300]),
        (Effect.EVERYONE_GAINS, [400, 400, 400]),
        (Effect.OPPONENTS_GAIN, [300, 400, 400]),
        (Effect.PAY, [200, 300, 300]),
        (Effect.EVERYONE_PAYS, [200, 200, 200]),
        (Effect.OPPONENTS_PAY, [300, 200, 200]),
    ],
)
def test_who_gains_and_who_pays(effect, money):
    table = drawn(Effect.GAIN, 999, effect, 100)
    table.do(Do.OPTION, 1)
    assert (table.money, table.state.seat) == (money, 1)


def test_there_is_no_going_back_once_the_card_is_drawn():
    table = drawn(Effect.PAY, 100, Effect.PAY, 200)
    assert (table.kinds, table.numbers(Do.OPTION)) == ({Do.OPTION}, {0, 1})


def test_a_payment_can_be_chosen_up_to_the_players_cash_and_the_sale_of_all_their_land():
    assert drawn(Effect.PAY, 451, Effect.PAY, 450).numbers(Do.OPTION) == {1}


def test_an_event_with_no_possible_option_is_skipped():
    table = drawn(Effect.PAY, 500, Effect.PLANT_TREES, 4)
    assert table.kinds == {Do.SKIP_EVENT}
    table.do(Do.SKIP_EVENT)
    assert (table.money[0], table.state.seat) == (300, 1)


def test_a_payment_forces_just_enough_sales_and_the_change_is_kept():
    table = drawn(Effect.PAY, 370)
    table.do(Do.OPTION, 0)
    assert table.kinds == {Do.SELL}
    table.do(Do.SELL, "A1", "B1")
    assert (table.money[0], table.state.tiles[0], table.state.seat) == (30, 1, 1)


def test_an_event_purifies_anywhere():
    table = drawn(Effect.PURIFY, 2)
    table.do(Do.OPTION, 0)
    table.do(Do.PICK, "E4", "D3")
    assert (table.board, table.state.seat) == ("11222 1.... 33..# 3....", 1)


def test_trees_go_on_own_tiles_that_have_none():
    table = drawn(Effect.PLANT_TREES, 2)
    table.plant("A1")
    table.do(Do.OPTION, 0)
    assert table.tiles(Do.PICK) == {"B1", "A2"}
    table.do(Do.PICK, "B1", "A2")
    assert table.trees == {"A1", "B1", "A2"}


@pytest.mark.parametrize(
    ("effect", "row"), [(Effect.STEAL, "11122"), (Effect.BLACKEN_RIVAL, "11#22")]
)
def test_only_an_adjacent_rival_tile_with_no_tree_is_stolen_or_blackened(effect, row):
    table = drawn(effect, 1)
    table.plant("A3")
    table.do(Do.OPTION, 0)
    assert table.tiles(Do.PICK) == {"C1"}
    table.do(Do.PICK, "C1")
    assert (table.board.split()[0], table.state.phase) == (row, Phase.BUY_SELL)


def test_a_deck_of_200_is_drawn_to_its_end_and_then_reshuffled():
    table = Table(BOARD, [event(Effect.GAIN, 0, copies=20)] * 10, counter_per_rotation=0)
    rows = []
    for _ in range(400):
        table.draw()
        rows.append(table.state.player_pile.row)
        table.do(Do.OPTION, 0)
    assert Counter(rows[:200]) == Counter(rows[200:]) == dict.fromkeys(range(10), 20)
    assert rows[:200] != rows[200:]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("player_events.Windfall.first_effect=purify", "Windfall: purify .* from first_tiles"),
        ("boss_events.Oil Spill.effect=everyone-pays", "Oil Spill: everyone-pays .* from money"),
    ],
)
def test_an_amount_in_the_wrong_column_is_refused(change, message):
    with pytest.raises(InputError, match=message):
        load_rules("climatic-crisis", changes=change)
