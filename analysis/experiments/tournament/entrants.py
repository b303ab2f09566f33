"""The players of a tournament or a ladder, and the tables that they sit at."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from ....simcore.engine.match import Match, Player
from ....simcore.errors import InputError
from ....simcore.rules.ruleset import RuleSet
from ....simcore.totals.ratios import AIMS
from ....strategies import search
from ....strategies.lineup import read_player
from ...runner.arms import Arm

SEARCH = search.NAME
MOST_ENTRANTS = 20
FEWEST_GAMES = 24
_SECONDS_OF_A_USUAL_RUN = 5
# A playout covers only the rest of a game, and most decisions leave much of their budget unspent.
_GAMES_A_PLAYOUT = 0.15


def read_entrants(rules: RuleSet, texts: Iterable[str]) -> list[Player]:
    """One player for each label."""
    found: dict[str, Player] = {}
    for text in texts:
        player = read_player(rules, text)
        if found.setdefault(player.label, player).spec != player.spec:
            raise InputError(
                f"Two different strategies are both called {player.label!r}. A tournament keeps "
                "each apart, so give each its own label."
            )
    if len(found) > MOST_ENTRANTS:
        raise InputError(f"A tournament takes up to {MOST_ENTRANTS} strategies, not {len(found)}.")
    return list(found.values())


def plays_alike(one: Player, other: Player) -> bool:
    return (one.rate, one.settings, one.checksum) == (other.rate, other.settings, other.checksum)


def budget_of(player: Player) -> int:
    """Playouts for each decision; 0 for a player that does not search."""
    return player.search.budget if player.search else 0


def pace_of(rules: RuleSet) -> float:
    """Games of heuristics that one core plays in a second, as declared: no clock is read."""
    return rules.declared_mode.pace or rules.game.default_games / _SECONDS_OF_A_USUAL_RUN


def costs_of(match: Match, arms: Iterable[Arm]) -> dict[Arm, float]:
    """For each arm, about how many games of heuristics take as long as one of its own."""
    budgets = {arm: sum(map(budget_of, arm.match.players)) for arm in arms}
    decisions = 0.0
    if any(budgets.values()):
        match.warm_up()
        sample = replace(match, seed=0).play(range(FEWEST_GAMES))
        decisions = float(sample.outcomes["decisions"].mean()) / match.rules.players
    return {arm: 1 + _GAMES_A_PLAYOUT * decisions * each for arm, each in budgets.items()}


def whole_rounds(games: float, seats: int) -> int:
    """About so many games, rounded so that every player has every seat equally often."""
    rounded = max(int(float(f"{games:.2g}")), FEWEST_GAMES)
    return -(-rounded // seats) * seats


def table_label(seats: Mapping[str, int]) -> str:
    """As in "all greedy" or "1 greedy + 3 balanced", from how many seats each strategy has."""
    first, *others = seats
    if others:
        return " + ".join(f"{count} {name}" for name, count in seats.items())
    return first if seats[first] == 1 else f"all {first}"


def seated(match: Match, players: Sequence[Player], **tags: Any) -> Arm:
    """The arm for one table. It keeps each label's wins, and its tags count each label's seats."""
    seats, first = Counter(player.label for player in players), players[0].label
    kept = [f"{name}.strategy.{first}" for name in ("win_rate", "win_share_per_seat")]
    if aim := AIMS.get(match.rules.game.objective):
        kept.append(f"{aim}.strategy.{first}")
    tags = {"seats": dict(seats), **tags}
    return Arm(table_label(seats), replace(match, players=players), None, kept, tags)
