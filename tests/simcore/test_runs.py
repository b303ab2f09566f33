import json
from itertools import pairwise
from pathlib import Path

import polars as pl
import pytest

import tippingpoint as tp
from tippingpoint.analysis.storage.restoring import match_of
from tippingpoint.simcore.engine.match import Match
from tippingpoint.simcore.runs import recording, shards
from tippingpoint.strategies.lineup import line_up


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    out = tmp_path_factory.mktemp("run")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(recording, "GAMES_IN_A_SHARD", 50)
        patch.setattr(recording, "ROUND_SAMPLE", 700)
        return tp.simulate(
            "one-earth", strategies=["balanced", "green", "balanced"], games=700, out=out
        )


def one_earth():
    rules = tp.load_rules("one-earth")
    return Match(rules, line_up(rules, "random"), 0)


def test_the_logs_hold_every_game_once_and_open_as_they_are(run):
    assert len(run.manifest.shards) > 1
    assert pl.read_parquet(run.folder / "games/*.parquet")["game"].to_list() == list(range(700))
    games, rounds = run.scan("games").collect(), run.scan("rounds").collect()
    assert (len(run.scan("seats").collect()), len(rounds)) == (2800, games["rounds"].sum())
    assert not list(run.folder.rglob("*.tmp"))


def test_the_totals_agree_with_the_logs(run):
    value, seats = tp.metrics(run)["value"], run.scan("seats").collect()
    games, green = run.scan("games").collect(), seats.filter(strategy="green")
    farmers = seats.filter(starting_card="Farm")
    won = seats.filter(pl.col("win").sum().over("game") > 0)
    margins = won.group_by("game").agg(
        pl.col("score").filter(pl.col("win") == 1).max()
        - pl.col("score").filter(pl.col("win") == 0).max()
    )
    assert won["credit"].is_in([0.0, 1.0]).all()
    for metric, expected in {
        "win_rate": games["won"].mean(),
        "end.prosperity": (games["end"] == "prosperity").mean(),
        "rounds.mean": games["rounds"].mean(),
        "rounds.median": games["rounds"].median(),
        "margin.mean": margins["score"].mean(),
        "win_rate.seat.2": seats.filter(seat=2)["win"].mean(),
        "win_rate.strategy.balanced": seats.filter(strategy="balanced")["win"].mean(),
        "win_share.strategy.green": green["credit"].sum() / seats["credit"].sum(),
        "win_rate.starting_card.Farm": farmers["win"].mean(),
        "win_share_per_seat.starting_card.Farm": won.filter(starting_card="Farm")["credit"].mean(),
    }.items():
        assert value[metric] == pytest.approx(expected), metric


def test_leads_and_curves_agree_with_the_rounds_log(run):
    rounds, changes, halfway = run.scan("rounds").collect(), 0, []
    winners = dict(run.scan("seats").filter(win=1).select("game", "seat").collect().iter_rows())
    for (game,), rows in rounds.group_by("game"):
        standings = rows.select(pl.col("^prosperity_.$")).rows()
        leaders = [
            row.index(max(row)) + 1 if row.count(max(row)) == 1 else None for row in standings
        ]
        sole = [leader for leader in leaders if leader]
        changes += sum(one != other for one, other in pairwise(sole))
        if game in winners and leaders[len(leaders) // 2 - 1]:
            halfway.append(leaders[len(leaders) // 2 - 1] == winners[game])
    value = tp.metrics(run)["value"]
    assert value["lead_changes.mean"] == pytest.approx(changes / 700)
    assert value["midgame_leader_win_share"] == pytest.approx(sum(halfway) / len(halfway))
    curve = run.totals.histograms["curve.global_emissions"]
    third = sum(level * count for (_, round_, level), count in curve.items() if round_ == 3)
    assert third == rounds.filter(round=3)["global_emissions"].sum()


def test_a_run_never_overwrites_another(run, tmp_path, monkeypatch):
    with pytest.raises(tp.InputError, match="never overwrites"):
        tp.simulate("one-earth", games=1, out=run.folder)
    monkeypatch.chdir(tmp_path)
    first, second = (tp.simulate("one-earth", games=1).folder for _ in range(2))
    assert first != second
    assert first.parent == Path("runs")


def test_an_interrupted_run_keeps_the_finished_games(tmp_path):
    def interrupt(totals):
        if totals.games >= 30:
            raise KeyboardInterrupt

    match = one_earth()
    with pytest.raises(KeyboardInterrupt):
        recording.record_run(match, recording.describe_run(match, 1000), tmp_path, 2, interrupt, 10)
    kept = tp.load_run(tmp_path)
    assert kept.games == kept.totals.games == len(kept.scan("games").collect()) == 30


def test_a_full_disk_is_a_failed_run(tmp_path, monkeypatch):
    def refuse(path, content):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(shards, "write_whole", refuse)
    with pytest.raises(tp.RunError, match="No space left"):
        tp.simulate("one-earth", games=5, out=tmp_path)


def test_a_damaged_shard_is_noticed(tmp_path):
    run = tp.simulate("one-earth", games=5, out=tmp_path)
    next((tmp_path / "seats").iterdir()).write_bytes(b"PAR1")
    with pytest.raises(tp.InputError, match="damaged"):
        run.scan("seats")


def test_a_newer_format_is_refused_by_name(tmp_path):
    (tmp_path / "manifest.json").write_text(json.dumps({"format": 99}))
    with pytest.raises(tp.InputError, match="run format 99"):
        tp.load_run(tmp_path)


def test_a_replay_is_refused_once_the_game_behaves_differently(run):
    older = run.manifest.rules.model_copy(update={"behaviour": 0})
    with pytest.raises(tp.InputError, match="behaviour version 0"):
        match_of(run.manifest.model_copy(update={"rules": older}), run.folder)


def test_a_replay_needs_nothing_but_the_run_folder(tmp_path):
    folder = tp.write_rules(
        tp.load_rules("one-earth", changes="starting_currency.seat.2=9"), tmp_path / "r"
    )
    run = tp.simulate(folder, strategies="mine=greedy:noise=2", games=4, out=tmp_path / "run")
    (folder / "rules.toml").unlink()
    steps = tp.replay(run.folder, 3)
    assert steps["state"].iloc[0]["currency"] == [5, 9, 5, 5]
    assert (
        steps["state"].iloc[-1]["prosperity"]
        == run.scan("seats").filter(game=3).collect()["score"].to_list()
    )
