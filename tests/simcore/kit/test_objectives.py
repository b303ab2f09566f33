"""Kuhn poker, in which playing for chips and playing to win the hand are different games."""

import math

import pytest

import tippingpoint as tp

KUHN = """from tippingpoint.simcore import kit
class State(kit.State):
    score: list[int] = kit.array(2)
    mine: int
    bets: int
    checks: int
class Hidden(kit.Hidden):
    other: int
def redeal(state, hidden, rules):
    hidden.other = (state.mine + kit.roll(hidden, 2)) % 3
def setup(state, hidden, rules):
    state.mine = kit.roll(hidden, 3) - 1
    redeal(state, hidden, rules)
def legal(state, rules, options):
    kit.offer(options, 0)
    kit.offer(options, 1)
def apply(state, hidden, rules, action):
    if state.bets or (state.checks and not action):
        is_mine = state.mine > hidden.other and action == state.bets
        winner, chips = state.seat if is_mine else 1 - state.seat, 1 + action
        state.score[winner], state.score[1 - winner] = chips, -chips
        kit.end_game(state, winner)
    state.bets, state.checks, state.seat = action, 1, 1 - state.seat
    state.mine, hidden.other = hidden.other, state.mine
@kit.chances
def mixed(state, rules, action, open_j=0.0, open_k=0.0, call_q=1 / 3, stab_j=1 / 3, bet_q=0.0):
    bet = (open_j, bet_q, open_k)[state.mine]
    if state.bets:
        bet = (0.0, call_q, 1.0)[state.mine]
    elif state.checks:
        bet = (stab_j, bet_q, 1.0)[state.mine]
    return bet if action else 1 - bet
def always_bet(state, rules, action):
    return action
GAME = kit.Game(players=2, state=State, hidden=Hidden, setup=setup, legal=legal, apply=apply,
                redeal=redeal, strategies=[mixed, always_bet], objective="score")
"""
RECKLESS = "reckless=mixed:open_j=1,open_k=1,stab_j=1,bet_q=1"


@pytest.fixture(scope="module")
def kuhn(tmp_path_factory):
    path = tmp_path_factory.mktemp("kuhn") / "kuhn.py"
    path.write_text(KUHN, "utf-8")
    return path


def test_the_equilibrium_is_worth_what_kuhn_found(kuhn, tmp_path):
    metrics = tp.metrics(tp.simulate(kuhn, games=40_000, threads=1, out=tmp_path))["value"]
    assert abs(metrics["score.mean.seat.1"] + 1 / 18) < 4 * 1.2 / math.sqrt(40_000)
    assert metrics["score.mean.strategy.balanced"] == 0


@pytest.mark.parametrize(("objective", "gains"), [(None, False), ("first", True)])
def test_training_gains_no_chips_on_it_but_can_win_more_hands(objective, gains, kuhn, tmp_path):
    trained = tp.train(kuhn, objective=objective, effort=0.05, threads=1, out=tmp_path)
    assert trained.document.json["improved"] == gains


def test_a_tournament_ranks_by_score(kuhn, tmp_path):
    played = tp.tournament(
        kuhn, strategies=["mixed", RECKLESS], games=20_000, threads=1, out=tmp_path
    )
    assert played.document.json["dominant"] == "mixed"
    tables = {(row["strategy"], row["seats"]): row for row in played.document.tables["tables"]}
    assert tables["reckless", 1]["share_of_wins_low"] > 0.5


def test_so_does_the_tournament_in_a_study(kuhn, tmp_path):
    document = tp.study(kuhn, games=3_000, threads=1, out=tmp_path).document
    assert "on mean score" in " ".join(text for each in document.sections() for text in each.intro)
    assert "always-bet beats" in document.findings[0].text


def test_a_quick_win_can_be_the_objective(kuhn, tmp_path):
    path = tmp_path / "quick.py"
    path.write_text(KUHN.replace('"score")', '"fewest rounds", max_rounds=11)'), "utf-8")
    played = tp.tournament(path, strategies=["mixed", RECKLESS], games=20_000, out=tmp_path / "t")
    assert played.document.json["dominant"] == "reckless"
    assert all(1 < row["value"] < 11 for row in played.document.tables["standings"])


def test_a_failure_while_searching_names_redeal(tmp_path):
    path = tmp_path / "broken.py"
    broken = KUHN.replace("    redeal(state, hidden, rules)\n", "").replace("2)) % 3", "2)) + 3")
    path.write_text(broken, "utf-8")
    with pytest.raises(tp.RunError, match=r"(?s)guess by `redeal`.*line 9"):
        tp.simulate(path, strategies="search", games=9, jit=False, out=tmp_path / "run")
