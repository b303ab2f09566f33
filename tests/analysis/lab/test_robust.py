import shutil
from collections import Counter
from functools import cache
from pathlib import Path

import numpy as np
import pytest

import tippingpoint as tp
from tippingpoint.analysis.experiments.shared.robustness import play as robust
from tippingpoint.analysis.experiments.shared.robustness import present
from tippingpoint.analysis.experiments.shared.robustness.analyse import Claim
from tippingpoint.analysis.experiments.shared.robustness.present import (
    ranking_sentence,
    unlike_the_rules,
    with_robustness,
)
from tippingpoint.analysis.experiments.shared.robustness.redrawing import Guesses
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
            plausible, declared = rules.values[each].plausible, rules.values[each].declared
            if not getattr(declared, "follows", None):
                assert min(plausible) <= before[each].value <= max(plausible)


@cache
def draws_of(game):
    values = tp.load_rules(game).values
    guesses = Guesses({path: each for path, each in values.items() if each.plausible})
    chance = np.random.default_rng(1)
    return values, [guesses.redrawn(chance) for _ in range(400)]


def moves_of(game, path):
    values, draws = draws_of(game)
    return np.array([draw[path] - values[path].value for draw in draws])


@pytest.mark.parametrize("game", ["one-earth", "climatic-crisis"])
def test_every_redrawn_deck_keeps_its_size(game):
    by_deck = Counter()
    for path in draws_of(game)[1][0]:
        if path.endswith(".copies"):
            assert moves_of(game, path).any()
            by_deck[path.partition(".")[0]] += moves_of(game, path)
    assert by_deck
    assert not any(total.any() for total in by_deck.values())


@pytest.mark.parametrize(
    ("game", "path"),
    [
        ("one-earth", "projects.Airport.cost"),
        ("one-earth", "projects.Stadium.emissions"),
        ("one-earth", "warnings.Heat Wave.everyone"),
        ("climatic-crisis", "boss_events.Oil Spill.tiles"),
    ],
)
def test_a_redrawn_number_is_ours_on_average(game, path):
    moves = moves_of(game, path)
    assert abs(moves.mean()) < 4 * moves.std() / np.sqrt(len(moves))


def test_a_price_is_redrawn_with_what_its_card_does():
    gain, dirt, cost = (
        moves_of("one-earth", f"projects.Airport.{column}")
        for column in ("prosperity", "emissions", "cost")
    )
    slopes = np.linalg.lstsq(np.column_stack([gain, dirt]), cost)[0]
    assert slopes == pytest.approx([2.6, -1.0], abs=0.35)
    assert np.corrcoef(gain, dirt)[0, 1] > 0.5


def test_one_earths_stand_ins_lie_among_their_plausible_sets(monkeypatch):
    monkeypatch.setattr(robust, "DRAWS", 40)
    run = tp.simulate("one-earth", games=400, robust=True)
    own, checked = tp.metrics(run)["value"], tp.Experiment(run.folder / "robust").result.robustness
    for metric in "win_rate", "rounds.mean":
        low, high = np.percentile(checked.across(metric), [20, 80])
        assert low < own[metric] < high


def test_a_finding_that_rests_on_one_guess_names_it(rules, monkeypatch):
    monkeypatch.setattr(robust, "DRAWS", 30)
    result = tp.Experiment(tp.simulate(rules, games=1, robust=True).folder / "robust")
    path = "warnings.Coastal Flooding.everyone"
    luck = np.random.default_rng(0).normal(0, 0.1, len(result.arms))
    place = result.design.parameters["robust"]["redrawn"].index(path)

    def excess(arm):
        if "values" not in arm.tags:
            return Estimate()
        size = arm.tags["values"][place] - rules.values[path].value + luck[arm.number]
        return Estimate(size, size - 0.2, size + 0.2)

    finding = Statement("win_rate", "Planted.", 1.0)
    text = with_robustness(
        result.result.robustness,
        finding,
        Claim("win_rate", excess, 0.5),
        result.design.rules.titles,
    ).text
    assert "not for" in text
    assert text.endswith("our guess for the effect on every player of Coastal Flooding.")


def test_rules_unlike_every_card_set_are_pointed_out(rules, monkeypatch):
    monkeypatch.setattr(robust, "DRAWS", 10)
    result = tp.Experiment(tp.simulate(rules, games=5, robust=True).folder / "robust")
    sets = result.result.robustness.card_sets
    assert unlike_the_rules(sets, sets[0]) == []
    slow = {"rounds.mean": Estimate(100, 99, 101), "win_rate": Estimate(0.5, 0, 1)}
    (caution,) = unlike_the_rules(sets, slow)
    assert "gives shorter games than these rules" in caution


def test_a_comparison_warns_when_its_card_sets_are_unlike_the_rules(rules, monkeypatch):
    monkeypatch.setattr(robust, "DRAWS", 10)
    free = {path: 0 for path in rules.values if path.startswith("projects") and "cost" in path}
    monkeypatch.setattr(Guesses, "redrawn", lambda self, chance: free)
    result = tp.compare(rules, "refresh_cost=3", games=100, robust=True)
    assert any("card set gives shorter games" in note for note in result.document.notes)


def test_a_study_warns_of_the_one_sided_card_sets_that_it_was_stored_with(tmp_path, monkeypatch):
    monkeypatch.setattr(present, "FEWEST_SETS", 5)
    shutil.unpack_archive(Path(__file__).parents[2] / "samples" / "study-format-1.zip", tmp_path)
    notes = tp.Experiment(tmp_path).document.notes
    assert any("card set gives shorter games" in note for note in notes)
