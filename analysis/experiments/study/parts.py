"""The rule lab's experiments that a study plays for each mode, each sized to its share."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ....simcore.engine.match import Match
from ....simcore.rules.paths import split_path
from ....simcore.rules.ruleset import RuleSet
from ....simcore.rules.values import Number, Source
from ....strategies.learned.training import LEAST_EFFORT
from ....strategies.lineup import default_strategy, line_up
from ...runner.runner import Runner
from ..cards.procedure import cards_in_play
from ..shared.factors import Factor, around, values_in_play
from ..shared.learning import can_learn, useful_effort
from ..shared.procedure import Analysed, play_part
from ..shared.robustness.play import styles_of
from ..tournament.entrants import costs_of
from ..tournament.round_robin import round_robin_arms
from ..tournament.rungs import ladder_arms
from .budget import Budget
from .evidence import CARDS, EXPLOIT, LADDER, PARTS, RULES, SEARCH, TOURNAMENT
from .setups import seed_for

_FEWEST_SEARCHED_GAMES = 250
_SHARE_FOR_SEARCH = 0.7
_DOING = {
    TOURNAMENT: "the styles against each other",
    LADDER: "the ladder of skill",
    SEARCH: "the search player",
    EXPLOIT: "a learner against these players",
    CARDS: "each card",
    RULES: "each rule and ruling",
}


def play_parts(runner: Runner, rules: RuleSet, budget: Budget) -> dict[str, Analysed[Any]]:
    """Play one mode's experiments. Each gets deals of its own, so that none share their luck."""
    parts = {}

    def play(part: str, games: int | None, **own: Any) -> None:
        runner.announce(f"{_DOING[part]}, {rules.mode} mode")
        request = PARTS[part].request(
            rules,
            **{"strategies": runner.setup.strategies, **own},
            games=games,
            seed=seed_for(runner, part),
            roles=runner.setup.roles,
            out=runner.folder / rules.mode / part,
        )
        parts[part] = play_part(PARTS[part], request, runner)
        runner.games_played += sum(arm.games for arm in parts[part].arms)

    match, styles = Match(rules, line_up(rules), seed=0), styles_of(rules.game)
    if len(styles) > 1:
        tables = len(round_robin_arms(match, styles)[0])
        play(TOURNAMENT, budget.share(TOURNAMENT).each(tables), strategies=styles)
    for part, rungs, games in _ladders(match, budget.share(LADDER)):
        play(part, games, strategies=rungs, ladder=True)
    if _can_hunt(runner, rules, budget):
        own = runner.setup.strategies or [default_strategy(rules.game)]
        rivals = own[: rules.players - 1] if rules.is_competitive else []
        measured = None if useful_effort(rules, budget.effort) else budget.share(LADDER).each(10)
        play(EXPLOIT, measured, strategies=rivals, effort=budget.effort)
    if tests := 2 * len(list(cards_in_play(rules))) + len(rules.roles):
        play(CARDS, budget.share(CARDS).each(tests))
    if vary := {factor.path: factor.settings for factor in _factors(rules) if factor.settings}:
        play(RULES, budget.share(RULES).each(sum(map(len, vary.values()))), vary=vary)
    return parts


def _can_hunt(runner: Runner, rules: RuleSet, budget: Budget) -> bool:
    if any(each.search for each in runner.setup.match.players):
        return False
    return budget.effort >= LEAST_EFFORT and can_learn(rules)


def _ladders(match: Match, budget: Budget) -> Iterator[tuple[str, list[str], int]]:
    """A search is too slow to play as many games as the other rungs, so it climbs alone.

    It takes the second of the usual budgets, or the first, whichever leaves it games enough.
    """
    costs = costs_of(match, ladder_arms(match, ())[0])
    rungs = {arm: arm.match.players[0].spec for arm in costs if "rung" in arm.tags}
    slow = {arm: (budget * (_SHARE_FOR_SEARCH / costs[arm])) for arm in rungs if arm.tags["budget"]}
    affordable = [arm for arm in list(slow)[:2] if slow[arm].games >= _FEWEST_SEARCHED_GAMES]
    rest = budget * (1 - _SHARE_FOR_SEARCH) if affordable else budget
    yield LADDER, [rungs[a] for a in rungs if a not in slow], rest.each(len(costs) - len(slow))
    for arm in affordable[-1:]:
        yield SEARCH, [rungs[arm]], slow[arm].each(1)


def _factors(rules: RuleSet) -> Iterator[Factor]:
    """The other settings to try for each rule that is not on a card.

    A number that settles an open point is tried only where the rulebook could mean that.
    """
    for path, sourced in values_in_play(rules).items():
        if split_path(path)[0][0].text in rules.game.values:
            factor, declared = around(path, sourced.value, sourced.declared, 1), sourced.declared
            settings = factor.settings
            if isinstance(declared, Number) and declared.ruling and sourced.plausible:
                settings = list(dict.fromkeys(sourced.plausible))
            yield replace(factor, settings=[each for each in settings if each != factor.current])


def open_rulings(rules: RuleSet) -> dict[str, bool]:
    """Those that the designer has not settled, and whether each has another reading to try."""
    return {
        factor.path: bool(factor.settings)
        for factor in _factors(rules)
        if factor.declared.ruling and rules.values[factor.path].source != Source.USER
    }
