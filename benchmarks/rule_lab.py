"""The rule lab's measurements that are too slow for the tests.

python benchmarks/rule_lab.py coverage    how often intervals cover the truth, and false alarms
python benchmarks/rule_lab.py saving      what playing in step saves on each card's cost
"""

import argparse
import statistics
from collections import Counter
from collections.abc import Iterable

import tippingpoint as tp
from tippingpoint.analysis.experiments.compare.analyse import judge_variants
from tippingpoint.analysis.runner.arms import Arm, measured
from tippingpoint.analysis.runner.dispatch import play_arms
from tippingpoint.analysis.statistics.effects import main_metrics
from tippingpoint.analysis.statistics.measured import Measured, typical_saving
from tippingpoint.simcore.engine.executor import thread_count
from tippingpoint.simcore.engine.match import Match
from tippingpoint.simcore.rules.paths import join_path
from tippingpoint.strategies.lineup import line_up


def played(sides: Iterable[tuple[tp.RuleSet, int]], games: int) -> list[Measured]:
    """Each rule set and seed after the first, paired with the first."""
    first, *others = (Match(rules, line_up(rules), seed) for rules, seed in sides)
    arms = [baseline := Arm("", first), *(Arm("", match, baseline) for match in others)]
    return measured(arms, play_arms(arms, range(games), thread_count(None)))[1:]


def coverage(rules: tp.RuleSet, repeats: int, games: int, change: str | None) -> None:
    """With no change the seeds are independent and the truth is 0. With one, they are paired."""
    variant = rules.changed(change or ())
    (long,) = played([(rules, 0), (variant, 0)], games * repeats // 2 if change else games)
    metrics = [
        *main_metrics(long),
        "rounds.median",
        "margin.mean",
        "win_rate.seat.1",
        "win_share.seat.1",
    ]
    truth = {metric: long.difference(metric).value for metric in metrics}
    covered, alarms = Counter[str](), 0
    for repeat in range(1, repeats + 1):
        (arm,) = played([(rules, 2 * repeat), (variant, 2 * repeat + (not change))], games)
        for metric in metrics:
            _, low, high = arm.difference(metric)
            covered[metric] += low <= truth[metric] <= high
        alarms += not change and bool(judge_variants([arm])[0].findings)
    for metric in metrics:
        print(f"{metric:24}{covered[metric] / repeats:7.1%}  (value {long[metric].value:.4f})")
    if not change:
        print(f"Comparisons with any finding: {alarms / repeats:.1%}")


def saving(rules: tp.RuleSet, games: int, deck: str) -> None:
    names = rules.names(deck)
    dearer = (rules.changed(f"{join_path(deck, name)}.cost+=1") for name in names)
    arms = played(((each, 0) for each in (rules, *dearer)), games)
    savings = {name: typical_saving([arm]) for name, arm in zip(names, arms, strict=True)}
    for name in sorted(savings, key=lambda name: savings[name]):
        print(f"{name:28}{savings[name]:6.1f}")
    print(f"Median: {statistics.median(savings.values()):.1f} times fewer games")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study", choices=["coverage", "saving"])
    parser.add_argument("--rules", default="one-earth")
    parser.add_argument("--repeats", type=int, default=1_000)
    parser.add_argument("--games", type=int, help="for each rule set")
    parser.add_argument("--change", help="measure the coverage of this paired change instead")
    parser.add_argument("--deck", default="projects")
    asked = parser.parse_args()
    rules = tp.load_rules(asked.rules)
    if asked.study == "coverage":
        coverage(rules, asked.repeats, asked.games or 1_000, asked.change)
    else:
        saving(rules, asked.games or 10_000, asked.deck)


if __name__ == "__main__":
    main()
