"""The example games, against answers worked out in other ways."""

import math
from functools import cache

import numpy as np
import pytest

import tippingpoint as tp
from tippingpoint.simcore.contract.actions import action, number_of
from tippingpoint.simcore.engine.match import Match, Playthrough
from tippingpoint.strategies.lineup import line_up

from support.game_files import EXAMPLES


def match_of(example, strategies=(), **changes):
    rules = tp.load_rules(EXAMPLES / example, changes=changes)
    return Match(rules, line_up(rules, strategies), 1)


def first_seat_wins(target, at):
    """The exact chance, when both players hold at `at` or as soon as that would win."""

    @cache
    def turn(enough):
        """The chance of banking each total. The rest is the chance of a 1."""
        reach = [1.0] + [0.0] * (enough + 5)
        for total in range(enough):
            for die in range(2, 7):
                reach[total + die] += reach[total] / 6
        return {total: reach[total] for total in range(enough, enough + 6)}

    @cache
    def by_banking(mine, theirs):
        totals = turn(min(at, target - mine))
        wins = sum(
            chance * (1 if mine + total >= target else 1 - mover_wins(theirs, mine + total))
            for total, chance in totals.items()
        )
        return wins, 1 - sum(totals.values())

    def mover_wins(mine, theirs):
        # p = a + bust * (1 - q), and q = b + their_bust * (1 - p), solved for p.
        (a, bust), (b, their_bust) = by_banking(mine, theirs), by_banking(theirs, mine)
        return (a + bust * (1 - b - their_bust)) / (1 - bust * their_bust)

    return mover_wins(0, 0)


def test_the_exact_answer_is_right_where_it_is_obvious():
    assert first_seat_wins(1, 20) == pytest.approx(6 / 7)


@pytest.mark.parametrize(("target", "at"), [(100, 20), (1, 20), (30, 8)])
def test_pigs_first_seat_wins_as_often_as_it_should(target, at):
    games, exact = 200_000, first_seat_wins(target, at)
    wins = match_of("pig.py", f"hold:at={at}", target=target).play(range(games)).outcomes["win"]
    assert (wins.sum(axis=1) == 1).all()
    assert abs(wins[:, 0].mean() - exact) < 4 * math.sqrt(exact * (1 - exact) / games)


@pytest.mark.parametrize("strategy", ["hold", "random"])
def test_pig_at_its_highest_target_neither_stalls_nor_wraps(strategy):
    (outcome,) = match_of("pig.py", strategy, target=1_000_000).play(range(1)).outcomes
    assert 1_000_000 <= outcome["score"][outcome["win"]].item() < 1_000_200


def test_two_targets_meet_the_same_dice():
    short, long = (match_of("pig.py", target=target).play(range(2000)) for target in (90, 100))
    assert (short.outcomes["win"] == long.outcomes["win"]).all(axis=1).mean() > 0.8


def has_line(grid, columns, rows):
    return any(
        all((column + across * step, row + up * step) in grid for step in range(4))
        for column in range(1, columns + 1)
        for row in range(rows)
        for across, up in ((1, 0), (0, 1), (1, 1), (1, -1))
    )


@pytest.mark.parametrize(("columns", "rows"), [(7, 6), (9, 6), (4, 4)])
def test_connect_four_agrees_with_a_grid_of_cells(columns, rows):
    match = match_of("connect_four.py", ["random", "tactical"], columns=columns, rows=rows)
    for game in range(25):
        playthrough, discs, heights = Playthrough(match, game), (set(), set()), [0] * (columns + 1)
        lines = [False, False]
        while not any(lines) and sum(heights) < columns * rows:
            assert not playthrough.is_over
            seat, column = sum(heights) % 2, number_of(playthrough.step()[1])
            open_columns = [each for each in range(1, columns + 1) if heights[each] < rows]
            assert list(map(number_of, playthrough.options)) == open_columns
            discs[seat].add((column, heights[column]))
            heights[column] += 1
            lines[seat] = has_line(discs[seat], columns, rows)
        assert playthrough.is_over
        assert playthrough.outcome().win[:2] == lines
        assert playthrough.state.round == (sum(heights) + 1) // 2


@pytest.mark.parametrize(("drops", "best"), [((1, 7, 1, 7, 1, 7), 1), ((1, 7, 1, 7, 2, 7), 7)])
def test_the_connect_four_player_wins_or_else_blocks(drops, best):
    playthrough = Playthrough(match_of("connect_four.py"), 0)
    for column in drops:
        playthrough.apply(action(0, number=column))
    assert number_of(playthrough.choose()) == best


def test_a_game_files_curves_and_metrics_are_its_states_fields(tmp_path):
    run = tp.simulate(EXAMPLES / "village.py", games=30, out=tmp_path)
    finals = [tp.replay(run, game)["state"].iloc[-1] for game in range(30)]
    metrics = tp.metrics(run)["value"]
    assert metrics["sales.mean"] == pytest.approx(np.mean([each["sales"] for each in finals]))
    coins = np.mean([each["coins"][1] for each in finals])
    assert metrics["coins.mean.seat.2"] == pytest.approx(coins)
    last_round = run.scan("rounds").collect().filter(round=10)
    assert list(last_round["income_3"]) == [each["income"][2] for each in finals]
