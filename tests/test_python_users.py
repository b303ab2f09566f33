"""The package as it is used from a script or a notebook."""

import os
import pickle
import sys
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import pytest

import tippingpoint as tp

FEW = {"games": 6, "threads": 1, "strategies": "random"}
EXAMPLES = Path(__file__).parents[1] / "examples"


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def compared():
    return tp.compare("one-earth", "refresh_cost=1", **FEW)


def test_numpy_integers_a_path_and_none_are_arguments_like_any_other():
    Path("mine.toml").write_text('base = "random"')
    rules = tp.load_rules("one-earth", players=np.int64(3), changes=None)
    given = {"seed": np.int64(7), "games": np.int32(6), "threads": np.int8(1), "roles": None}
    run = tp.simulate(rules, strategies=Path("mine.toml"), **given)
    assert run.totals == tp.simulate(rules, **FEW | {"strategies": "mine.toml"}, seed=7).totals
    assert tp.compare(rules, "refresh_cost=1", strategies=[Path("mine.toml")], **given).arms


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(tmp_path / "home"))
    assert tp.simulate("one-earth", out="~/res", **FEW).folder == tmp_path / "home" / "res"
    assert len(tp.load_run("~/res").scan("games").collect()) == 6
    assert not Path("~").exists()


def test_results_survive_a_change_of_directory(compared, tmp_path):
    run, opened = tp.simulate("one-earth", out="run", **FEW), tp.Experiment(compared.folder)
    games = run.scan("games")
    Path("elsewhere").mkdir()
    os.chdir("elsewhere")
    tp.simulate("one-earth", out="run", **FEW | {"games": 2})
    assert run.folder == tmp_path / "run"
    assert len(games.collect()) == len(run.scan("games").collect()) == opened.arms[0].games == 6
    assert tp.resume(run, games=8, threads=1).folder == tmp_path / "run"


@pytest.mark.parametrize(
    ("source", "changes"),
    [
        ("climatic-crisis", "sale_price+=1"),
        (EXAMPLES / "village.py", "buildings.Farm.cost=1"),
        ("one-earth", "house=rule.py"),
    ],
)
def test_a_rule_set_can_be_pickled(source, changes):
    Path("rule.py").write_text((EXAMPLES / "house_rules/one_earth/catch_up.py").read_text("utf-8"))
    rules = tp.load_rules(source, changes=changes)
    again = pickle.loads(pickle.dumps(rules))
    assert (again.game, again.signature, repr(again)) == (rules.game, rules.signature, repr(rules))


def test_results_can_be_pickled(compared):
    assert compared.findings is not None
    assert pickle.loads(pickle.dumps(compared)).design == compared.design
    run = tp.simulate("one-earth", **FEW)
    assert pickle.loads(pickle.dumps(run)).totals == run.totals


def test_an_experiment_has_the_metrics_of_each_variant(compared):
    alone = tp.simulate(tp.load_rules("one-earth", changes="refresh_cost=1"), **FEW)
    assert tp.metrics(compared).loc["refresh_cost=1"].equals(tp.metrics(alone))
    assert tp.win_rates(compared.folder).loc["refresh_cost=1"].equals(tp.win_rates(alone))


def test_a_forked_process_is_refused_only_what_would_hang(monkeypatch):
    run, child = tp.simulate("one-earth", **FEW), os.getpid() + 1
    monkeypatch.setattr(os, "getpid", lambda: child)
    for hanging in lambda: tp.simulate("one-earth", out="new", **FEW), lambda: run.scan("games"):
        with pytest.raises(tp.InputError, match=r'get_context\("spawn"\)'):
            hanging()
    assert not Path("new").exists()
    assert tp.simulate("one-earth", rows=0, **FEW).totals == run.totals


def test_a_notebook_gets_a_bar_and_results_that_display_themselves(compared, monkeypatch):
    monkeypatch.setattr("rich.console._is_jupyter", lambda: True)
    monkeypatch.setitem(sys.modules, "IPython.display", ipython := Mock())
    run = tp.simulate("one-earth", **FEW | {"strategies": "<b>=random"})
    assert '<progress value="0" max="6">' in ipython.display.call_args.args[0]["text/html"]
    assert ipython.display.return_value.update.call_args.args[0]["text/html"] == ""
    assert "6 simulated games" in run._repr_html_()
    assert "&lt;b&gt;" in tp.load_run(run.folder)._repr_html_()
    assert "<table>" in compared._repr_html_()
