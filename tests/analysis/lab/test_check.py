import math
from pathlib import Path

import pytest

import tippingpoint as tp
from tippingpoint.analysis.experiments.check.procedure import _looks
from tippingpoint.simcore.rules.goals import read_goals

from support.stopping import ctrl_c_after, results_of

ALL_STALL = "--set", "max_rounds=1"


@pytest.mark.parametrize(
    ("written", "bounds"),
    [
        ("0.5..0.7", (0.5, 0.7)),
        ("50..70%", (0.5, 0.7)),
        ("..0.02", (-math.inf, 0.02)),
        ("-1..", (-1, math.inf)),
        ([6, 8.5], (6, 8.5)),
        ("0.00001..1", (1e-5, 1)),
    ],
)
def test_the_ways_to_write_a_goal(written, bounds):
    (read,) = read_goals({"end": {"deck": written}}).items()
    assert read == ("end.deck", bounds)
    assert read_goals(f"end.deck={read[1]}") == {"end.deck": bounds}


@pytest.mark.parametrize(
    ("goals", "code", "verdicts"),
    [
        (["end.stalled=0.9..1", "rounds.median=1..1"], 0, ["met", "met"]),
        (["end.stalled=0.999..1", "win_rate=0.5.."], 1, ["undecided", "missed"]),
        (["end.stalled=0.999..1", "win_rate=..0.1"], 4, ["undecided", "met"]),
        (["margin.mean=0..9"], 4, ["undecided"]),
    ],
)
def test_the_exit_code_gives_the_worst_verdict(command, goals, code, verdicts):
    options = [word for goal in goals for word in ("--goal", goal)]
    found, told, _ = command(
        "check", "one-earth", *ALL_STALL, *options, "-n", 200, "--json", "--no-report"
    )
    assert (found, [goal["verdict"] for goal in told["goals"]]) == (code, verdicts)


def test_without_a_number_of_games_play_stops_once_every_goal_is_decided(rules):
    stalling = rules.changed("max_rounds=1")
    assert tp.check(stalling, "win_rate=0.5..", threads=1).arms[0].games == 200
    # 200 games without a win put the usual interval under 3%, but not that of an early look.
    goals = ["win_rate=..0.03", "end.stalled=0.5.."]
    assert set(tp.check(stalling, goals, games=200, threads=1).table.verdict) == {"met"}
    stopped = tp.check(stalling, goals, threads=1, out="whole")
    assert (stopped.arms[0].games, set(stopped.table.verdict)) == (1_000, {"met"})
    assert tp.Experiment("whole").table.equals(stopped.table)
    assert " -n " not in stopped.document.command
    with ctrl_c_after(200):
        tp.check(stalling, goals, threads=1, out="interrupted")
    assert results_of(tp.resume("interrupted")) == results_of(stopped)


@pytest.mark.parametrize("most", [2_000, 20_000, 100_000])
def test_all_the_looks_together_have_the_usual_chance_of_error(most):
    games, alphas = zip(*_looks(most), strict=True)
    assert (games[0], games[-1], sum(alphas)) == (200, most, pytest.approx(0.05))


def test_goals_in_a_rules_file_survive_init_and_give_way_to_options(command):
    Path("rules.toml").write_text(
        'game = "one-earth"\nmax_rounds = 1\n[goals]\nend.stalled = [0.9, 1]\nwin_rate = "0.5.."\n'
    )
    assert command("init", "rules.toml", "copy", "--set", "win_below=20")[0] == 0
    assert list(tp.check("copy", games=100).table.verdict) == ["met", "missed"]
    result = tp.check("copy", {"win_rate": (0, 0.2)}, games=100)
    assert list(result.table.verdict) == ["met", "met"]
    assert tp.report(result).exists()


@pytest.mark.parametrize(
    ("goal", "message"),
    [
        ((), "no goals"),
        ("win_rate", "must be a range"),
        ("win_rate=0.5", "must be a range"),
        ("win_rate=nan..1", "must be a range"),
        ("win_rate=0...5", "must be a range"),
        ("win_rate=0.7..0.5", "low to high"),
        ("win_rate=50..70", "share from 0 to 1"),
        ("winrate=0..1", "Did you mean 'win_rate'"),
    ],
)
def test_bad_goals_are_refused(rules, goal, message):
    with pytest.raises(tp.InputError, match=message):
        tp.check(rules, goal)
