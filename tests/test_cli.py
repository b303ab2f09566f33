import logging
import subprocess
import sys
from types import SimpleNamespace

import pytest

import tippingpoint as tp
from tippingpoint.analysis.reports.streams import LogPrinter
from tippingpoint.analysis.runner.folders import name_for_folders
from tippingpoint.analysis.runner.request import read_game_count
from tippingpoint.simcore.compiled import kernels
from tippingpoint.simcore.engine.match import Match

from support.commands import run_command, run_json


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_command_says_only_once_that_it_compiles(capsys):
    printer = LogPrinter()
    for name, text in (kernels.log.name, "A"), ("tippingpoint", "B"), (kernels.log.name, "C"):
        printer.handle(logging.makeLogRecord({"name": name, "msg": text}))
    assert capsys.readouterr().err.split() == ["A", "B"]


@pytest.mark.parametrize(
    ("file", "title", "name"),
    [("pig", "Hog", "pig"), ("game", "Salt/Silk: Café", "salt-silk-café"), ("game", "?", "game")],
)
def test_folders_are_named_after_the_game(file, title, name):
    assert name_for_folders(SimpleNamespace(name=file, title=title)) == name


def test_help_loads_no_heavy_library_and_a_users_modules_shadow_nothing(tmp_path):
    for name in "analysis", "strategies", "simcore", "cli":
        (tmp_path / f"{name}.py").write_text("raise SystemExit('the wrong module')")
    script = (
        "import sys, tippingpoint.cli\n"
        "try: tippingpoint.cli.main(['--help'])\n"
        "except SystemExit: print({'numba', 'pandas', 'matplotlib', 'scipy'} & set(sys.modules))\n"
        "print(tippingpoint.load_rules('one-earth').players, callable(tippingpoint.simulate))"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    assert done.stdout.splitlines()[-2:] == ["set()", "4 True"]


def test_every_public_name_exists_and_is_documented():
    assert set(tp._HOMES) <= set(tp.__all__)
    assert all(getattr(tp, name).__doc__ for name in tp.__all__)


def test_games_and_rules_list_what_there_is(capsys):
    assert "free-rider" in run_command(capsys, "games", "--weights")[1]
    assert "projects.Coal Power Plant.cost" in run_command(capsys, "rules", "one-earth")[1]
    values = run_json(capsys, "rules", "one-earth", "-p", 5)["values"]
    assert (values["prosperity_target"]["value"], values["prosperity_target"]["source"]) == (
        17,
        "rulebook",
    )
    assert tp.rule_values(tp.load_rules("one-earth")).loc["projects.Hospital.cost", "value"] == 5
    assert "solo" in set(tp.games()["mode"])


def test_run_prints_the_fixed_keys_with_null_for_what_is_undefined(capsys):
    document = run_json(
        capsys, "run", "one-earth", "-n", 20, "--set", "max_rounds=1;collapse_at=99", "--no-report"
    )
    assert {"games", "decisions", "play_seconds", "out", "metrics", "findings"} <= document.keys()
    assert document["metrics"]["end.stalled"]["value"] == 1
    assert document["metrics"]["seat_gap"] == {"value": None, "low": None, "high": None}


def test_init_then_run_gives_the_built_in_games_results(capsys):
    run_json(capsys, "init", "one-earth", "mine")
    ours, theirs = (
        run_json(capsys, "run", rules, "-n", 50, "--no-report") for rules in ("one-earth", "mine")
    )
    assert ours["metrics"] == theirs["metrics"]


def test_replay_opens_with_the_set_up_and_ends_as_the_log_says(capsys):
    code, out, _ = run_command(capsys, "run", "one-earth", "-n", 3, "--out", "r", "--no-report")
    assert (code, "Share of all wins: seat 1" in out) == (0, True)
    told = run_json(capsys, "replay", "r", 2)
    assert told["end"] == tp.load_run("r").scan("games").collect()["end"][2]
    assert told["steps"][0]["state"]["currency"] == [5] * 4
    assert {"global_emissions", "prosperity", "emissions"} <= told["steps"][0]["state"].keys()
    assert "Player 1 earns" in run_command(capsys, "replay", "r", 2)[1]
    assert run_command(capsys, "replay", "r", 3)[::2] == (
        2,
        "Error: This run holds games 0 to 2, so there is no game 3.\n",
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("run one-erth", "Did you mean 'one-earth'?"),
        ("run one-earth -p 6", "standard takes 3 to 5"),
        ("run one-earth --mode solo -p 2", "solo takes 1"),
        ("run one-earth --mode advnced", "Did you mean 'advanced'?"),
        ("run one-earth -s gredy", "Did you mean 'greedy'?"),
        ("run one-earth -s greedy:nois=1", "Did you mean 'noise'?"),
        ("run one-earth -s greedy:noise=nan", "a weight and a number"),
        ("run one-earth -p 1 -s greedy -s green", "2 strategies were named"),
        ("run one-earth -p 2 --role Diplomat", "no Leader in this mode called 'Diplomat'"),
        ("run one-earth -n 0", "whole number from 1"),
        ("run one-earth -n 1.5", "whole number from 1"),
        ("run one-earth --seed -1", "seed must be"),
        ("run one-earth --threads 0", "threads must be"),
        ("run one-earth --set refresh_cost=x", "must be a whole number"),
        ("report nowhere", "holds no run"),
    ],
)
def test_bad_input_gets_one_message_exit_2_and_no_folder(capsys, tmp_path, arguments, message):
    code, out, err = run_command(capsys, *arguments.split())
    assert (code, out, len(err.splitlines())) == (2, "", 1)
    assert message in err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("fault", "code"), [(tp.RunError("Game 0 failed"), 3), (KeyboardInterrupt(), 130)]
)
def test_a_stopped_run_has_its_own_exit_code(capsys, monkeypatch, fault, code):
    def fail(match, games):
        raise fault

    monkeypatch.setattr(Match, "play", fail)
    exit_code, _, err = run_command(capsys, "run", "one-earth")
    assert (exit_code, "No games were saved." in err) == (code, True)


@pytest.mark.parametrize("written", ["1000000", "1e6", "1M", "1,000,000", "1000k", 1e6, 1_000_000])
def test_a_million_games_can_be_written_many_ways(written):
    assert read_game_count(written) == 1_000_000
