import re
import shutil
from pathlib import Path

import numpy as np
import pytest

import tippingpoint as tp
from tippingpoint.analysis.experiments.run.why import WHY, kept_explanation
from tippingpoint.analysis.experiments.shared.reasons.contrast import contrast
from tippingpoint.analysis.experiments.shared.reasons.explaining import explanation_of
from tippingpoint.analysis.experiments.shared.reasons.patterns import Inquiry
from tippingpoint.analysis.experiments.shared.reasons.present import why_section
from tippingpoint.analysis.experiments.shared.reasons.quantities import END, quantities_of
from tippingpoint.analysis.experiments.shared.reasons.sample import sample_of
from tippingpoint.analysis.experiments.shared.reasons.stored import Explanation
from tippingpoint.analysis.inspection.replay import replay_document
from tippingpoint.analysis.reports.document import Exhibit
from tippingpoint.analysis.runner.setup import SetUp
from tippingpoint.simcore.engine.executor import Executor
from tippingpoint.simcore.engine.match import Match, Playthrough

from support.commands import run_json
from support.game_files import EXAMPLES

TESTS = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def _no_charts(monkeypatch):
    monkeypatch.setattr(Exhibit, "image", None)


def watched(rules, games, seed=0):
    return sample_of(SetUp(rules, (), (), seed).match, range(games), Executor(1))


def test_a_sample_holds_what_stepping_from_python_sees(desert):
    sample = watched(desert("thirst=1"), 30)
    counted = {
        each.subject.title: each for each in quantities_of(sample) if each.subject.kind != "supply"
    }
    for game in range(30):
        played, drinks, water = Playthrough(sample.match, game), [0, 0, 0], {0: 8}
        while not played.is_over:
            before, action = played.step()
            drinks[before.seat] += action == 1 and before.round <= 3
            water[before.round] = played.state.water
        assert counted["drink"].after(3)[game].tolist() == drinks
        assert {at: counted["water"].after(at)[game, 0] for at in water} == water
        assert counted["miles"].after(END)[game].tolist() == played.state.miles[:]


def test_the_policy_shortage_is_found_and_confirmed(earth, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("tippingpoint.analysis.experiments.explain.levers._MOST_SCREENED", 4)
    found = run_json(capsys, "explain", earth.folder, "-n", 3000, "--out", tmp_path, "--threads", 1)
    (shortage,) = (each for each in found["findings"][:3] if "supply of policies" in each["text"])
    assert shortage["change"] == "policies.*.copies=2"
    assert shortage["verdict"] == "confirmed by experiment"
    assert shortage["after"] < shortage["before"] / 5
    assert not any("_" in each["pattern"] for each in found["findings"] if each["pattern"])
    assert list(tp.findings(tmp_path)["text"]) == [each["text"] for each in found["findings"]]


def test_a_planted_supply_is_found_with_the_rule_that_sets_it(thirsty, tmp_path):
    table = tp.explain(thirsty, games=4000, threads=1, out=tmp_path).table
    (water,) = table[table["text"].str.contains("supply of water")].to_dict("records")
    assert (water["change"], water["verdict"]) == ("barrels=8", "confirmed by experiment")
    assert "correlation" in table["text"].iloc[-1]


def test_a_planted_card_is_found_and_forbidding_it_costs_wins(tmp_path):
    rules = tp.load_rules(EXAMPLES / "village.py", changes="buildings.Inn.points=12")
    run = tp.simulate(rules, games=100, threads=1, out=tmp_path / "run")
    first = tp.explain(run, games=2000, threads=1, out=tmp_path / "why").table.iloc[0]
    assert "build Inn at least" in first["text"]
    assert first["after"] < first["before"] / 2


@pytest.mark.parametrize("lottery", [False, True])
def test_a_game_of_pure_luck_gets_no_reasons(desert, lottery):
    rules = desert(f"lottery={lottery}")
    found = [explanation_of(watched(rules, 1000, seed), 0) for seed in range(10)]
    assert all(len(each.questions) == 2 and each.pure_luck != lottery for each in found)
    # At 5% a run, three of ten would come up once in a hundred tries.
    assert sum(any(q.reasons for q in each.questions) for each in found) <= 2


def test_outcomes_drawn_from_a_hat_seldom_get_a_reason():
    sample, chance = watched(tp.load_rules("one-earth"), 600), np.random.default_rng(0)
    quantities, every = quantities_of(sample), np.ones(600, bool)
    inquiries = (
        Inquiry(sample, quantities, chance.random((600, 1)) < 0.15, every, False) for _ in range(20)
    )
    assert sum(bool(each.reasons(0.05)) for each in inquiries) <= 3


def test_a_contrast_covers_its_true_value_despite_a_confounder():
    chance, covered, tries = np.random.default_rng(0), 0, 400
    for _ in range(tries):
        strata = chance.integers(2, size=(500, 1))
        flags = chance.random((500, 1)) < 0.2 + 0.6 * strata
        outcomes = chance.random((500, 1)) < 0.1 + 0.4 * strata + 0.1 * flags
        _, low, high = contrast(flags, outcomes, strata, 0.05)
        covered += low < 0.1 < high
    assert covered / tries == pytest.approx(0.95, abs=3 * (0.95 * 0.05 / tries) ** 0.5)


def test_a_roles_points_by_source_add_up_to_its_score():
    sample = watched(tp.load_rules("one-earth", mode="advanced"), 200)
    profiles = [each for each in explanation_of(sample, 0).profiles if each.grouping == "role"]
    assert [each.label for each in profiles] == list(sample.match.rules.roles)
    for role, profile in enumerate(profiles):
        score = sample.played.score[sample.played.role == role].mean()
        assert sum(own for own, _ in profile.points.values()) == pytest.approx(score)


def test_one_ending_or_one_seat_can_be_asked_about(thirsty, tmp_path):
    arrived = tp.explain(thirsty, ending="arrived", games=2000, threads=1, out=tmp_path / "a")
    assert set(arrived.table["metric"]) == {"end.arrived"}
    seat = tp.explain(thirsty, who=1, games=2000, threads=1, out=tmp_path / "b")
    assert seat.findings["text"][0].startswith("Seat 1 ")
    with pytest.raises(tp.InputError, match="no seat or role called '4'"):
        tp.explain(thirsty, who=4, out=tmp_path / "c")
    assert not (tmp_path / "c").exists()


def test_a_report_says_why_and_plays_for_it_only_once(thirsty, tmp_path, monkeypatch):
    folder = shutil.copytree(thirsty.folder, tmp_path / "run")
    text = tp.report(folder, threads=1).with_suffix(".md").read_text("utf-8")
    assert "supply of water" in text.partition("## Why")[2].partition("\n## ")[0]
    linked = re.findall(r"\| (\w+) in round (\d+)\..*tippingpoint replay \. (\d+)", text)
    assert {ending for ending, _, _ in linked} == {"Arrived", "Buried"}
    for ending, rounds, game in linked:
        told = replay_document(folder, int(game))
        assert (told["end"], told["rounds"]) == (ending.lower(), int(rounds))
    with monkeypatch.context() as patch:
        patch.setattr(Match, "play", lambda *_: pytest.fail("played again"))
        assert tp.report(folder).with_suffix(".md").read_text("utf-8") == text
    assert kept_explanation(tp.resume(folder, games=1100, threads=1)) is None


def test_a_report_outlives_its_game_file(tmp_path, caplog):
    game = Path(shutil.copy(TESTS / "support" / "desert.py", tmp_path))
    run = tp.simulate(game, games=50, threads=1, out=tmp_path / "run")
    game.unlink()
    assert "## Why" not in tp.report(run).with_suffix(".md").read_text("utf-8")
    assert "which is gone" in caplog.text
    assert not (run.folder / WHY).exists()
    assert tp.find(run).attrs["matching"] == 50
    with pytest.raises(tp.InputError, match="which is gone"):
        tp.explain(run, out=tmp_path / "why")


def test_format_1_explanations_still_read(tmp_path):
    shutil.unpack_archive(TESTS / "samples" / "explain-format-1.zip", tmp_path)
    stored = tp.Experiment(tmp_path)
    assert "policies.*.copies=2" in list(stored.table["change"])
    kept = Explanation.model_validate_json((TESTS / "samples" / "why-format-1.json").read_bytes())
    assert "supply of policies" in why_section(kept, stored.design.outlines[0]).points[0]
