"""The rules, players and seed for each piece of a study."""

from collections.abc import Sequence

from ....simcore.rules.ruleset import RuleSet, settle_mode
from ...runner.arms import fresh_seed
from ...runner.runner import Runner
from ...runner.setup import SetUp


def rules_for(given: RuleSet, mode: str, players: int | None = None) -> RuleSet:
    mode, players = settle_mode(given.game, mode, players)
    return RuleSet(given.book, mode, players, given.origin, given.changes, given.lookup)


def seed_for(runner: Runner, purpose: str) -> int:
    """A fresh seed that is short, since a reader may type it."""
    return fresh_seed(runner.setup.seed, purpose) % 10**9


def set_up(runner: Runner, rules: RuleSet, purpose: str, strategies: Sequence[str] = ()) -> SetUp:
    """A set-up with a seed of its own, and the study's players unless others are named."""
    own = runner.setup
    return SetUp(rules, strategies or own.strategies, own.roles, seed_for(runner, purpose))
