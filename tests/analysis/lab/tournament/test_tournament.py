"""The command, on games that are really played."""

import shlex
import shutil
from pathlib import Path

import pytest

import tippingpoint as tp
from tippingpoint import tournament
from tippingpoint.analysis.experiments.tournament.rungs import ladder_arms
from tippingpoint.analysis.inspection.replay import replay_document
from tippingpoint.analysis.jobs.results import Experiment
from tippingpoint.simcore.engine.match import Match
from tippingpoint.simcore.errors import InputError
from tippingpoint.strategies.lineup import line_up

HERE = Path(__file__).parent
SIGNS = HERE.parents[2] / "support" / "signs.py"
HANDS = ["rock=always:sign=0", "paper=always:sign=1", "scissors=always:sign=2"]


@pytest.mark.parametrize("players", [2, 4])
def test_rock_paper_scissors_is_a_cycle(players):
    rules = tp.load_rules(SIGNS, players=players, changes={"luck": 50})
    found = tournament(rules, strategies=HANDS, games=600, threads=1).document.json
    assert (found["verdict"], found["dominant"]) == ("cycle", None)
    assert "paper rock" in " ".join(found["cycle"] * 2)
    cell = next(c for c in found["matchups"] if (c["strategy"], c["among"]) == ("paper", "rock"))
    assert cell["corrected_low"] < 0.5 + 0.5 / players < cell["corrected_high"]


def test_the_deals_share_is_the_planted_one_and_a_rigid_player_is_set_aside():
    rules = tp.load_rules(SIGNS, players=2, changes={"luck": 50})
    answer = tournament(rules, ladder=True, strategies=["random", "always"], games=6_000).document
    at_random, rigid = answer.tables["deal_share"]
    # A result is as far from the mean as can be, but for the third of played games that are tied.
    assert at_random["low"] < 0.5 / (0.5 + 0.5 * 2 / 3) < at_random["high"]
    assert (rigid["value"], rigid["repeats"]) == pytest.approx((1, 1))
    assert answer.json["deal_decides"]["players"] == "random"
    assert any("With always the deal seems to decide 100%" in note for note in answer.notes)


def test_every_table_of_a_ladder_replays_as_it_was_counted(rules):
    done = tournament(rules, ladder=True, strategies=["random", "green"], games=4, threads=1)
    firsts = {}
    for arm in done.arms:
        told = [replay_document(done, game, arm.number) for game in range(4)]
        firsts[arm.number] = [game["steps"] for game in told]
        assert sum(game["rounds"] for game in told) == 4 * arm["rounds.mean"].value
    row = done.document.tables["deal_share"][0]
    for one, other in zip(firsts[row["first_play"]], firsts[row["variant"]], strict=True):
        assert one[0] == other[0]
        assert one != other


def test_the_command_reports_and_its_own_command_line_plays_the_same(command):
    name = "<b>$x$</b>"
    words = "tournament", "one-earth", "-p", 3, "-s", f"{name}=greedy", "-s", "balanced", "-n", 90
    code, found, _ = command(*words, "--json", "--out", "one", "--threads", 1)
    assert code == 0
    assert [row["free_riders"] for row in found["commons"]] == [0, 1, 2, 3]
    assert {row["strategy"] for row in found["standings"]} == {name, "balanced"}
    assert name not in Path("one/report.html").read_text("utf-8")
    assert {"matchups", "commons-wins"} <= {path.stem for path in Path("one/charts").iterdir()}
    assert Path("one/results.xlsx").exists()
    again = shlex.split(Experiment("one").design.command_line)[1:]
    assert command(*again, "--out", "two", "--threads", 2, "--no-report")[0] == 0
    assert Path("two/totals.json").read_bytes() == Path("one/totals.json").read_bytes()


def test_a_solo_mode_ranks_strategies_and_one_game_is_enough_to_finish():
    rules = tp.load_rules("one-earth", mode="solo")
    table = tournament(rules, strategies=["random", "balanced"], games=300).table
    assert list(table["team"]) == ["balanced", "random"]
    assert tournament(rules, games=1).document.json["verdict"] == "unclear"


def test_one_strategy_meets_the_presets_and_a_label_names_only_one(rules):
    done = tournament(rules, strategies="mine=green:planet=3", games=1)
    assert {"mine", "balanced", "green"} <= set(done.tables["standings"]["strategy"])
    with pytest.raises(InputError, match="both called 'a'"):
        tournament(rules, strategies=["a=green", "a=greedy"], out="nothing")
    assert not Path("nothing").exists()


def test_the_usual_ladder_climbs_through_noise_to_search_with_ever_fewer_games(rules):
    games, _ = ladder_arms(Match(rules, line_up(rules), 0), [])
    rungs = [(arm.match.players[0], count) for arm, count in games.items() if "rung" in arm.tags]
    noises = [player.noise for player, _ in rungs if player.spec.startswith("balanced")]
    assert rungs[0][0].spec == "random"
    assert len(noises) == 3
    assert noises == sorted(noises, reverse=True)
    searches = [count for player, count in rungs if player.base == "search"]
    assert rungs[0][1] >= searches[0] > searches[1] > searches[2]


@pytest.mark.parametrize("sample", ["tournament", "ladder"])
def test_a_stored_sample_still_opens(command, sample):
    shutil.copytree(HERE / "format-1" / sample, "old")
    assert command("report", "old")[0] == 0
    found = Experiment("old").document.json
    if sample == "ladder":
        assert found["deal_decides"]["value"] == pytest.approx(0.567, abs=0.001)
    else:
        assert [round(60 * row["survival"]) for row in found["commons"]] == [60, 60, 49, 10]
