import numpy as np

from tippingpoint.analysis.experiments.compare.analyse import judge_variants
from tippingpoint.analysis.runner.arms import Arm, measured
from tippingpoint.analysis.runner.dispatch import play_arms
from tippingpoint.simcore.engine.match import Match
from tippingpoint.strategies.lineup import line_up


def pair(rules, changed, seeds=(0, 0)):
    baseline = Arm("before", Match(rules, line_up(rules), seeds[0]))
    return [baseline, Arm("after", Match(changed, line_up(changed), seeds[1]), baseline)]


def test_totals_do_not_depend_on_threads_chunks_or_how_the_games_are_split(rules):
    arms = pair(rules, rules.changed("projects.*.cost+=1"))
    whole = play_arms(arms, range(300), threads=1)
    assert whole[1].pairing.flipped
    assert play_arms(arms, range(300), threads=2, chunk_size=70) == whole
    parts = play_arms(arms, range(110, 300), threads=1)
    for part, earlier in zip(parts, play_arms(arms, range(110), threads=1), strict=True):
        part.add(earlier)
    assert parts == whole


def test_the_same_games_cancel_exactly_without_being_known_to(rules):
    arms = pair(rules, rules.changed("easy_prosperity_target+=1"))
    _, after = measured(arms, play_arms(arms, range(200), threads=1))
    assert not after.identical
    changes = [after.difference(metric) for metric in after.described]
    assert {change.value for change in changes if change.is_defined} == {0.0}
    assert after.difference("win_rate").high > 0


def test_independent_seeds_cover_zero_and_seldom_find_anything(rules):
    """A quick version of `benchmarks/rule_lab.py coverage`."""
    repeats, covers, alarms = 60, [], 0
    for repeat in range(repeats):
        arms = pair(rules, rules, seeds=(2 * repeat, 2 * repeat + 1))
        _, after = measured(arms, play_arms(arms, range(200), threads=1))
        alarms += bool(judge_variants([after])[0].findings)
        for metric in "win_rate", "rounds.mean", "margin.mean", "win_share.seat.1":
            covers.append(after.difference(metric).low <= 0 <= after.difference(metric).high)
    assert abs(np.mean(covers) - 0.95) < 3 * np.sqrt(0.95 * 0.05 / len(covers))
    assert alarms <= 0.05 * repeats + 2 * np.sqrt(0.05 * repeats)
