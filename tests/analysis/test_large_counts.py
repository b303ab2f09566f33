"""Counts whose squares do not fit in 64 bits."""

import tippingpoint as tp
from tippingpoint.analysis.runner.arms import Arm
from tippingpoint.analysis.runner.sampling import Sample, pairing_of
from tippingpoint.simcore.contract.outline import Family
from tippingpoint.simcore.engine.match import Match
from tippingpoint.simcore.totals.ratios import Ratio
from tippingpoint.strategies.lineup import line_up


def test_two_arms_are_paired_exactly():
    rules, count = tp.load_rules("one-earth"), 2 * 10**9
    arm = Arm("rich", Match(rules, line_up(rules, "random"), 0))
    money = Family(name="money", title="Money", kind="mean")
    vars(arm)["ratios"] = [Ratio(money, lambda games: (games.once * count, games.once))]
    sample = Sample(arm, range(5))
    assert pairing_of(sample, sample).products == {"money": [5 * count**2, 5 * count, 5 * count, 5]}
