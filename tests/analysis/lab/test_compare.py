import csv
import json
import logging
import shutil
from pathlib import Path

import pytest

import tippingpoint as tp
from tippingpoint.analysis.runner.dispatch import Dispatcher

DOOMED = "max_rounds=2"
WON = "How often is the game won?"
HOSTILE = "=1+1 <b>A&B</b> $5 off $"


def test_a_rule_set_compared_with_itself_shows_exactly_zero(command):
    code, told, _ = command(
        "compare", "one-earth", "--try", "one-earth", "-n", 100, "--json", "--no-report"
    )
    (variant,) = told["variants"]
    assert code == 0
    assert variant["differences"].keys() == told["baseline"]["metrics"].keys()
    assert {n for each in variant["differences"].values() for n in each.values()} <= {0, None}
    assert variant["differences"]["seat_gap"] == {"value": 0, "low": 0, "high": 0}
    assert variant["findings"] == []


def test_a_planted_disaster_is_found_and_its_games_replay(rules, command):
    result = tp.compare(rules, DOOMED, games=300)
    assert {"win_rate", "end.stalled"} <= set(tp.findings(result).metric)
    example = result.tables["changed_games"].iloc[0]
    ends = [
        command("replay", result.folder, example.game, "--variant", variant, "--json")[1]["end"]
        for variant in (0, 1)
    ]
    assert ends == [example.before, example.after]
    assert ends[0] != ends[1]
    assert command("replay", result.folder, 0, "--variant", 2)[0] == 2
    assert command("replay", result.folder, 300)[0] == 2


def test_each_side_is_what_a_plain_run_gives(rules):
    table = tp.compare(rules, {"market_size": 3}, games=200, seed=5).table.set_index("metric")
    run = tp.metrics(tp.simulate(rules.changed("market_size=3"), games=200, seed=5))
    assert table.after.dropna().to_dict() == run.value.dropna().to_dict()


def test_too_few_games_and_no_effect_are_different_answers(rules):
    few = tp.compare(rules, "projects.Hospital.cost+=1", games=30).document
    assert few.scorecard.rows[WON][1].badges[0].label == "too noisy"
    assert any("Play about" in note for note in few.notes)
    unread = tp.compare(rules, "easy_prosperity_target+=1", games=2_000).document
    (badge,) = unread.scorecard.rows[WON][1].badges
    assert badge.label == "no real change"
    assert "at most" in badge.detail


def test_the_verdict_agrees_with_a_finding_about_a_seat(rules):
    answer = tp.compare(rules, "starting_currency.seat.1=200", games=200).document
    assert answer.overview.startswith('Variant 1 raises "Share of all wins" for seat 1')
    assert "whether it changes which seats win" not in answer.overview


def test_the_grid_leads_with_what_was_touched_and_tells_each_fact_once(rules):
    tried = ["projects.Hospital.cost=1", "win_below=28"]
    result = tp.compare(rules, tried, names=["Cheap", "Easy"], games=2_000, threads=1)
    answer, grid = result.document, result.document.scorecard
    assert grid.columns == ["", "Current rules", "Cheap", "Easy"]
    changes, touched, *_ = grid.rows
    assert grid.rows[changes][1].text == "Cost of Hospital: 5 → 1"
    assert touched.endswith("bought when offered: Hospital")
    assert [line.split()[0] for line in answer.overview.splitlines()] == ["Cheap", "Easy"]
    # More wins, more games that reach the target and fewer collapses are one fact.
    one_fact = {"win_rate", "end.prosperity", "end.critical_events"}
    assert one_fact <= set(result.findings.metric)
    assert grid.rows[WON][2].badges[0].label.startswith("up")
    assert not one_fact & {point.metric for point in answer.listed}
    assert not [question for question in grid.rows if question.startswith("Ending")]


def test_every_change_is_listed(rules, command):
    _, out, _ = command(
        "compare", "one-earth", "--try", "projects.*.cost+=1", "-n", 5, "--no-report"
    )
    assert [name for name in rules.names("projects") if f"Cost of {name}: " not in out] == []


def test_precision_is_met_on_games_that_the_pilot_did_not_play(rules):
    result = tp.compare(rules, "projects.*.cost+=1", precision=0.02)
    row = result.table.set_index("metric").loc["win_rate.seat.1"]
    assert 0.005 < (row.high - row.low) / 2 <= 0.02
    assert len(result.arms) == 2


def test_fewer_seats_with_larger_shares_do_not_change_which_seats_win():
    fair = tp.load_rules(Path(__file__).parents[2] / "support" / "signs.py", players=4)
    result = tp.compare(fair, "players=2", strategies="random", games=2_000, threads=1)
    assert result.table.set_index("metric").verdict["win_share.seat.1"] == "matters"
    assert "changes which seats win" not in result.document.overview.partition(";")[0]
    assert any("fair share of wins goes from 25.0% to 50.0%" in n for n in result.document.notes)


def test_other_player_counts_share_only_some_metrics(rules):
    table = tp.compare(rules, "players=3", games=200).table.set_index("metric")
    assert table.verdict["win_share.seat.4"] == "undefined"
    assert table.low["seat_gap"] <= table.difference["seat_gap"] <= table.high["seat_gap"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--try", "colapse_at=9"], "Did you mean 'collapse_at'"),
        (["--try", "collapse_at"], "PATH=VALUE"),
        (["--try", ""], "PATH=VALUE"),
        (["--try", "players=0"], "players must be"),
        (["--try", "earth-rising"], "cannot be compared"),
        (["--try", DOOMED, "--precision", "0"], "above 0"),
        (["--try", DOOMED, "--precision", "0.01", "-n", "5"], "leave out --games"),
    ],
)
def test_bad_input_gets_one_message_and_leaves_nothing(command, words, message):
    code, out, err = command("compare", "one-earth", *words)
    assert (code, out) == (2, "")
    assert message in err
    assert not list(Path().iterdir())


def test_nothing_is_overwritten(rules):
    tp.compare(rules, DOOMED, games=1, out="here")
    with pytest.raises(tp.InputError, match="not empty"):
        tp.compare(rules, DOOMED, games=1, out="here")


def test_a_long_wait_is_announced(rules, monkeypatch, caplog):
    def stop(*_, **__):
        assert "will take about" in caplog.text
        raise KeyboardInterrupt

    monkeypatch.setattr(Dispatcher, "play", stop)
    with caplog.at_level(logging.WARNING), pytest.raises(KeyboardInterrupt):
        tp.compare(rules, DOOMED, games="2b", out="here")


def test_a_name_stays_text_in_the_report_and_the_tables(rules):
    tp.write_rules(rules, HOSTILE.replace("/", ""))
    result = tp.compare(rules.changed(DOOMED), HOSTILE.replace("/", ""), games=50)
    page = tp.report(result.folder).read_text(encoding="utf-8")
    assert "&lt;b&gt;A&amp;B" in page
    assert "<b>" not in page
    assert "are assumed" in page
    with (result.folder / "differences.csv").open(encoding="utf-8-sig") as file:
        assert next(csv.DictReader(file))["label"].startswith("'=1+1")


def test_a_folder_of_format_1_still_opens(command):
    shutil.copytree(Path(__file__).with_name("format-1"), "old")
    table = tp.Experiment("old").table.set_index("metric")
    assert table.after["win_rate"] == 0.575
    assert table.high["win_rate"] < 0
    with pytest.raises(tp.InputError, match=r"tp\.Experiment"):
        tp.load_run("old")
    Path("old/totals.json").write_text("[]")
    assert "damaged" in command("report", "old")[2]
    Path("old/experiment.json").write_text(json.dumps({"format": 99}))
    assert "Upgrade" in command("report", "old")[2]


def test_a_change_to_one_seat_names_only_that_seat(rules):
    result = tp.compare(rules, "starting_currency.seat.2=9", games=20, threads=1)
    usual = rules.values["starting_currency"].value
    _, cell = result.document.scorecard.rows["What changes?"]
    assert cell.text == f"Starting currency for seat 2: {usual} → 9"


def test_a_tried_folder_brings_its_own_warnings(rules, command):
    def warnings(baseline, tried):
        words = "compare", baseline, "--try", tried, "-n", 2, "--json", "--no-report"
        return command(*words)[1]["warnings"]

    tp.write_rules(rules.changed("projects.Hospital.cost=4"), "mine")
    (usual,) = warnings("one-earth", "mine")
    Path("checked.toml").write_text('extends = "one-earth"\nchecked = ["projects"]')
    assert warnings("checked.toml", "one-earth")[1:] == [f"In one-earth: {usual}"]
    events = Path("mine/warnings.csv")
    events.write_bytes(events.read_bytes().splitlines()[0])
    assert "has a header but no cards" in warnings("one-earth", "mine")[1]


def test_the_grid_says_whether_each_rule_set_is_fair_by_strategy(rules):
    mixed = ["balanced", "random"]
    document = tp.compare(rules, "refresh_cost=1", strategies=mixed, games=300).document
    cells = document.scorecard.rows["Wins by strategy"]
    assert [cell.badges[0].label for cell in cells] == ["Uneven", "Uneven"]
    assert "Wins by seat" not in document.scorecard.rows
