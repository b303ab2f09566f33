import pytest

from tippingpoint.simcore.games.climatic_crisis.cards import BossEffect, Effect
from tippingpoint.simcore.games.climatic_crisis.state import Do, Phase, Punishment

from support.climatic_crisis import Table, boss, event

BOARD = "1111111 ....... 2233444 ------- ......#"
PARDON = None


def accused(*votes, tokens=2, board=BOARD, planted=(), **changes):
    """Player 1 takes one more red token, and the others vote."""
    table = Table(board, **changes)
    table.state.red_tokens[0] = tokens
    table.plant(*planted)
    table.take(Do.RED_TOKEN)
    for vote in votes:
        table.do(Do.PARDON) if vote is PARDON else table.do(Do.PUNISH, vote)
    return table


def sentenced(punishment, **changes):
    return accused(*[punishment] * 3, **changes)


def test_two_red_tokens_bring_no_vote_and_three_do():
    assert accused(tokens=1).state.phase == Phase.BUY_SELL
    table = accused()
    assert (table.state.seat, table.kinds) == (1, {Do.PARDON, Do.PUNISH})
    assert table.numbers(Do.PUNISH) == set(Punishment)


def test_by_the_other_ruling_there_is_no_pardon():
    assert accused(automatic_punishment=True).kinds == {Do.PUNISH}


def test_without_a_majority_the_tokens_are_kept_and_come_up_again_next_turn():
    table = accused(Punishment.SKIP, PARDON, PARDON)
    assert (table.state.red_tokens[0], table.state.turns_to_skip[0]) == (3, 0)
    table.pass_turns(4)
    assert table.state.phase == Phase.VOTE


def test_half_is_no_majority():
    assert accused(Punishment.SKIP, PARDON, board="1.2.3.#").state.red_tokens[0] == 3


@pytest.mark.parametrize(
    ("votes", "proposer"),
    [
        ((Punishment.TAX, Punishment.BLACKEN, Punishment.BLACKEN), 2),
        ((PARDON, Punishment.BLACKEN, Punishment.TAX), 2),
        ((Punishment.BLACKEN, Punishment.SKIP, Punishment.TAX), 1),
    ],
)
def test_most_votes_decide_then_the_first_named_and_its_proposer_picks(votes, proposer):
    table = accused(*votes)
    assert (table.state.phase, table.state.seat) == (Phase.BLACKEN_OFFENDER, proposer)


def test_each_punishment_spends_three_tokens():
    table = accused(*[Punishment.SKIP] * 6, tokens=6)
    assert (table.state.red_tokens[0], table.state.turns_to_skip[0]) == (1, 4)
    assert table.state.phase == Phase.BUY_SELL


def test_the_tax_pays_600_to_each_opponent():
    assert sentenced(Punishment.TAX, starting_money=1400).money == [100, 2000, 2000, 2000]


def test_opponents_share_what_a_ruined_player_raises_towards_the_tax():
    table = sentenced(Punishment.TAX)
    table.do(Do.SELL, *(f"{column}1" for column in "ABCDEFG"))
    table.do(Do.RESCUE)
    assert table.kinds == {Do.GIVE_UP}
    table.do(Do.GIVE_UP)
    assert table.money == [0, *[300 + (800 + 350 + 500) // 3] * 3]
    assert table.state.eliminated[0]


def test_each_opponent_picks_two_forfeited_tiles_but_none_with_a_tree():
    table = sentenced(Punishment.FORFEIT, planted=["A1", "B1"])
    table.do(Do.PICK, "C1", "D1", "E1", "F1", "G1")
    assert (table.board.split()[0], table.state.phase) == ("1122334", Phase.BUY_SELL)


def test_a_money_ban_stops_income_sales_and_red_tokens_for_three_turns():
    table = sentenced(Punishment.MONEY_BAN)
    table.pass_turns(3)
    table.do(Do.SELL, "A1")
    table.take(Do.RED_TOKEN)
    table.pass_turns(3 + 4 + 3)
    assert (table.state.round, table.money[0]) == (4, 800)
    table.pass_turns()
    assert table.money[0] == 1000


def test_a_banned_player_cannot_choose_to_gain_and_misses_a_shared_gain():
    table = Table("1.2.#", [event(Effect.GAIN, 500, Effect.EVERYONE_GAINS, 100)])
    table.state.banned_turns[0] = 2
    table.draw()
    assert table.numbers(Do.OPTION) == {1}
    table.do(Do.OPTION, 1)
    assert table.money == [300, 400]


def test_a_banned_players_forced_sale_still_pays_the_debt():
    table = Table("111.2.#", bosses=[boss(BossEffect.EVERYONE_PAYS, money=370)])
    table.state.banned_turns[0] = 3
    table.pass_turns(2)
    table.do(Do.SELL, "A1", "B1")
    assert (table.money[0], table.state.seat) == (0, 1)


def test_five_tiles_turn_black_but_none_with_a_tree():
    table = sentenced(Punishment.BLACKEN, planted=["A1"])
    assert "A1" not in table.tiles(Do.PICK)
    table.do(Do.PICK, "B1", "C1", "D1", "E1", "F1")
    assert (table.board.split()[0], table.trees) == ("1#####1", {"A1"})
    assert table.state.phase == Phase.BUY_SELL


def test_two_turns_are_skipped_with_their_income():
    table = sentenced(Punishment.SKIP)
    table.pass_turns(3 * 3)
    assert (table.state.round, table.state.seat, table.money[0]) == (4, 0, 800 + 200)


def test_a_die_roll_of_tiles_turns_black():
    table = sentenced(Punishment.BLACKEN_ROLL)
    rolled = table.state.die
    assert table.state.rolls == 1
    table.do(Do.PICK, *(f"{column}1" for column in "ABCDEF"[:rolled]))
    assert (table.state.tiles[0], table.state.phase) == (7 - rolled, Phase.BUY_SELL)
