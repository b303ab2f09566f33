"""`learn`, and the commands that check their results with learned players."""

import shutil
from pathlib import Path

import numpy as np
import pytest

import tippingpoint as tp
from tippingpoint.analysis.experiments.learn.request import LearnRequest
from tippingpoint.analysis.experiments.shared import learning
from tippingpoint.analysis.experiments.shared.pooling import pooled
from tippingpoint.analysis.jobs.job import perform
from tippingpoint.analysis.jobs.results import document_of
from tippingpoint.analysis.reports.document import Exhibit
from tippingpoint.analysis.runner.cluster.serialization import deserialize, serialize
from tippingpoint.analysis.runner.events import Monitor, Progress
from tippingpoint.analysis.statistics.intervals import Estimate
from tippingpoint.analysis.storage.restoring import match_of
from tippingpoint.simcore.engine.match import Match
from tippingpoint.simcore.engine.stopping import Cancelled
from tippingpoint.simcore.errors import InputError
from tippingpoint.simcore.totals.choices import count_choices
from tippingpoint.strategies.learned.training import Training
from tippingpoint.strategies.lineup import line_up

from support.game_files import EXAMPLES, edited

SAMPLE = Path(__file__).parents[2] / "samples" / "player-format-1.npz"
BRIEFLY = {"effort": 0.02, "games": 1000, "threads": 1}


@pytest.fixture
def village():
    return tp.load_rules(EXAMPLES / "village.py", players=2)


@pytest.fixture
def brief_checks(monkeypatch):
    monkeypatch.setattr(learning, "LEAST_USEFUL_EFFORT", 0.01)
    monkeypatch.setattr(Exhibit, "image", None)


def test_it_learns_to_beat_the_heuristic_and_a_stop_changes_nothing(village, command, monkeypatch):
    whole = tp.learn(village, out="whole", **BRIEFLY)
    said = whole.document.json
    assert said["improved"]
    assert said["multiple"]["low"] > 1.1
    assert len(said["learning_curve"]) == 9
    assert any("more often takes Castle" in text for text in whole.findings["text"])
    assert (tp.report(whole).parent / "charts" / "learning-curve.png").exists()

    def stop_halfway(event):
        if isinstance(event, Progress) and event.done > 55:
            raise Cancelled

    with pytest.raises(Cancelled):
        perform(LearnRequest(village, out="stopped", **BRIEFLY), Monitor(stop_halfway))
    monkeypatch.setattr(Training, "first", None)
    code, resumed, _ = command("resume", "stopped", "--json", "--no-report")
    assert (code, resumed["gain"]) == (0, said["gain"])
    assert Path("stopped/player.npz").read_bytes() == Path("whole/player.npz").read_bytes()
    assert not list(Path("stopped").glob("stage*"))


def test_the_best_reply_to_a_table_is_measured_against_it(command):
    words = "learn", EXAMPLES / "pig.py", "-s", "hold:at=3", "--effort", 0.02, "-n", 1000
    code, said, _ = command(*words, "--unguided", "--json", "--no-report")
    assert code == 0
    assert "Alone among hold (at 3) players" in said["overview"]
    assert said["multiple"]["low"] > 1.3


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"strategies": ["balanced"] * 4}, "at most 3"),
        ({"strategies": "search"}, "too slow"),
        ({"effort": 0}, "from 0.01"),
        ({"start": str(SAMPLE), "unguided": True}, "leave out --unguided"),
    ],
)
def test_bad_requests_leave_no_folder(rules, asked, message):
    with pytest.raises(InputError, match=message):
        tp.learn(rules, **asked)
    assert not any(Path().iterdir())


def test_a_run_keeps_its_player_and_sends_it_to_a_cluster(rules):
    shutil.copy(SAMPLE, "mine.npz")
    table = {"strategies": ["mine.npz", "balanced"], "threads": 1}
    whole, part = (tp.simulate(rules, games=games, **table) for games in (40, 25))
    Path("mine.npz").unlink()
    assert tp.resume(part, games=40).totals.to_json() == whole.totals.to_json()

    match = match_of(whole.manifest, whole.folder)
    here, there = (each.play(range(9)) for each in (match, deserialize(serialize(match))))
    assert here.outcomes.tobytes() == there.outcomes.tobytes()

    (kept,) = (whole.folder / "players").iterdir()
    kept.write_bytes(b"")
    with pytest.raises(InputError, match=r"holds the player 'mine\.npz'"):
        tp.resume(whole, games=41)


def test_it_learns_under_a_house_rule_and_a_player_from_before_it_still_plays(rules):
    rule = EXAMPLES / "house_rules" / "one_earth" / "green_bonds.py"
    housed = rules.changed({"house": str(rule)})
    table = line_up(housed, ["learned:effort=0.01", str(SAMPLE)])
    (bonds,) = (card for card, name in housed.card_ids.items() if name == "policies.green bonds")
    _, taken = count_choices(Match(housed, table, 0), range(100), [0, 1], [bonds], 1)
    assert taken.sum() > 0
    assert table[0].checksum != line_up(rules, "learned:effort=0.01")[0].checksum


def test_a_comparison_says_whether_its_players_adapted(village):
    plain = tp.compare(village, "sale_price=4", games=200)
    assert any("compare again with `--retrain`" in note for note in plain.document.notes)

    result = tp.compare(village, ["sale_price=2", "sale_price=4"], retrain=True, **BRIEFLY)
    same, changed = (each["adapted"] for each in result.document.json["variants"])
    assert same["differences"]["sales.mean"] == {"value": 0, "low": 0, "high": 0}
    assert len(changed["trainings"]) == 3
    assert changed["differences"]["coins.mean.seat.1"]["low"] > 0
    assert any("learned the rules, it holds" in text for text in result.findings["text"])
    assert not any("did not adapt" in note for note in result.document.notes)
    assert all((result.folder / row["strategy"]).is_file() for row in changed["players"])
    has_gained = any(row["low"] > 0 for row in changed["players"] if row["variant"])
    assert any("no learned player clearly" in note for note in result.document.notes) != has_gained


@pytest.mark.usefixtures("brief_checks")
def test_a_robust_run_and_the_ladder_seat_three_trainings(village):
    lopsided = village.changed("starting_coins.seat.1=12")
    run = tp.simulate(lopsided, games=2000, robust=True)
    assert "With players who learned the rules, it holds." in tp.findings(run)["text"][0]

    brief_ladder = tp.tournament(village, ladder=True, strategies=["random", "learned"], games=4000)
    assert len(brief_ladder.tables["trainings"]) == 3
    assert brief_ladder.document.json["learned"]["low"] > 1


@pytest.mark.usefixtures("brief_checks")
def test_a_study_of_a_game_without_a_strategy_is_played_by_a_learner(tmp_path):
    path = edited("village.py", tmp_path, ("    strategies=[planner],\n", ""))
    rules = tp.load_rules(path, changes="buildings.Chapel.points=16")
    study = tp.study(rules, players=2, games=16_000)
    assert study.design.lineups[0][0].learned
    assert study.table.loc[0, ["title", "learned_play"]].tolist() == [
        "Chapel is a must-have",
        "survives",
    ]
    assert "Can a learner do better?" in tp.report(study).read_text("utf-8")


def test_pooled_intervals_cover_the_luck_of_training_and_of_the_games():
    chance, trials = np.random.default_rng(0), 2000
    for training, games in (1.0, 0.1), (0.0, 1.0), (1.0, 1.0):
        values = chance.normal(0, np.hypot(training, games), (trials, 3))
        half = 1.96 * games
        found = [pooled([Estimate(v, v - half, v + half) for v in three]) for three in values]
        covered = np.mean([each.low <= 0 <= each.high for each in found])
        assert covered > 0.95 - 3 * np.sqrt(0.05 * 0.95 / trials)
    assert pooled([Estimate(5, 4, 6)] * 3) == pytest.approx((5, 5 - 3**-0.5, 5 + 3**-0.5))


def test_reports_name_the_options_that_nobody_takes(rules):
    useless = rules.changed("projects.Hospital.prosperity=0;projects.Hospital.emissions=4")
    for document in (
        tp.compare(useless, "refresh_cost=3", games=2000).document,
        document_of(tp.simulate(useless, games=2000)),
    ):
        options = {each["name"]: each for each in document.json["unused_options"]}
        assert options["Hospital"]["offered"] > 100
        assert "University" not in options
        assert any("cannot judge" in note and "Hospital" in note for note in document.notes)
