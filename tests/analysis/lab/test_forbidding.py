"""A card that is forbidden to one player is played only in the games that it changes."""

from dataclasses import replace
from pathlib import Path

import pytest

import tippingpoint as tp
from tippingpoint.analysis.experiments.cards.procedure import cards_in_play
from tippingpoint.analysis.experiments.shared.singling import singled_out
from tippingpoint.analysis.runner.arms import Arm
from tippingpoint.analysis.runner.dispatch import play_arms
from tippingpoint.simcore.engine.forbidding import changed_by_forbidding
from tippingpoint.simcore.engine.match import Match
from tippingpoint.strategies.lineup import line_up

VILLAGE = Path(__file__).parents[3] / "examples" / "village.py"
GAMES = range(7, 207)


def forbidding(rules, strategies):
    match = Match(rules, line_up(rules, strategies), 3)
    baseline = Arm("all", singled_out(match))
    cards = [card for card, _ in cards_in_play(rules)]
    return [baseline, *(Arm(str(card), singled_out(match, card), baseline) for card in cards)]


@pytest.mark.parametrize(
    ("game", "mode", "strategies"),
    [
        ("one-earth", "standard", "balanced"),
        ("one-earth", "advanced", "random"),
        ("earth-rising", "quickplay", "balanced"),
        (VILLAGE, None, "random"),
    ],
)
def test_the_totals_are_those_of_playing_every_game(game, mode, strategies, monkeypatch):
    rules = tp.load_rules(game, mode=mode)
    baseline, *others = arms = forbidding(rules, strategies)
    assert all(arm.only_forbids for arm in others)
    changed = changed_by_forbidding(baseline.match, GAMES, [arm.only_forbids for arm in others])
    assert any(0 < flags.sum() < len(GAMES) for flags in changed.values())
    shortened = play_arms(arms, GAMES, 1, chunk_size=150)
    monkeypatch.setattr(Arm, "only_forbids", 0)
    assert shortened == play_arms(forbidding(rules, strategies), GAMES, 1)


def test_any_other_difference_has_every_game_played(rules):
    baseline, arm, *_ = forbidding(rules, "balanced")
    for change in {"seed": 4}, {"rules": rules.changed("refresh_cost=4")}:
        assert not Arm("", replace(arm.match, **change), baseline).only_forbids
    assert not forbidding(rules, "search")[1].only_forbids
