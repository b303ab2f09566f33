import json
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import tippingpoint as tp
from tippingpoint.analysis.experiments.compare.adapted import outlasts_training_luck
from tippingpoint.analysis.experiments.shared.training.weights import trainables_of
from tippingpoint.analysis.inspection.replay import match_of_variant
from tippingpoint.simcore.contract.actions import card_of
from tippingpoint.simcore.engine.match import Playthrough
from tippingpoint.simcore.errors import InputError
from tippingpoint.strategies.lineup import read_player

PIG = Path(__file__).parents[3] / "examples" / "pig.py"
BRIEFLY = {"effort": 0.03, "games": 2_000, "threads": 1}
PLANTS = {"renewable-energy": "cost=2", "health": "prosperity+=5", "education": "prosperity+=5"}


def planted(rules, sector):
    cards = [n for n, card in rules.book.decks["projects"].items() if card["sector"] == sector]
    return rules.changed([f"projects.{name}.{PLANTS[sector]}" for name in cards])


@pytest.fixture(scope="module")
def exploits(rules, tmp_path_factory):
    return {
        sector: tp.train(planted(rules, sector), out=tmp_path_factory.mktemp("train"), **BRIEFLY)
        for sector in PLANTS
    }


@pytest.mark.parametrize("sector", PLANTS)
def test_a_planted_bargain_is_found_and_named_first(exploits, sector):
    result = exploits[sector]
    assert result.table["low"][0] > 0.01
    assert result.findings["text"][0].startswith(f"It takes more {sector} projects")


def test_the_saved_file_is_the_player_that_was_measured(exploits, rules):
    result = exploits["renewable-energy"]
    table = [f"mine={result.folder / 'trained.toml'}", *["balanced"] * 3]
    changed = planted(rules, "renewable-energy")
    again = tp.compare(changed, {}, strategies=table, games=2_000, threads=1).arms[0]
    share, decided = (again[metric].value for metric in ("win_share.strategy.mine", "win_rate"))
    assert share * decided == pytest.approx(result.table["trained"][0])


def test_weights_of_other_modes_are_left_alone(exploits):
    for result in exploits.values():
        assert {"points", "variety", "bidding"} <= set(result.design.parameters["idle"])
        assert not {"points", "variety", "bidding"} & set(result.tables["weights"]["weight"])


def test_behaviour_is_what_a_replay_of_the_same_games_shows(rules):
    result = tp.train(rules, effort=0.001, games=50, threads=1)
    watched = next(arm for arm in result.arms if arm.tags.get("part") == "watched")
    match, bought = match_of_variant(result.design, watched.number, result.folder), Counter()
    for game in range(watched.games):
        playthrough = Playthrough(match, game)
        while not playthrough.is_over:
            before, action = playthrough.step()
            if playthrough.workspace.player[before.seat] == 0:
                bought[rules.card_ids.get(card_of(action))] += 1
    health = bought["projects.hospital"] + bought["projects.pharmaceutical plant"]
    assert health > 5
    assert watched["taken.kind.health projects"].value == health / watched.games


def test_every_weight_stays_in_its_range(rules):
    knobs = {knob.name: knob for knob in trainables_of(read_player(rules, "balanced"))}
    assert (knobs["trust"].at(-99), knobs["trust"].at(99)) == (0, 1)
    assert knobs["thrift"].at(-99) > 0 > knobs["health"].at(-1)
    assert not {"prosperity", "noise"} & set(knobs)
    assert replace(knobs["thrift"], start=3).at(0.1) == 3


def test_a_games_own_strategy_is_trained_reported_and_replayed(command):
    quickly = ["--effort", 0.02, "-n", 2000, "--threads", 1, "--out", "out", "--json"]
    code, told, _ = command("train", PIG, "--start", "hold:at=4", *quickly)
    assert code == 0
    assert told["improved"]
    (weight,) = told["weights"]
    # Against a player who holds at 20, anything from about 17 to 30 is near the best.
    assert weight["weight"] == "at"
    assert 15 <= weight["trained"] <= 32
    assert told["findings"][0]["text"].count('"hold"') == 1
    assert {"report.html", "results.xlsx"} <= {path.name for path in Path("out").iterdir()}
    assert "learning-curve" in Path("out/report.md").read_text("utf-8")
    _, replayed, _ = command("replay", "out", 0, "--variant", 1, "--json")
    assert {seat["strategy"] for seat in replayed["seats"]} == {"trained", "balanced"}


def test_a_weight_that_cannot_help_gives_nothing_better():
    Path("mine.py").write_text(
        "def play(state, rules, action, loud=1.0):\n"
        "    return loud * (action == (state.turn_total >= 20))\n"
    )
    result = tp.train(PIG, start="mine.py:play", effort=0.005, games=500, threads=1)
    assert result.document.overview.startswith("Nothing better than mine.py:play was found.")
    assert result.findings.empty
    saved = read_player(tp.load_rules(PIG), str(result.folder / "trained.toml"))
    assert saved.settings["loud"] == 1


def test_a_team_is_trained_in_every_seat_and_alike_on_any_threads():
    options = {"start": "hold:at=2", "objective": "team", "effort": 0.005, "games": 500}
    short = tp.load_rules(PIG, changes={"max_rounds": 12})
    one, two = (tp.train(short, threads=threads, **options) for threads in (1, 2))
    assert one.table["low"][0] > 0.1
    assert [player.label for player in one.design.lineups[1]] == ["trained"] * 2
    assert json.dumps(one.document.tables) == json.dumps(two.document.tables)


@pytest.mark.parametrize(
    ("mode", "options", "cause"),
    [
        ("standard", {"start": "random"}, "no weights"),
        ("standard", {"start": "search"}, "no weights"),
        ("standard", {"strategies": ["green"] * 4}, "at most 3"),
        ("standard", {"objective": "fun"}, "no objective"),
        ("standard", {"objective": "team", "strategies": ["green", "greedy"]}, "just one"),
        ("standard", {"effort": float("nan")}, "--effort"),
        ("solo", {"objective": "first"}, "Nobody comes first"),
    ],
)
def test_bad_requests_are_refused_and_leave_no_folder(mode, options, cause):
    with pytest.raises(InputError, match=cause):
        tp.train(tp.load_rules("one-earth", mode=mode), **options)
    assert not any(Path().iterdir())


def test_retraining_shows_both_effects_and_none_for_the_same_rules():
    options = {"strategies": "hold:at=4", "games": 2_000, "effort": 0.01, "threads": 1}
    result = tp.compare(PIG, ["target=100", "target=50"], retrain=True, **options)
    adapted = result.tables["adapted_differences"].dropna(subset="difference")
    assert set(adapted.query("variant == 1")[["difference", "low", "high"]].stack()) == {0}
    # Players who have learnt to hold later finish sooner, so halving the race saves fewer rounds.
    plain = result.table.query("variant == 2 and metric == 'rounds.mean'")["difference"].item()
    after = adapted.query("variant == 2 and metric == 'rounds.mean'")["difference"]
    assert len(after) == 2
    assert all(plain + 1 < change < 0 for change in after)
    learnt = result.tables["adapted_players"].iloc[0]
    seated = result.design.lineups[result.design.arms[learnt["replay_variant"]].lineup]
    assert read_player(tp.load_rules(PIG), learnt["strategy"]).settings == seated[1].weights
    assert any("not the luck of training" in note for note in result.document.notes)
    assert "after players adapt" in tp.report(result).read_text("utf-8")


def test_the_luck_of_training_is_seldom_taken_for_an_adapted_change():
    luck = np.random.default_rng(0).normal(size=(2_000, 2, 2))
    false_alarms = np.mean([outlasts_training_luck(before, after) for before, after in luck])
    assert false_alarms == pytest.approx(0.05, abs=0.015)
    assert np.mean([outlasts_training_luck(before, after + 8) for before, after in luck]) > 0.9


def test_retraining_needs_weights_and_effort_needs_retraining(rules):
    with pytest.raises(InputError, match="has none"):
        tp.compare(rules, "win_below=26", strategies="random", retrain=True)
    with pytest.raises(InputError, match="add --retrain"):
        tp.compare(rules, "win_below=26", effort=2)


def test_a_stored_training_of_format_1_still_opens():
    stored = tp.Experiment(Path(__file__).parents[2] / "samples" / "training-format-1")
    assert stored.table["gain"][0] == pytest.approx(0.053, abs=0.001)
    assert stored.findings["text"][0].startswith("It takes more health projects (2.19 a game")
    assert len(stored.tables["learning_curve"]) == 6
