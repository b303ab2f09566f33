"""House rules in the commands, in stored runs and on their way to a cluster."""

import shutil
from pathlib import Path

import pytest

import tippingpoint as tp
from tippingpoint.analysis.runner.arms import Arm
from tippingpoint.analysis.runner.cluster.serialization import open_answer, serialize, serve
from tippingpoint.analysis.runner.dispatch import Group
from tippingpoint.simcore.engine.match import Match
from tippingpoint.strategies.lineup import line_up

from support.commands import run_command, run_json
from support.house import EXAMPLES
from support.stopping import ctrl_c_after, results_of

SAMPLE = Path(__file__).parents[2] / "samples" / "run-format-3"
QUICK = "-n", 60, "--threads", 1, "--no-report"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "carbon_tax", "green_bonds":
        shutil.copy(EXAMPLES / "one_earth" / f"{name}.py", tmp_path)


def story(*where, **variant):
    return "\n".join(tp.replay(*where, **variant)["text"])


def test_a_run_records_its_rule_and_refuses_to_replay_by_another():
    rules = tp.load_rules("one-earth", house="carbon_tax.py")
    whole = tp.simulate(rules, games=40, threads=1, out="whole")
    tp.simulate(rules, games=20, threads=1, out="part")
    assert tp.metrics(tp.resume("part", games=40, threads=1)).equals(tp.metrics(whole))
    assert whole.manifest.format == 3
    assert "House rule carbon_tax: income is" in story("part", 30)
    Path("carbon_tax.py").write_text('"""Another rule."""', "utf-8")
    with pytest.raises(tp.InputError, match=r"carbon_tax\.py has changed"):
        tp.replay("part", 30)


def test_a_format_3_run_reports_without_its_rule():
    run = tp.load_run(shutil.copytree(SAMPLE, "run"))
    assert tp.metrics(run).loc["house.fired.carbon_tax", "value"] == 1
    with pytest.raises(tp.InputError, match=r"carbon_tax\.py, which is gone"):
        tp.replay(run, 0)


def test_only_the_variant_plays_by_the_rule_that_is_tried(capsys):
    found = run_json(
        capsys, "compare", "one-earth", "--try", "house=carbon_tax.py", "--out", "out", *QUICK
    )
    assert "do not know the house rule carbon_tax" in found["warnings"][0]
    assert "House rule" not in story("out", 0)
    assert "House rule carbon_tax: income is" in story("out", 0, variant=1)


@pytest.mark.parametrize(("strategy", "is_doubted"), [("balanced", True), ("random", False)])
def test_a_verdict_says_that_heuristics_do_not_know_the_rule(capsys, strategy, is_doubted):
    tried = "house=carbon_tax.py; collapse_at=12"
    _, out, _ = run_command(capsys, "compare", "one-earth", "--try", tried, "-s", strategy, *QUICK)
    assert "lengthens the game" in out or "shortens the game" in out
    assert ("may be only because these players do not know the new rule" in out) == is_doubted


def test_a_missing_folder_is_not_said_to_hold_a_run():
    with pytest.raises(tp.InputError, match="holds no run"):
        tp.replay("missing", 0, variant=1)


def test_a_rules_own_number_is_swept_and_the_sweep_resumes():
    def sweep(out):
        rules = tp.load_rules("one-earth", house="carbon_tax.py")
        return tp.sweep(rules, {"emissions_per_tax": [2, 4]}, games=20, threads=1, out=out)

    with ctrl_c_after(30):
        sweep("stopped")
    assert results_of(tp.resume("stopped")) == results_of(sweep("whole"))
    assert story("whole", 0, variant=1) != story("whole", 0, variant=2)


def test_a_rule_that_never_fires_is_not_said_to_have_no_effect(capsys):
    tried = "house=green_bonds.py; policies.Green Bonds.copies=0"
    _, out, _ = run_command(capsys, "compare", "one-earth", "--try", tried, *QUICK)
    assert "The house rule green_bonds never fired" in out
    assert "No effect" not in out


def test_a_new_column_is_named_until_a_rule_reads_it(capsys):
    table = tp.write_rules(tp.load_rules("one-earth"), "mine") / "policies.csv"
    heading, *rows = table.read_text("utf-8").splitlines()
    table.write_text("\n".join([f"{heading},income_per_turn", *(f"{r},1" for r in rows)]), "utf-8")
    _, out, _ = run_command(capsys, "compare", "one-earth", "--try", "mine", *QUICK)
    assert "a column of numbers, income_per_turn, that nothing reads" in out
    assert "No effect" not in out
    rules = tp.load_rules("mine", house="green_bonds.py")
    assert rules.values["policies.Carbon Tax.income_per_turn"].value == 1


def test_stacked_rules_are_written_out_with_the_rules(capsys):
    houses = "--house", "carbon_tax.py", "--house", "green_bonds.py"
    run_json(capsys, "init", "one-earth", "mine", *houses, "--set", "emissions_per_tax=5")
    Path("carbon_tax.py").unlink()
    rules = tp.load_rules("mine")
    assert [each.path.stem for each in rules.game.house.plugins] == ["carbon_tax", "green_bonds"]
    assert rules.values["emissions_per_tax"].value == 5


def test_a_worker_plays_by_the_rule_without_its_file():
    rules = tp.load_rules("one-earth", house="carbon_tax.py")
    group = Group([Arm("taxed", Match(rules, line_up(rules, "balanced"), 0))])
    here, sent = group(range(20)), serialize(group)
    Path("carbon_tax.py").unlink()
    assert open_answer(serve(sent, range(20)))[0] == here
