"""The rule lab's experiments that a study plays for each mode, each sized to its share."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from ....simcore.engine.match import Match
from ....simcore.rules.paths import split_path
from ....simcore.rules.ruleset import RuleSet
from ....simcore.rules.values import Number, Source
from ....strategies.lineup import line_up
from ...statistics.study.evidence import CARDS, LADDER, RULES, SEARCH, TOURNAMENT
from ..lab.cards import cards, cards_in_play
from ..lab.dials import Dial, around
from ..lab.entrants import costs_of
from ..lab.experiment import Experiment
from ..lab.ladder import ladder_arms
from ..lab.robust import styles_of
from ..lab.round_robin import round_robin_arms
from ..lab.sensitivity import sensitivity, values_in_play
from ..lab.tournament import tournament
from .budget import Budget
from .desk import Desk

_FEWEST_SEARCHED_GAMES = 250
_SHARE_FOR_SEARCH = 0.7
_DOING = {
    TOURNAMENT: "the styles against each other",
    LADDER: "the ladder of skill",
    SEARCH: "the search player",
    CARDS: "each card",
    RULES: "each rule and ruling",
}


def play_parts(desk: Desk, rules: RuleSet, budget: Budget, folder: Path) -> dict[str, Experiment]:
    """Each gets deals of its own, so that no two chapters share their luck."""
    bench, parts = desk.bench, {}

    def play(part: str, command: Callable[..., Experiment], games: int, **own: Any) -> None:
        desk.announce(f"{_DOING[part]}, {rules.mode} mode")
        parts[part] = command(
            rules,
            **{"strategies": bench.strategies, **own},
            games=games,
            seed=desk.seed_for(part),
            roles=bench.roles,
            threads=bench.threads,
            scheduler=bench.scheduler,
            out=folder / part,
        )
        desk.games += sum(arm.games for arm in parts[part].arms)

    match, styles = Match(rules, line_up(rules), seed=0), styles_of(rules.game)
    if len(styles) > 1:
        tables = len(round_robin_arms(match, styles)[0])
        play(TOURNAMENT, tournament, budget.share(TOURNAMENT).each(tables), strategies=styles)
    for part, rungs, games in _ladders(match, budget.share(LADDER)):
        play(part, tournament, games, strategies=rungs, ladder=True)
    if tests := 2 * len(list(cards_in_play(rules))) + len(rules.roles):
        play(CARDS, cards, budget.share(CARDS).each(tests))
    if vary := {dial.path: dial.settings for dial in _dials(rules) if dial.settings}:
        play(RULES, sensitivity, budget.share(RULES).each(sum(map(len, vary.values()))), vary=vary)
    return parts


def _ladders(match: Match, budget: Budget) -> Iterator[tuple[str, list[str], int]]:
    """A search is too slow to play as many games as the other rungs, so it climbs alone.

    It takes the second of the usual budgets, or the first, whichever leaves it games enough.
    """
    costs = costs_of(match, ladder_arms(match, ())[0])
    rungs = {arm: arm.match.players[0].spec for arm in costs if "rung" in arm.tags}
    slow = {arm: (budget * (_SHARE_FOR_SEARCH / costs[arm])) for arm in rungs if arm.tags["budget"]}
    affordable = [arm for arm in list(slow)[:2] if slow[arm].games >= _FEWEST_SEARCHED_GAMES]
    rest = budget * (1 - _SHARE_FOR_SEARCH * bool(affordable))
    yield LADDER, [rungs[a] for a in rungs if a not in slow], rest.each(len(costs) - len(slow))
    for arm in affordable[-1:]:
        yield SEARCH, [rungs[arm]], slow[arm].each(1)


def _dials(rules: RuleSet) -> Iterator[Dial]:
    """The other settings to try for each rule that is not on a card.

    A number that settles an open point is tried only where the rulebook could mean that.
    """
    for path, sourced in values_in_play(rules).items():
        if split_path(path)[0][0].text in rules.game.values:
            dial, declared = around(path, sourced.value, sourced.declared, 1), sourced.declared
            settings = dial.settings
            if isinstance(declared, Number) and declared.ruling and sourced.plausible:
                settings = list(dict.fromkeys(sourced.plausible))
            yield replace(dial, settings=[each for each in settings if each != dial.current])


def open_rulings(rules: RuleSet) -> dict[str, bool]:
    """Those that the designer has not settled, and whether each has another reading to try."""
    return {
        dial.path: bool(dial.settings)
        for dial in _dials(rules)
        if dial.declared.ruling and rules.values[dial.path].source != Source.USER
    }
