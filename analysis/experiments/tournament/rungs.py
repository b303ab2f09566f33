"""The tables of the ladder of skill, and the replays that show how much the deal decides."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ....simcore.engine.match import Match, Player
from ....simcore.rules.ruleset import RuleSet
from ....strategies.heuristic import DEFAULT
from ....strategies.lineup import RANDOM, line_up, read_player, strategies_of
from ....strategies.search import DEFAULT_BUDGET
from ...runner.arms import Arm, fresh_seed
from ..shared.noise import noises_for
from .entrants import SEARCH, budget_of, costs_of, pace_of, read_entrants, seated, whole_rounds
from .tables import SHARE

# How often each noisy rung passes over its best action, where `random` is 1.
ERROR_RATES = 0.5, 0.2
# As parts of the default budget.
_SEARCH_RUNGS = 0.5, 1, 4
# The time of one core for a table of heuristics, and for one with a search player.
_SECONDS_A_TABLE, _SECONDS_A_SEARCH = 2, 60


def ladder_arms(match: Match, named: Sequence[str]) -> tuple[dict[Arm, int], dict[str, Any]]:
    """Each arm with its usual number of games, and what the answer needs to know.

    `match` seats the standard player, whom each rung is measured against.
    """
    rules, standard = match.rules, match.players[0]
    rungs = read_entrants(rules, named or usual_rungs(rules))
    is_contest = rules.is_competitive
    tables: dict[tuple[str, str, str], Arm] = {}

    def table(player: Player, others: Player, **tags: Any) -> Arm:
        """One `player` among `others`. A table that serves twice is played once."""
        key = player.label, player.spec, others.spec
        if key not in tables:
            tables[key] = measuring(match, player, others)
        tables[key] = replace(tables[key], tags={**tables[key].tags, **tags})
        return tables[key]

    for player in rungs:
        table(
            player, standard if is_contest else player, rung=player.label, budget=budget_of(player)
        )
    table(standard, standard, standard=standard.label)
    if is_contest and standard.spec != RANDOM:
        table(standard, read_player(rules, RANDOM), among_random=True)
    replays = []
    for player in [player for player in rungs if not budget_of(player)] or [standard]:
        first = table(player, player)
        again = replace(first.match, player_seed=fresh_seed(match.seed, "other play"))
        label = f"{first.label}, on the same deals again"
        replays.append(Arm(label, again, first, (), {"replay": player.label}))
    games = _usual_games(match, [*tables.values(), *replays])
    return games, {"rungs": [each.label for each in rungs]}


def measuring(match: Match, player: Player, others: Player) -> Arm:
    """The arm that measures one `player` among `others`, by the metric that its tags name."""
    if others.spec == player.spec:
        others = player
    elif others.label == player.label:
        others = replace(others, label=f"the usual {others.label}")
    arm = seated(match, [player, *[others] * (match.rules.players - 1)])
    metric = f"{SHARE}.{player.label}" if match.rules.is_competitive else "win_rate"
    return replace(arm, tags={**arm.tags, "metric": metric}, by_game=metric)


def usual_rungs(rules: RuleSet) -> list[str]:
    """As `-s` takes them, weakest first."""
    known, rungs = strategies_of(rules.game), [RANDOM]
    if DEFAULT in known:
        match = Match(rules, line_up(rules), seed=0)
        noises = dict.fromkeys(noises_for(match, ERROR_RATES))
        rungs += [
            f"{DEFAULT}:noise={noise:g}" for noise in noises if noise > match.players[0].noise
        ]
        rungs.append(DEFAULT)
    return rungs + [f"{SEARCH}:budget={round(DEFAULT_BUDGET * part)}" for part in _SEARCH_RUNGS]


def _usual_games(match: Match, arms: Sequence[Arm]) -> dict[Arm, int]:
    rules, pace = match.rules, pace_of(match.rules)
    plain = min(_SECONDS_A_TABLE * pace, rules.game.default_games)
    return {
        arm: whole_rounds(min(plain, _SECONDS_A_SEARCH * pace / cost), rules.players)
        for arm, cost in costs_of(match, arms).items()
    }
