from functools import cache

import pytest

from tippingpoint.simcore.contract.actions import Scores, kind_of, number_of
from tippingpoint.simcore.engine.match import Match
from tippingpoint.simcore.games.climatic_crisis.board import tile_name
from tippingpoint.simcore.games.climatic_crisis.cards import BossEffect, Effect
from tippingpoint.simcore.games.climatic_crisis.state import Do, Perk, Punishment
from tippingpoint.simcore.rules.loading import load_rules
from tippingpoint.strategies.lineup import line_up, read_player

from support.climatic_crisis import Table, boss, event

GAMES = 400
# Four standard errors of a rate, at its widest.
TOLERANCE = 4 * 0.5 / GAMES**0.5
HOME = "1111111 2222222 -------"


def favourite(table, strategy):
    player, options, scores = read_player(table.rules, strategy), table.options, Scores()
    player.rate(table.state, table.rules.record, player.weights, options, scores)
    best = options.actions[max(range(options.count), key=scores.of.__getitem__)]
    kind, number = Do(kind_of(best)), number_of(best)
    return kind, tile_name(number) if kind in (Do.BUY, Do.SELL, Do.PURIFY, Do.PICK) else number


@pytest.mark.parametrize("strategy", ["balanced", "cooperator"])
def test_it_buys_towards_the_black(strategy):
    table = Table("....... ..1...# ....... ------- 2222222")
    assert favourite(table, strategy) == (Do.BUY, "D2")


@pytest.mark.parametrize("strategy", ["balanced", "cooperator"])
def test_it_purifies_the_tile_that_would_spread_most(strategy):
    table = Table(f"##..... #1.#... ##1.... ------- {HOME}")
    table.do(Do.BUY, "C2")
    assert favourite(table, strategy) == (Do.PURIFY, "D2")


def test_a_free_rider_leaves_purifying_to_others_unless_it_then_finishes_first():
    def purifies(black_row, money):
        table = Table(f"{black_row} {HOME}", tiles_per_turn=0)
        table.state.money[0] = money
        return favourite(table, "free-rider")[0] == Do.PURIFY

    assert not purifies("##.....", 300)
    assert not purifies("#......", 300)
    assert purifies("#......", 500)


@pytest.mark.parametrize(("strategy", "side"), [("cooperator", 1), ("free-rider", 0)])
def test_only_a_cooperator_takes_less_so_that_the_table_gets_more(strategy, side):
    table = Table("1.2.3.4.#", [event(Effect.GAIN, 400, Effect.EVERYONE_GAINS, 150)])
    table.draw()
    assert favourite(table, strategy) == (Do.OPTION, side)


@pytest.mark.parametrize(
    ("held", "is_automatic", "kind"),
    [(1, True, Do.RED_TOKEN), (2, True, Do.DRAW_EVENT), (2, False, Do.RED_TOKEN)],
)
def test_a_cooperator_takes_a_third_red_token_only_if_it_can_be_pardoned(held, is_automatic, kind):
    table = Table("1.2.#", [event(Effect.GAIN, 100)], automatic_punishment=is_automatic)
    table.state.red_tokens[0] = held
    table.do(Do.DONE)
    assert favourite(table, "cooperator")[0] == kind


@pytest.mark.parametrize(
    ("money", "vote"), [(5000, (Do.PUNISH, Punishment.TAX)), (0, (Do.PARDON, 0))]
)
def test_a_cooperator_taxes_a_hoard_and_pardons_the_poor(money, vote):
    table = Table("111.2.3.4.#")
    table.state.red_tokens[0], table.state.money[0] = 3, money
    table.pass_turns()
    assert favourite(table, "cooperator") == vote


@pytest.mark.parametrize(
    ("board", "perk"),
    [
        (f"....... .#.#.#. ....... .#.#.#. ------- {HOME}", Perk.PREVENT_CRISIS),
        (f"####### ####### ------- {HOME}", Perk.PURIFY_ROLL),
        (f"{'####### ' * 6} ------- {HOME}", Perk.CONVERT),
    ],
)
def test_it_redeems_the_perk_that_suits_the_board(board, perk):
    table = Table(board)
    table.state.green_tokens[0] = 3
    assert favourite(table, "balanced") == (Do.PERK, perk)


def test_it_puts_the_bosss_tile_where_it_spreads_least():
    table = Table(f"-.#.... --..... ------- {HOME}", bosses=[boss(BossEffect.BLACKEN, tiles=1)])
    table.pass_turns(2)
    assert favourite(table, "balanced") == (Do.PICK, "B1")


def test_a_forced_sale_spares_the_tile_at_the_front():
    table = Table("11#.. ----- 22222", [event(Effect.PAY, 350)])
    table.draw()
    table.do(Do.OPTION, 0)
    assert favourite(table, "cooperator") == (Do.SELL, "A1")


@cache
def played(*strategies, changes=()):
    rules = load_rules("climatic-crisis", changes=changes)
    return Match(rules, line_up(rules, strategies), seed=1).play(range(GAMES))


def win_rate(*strategies, changes=()):
    return played(*strategies, changes=changes).outcomes["win"].any(axis=1).mean()


def test_cooperators_usually_win_and_random_players_almost_never():
    assert win_rate("cooperator") > 0.5 + TOLERANCE
    assert win_rate("random") < 0.02


def test_a_free_rider_lowers_the_tables_chance_and_takes_most_competitive_wins():
    table = "free-rider", *["cooperator"] * 3
    assert win_rate(*table) < win_rate("cooperator") - TOLERANCE
    outcomes = played(*table).outcomes
    assert outcomes["first"][outcomes["player"] == 0].sum() > 0.8 * outcomes["first"].sum()


def test_balanced_keeps_land_that_adds_nothing_to_its_net_worth():
    assert win_rate("balanced", changes="tile_worth=0") > 0.5 + TOLERANCE


def test_balanced_buys_perks_once_they_are_cheap():
    perks = played("balanced", changes="green_token_price=50").tallies["perks"]
    assert perks.any(axis=1).mean() > 0.5 + TOLERANCE


def test_a_cooperator_plays_the_same_games_whatever_a_tile_scores():
    usual, dear = (played("cooperator", changes=each) for each in ((), "tile_worth=800"))
    assert (usual.outcomes["decisions"] == dear.outcomes["decisions"]).all()
    assert (usual.outcomes["score"] != dear.outcomes["score"]).any()


@pytest.mark.parametrize(("money", "kind"), [(300, Do.DONE), (400, Do.BUY)])
def test_it_buys_no_tile_with_money_that_the_boss_may_take(money, kind):
    bill = boss(BossEffect.EVERYONE_PAYS, money=300)
    table = Table(f"1..-..# ------- {HOME}", bosses=[bill], red_token_limit=0)
    table.state.money[0] = money
    assert favourite(table, "balanced")[0] == kind
    assert favourite(table, "balanced:reserve=0")[0] == Do.BUY


@pytest.mark.parametrize(("bill", "side"), [(900, 0), (50, 1)])
def test_it_skips_the_boss_only_if_that_saves_more_than_the_other_option(bill, side):
    card = event(Effect.SKIP_BOSS, None, Effect.GAIN, 200)
    table = Table("1.2.#", [card], [boss(BossEffect.EVERYONE_PAYS, money=bill)])
    table.draw()
    assert favourite(table, "balanced") == (Do.OPTION, side)


def test_the_table_could_stop_and_win_unless_the_black_starts_ahead(tmp_path):
    assert played("balanced").tallies["could_stop_and_win"].all()
    (board := tmp_path / "board.txt").write_text("1.2\n...\n" + "###\n" * 7 + "...\n3.4\n")
    assert not played("balanced", changes=f"board={board}").tallies["could_stop_and_win"].any()
