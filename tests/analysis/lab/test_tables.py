"""Several tables at once, on a game whose fair head start is known."""

import json
import shlex
import shutil
import tomllib
from pathlib import Path

import pytest

import tippingpoint as tp
from tippingpoint.analysis.experiments.shared.factors import read_factors
from tippingpoint.analysis.reports.document import Exhibit
from tippingpoint.simcore.rules.goals import read_goals
from tippingpoint.simcore.rules.named_tables import read_counts

from support.stopping import ctrl_c_after

SAMPLE = Path(__file__).parents[2] / "samples/rules-format-2"
FEW = {"games": 60, "threads": 1}


@pytest.fixture(autouse=True)
def _no_charts(monkeypatch):
    monkeypatch.setattr(Exhibit, "image", None)


def labels(result):
    return [table["label"] for table in result.document.json["tables"]]


@pytest.mark.parametrize("counts", [["3,4,5"], ["all"], ["3", "-p", "4", "-p", "5"], ["5,3..4"]])
def test_each_way_of_naming_counts_plays_the_games_that_one_table_would(command, counts):
    _, said, _ = command("run", "one-earth", "-p", *counts, "-n", 30, "--json", "--no-report")
    _, alone, _ = command("run", "one-earth", "-p", 3, "-n", 30, "--json", "--no-report")
    assert [table["players"] for table in said["tables"]] == [3, 4, 5]
    assert said["tables"][0]["metrics"] == alone["metrics"]
    assert set(said["tables"][0]) >= {"label", *alone}
    assert "tables" not in alone


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["run", "one-earth", "-p", "3,9"], "no game for 9"),
        (["run", "one-earth", "-p", "2,3", "--mode", "standard"], "use --mode two-player"),
        (["run", "one-earth", "-p", "three"], "A player count is written"),
        (["train", "one-earth", "-p", 3, "-p", 4], "one table at a time"),
        (["run", SAMPLE, "--table", "hrad"], "Did you mean 'hard'?"),
        (["check", SAMPLE, "--goal", "hrad:win_rate=0..1"], "Did you mean 'hard'?"),
        (["check", "one-earth", "-p", "3,4", "--goal", "3:win_rate=0..1", "-n", 9], "'4 players'"),
        (["check", "one-earth", "--goal", "win_rate=fair±2%"], "has a fair value"),
    ],
)
def test_bad_tables_are_refused_and_leave_nothing(command, words, message):
    code, _, err = command(*words, "--out", "out")
    assert (code, message in err, Path("out").exists()) == (2, True, False), err


@pytest.mark.parametrize(
    ("name", "given"),
    [
        ("compare", ["refresh_cost=3"]),
        ("sweep", ["refresh_cost=1,3"]),
        ("check", ["win_rate=0..1"]),
    ],
)
def test_intervals_allow_for_every_table_and_the_command_repeats_it(command, name, given):
    several = getattr(tp, name)("one-earth", given, players=[3, 4], **FEW)
    one = getattr(tp, name)("one-earth", given, players=3, **FEW)
    part = tp.Experiment(several.folder / "1-3-players")
    assert part.design.totals_sha256 == one.design.totals_sha256
    assert part.document.assumptions != one.document.assumptions
    assert "3 players" in tp.report(several).read_text("utf-8")
    _, again, _ = command(*shlex.split(several.document.command)[1:], "--json", "--no-report")
    assert [table["label"] for table in again["tables"]] == labels(several)


def test_a_goal_is_corrected_for_all_the_cells():
    low = [
        tp.check("one-earth", "win_rate=0..1", players=players, **FEW).table.low[0]
        for players in (3, "3,4,5")
    ]
    assert low[1] < low[0]


def test_named_tables_have_their_own_players_changes_and_goals(command):
    checked = tp.check(SAMPLE, **FEW)
    assert labels(checked) == ["easy, 3 players", "easy, 4 players", "hard"]
    goals = checked.table.set_index(["table", "metric"])
    assert goals.goal_low["easy, 3 players", "win_share.seat.1"] == pytest.approx(1 / 3 - 0.25)
    assert goals.goal_high["easy, 4 players", "win_share.seat.1"] == 0.5
    assert goals.verdict["hard", "rounds.mean"] == "missed"
    assert ("easy, 3 players", "rounds.mean") not in goals.index
    assert checked.document.gate == checked.document.json["verdict"] == "missed"
    assert checked.document.overview.startswith(f"Of {len(goals)} goals:")

    hard = tp.simulate(SAMPLE, tables="hard", **FEW)
    assert {player.label for player in hard.manifest.lineup} == {"balanced", "free-rider"}
    assert hard.manifest.rules.values["refresh_cost"].value == 4
    _, said, _ = command("report", hard.folder, "--json")
    repeated = Path(said["report"]).with_suffix(".md").read_text("utf-8").splitlines()[-2]
    assert (
        command(*shlex.split(repeated)[1:], "--json", "--no-report")[1]["metrics"]
        == said["metrics"]
    )
    assert labels(tp.simulate(SAMPLE, players=4, **FEW)) == ["easy", "hard"]


def test_a_rules_folder_is_written_with_its_tables_and_goals():
    rules = tp.load_rules(SAMPLE)
    again = tp.load_rules(tp.write_rules(rules, "copy"))
    assert (again.book.tables, again.book.goals) == (rules.book.tables, rules.book.goals)
    assert "format = 2" in Path("copy/rules.toml").read_text("utf-8")


@pytest.mark.parametrize("name", ["simulate", "check"])
def test_several_tables_resume_without_their_rules_file(name):
    shutil.copytree(SAMPLE, "mine")
    whole = getattr(tp, name)("mine", out="whole", **FEW)
    with ctrl_c_after(1):
        getattr(tp, name)("mine", out="stopped", **FEW)
    shutil.rmtree("mine")
    assert json.dumps(tp.resume("stopped").document.tables) == json.dumps(whole.document.tables)


def test_a_tuning_meets_each_tables_goal_with_a_value_of_its_own_and_keeps_the_goals():
    Path("levels.toml").write_text(
        'game = "one-earth"\n[goals]\nwin_rate = "0..1"\n'
        '[tables.short]\nplayers = [3, 5]\ngoals."rounds.mean" = "2.5..4"\n'
        '[tables.long]\nplayers = 4\ngoals."rounds.mean" = "4.5..5.5"\n'
    )
    tuned = tp.tune("levels.toml", "*:prosperity_target.players.*=3..20", games=1500, threads=1)
    assert tuned.document.json["verdict"] == "met"
    assert labels(tuned) == ["short, 3 players", "short, 5 players", "long"]
    confirmed = tp.check(tuned.folder / "rules", games=600, seed=5, threads=1)
    assert len(confirmed.table) == 6
    assert confirmed.document.gate != "missed"


def test_a_folder_tuned_at_five_players_can_be_checked_at_three(caplog):
    goals = ["win_share.seat.*=fair±20%", "win_share.seat.5=0..1"]
    tuned = tp.tune("one-earth", "refresh_cost=1,2", goals, players=5, **FEW)
    checked = tp.check(tuned.folder / "rules", players=3, **FEW).table
    assert list(checked.metric) == [f"win_share.seat.{n}" for n in (1, 2, 3)]
    assert checked.goal_high[0] == pytest.approx(1 / 3 + 0.2)
    assert "does not apply with 3 players" in caplog.text


def test_wildcards_make_a_factor_for_each_seat_and_count(rules):
    found = read_factors(rules, "starting_currency.players.*.seat.*=4..6", 1, counts=[3, 4])
    assert len(found) == 7
    assert found[-1].path == "starting_currency.players.4.seat.4"


def test_a_weight_is_varied_like_a_rule(rules):
    swept = tp.sweep(rules, "noise=0..900:900", metrics="win_rate", games=200, threads=1)
    calm, wild = swept.table.query("metric == 'win_rate'").value
    assert wild < calm - 0.2
    tuned = tp.tune(rules, "noise=0,900", "win_rate=0..0.5", games=200, threads=1)
    assert 'balanced:noise=900"' in " ".join(tuned.document.notes)


@pytest.mark.parametrize("written", ["fair±5%", "fair+-0.05", "Fair - 5%..fair + 5%"])
def test_a_goal_can_be_relative_to_the_fair_share(written):
    assert read_goals({"a": written})["a"].at(4) == (0.2, 0.3)


def test_counts_are_read_as_people_write_them():
    assert read_counts(["3-5", 2, " 4 "]) == (2, 3, 4, 5)
    assert (read_counts("ALL"), read_counts(None)) == (None, ())


def test_a_card_can_be_tuned_for_each_player_count_without_naming_tables():
    goals = ["3:rounds.mean=..4.5", "5:win_rate=0..1"]
    vary = "*:projects.*.prosperity+=0,3"
    tuned = tp.tune("one-earth", vary, goals, players=[3, 5], games=200, threads=1)
    assert "at each of 2 tables" in tuned.document.subtitle
    assert "of all projects raised by 3 (3 players)" in tuned.document.overview
    written = tomllib.loads((tuned.folder / "rules/rules.toml").read_text("utf-8"))["tables"]
    assert written["3 players"]["changes"]
    assert "changes" not in written["5 players"]


def test_a_finding_that_several_tables_share_is_told_once():
    found = tp.findings(tp.simulate("one-earth", players=[3, 4], games=2000, threads=1))
    assert found.metric.is_unique
    assert found.text.str.contains(r"is a finding at \d players too").any()
