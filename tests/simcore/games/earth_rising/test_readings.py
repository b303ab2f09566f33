import json
from collections import Counter

import pytest
from contract.earth_rising import check_conserved

from tippingpoint.simcore.engine.match import Match, Playthrough
from tippingpoint.simcore.games.earth_rising.rules import ACTIVIST, ECOLOGIST, SECTORS
from tippingpoint.simcore.games.earth_rising.wording import team
from tippingpoint.simcore.rules.loading import load_rules
from tippingpoint.simcore.totals.played import Played
from tippingpoint.simcore.totals.ratios import ratios_of
from tippingpoint.strategies.lineup import line_up

MODES = ["standard", "solo", "quickplay"]


def _match(mode, strategy, **changes):
    rules = load_rules("earth-rising", mode=mode, changes=changes)
    return Match(rules, line_up(rules, strategy), seed=1)


def _sums(match, games):
    """For each family of metrics, its counts and bases summed over the games."""
    played = Played(match, match.play(range(games)))
    sums = {r.family.name: [part.sum(axis=0) for part in r.of(played)] for r in ratios_of(match)}
    return played, sums


@pytest.mark.parametrize("mode", MODES)
def test_every_action_of_every_turn_is_counted_once(mode):
    match = _match(mode, "random", turns=3, collapses_to_lose=6)
    _, sums = _sums(match, 50)
    counts, bases = sums["action_share"]
    assert counts.sum() == bases[0] == 50 * 3 * 4


def test_pairs_and_the_winning_turn_agree_with_the_outcomes():
    played, sums = _sums(_match("standard", "balanced"), 200)
    won = played.is_won[:, 0]
    has_pair = (played.role == ECOLOGIST).any(axis=1) & (played.role == ACTIVIST).any(axis=1)
    assert [part[1] for part in sums["win_rate.pair"]] == [won[has_pair].sum(), has_pair.sum()]
    assert [part[0] for part in sums["win_turn.mean"]] == [played.rounds[won].sum(), won.sum()]
    assert sums["win_on_turn"][0].tolist() == [
        (played.rounds[won] == n).sum() for n in range(1, 22)
    ]


def test_solo_games_are_sorted_by_their_three_starting_advisors():
    match = _match("solo", "balanced")
    played, sums = _sums(match, 20)
    starters = Counter(at for game in range(20) for at in team(Playthrough(match, game).state))
    wins, games = sums["win_rate.advisor"]
    assert games.tolist() == [starters[character] for character in range(SECTORS)]
    assert wins.sum() == 3 * played.is_won.sum()


def test_the_sectors_curves_add_up_to_the_total():
    points = _match("standard", "random").play(range(20)).points
    sectors = [name for name in points.dtype.names if name.endswith("_strain")]
    assert (sum(points[name] for name in sectors) == points["strain"]).all()


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("strategy", ["balanced", "random"])
def test_a_replay_tells_every_step_that_changes_the_board_or_a_hand(mode, strategy):
    match = _match(mode, strategy)
    narrator = match.rules.game.narrator(match.rules)
    for game in range(2):
        playthrough = Playthrough(match, game)
        assert "18 People are in poverty" in narrator.setup(playthrough.state)
        while not playthrough.is_over:
            before, action = playthrough.step()
            check_conserved(playthrough.state, playthrough.hidden, match.rules)
            old, new = narrator.snapshot(before), narrator.snapshot(playthrough.state)
            assert narrator.step(before, action, playthrough.state) or old == new
        outcome = playthrough.outcome()
        assert ("wins" in narrator.ending(playthrough.state, outcome)) == outcome.win[0]
        assert json.loads(json.dumps(new)) == new
