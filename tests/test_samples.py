"""What users stored in each format must open in every later version. Never regenerate these."""

import shutil
from pathlib import Path

import pytest

import tippingpoint as tp
from tippingpoint.analysis.reports.document import Exhibit
from tippingpoint.simcore.rules.book import RuleBook
from tippingpoint.simcore.rules.ruleset import RuleSet

SAMPLES = Path(__file__).with_name("samples")


def test_a_format_1_rules_folder_opens_whole():
    values = tp.load_rules(SAMPLES / "rules-format-1").values
    assert (values["refresh_cost"].value, values["starting_currency.seat.2"].value) == (3, 7)
    assert (values["projects.Hospital.cost"].value, values["projects.Hospital.cost"].source) == (
        4,
        "user",
    )
    solo = tp.load_rules(SAMPLES / "rules-format-1", players=1).values
    assert solo["automa.Arms Works.solo_prosperity"].value == 4


def test_a_format_1_run_opens_whole_and_reports(tmp_path, monkeypatch):
    run = tp.load_run(shutil.copytree(SAMPLES / "run-format-1", tmp_path / "run"))
    games, seats, rounds = (run.scan(table).collect() for table in ("games", "seats", "rounds"))
    assert (run.games, len(games), len(seats), len(rounds)) == (12, 12, 36, games["rounds"].sum())
    assert tp.metrics(run).loc["win_rate.seat.1", "value"] == pytest.approx(
        seats.filter(seat=1)["win"].mean()
    )
    monkeypatch.setattr(Exhibit, "image", None)
    assert "12 simulated games" in tp.report(run).read_text("utf-8")
    stored = run.manifest.rules
    book = RuleBook.from_json(tp.load_rules(stored.game).game, stored.book)
    values = RuleSet(book, stored.mode, stored.players, stored.origin).values
    assert all(values[path].value == was.value for path, was in stored.values.items())


def test_a_format_2_experiment_opens_with_all_its_tables(tmp_path, monkeypatch):
    shutil.unpack_archive(SAMPLES / "experiment-format-2.zip", tmp_path)
    experiment = tp.Experiment(tmp_path)
    lengths = experiment.table.query("metric == 'rounds.mean'").set_index("table")
    assert lengths.difference.to_dict() == pytest.approx({"3 players": 0.8, "4 players": 1.9})
    replayed = [tp.replay(tmp_path / "2-4-players", game)["round"].max() for game in range(10)]
    assert sum(replayed) == 72
    monkeypatch.setattr(Exhibit, "image", None)
    assert "at 2 tables" in tp.report(experiment).read_text("utf-8")
