"""Who dominates, on tables whose true chances are known."""

from collections import Counter
from itertools import product

import numpy as np
import pytest

import tippingpoint as tp
from tippingpoint.analysis.experiments.tournament import seatings as seating
from tippingpoint.analysis.experiments.tournament.contest import Contest
from tippingpoint.analysis.experiments.tournament.procedure import present
from tippingpoint.analysis.experiments.tournament.ranking import Ranking
from tippingpoint.analysis.experiments.tournament.round_robin import round_robin_arms
from tippingpoint.analysis.experiments.tournament.standings import standing
from tippingpoint.analysis.experiments.tournament.tables import credit_of_wins
from tippingpoint.analysis.experiments.tournament.teams import Teams
from tippingpoint.simcore.engine.match import Match
from tippingpoint.strategies.lineup import line_up

from support.planted import in_proportion, played_by


def tables(labels, game="one-earth", seed=0, commons=False, **settings):
    rules = tp.load_rules(game, **settings)
    specs = labels if commons else [f"{label}=random" for label in labels]
    arms, _ = round_robin_arms(Match(rules, line_up(rules), seed), specs)
    return [arm for arm in arms if arm.tags["share"]]


def contest(labels, law, games, players=3):
    return Contest(played_by(law, tables(labels, players=players), games), labels, [])


def text_of(result):
    answer = present(result)
    return " ".join([answer.overview, *(each.text for each in answer.findings), *answer.notes])


def test_a_stronger_strategy_dominates_and_its_share_is_the_planted_one():
    answer = contest("abc", in_proportion({"a": 1, "b": 2, "c": 0.5}), 3_000)
    assert (present(answer).json["verdict"], present(answer).json["dominant"]) == ("dominant", "b")
    cell = answer.matchups.cells["b", "a"].row()
    assert cell["corrected_low"] < 2 / 4 < cell["corrected_high"]
    assert "c is beaten by every other" in text_of(answer)


def test_equal_strategies_are_too_noisy_and_with_the_games_advised_are_even():
    law = in_proportion(dict.fromkeys("abc", 1))
    few = contest("abc", law, 300)
    assert present(few).json["verdict"] == "unclear"
    advised = max(each.games_needed for each in few.matchups.with_verdict("unclear"))
    assert f"{advised:,} games" in present(few).overview
    assert present(contest("abc", law, 2 * advised)).json["verdict"] == "even"


def test_equal_strategies_seldom_raise_an_alarm():
    arms, law = tables("abcd", players=3), in_proportion(dict.fromkeys("abcd", 1), won=0.6)
    alarms = 0
    for trial in range(60):
        cells = Contest(played_by(law, arms, 200, trial), "abcd", []).matchups.cells
        alarms += any(cell.verdict in ("higher", "lower") for cell in cells.values())
    # At most 3 are expected, give or take 1.7. Uncorrected, it would be 28.
    assert alarms <= 7


def test_a_real_but_tiny_edge_is_within_the_tolerance():
    answer = contest("ab", in_proportion({"a": 1.05, "b": 1}), 100_000)
    assert answer.matchups.cells["a", "b"].share.adjusted.low > 0
    assert present(answer).json["verdict"] == "even"


def test_two_equals_at_the_top_leave_nobody_dominant():
    answer = contest("abc", in_proportion({"a": 2, "b": 2, "c": 1}), 20_000)
    assert present(answer).json["verdict"] == "none dominant"


def test_being_ahead_both_ways_round_beats_nobody():
    def the_rarer_wins(labels):
        return in_proportion({label: 1 / labels.count(label) for label in labels})(labels)

    answer = contest("ab", the_rarer_wins, 2_000)
    assert not answer.matchups.ranking.beats
    assert "odd one out" in text_of(answer)


def test_a_large_share_of_few_wins_is_told_as_such():
    def wrecking(labels):
        won = 0.2 if "wrecker" in labels else 0.9
        return in_proportion({"wrecker": 4, "builder": 1}, won)(labels)

    answer = contest(["wrecker", "builder"], wrecking, 5_000)
    cell = answer.matchups.cells["wrecker", "builder"].row()
    assert (cell["verdict"], cell["switching"]) == ("higher", "lower")
    assert cell["wins_a_game_low"] < 0.2 * 4 / 6 < cell["wins_a_game_high"]
    assert "leaves few to take" in text_of(answer)
    assert "If everybody copies wrecker" in text_of(answer)


def test_where_nobody_wins_more_games_are_not_advised():
    answer = contest("ab", lambda labels: [0, 0, 0], 1_000)
    assert "cannot be ranked" in present(answer).overview
    assert "Play about" not in text_of(answer)
    too_few = contest("ab", lambda labels: [0, 0, 0], 50)
    assert "Play about 1,100 games" in present(too_few).overview


def test_the_shortest_cycle_is_found_below_a_dominant_strategy():
    beats = {*("ab", "bc", "cd", "da", "ac"), *("za", "zb", "zc", "zd")}
    ranking = Ranking("abcdz", {tuple(pair) for pair in beats}, (), is_even=False)
    assert (ranking.dominant, ranking.cycle) == ("z", ["a", "c", "d"])


@pytest.mark.parametrize(("strategies", "seats"), [(2, 1), (5, 2), (4, 4), (9, 6), (20, 8)])
def test_the_tables_stand_for_all_seatings_and_favour_no_strategy(strategies, seats):
    chosen = seating.seatings(strategies, seats, seed=0)
    assert sum(each.share for each in chosen) == pytest.approx(1)
    assert len(set(Counter(n for each in chosen for n in each.strategies).values())) == 1
    assert len(chosen) <= strategies**2 + max(300, 30 * strategies)


@pytest.mark.parametrize("sampled", [False, True])
def test_standings_cover_the_mean_over_all_seatings(monkeypatch, sampled):
    if sampled:
        monkeypatch.setattr(seating, "MOST_MIXED_TABLES", 0)
        monkeypatch.setattr(seating, "_FEWEST_DRAWS", 6)
    strengths = dict(zip("abcde" if sampled else "abc", [3, 1, 9, 0.2, 2], strict=False))
    law, covered = in_proportion(strengths), 0
    truth = np.mean([law(["a", *rest])[0] for rest in product(strengths, repeat=3)])
    for seed in range(20):
        arms = [arm for arm in tables(strengths, seed=seed) if "a" in arm.tags["seats"]]
        assert any(arm.tags["draw"] is not None for arm in arms) == sampled
        _, low, high = standing(played_by(law, arms, 2_000), "a", credit_of_wins)
        covered += low < truth < high
        assert high - low < (0.2 if sampled else 0.02)
    assert covered >= 17


def test_the_commons_curve_says_for_whom_selfishness_pays():
    def law(labels):
        won = [0.9, 0.8, 0.1, 0.03][labels.count("free-rider")]
        return in_proportion({"green": 1, "free-rider": 2}, won)(labels)

    sides = ["green", "free-rider"]
    arms = played_by(law, tables(sides, commons=True, players=3), 20_000)
    answer = Contest(arms, sides, sides)
    rows = present(answer).tables["commons"]
    assert [row["survival"] for row in rows] == pytest.approx([0.9, 0.8, 0.1, 0.03], abs=0.01)
    assert [row["free_rider_wins"] for row in rows[1:]] == pytest.approx(
        [0.4, 0.04, 0.01], abs=0.01
    )
    assert [row["verdict"] for row in rows[1:]] == ["higher", "lower", "even"]
    assert "Selfishness pays" in text_of(answer)
    assert "tragedy of the commons" in text_of(answer)


def test_selfishness_that_takes_most_of_fewer_wins_does_not_pay():
    def law(labels):
        won = 0.3 if "free-rider" in labels else 0.9
        return in_proportion({"green": 1, "free-rider": 4}, won)(labels)

    sides = ["green", "free-rider"]
    arms = played_by(law, tables(sides, commons=True, players=3), 5_000)
    told = text_of(Contest(arms, sides, sides))
    assert "Selfishness does not pay" in told
    assert "tragedy" not in told


@pytest.mark.parametrize(
    ("chances", "verdict", "words"),
    [
        ({"aa": 0.7, "ab": 0.6, "bb": 0.5}, "dominant", "No mixed team is shown to beat all a"),
        ({"aa": 0.5, "ab": 0.7, "bb": 0.5}, "even", "A mixed team does better"),
    ],
)
def test_teams_are_ranked_by_the_games_that_they_win(chances, verdict, words):
    arms = tables("ab", "earth-rising", players=2)
    played = played_by(lambda labels: [chances["".join(sorted(labels))]], arms, 3_000)
    answer = Teams(played, "ab")
    assert present(answer).json["verdict"] == verdict
    assert words in text_of(answer)


def test_a_bound_on_mixed_teams_covers_only_those_that_played(monkeypatch):
    def told():
        arms = tables("abcd", "earth-rising", players=4)
        return text_of(Teams(played_by(lambda labels: [0.5], arms, 200), "abcd"))

    assert "and none can be more than" in told()
    monkeypatch.setattr(seating, "MOST_MIXED_TABLES", 0)
    monkeypatch.setattr(seating, "_FEWEST_DRAWS", 2)
    assert "none of the sample that played can be" in told()
