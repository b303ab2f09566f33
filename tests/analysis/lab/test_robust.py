import numpy as np
import pytest

import tippingpoint as tp
from tippingpoint.analysis.experiments.shared.robustness import play as robust
from tippingpoint.analysis.experiments.shared.robustness.analyse import Claim
from tippingpoint.analysis.experiments.shared.robustness.present import (
    ranking_sentence,
    unlike_the_rules,
    with_robustness,
)
from tippingpoint.analysis.experiments.shared.variants import read_variant
from tippingpoint.analysis.reports.document import Statement
from tippingpoint.analysis.runner.setup import SetUp
from tippingpoint.analysis.statistics.intervals import Estimate


@pytest.fixture(autouse=True)
def _few_draws(monkeypatch):
    monkeypatch.setattr(robust, "DRAWS", 4)


def a_guess(rules):
    return next(
        path
        for path, each in rules.values.items()
        if path.endswith(".cost") and each.plausible and each.value > 2
    )


def test_a_planted_effect_holds_everywhere(rules):
    result = tp.compare(rules, "prosperity_target=3", games=60, robust=True)
    text = result.findings.set_index("metric").text["rounds.mean"]
    assert "holds for 4 of 4 plausible card sets. It holds for all 3 other kinds of table." in text
    assert len(tp.replay(result, 0, variant=int(result.tables["robustness"].variant[0])))


def test_a_run_marks_its_findings_whenever_it_is_opened(rules):
    head_start = rules.changed("starting_currency.seat.1=200;prosperity_target=8")
    run = tp.simulate(head_start, games=150, robust=True)
    text = tp.findings(run.folder).set_index("metric").text["win_share.seat.1"]
    assert "holds for 4 of 4 plausible card sets" in text
    assert text.endswith("Seat 1 comes out highest in 4 of the 4 card sets.")
    checked = tp.Experiment(run.folder / "robust").result.robustness
    ranking = ranking_sentence(checked, "win_share.seat.2", highest=True)
    assert ranking == "Seat 2 comes out highest in 0 of the 4 card sets (Seat 1 in 4)."


@pytest.mark.parametrize(("change", "is_held"), [("=0", True), ("+=1", False)])
def test_draws_stay_plausible_and_keep_the_tweak(rules, change, is_held):
    path = a_guess(rules)
    check = robust.RobustnessCheck(SetUp(rules, (), (), 0), 9, [read_variant(rules, path + change)])
    assert (path in check.parameters["held"]) == is_held
    for arm in check.arms[1:8:2]:
        before, after = arm.against.match.rules.values, arm.match.rules.values
        assert [each for each in before if before[each].value != after[each].value] == [path]
        assert after[path].value == (0 if is_held else before[path].value + 1)
        moved = [each for each in before if before[each].value != rules.values[each].value]
        assert len(moved) > 10
        for each in moved:
            plausible = rules.values[each].plausible
            assert min(plausible) <= before[each].value <= max(plausible)


def test_a_finding_that_rests_on_one_guess_names_it(rules, monkeypatch):
    monkeypatch.setattr(robust, "DRAWS", 30)
    result = tp.Experiment(tp.simulate(rules, games=1, robust=True).folder / "robust")
    path, luck = a_guess(rules), np.random.default_rng(0).normal(0, 0.1, len(result.arms))
    place = result.design.parameters["robust"]["redrawn"].index(path)

    def excess(arm):
        if "values" not in arm.tags:
            return Estimate()
        size = arm.tags["values"][place] - rules.values[path].value + luck[arm.number]
        return Estimate(size, size - 0.2, size + 0.2)

    finding = Statement("win_rate", "Planted.", 1.0)
    text = with_robustness(result.result.robustness, finding, Claim("win_rate", excess, 0.5)).text
    assert "not for" in text
    assert text.endswith(f"It depends on our guess for {path}.")


def test_rules_unlike_every_card_set_are_pointed_out(rules, monkeypatch):
    monkeypatch.setattr(robust, "DRAWS", 10)
    result = tp.Experiment(tp.simulate(rules, games=5, robust=True).folder / "robust")
    robustness = result.result.robustness
    assert unlike_the_rules(robustness, robustness.draws[0]) == []
    slow = {"rounds.mean": Estimate(100, 99, 101), "win_rate": Estimate(0.5, 0, 1)}
    (caution,) = unlike_the_rules(robustness, slow)
    assert "gives shorter games than these rules" in caution
