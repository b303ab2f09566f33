from pathlib import Path

import pytest

import tippingpoint as tp
from tippingpoint.analysis.experiments.shared.factors import read_factors


@pytest.mark.parametrize(
    ("text", "settings"),
    [
        ("win_below=1..4", [1, 2, 3, 4]),
        ("win_below=5..22:5", [5, 10, 15, 20]),
        ("win_below=9, 3,3..4", [3, 4, 9]),
        ("projects.*.cost+=-1..1", [-1, 0, 1]),
        ("foreign_aid=yes,no", [True, False]),
        ("zero_floors=None,linked", ["none", "linked"]),
    ],
)
def test_the_ways_to_write_a_range(rules, text, settings):
    assert read_factors(rules, text)[0].settings == settings


def test_a_longer_race_takes_longer_and_is_charted(rules):
    result = tp.sweep(rules, {"prosperity_target": [4, 8, 12]}, games=100, metrics="rounds.mean")
    lengths = result.table.query("metric == 'rounds.mean'")
    assert list(lengths.prosperity_target) == [4, 8, 12]
    assert (lengths.low.to_numpy()[1:] > lengths.high.to_numpy()[:-1]).all()
    assert list(result.findings.metric) == ["rounds.mean"]
    assert (tp.report(result).parent / "charts/sweep-1.png").exists()


def test_forbidden_combinations_are_listed_and_skipped(command):
    vary = "--vary", "players=4..6", "--vary", "warning_from=5,900"
    code, told, _ = command("sweep", "one-earth", *vary, "-n", 20, "--metric", "win_rate", "--json")
    assert code == 0
    assert [point["settings"] for point in told["points"]] == [
        {"players": 4, "warning_from": 5},
        {"players": 5, "warning_from": 5},
    ]
    assert len(told["skipped"]) == 4
    assert "must not be above" in Path(told["report"]).read_text(encoding="utf-8")
    replayed = command("replay", told["out"], 0, "--variant", 2, "--json")[1]
    assert len(replayed["seats"]) == 5


@pytest.mark.parametrize(
    ("vary", "message"),
    [
        ([], "once, or twice"),
        (["win_below"], "which values"),
        (["win_blow=1..3"], "Did you mean 'win_below'"),
        (["win_below=8..1"], "low to high"),
        (["win_below=1..2.5"], "whole number"),
        (["win_below=1..999"], "larger steps"),
        (["win_below=0"], "None of these"),
        (["zero_floors=soft"], "must be one of"),
        (["projects.*.cost+=1", "projects.Hospital.cost=2"], "more than one"),
    ],
)
def test_bad_ranges_are_refused(rules, vary, message):
    with pytest.raises(tp.InputError, match=message):
        tp.sweep(rules, vary)
