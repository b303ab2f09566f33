"""A seed must go on playing the same games, or stored runs would replay as something else.

These sums were recorded with release 0.2.0, and are never recorded again. Mend a rule or a
heuristic with a new value or weight, whose absence from what users stored means the old behaviour.
"""

import pytest

from tippingpoint.simcore.engine.match import Match
from tippingpoint.simcore.registry import find_game, game_names
from tippingpoint.simcore.rules.loading import load_rules
from tippingpoint.simcore.runs.manifest import StoredPlayer
from tippingpoint.strategies.lineup import heuristic_of, line_up, read_player, restored

# By game, behaviour version and mode: the decisions, rounds and scores of 20 games, summed, for
# `random` and then for `balanced`.
RECORDED = {
    ("climatic-crisis", 1, "standard"): [851, 25, 85300, 7573, 313, 247500],
    ("earth-rising", 1, "standard"): [873, 109, 0, 4031, 337, 948],
    ("earth-rising", 1, "solo"): [871, 112, 0, 3628, 305, 240],
    ("earth-rising", 1, "quickplay"): [1033, 107, 0, 1908, 138, 480],
    ("one-earth", 1, "standard"): [2570, 125, 825, 2126, 145, 1133],
    ("one-earth", 1, "advanced"): [4178, 173, 1386, 2400, 105, 2735],
    ("one-earth", 1, "two-player"): [1135, 212, 922, 1743, 190, 2781],
    ("one-earth", 1, "solo"): [220, 170, 204, 415, 170, 925],
}


# The built-in values that have changed since, as a stored run or rules folder holds them.
STORED_VALUES = {("earth-rising", "quickplay"): {"goal_checked": "after-strain"}}


def from_a_strategy_file(rules, folder):
    (path := folder / "old.toml").write_text("format = 1\nbase = 'balanced'")
    return read_player(rules, str(path))


def from_a_stored_run(rules, folder):
    weights = from_a_strategy_file(rules, folder).settings
    for name, weight in heuristic_of(rules.game).declared.items():
        if isinstance(weight.formerly, float):
            del weights[name]
    return restored(rules, StoredPlayer(label="balanced", spec="balanced", weights=weights))


def sums(rules, balanced):
    tables = line_up(rules, "random"), [balanced] * rules.players
    played = [Match(rules, players, 0).play(range(20)) for players in tables]
    return [
        int(chunk.outcomes[field].sum())
        for chunk in played
        for field in ("decisions", "rounds", "score")
    ]


@pytest.mark.parametrize(
    ("game", "mode"), [(name, mode.name) for name in game_names() for mode in find_game(name).modes]
)
@pytest.mark.parametrize("stored", [from_a_strategy_file, from_a_stored_run])
def test_a_seed_plays_as_it_did(game, mode, stored, tmp_path):
    rules = load_rules(game, mode=mode, changes=STORED_VALUES.get((game, mode), {}))
    assert sums(rules, stored(rules, tmp_path)) == RECORDED[game, find_game(game).behaviour, mode]
