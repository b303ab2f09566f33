"""The tables of a tournament, and how many games each gets unless told."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ....simcore.engine.match import Match, Player
from ....strategies.lineup import RANDOM, heuristic_of, presets_of
from ....strategies.saved import EXPERT, has_expert
from ...runner.arms import Arm, fresh_seed
from .entrants import SEARCH, costs_of, pace_of, plays_alike, read_entrants, seated, whole_rounds
from .seatings import seatings

# The time of one core that all the tables share.
_SECONDS = 55
# Verdicts rest on single tables, while the other tables of a contest only count together.
_DECISIVE_EFFORT = 4


def round_robin_arms(match: Match, named: Sequence[str]) -> tuple[dict[Arm, int], dict[str, Any]]:
    """Each arm with its usual number of games, and what the answer needs to know."""
    rules, entrants = match.rules, _entrants(match, named)
    is_contest, heuristic = rules.is_competitive, heuristic_of(rules.game)
    sides = read_entrants(rules, heuristic.commons or ()) if heuristic and is_contest else []
    on_the_curve = {
        _who(table := [sides[1]] * riders + [sides[0]] * (rules.players - riders)): (riders, table)
        for riders in range(rules.players + 1 if sides else 0)
    }
    effort: dict[Arm, int] = {}
    for seating in seatings(len(entrants), rules.players, match.seed):
        players = [entrants[number] for number in seating.strategies]
        riders, _ = on_the_curve.pop(_who(players), (None, None))
        arm = _arm(match, players, seating.draw, share=seating.share, free_riders=riders)
        is_decisive = seating.is_head_to_head or riders is not None or not is_contest
        effort[arm] = _DECISIVE_EFFORT if is_decisive else 1
    for riders, players in on_the_curve.values():
        effort[_arm(match, players, None, share=0.0, free_riders=riders)] = _DECISIVE_EFFORT
    parameters = {
        "strategies": [player.label for player in entrants],
        "objective": rules.game.objective.value,
        "commons": [player.label for player in sides],
    }
    return _usual_games(match, effort), parameters


def _entrants(match: Match, named: Sequence[str]) -> list[Player]:
    """A single strategy has nobody to play, so the presets join it."""
    entrants = read_entrants(match.rules, named)
    game = match.rules.game
    presets = [*presets_of(game), *([EXPERT] if has_expert(game) else [])]
    for more in presets, [RANDOM], [SEARCH]:
        for player in read_entrants(match.rules, more if len(entrants) < 2 else ()):
            if not any(
                each.label == player.label or plays_alike(each, player) for each in entrants
            ):
                entrants.append(player)
    return entrants


def _who(players: Sequence[Player]) -> tuple[tuple[str, str], ...]:
    return tuple(sorted((player.label, player.spec) for player in players))


def _arm(match: Match, players: Sequence[Player], draw: int | None, **tags: Any) -> Arm:
    """Tables that count towards one strategy's standing get separate deals, so that their errors
    are independent. Tables of a single strategy never do, and share the deals that `run` plays."""
    seats = Counter(player.label for player in players)
    players = sorted(players, key=lambda player: seats[player.label])
    if len(seats) == 1:
        return replace(seated(match, players, draw=draw, **tags), by_game="win_rate")
    seed = fresh_seed(match.seed, f"{_who(players)} {draw}")
    return seated(replace(match, seed=seed), players, draw=draw, **tags)


def _usual_games(match: Match, effort: dict[Arm, int]) -> dict[Arm, int]:
    """Tables with a searching player share as much time again as the others."""
    rules, costs = match.rules, costs_of(match, effort)
    work = {True: 0.0, False: 0.0}
    for arm, cost in costs.items():
        work[cost > 1] += effort[arm] * cost
    games = {arm: _SECONDS * pace_of(rules) * effort[arm] / work[costs[arm] > 1] for arm in effort}
    return {
        arm: whole_rounds(min(each, rules.game.default_games), rules.players)
        for arm, each in games.items()
    }
