"""examples/connect_four.py against OpenSpiel's, whose loops all stay in C++."""

import math
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import NormalDist, fmean, stdev
from typing import Any

from timing import Row, Stopwatch, ratio_row

DISAGREES = "DISAGREES"
SIMULATIONS = 1000
_OURS = Path(__file__).parents[1] / "examples" / "connect_four.py"
# The settings of OpenSpiel's own MCTS example, which include its solver for won and lost positions.
_EXPLORATION, _MEGABYTES, _SOLVE = 2.0, 1000, True
_SEED = 1
# For each of `Stopwatch.seconds`.
_ROLLOUTS, _SAMPLE, _DUELS = 50_000, 25_000, 200
_MOST_ERRORS_APART = 3
_Z = NormalDist().inv_cdf(0.975)


def _both_games() -> tuple[Any, Any, Any]:
    import tippingpoint as tp

    try:
        import pyspiel
    except ImportError:
        sys.exit("Connect Four is timed against OpenSpiel: pip install '.[bench]'")
    return tp.load_rules(_OURS), pyspiel, pyspiel.load_game("connect_four")


def _bot(pyspiel: Any, game: Any, simulations: int, rollouts: int) -> Any:
    evaluator = pyspiel.RandomRolloutEvaluator(rollouts, _SEED)
    return pyspiel.MCTSBot(
        game, evaluator, _EXPLORATION, simulations, _MEGABYTES, _SOLVE, _SEED, False
    )


def random_play(watch: Stopwatch) -> Iterator[Row]:
    rules, pyspiel, game = _both_games()
    games = watch.games_to_fill(rules, strategies="random", rows=0)
    rollouts, runs = math.ceil(_ROLLOUTS * watch.seconds), []
    # Its one simulation is so many whole games from the empty grid.
    bot = _bot(pyspiel, game, 1, rollouts)

    def both_rates() -> tuple[float, float]:
        runs.append(run := watch.play(rules, games, strategies="random", rows=0))
        began = watch.now()
        bot.mcts_search(game.new_initial_state())
        return games / run.seconds, rollouts / (watch.now() - began)

    work = "Connect Four, 2 `random`, totals only"
    yield ratio_row(work, "games", "OpenSpiel", watch.middle(both_rates), 15)

    players = [pyspiel.make_uniform_random_bot(seat, _SEED + seat) for seat in range(2)]
    first_wins, rounds = [], []
    for _ in range(max(int(_SAMPLE * watch.seconds), 1000)):
        state = game.new_initial_state()
        first_wins.append(pyspiel.evaluate_bots(state, players, _SEED)[0] > 0)
        rounds.append(math.ceil(state.move_number() / 2))
    ours = runs[0].metrics
    yield _agreement("first seat's wins", ours.loc["win_rate.seat.1"], first_wins, ".2%")
    yield _agreement("mean rounds", ours.loc["rounds.mean"], rounds, ".3f")


def _error(sample: Sequence[float]) -> float:
    return stdev(sample) / math.sqrt(len(sample))


def _agreement(what: str, ours: Any, theirs: Sequence[float], style: str) -> Row:
    error = math.hypot((ours.high - ours.low) / 2 / _Z, _error(theirs))
    apart = abs(ours.value - fmean(theirs)) / error
    return Row(
        f"Connect Four, {what}",
        format(ours.value, style),
        f"OpenSpiel: {fmean(theirs):{style}}",
        f"{apart:.1f} standard errors apart",
        f"under {_MOST_ERRORS_APART}",
        "agrees" if apart < _MOST_ERRORS_APART else DISAGREES,
    )


def search(watch: Stopwatch) -> Iterator[Row]:
    """Speed and strength come from the same games, in which each side is timed on its moves."""
    from tippingpoint.simcore.contract.actions import action, number_of
    from tippingpoint.simcore.engine.match import Match, Playthrough
    from tippingpoint.strategies.lineup import line_up

    rules, pyspiel, game = _both_games()
    match = Match(rules, line_up(rules, f"search:budget={SIMULATIONS},guided=0"), _SEED)
    Playthrough(match, 0).choose()
    bot = _bot(pyspiel, game, SIMULATIONS, 1)
    simulations: Counter[bool] = Counter()
    seconds, points = {True: 0.0, False: 0.0}, []
    for number in range(2 * math.ceil(_DUELS * watch.seconds / 2)):
        playthrough, state, our_seat = (
            Playthrough(match, number),
            game.new_initial_state(),
            number % 2,
        )
        while not state.is_terminal():
            is_ours, began = state.current_player() == our_seat, watch.now()
            if is_ours:
                column = number_of(playthrough.choose()) - 1
            else:
                tree = bot.mcts_search(state)
                column = tree.best_child().action
                simulations[False] += tree.explore_count
            seconds[is_ours] += watch.now() - began
            state.apply_action(column)
            playthrough.apply(action(0, number=column + 1))
            if playthrough.is_over != state.is_terminal():
                sys.exit(f"The two games disagree on whether this one is over:\n{state}")
        simulations[True] += playthrough.workspace.playouts
        points.append((state.returns()[our_seat] + 1) / 2)

    work = f"`search` on Connect Four, {SIMULATIONS:,} simulations a move"
    rates = simulations[True] / seconds[True], simulations[False] / seconds[False]
    yield ratio_row(work, "simulations", "MCTSBot", rates, 15)
    score, reach = fmean(points), _Z * _error(points)
    low, high = max(score - reach, 0), min(score + reach, 1)
    yield Row(
        f"Those {len(points)} games, seats alternating",
        f"{points.count(1)} won, {points.count(0.5)} drawn",
        f"MCTSBot: {points.count(0)} won",
        f"{score:.0%} ({low:.0%} to {high:.0%})",
        "50%",
        "met" if low >= 0.5 else "missed" if high < 0.5 else "too close to tell",
    )
