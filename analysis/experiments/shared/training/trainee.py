"""Who is trained, at which table, and what counts as doing well."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from .....simcore.compiled.records import copy_of
from .....simcore.contract.game import Objective
from .....simcore.contract.outline import Family
from .....simcore.engine.match import Match, Player
from .....simcore.errors import InputError, find
from .....simcore.rules.ruleset import RuleSet
from .....simcore.totals.played import WHOLE_CREDIT, Numbers, Played, across_seats
from .....simcore.totals.ratios import Ratio
from ....runner.arms import Arm
from ....statistics.measured import Measured
from ....statistics.significance import Finding
from .weights import trainables_of

# The two metrics that training adds.
OBJECTIVE, LEAD = "objective", "_lead"
FIRST, WIN, TEAM, OWN = "first", "win", "team", "own"
OBJECTIVES = {
    FIRST: "Games in which the player comes first",
    WIN: "Games that the player wins, alone or not",
    TEAM: "Games that the table wins",
    OWN: "The game's own objective",
}
# What `own` and `team` measure in a game that is not played just to win. Higher is better.
_AIMS = {
    Objective.SCORE: "Mean score",
    Objective.FEWEST_ROUNDS: "Mean rounds until a win, as a negative number",
}
Weights = Mapping[str, float]


def settle_objective(rules: RuleSet, asked: str | None) -> str:
    is_contest = rules.is_competitive
    objective = None if asked is None else find(asked, OBJECTIVES, "objective")
    has_aim = rules.game.objective in _AIMS
    if objective is None or (objective == OWN and not has_aim):
        return (OWN if has_aim else FIRST) if is_contest else TEAM
    if objective == FIRST and not is_contest:
        raise InputError(
            f"Nobody comes first in the {rules.mode} mode, where players do not compete. "
            "Leave out --objective to train the whole team."
        )
    return objective if rules.players > 1 else TEAM


def has_weights(player: Player) -> bool:
    return player.lookahead is None and any(trainables_of(player))


def reweighted(player: Player, weights: Weights) -> Player:
    record = copy_of(player.weights)
    for name, value in weights.items():
        setattr(record, name, value)
    return replace(player, weights=record)


@dataclass(frozen=True)
class Trainee:
    """Who is trained: the `places` of `match`'s line-up, which all hold the starting player."""

    match: Match
    places: tuple[int, ...]
    objective: str

    @property
    def start(self) -> Player:
        return self.match.players[self.places[0]]

    def match_with(self, weights: Weights, seed: int, label: str | None = None) -> Match:
        player = replace(reweighted(self.start, weights), label=label or self.start.label)
        return replace(self.seating(player), seed=seed)

    def seating(self, player: Player) -> Match:
        """The match with `player` in the trained places."""
        players = [
            player if place in self.places else other
            for place, other in enumerate(self.match.players)
        ]
        return replace(self.match, players=players)

    def arm(
        self,
        label: str,
        match: Match,
        against: Arm | None = None,
        only: Collection[str] | None = (),
        **tags: object,
    ) -> Arm:
        place, objective = self.places[0], self.objective
        return _Judged(label, match, against, only, tags, place=place, objective=objective)


@dataclass(frozen=True, eq=False, kw_only=True)
class _Judged(Arm):
    """Also measures the objective for the player at `place`, and that player's lead in score."""

    place: int
    objective: str

    @cached_property
    def ratios(self) -> list[Ratio]:
        return [
            *Arm(self.label, self.match, only=self.only).ratios,
            self._objective(),
            Ratio(Family(name=LEAD, title="Lead in score", kind="mean"), self._lead),
        ]

    def _objective(self) -> Ratio:
        aim = _AIMS.get(self.match.rules.game.objective)
        if aim and self.objective in (OWN, TEAM):
            return Ratio(Family(name=OBJECTIVE, title=aim, kind="mean"), self._aim)
        return Ratio(Family(name=OBJECTIVE, title=OBJECTIVES[self.objective]), self._success)

    def _aim(self, games: Played) -> tuple[Numbers, Numbers]:
        is_for_score = self.match.rules.game.objective == Objective.SCORE
        by_seat = games.score if is_for_score else -games.rounds_to_win
        if self.objective == TEAM:
            return across_seats(by_seat), games.once * games.players
        return self._own(games, by_seat), games.once

    def _own(self, games: Played, by_seat: Numbers) -> Numbers:
        is_own = games.chunk.outcomes["player"][:, : games.players] == self.place
        return across_seats(by_seat * is_own)

    def _success(self, games: Played) -> tuple[Numbers, Numbers]:
        # Over all games, not just those that somebody won: to wreck a lost game gains nothing.
        if self.objective == FIRST:
            return self._own(games, games.credit), games.once * WHOLE_CREDIT
        return games.is_won if self.objective == TEAM else self._own(games, games.win), games.once

    def _lead(self, games: Played) -> tuple[Numbers, Numbers]:
        average = across_seats(games.score) // games.players
        lead = self._own(games, games.score) - average if self.objective == FIRST else average
        return lead, games.once


def is_better(trained: Measured) -> bool:
    return Finding(OBJECTIVE, trained.difference(OBJECTIVE), 0.0).shows("higher")
