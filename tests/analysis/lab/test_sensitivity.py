import numpy as np
import pytest
from SALib.sample import morris, sobol

import tippingpoint as tp
from tippingpoint.analysis.experiments.sensitivity import indices as interactions
from tippingpoint.analysis.experiments.sensitivity.procedure import _every_factor
from tippingpoint.analysis.experiments.shared.factors import around
from tippingpoint.simcore.rules.columns import Decimal

UNREAD = "easy_prosperity_target"


def test_by_default_every_number_and_ruling_is_tried(rules):
    factors = {factor.path: factor for factor in _every_factor(rules)}
    cost = rules.values["projects.Hospital.cost"].value
    assert factors["projects.Hospital.cost"].settings == [cost - 1, cost, cost + 1]
    assert "max_rounds" not in factors
    for path, each in rules.values.items():
        assert not each.declared.ruling or len(factors[path].settings) > 1


@pytest.mark.parametrize(
    ("now", "tried"), [("1.5", ["1.35", "1.5", "1.65"]), (2, ["1.8", 2]), (0, [0])]
)
def test_a_decimal_is_stepped_by_a_tenth_of_itself_within_its_range(now, tried):
    assert around("tax", now, Decimal(description="Tax.", low=0, high=2), 1).settings == tried


def test_an_effect_that_comes_from_stalled_games_says_so():
    rules = tp.load_rules("one-earth", mode="advanced")
    hoarding, ending = (
        tp.sensitivity(rules, vary, games=200).findings["text"]
        for vary in ("currency_per_point=1", "projects_per_turn=1")
    )
    assert "of games then stall" in hoarding[0]
    assert "stall" not in ending[0]


def test_a_planted_value_ranks_first_and_an_unread_one_shows_nothing(rules):
    vary = ["prosperity_target", UNREAD, "refresh_cost", "criticals_reset"]
    result = tp.sensitivity(
        rules.changed("prosperity_target=7"), vary, games=300, metrics="rounds.mean"
    )
    table = result.table
    assert (table.path[0], table.verdict[0]) == ("prosperity_target", "matters")
    unread = table[table.path == UNREAD]
    assert len(unread) == 2
    assert not unread.difference.any()
    assert not unread.games_changed.any()
    assert (tp.report(result).parent / "charts/tornado-1.png").exists()


@pytest.mark.parametrize(("method", "samples"), [("morris", 16), ("sobol", 32)])
def test_values_moved_together_are_ranked(rules, method, samples):
    vary = ["prosperity_target=3,15", UNREAD]
    result = tp.sensitivity(
        rules, vary, method=method, samples=samples, games=20, metrics="rounds.mean"
    )
    assert list(result.table.path) == ["prosperity_target", UNREAD]
    assert result.table.low[0] > 0
    assert result.table["index"][1] == 0
    page = tp.report(result).with_suffix(".md").read_text("utf-8")
    assert (result.folder / "charts/indices-1.png").exists()
    verb = "typically moves it by" if method == "morris" else "has a hand in"
    assert f"target {verb}" in page


@pytest.mark.parametrize("method", interactions.METHODS)
def test_an_interaction_is_found_and_pure_noise_is_not(method):
    """Factors 0 and 1 interact, 2 acts alone, and 3 only stirs the noise."""
    problem = interactions.problem_of(4)
    if method == "morris":
        factors, analyse = morris.sample(problem, 200, seed=1), interactions.morris_indices
    else:
        factors = sobol.sample(problem, 2048, calc_second_order=False, seed=1)
        analyse = interactions.sobol_indices
    a, b, c, _, _ = factors.T
    noise = np.random.default_rng(1).normal(0, 0.05, len(a))
    _, indices = analyse("abcd", factors, 8 * (a - 0.5) * (b - 0.5) + 2 * c + noise, 0.01)
    assert [index.entangled for index in indices] == [True, True, False, False]
    assert [index.total.low > 0 for index in indices] == [True, True, True, False]
    assert indices[3].total.value > 0


def test_a_design_with_a_forbidden_corner_is_refused(rules):
    with pytest.raises(tp.InputError, match="narrow the ranges"):
        tp.sensitivity(rules, ["warning_from=5,900", "win_below"], method="morris")
