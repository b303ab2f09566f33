"""One rule set with its players and seed, from which an experiment plans its arms."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import cycle

from ...simcore.contract.outline import Family
from ...simcore.engine.match import Match, Player
from ...simcore.errors import find, fold
from ...simcore.rules.ruleset import RuleSet
from ...simcore.totals.ratios import outline_of
from ...strategies.lineup import line_up, weighted
from ..statistics.effects import headline_metrics
from ..statistics.estimates import families_by_metric
from .request import GameCount, Texts, as_list, read_game_count


class SetUp:
    """`players` are lined up from `strategies`, unless they are given."""

    def __init__(
        self,
        rules: RuleSet,
        strategies: Texts,
        roles: Texts,
        seed: int,
        players: Sequence[Player] = (),
    ) -> None:
        rules.game.refuse_if_unrepeatable()
        self.rules, self.seed = rules, seed
        self.strategies, self.roles = as_list(strategies), as_list(roles)
        self.match = Match(rules, players or line_up(rules, self.strategies), seed, self.roles)

    def match_for(
        self, rules: RuleSet, seed: int | None = None, weights: Sequence[Mapping[str, float]] = ()
    ) -> Match:
        """`weights` are laid over each player's own, and repeat to fill a larger table."""
        if (rules.mode, rules.players) == (self.rules.mode, self.rules.players):
            # A strategy's file is not read again, since it may be edited while this goes on.
            players = [weighted(rules, each, each.settings) for each in self.match.players]
        else:
            players = line_up(rules, self.strategies)
        if any(weights):
            both = zip(players, cycle(weights), strict=False)
            players = [weighted(rules, each, each.settings | dict(own)) for each, own in both]
        return Match(rules, players, self.seed if seed is None else seed, self.roles)

    def game_count(
        self, games: GameCount, share_of_usual: float = 1.0, at_least: int = 2_000
    ) -> int:
        if games is not None:
            return read_game_count(games)
        return max(round(self.rules.game.default_games * share_of_usual), at_least)

    @cached_property
    def families(self) -> dict[str, Family]:
        """Every metric of this match, with its family."""
        return families_by_metric(outline_of(self.match))

    def metrics(self, asked: Texts) -> list[str]:
        """Those named, where FAMILY.* is all of a family; or else the headline ones."""
        found = []
        for name in as_list(asked):
            kin = [m for m, family in self.families.items() if fold(name) == f"{family.name}.*"]
            found += kin or [find(name, self.families, "metric")]
        return list(dict.fromkeys(found)) or headline_metrics(outline_of(self.match))
