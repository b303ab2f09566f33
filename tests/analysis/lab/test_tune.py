import json
import shutil

import pytest

import tippingpoint as tp

GOAL = "rounds.mean=3..30"
BROKEN = "prosperity_target=1"


def test_a_broken_rule_is_repaired_and_nothing_else_is_touched(rules):
    vary = ["prosperity_target=1..19:3", "refresh_cost", "easy_prosperity_target"]
    result = tp.tune(rules.changed(BROKEN), vary, GOAL, games=100, trials=30)
    assert result.document.json["verdict"] == "met"
    assert list(result.tables["changes"].path) == ["prosperity_target"]
    assert (result.folder / "changes.txt").read_text().startswith("prosperity_target: 1 -> ")
    assert list(tp.check(result.folder / "rules", games=300, seed=9).table.verdict) != ["missed"]
    assert tp.report(result).exists()


def test_a_goal_out_of_reach_is_said_to_be_missed(command):
    words = "--vary", "prosperity_target=2,3", "--goal", "rounds.mean=200..", "-n", 50
    code, out, _ = command("tune", "one-earth", *words, "--no-report", "--out", "here")
    assert code == 0
    assert "were not all met" in out
    assert 'Missed: "Mean length in rounds"' in out


def test_rules_that_meet_the_goals_are_left_alone(rules):
    result = tp.tune(rules, "prosperity_target=9,10", "rounds.mean=..100", games=50)
    assert result.document.json["winner"]["changes"] == []


def test_other_player_counts_keep_their_own_values(rules):
    own = rules.changed("prosperity_target.players.5=11;prosperity_target.players.4=1")
    result = tp.tune(own, "prosperity_target=15", GOAL, games=50)
    tuned = [tp.load_rules(result.folder / "rules", players=count) for count in (4, 5)]
    assert [each.values["prosperity_target"].value for each in tuned] == [15, 11]


@pytest.mark.parametrize("is_of_release_0_2", [False, True])
def test_resume_writes_again_what_is_gone_and_nothing_else(rules, is_of_release_0_2):
    folder = tp.tune(rules.changed(BROKEN), "prosperity_target=15", GOAL, games=50).folder
    if is_of_release_0_2:
        design = json.loads((folder / "experiment.json").read_text("utf-8"))
        del design["asked"]["winning_book"]
        (folder / "experiment.json").write_text(json.dumps(design))
    (folder / "changes.txt").write_text("my own notes")
    before = {path: path.read_bytes() for path in folder.rglob("*.*")}
    shutil.rmtree(folder / "rules")
    (folder / "changes.csv").unlink()
    tp.resume(folder)
    assert {path: path.read_bytes() for path in folder.rglob("*.*")} == before
    assert tp.load_rules(folder / "rules").values["prosperity_target"].value == 15


def test_it_needs_something_to_vary(rules):
    with pytest.raises(tp.InputError, match="what may change"):
        tp.tune(rules, [], GOAL)


def test_a_seats_value_changes_only_at_the_table_played(rules):
    goal = "win_share.seat.1=0.5.."
    result = tp.tune(rules, "starting_currency.seat.1=60", goal, games=50)
    assert (result.folder / "changes.txt").read_text() == "starting_currency.seat.1: 5 -> 60\n"
    advanced = tp.load_rules(result.folder / "rules", mode="advanced")
    assert advanced.values["starting_currency"].value == 7
    assert not any("not played" in note for note in result.document.notes)


@pytest.mark.parametrize(("scope", "is_told"), [("", True), (".standard", False)])
def test_a_change_that_reaches_other_modes_is_pointed_out(rules, scope, is_told):
    stuck = rules.changed("projects_per_turn=0;max_rounds=12")
    result = tp.tune(stuck, f"projects_per_turn{scope}=2", "win_rate=0.2..", games=50)
    assert result.result.winner.differs
    assert any("advanced, two-player and solo" in note for note in result.document.notes) == is_told


def test_few_trials_still_find_the_one_value_that_is_enough(rules):
    vary = ["prosperity_target=2..38:3", "market_size", "starting_currency", "projects_per_turn"]
    result = tp.tune(rules, vary, "rounds.mean=4..5.5", games=100, trials=10)
    assert list(result.tables["changes"].path) == ["prosperity_target"]
    assert result.document.json["verdict"] == "met"
