"""Testing a study's findings again, with other stand-in values and other players."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from ....simcore.contract.actions import card_id
from ....simcore.engine.match import Match
from ....simcore.rules.drawings import Drawing
from ....simcore.rules.ruleset import RuleSet
from ....simcore.rules.values import Source
from ....strategies.lineup import read_player
from ...runner.arms import Arm
from ...runner.runner import Runner
from ..shared.learning import Learners, games_within, useful_effort
from ..shared.robustness.play import OTHER_STYLES, RobustnessCheck
from ..shared.singling import singled_out
from ..shared.variants import read_variant
from .budget import Budget
from .probes import Probe
from .setups import rules_for, set_up
from .stored import StoredCheck

_SECONDS_OF_LEARNERS = 20


def check_findings(
    runner: Runner, probes: Mapping[str, Probe], budgets: Mapping[str, Budget]
) -> Iterator[StoredCheck]:
    """Test each finding again. `budgets` has the games of a whole study at each mode's pace."""
    alike: dict[object, dict[str, Probe]] = {}
    for key, probe in probes.items():
        alike.setdefault(probe.games_key, {})[key] = probe
    for number, some in enumerate(alike.values(), start=1):
        runner.announce(f"with other stand-in values and players, {number} of {len(alike)}")
        key, probe = next(iter(some.items()))
        budget = budgets[probe.mode].share("checks") * (1 / len(alike))
        rules = rules_for(runner.setup.rules, probe.mode, probe.players)
        check = RobustnessCheck(
            set_up(runner, rules, f"retrial of {key}", probe.strategies),
            0,
            [read_variant(rules, probe.change)] if probe.change else [],
            budget.draws,
            [each.metric for each in some.values()],
        )
        # A finding about a strategy says nothing of a table without it.
        arms = [arm for arm in check.arms if not (probe.strategies and arm.label == OTHER_STYLES)]
        if arms := _as_probed(probe, arms):
            runner.play(arms, budget.each(len(arms)))
        if effort := useful_effort(rules, budget.effort):
            usual = rules_for(runner.setup.rules, probe.mode)
            usual = runner.setup.rules if usual.mode == runner.setup.rules.mode else usual
            learned = check.learned_arms(Learners(runner, usual, effort, runner.setup.seed))
            learned = _as_probed(probe, [_with_style(probe, arm) for arm in learned])
            seconds = effort * _SECONDS_OF_LEARNERS / len(learned)
            runner.play(learned, games_within(seconds, learned[0].match, budget.each(len(learned))))
            arms += learned
        numbers = tuple(runner.number_of(arm) for arm in arms)
        yield StoredCheck(
            probes=some, arms=numbers, robust=check.parameters, unvaried=_drawings(rules)
        )


def _as_probed(probe: Probe, arms: list[Arm]) -> list[Arm]:
    if not probe.forbidden:
        return arms
    return [each for arm in arms for each in probe_arms(probe, arm.label, arm.match, arm.tags)]


def _with_style(probe: Probe, arm: Arm) -> Arm:
    """A finding about one style is tested with that style alone among the learned players."""
    if not probe.strategies:
        return arm
    players = [read_player(arm.match.rules, probe.strategies[0]), *arm.match.players[1:]]
    return replace(arm, match=replace(arm.match, players=players))


def _drawings(rules: RuleSet) -> tuple[str, ...]:
    return tuple(
        path
        for path, each in rules.values.items()
        if each.source == Source.ASSUMED and isinstance(each.declared, Drawing)
    )


def probe_arms(
    probe: Probe,
    label: str,
    match: Match,
    tags: Mapping[str, Any] | None = None,
    against: Arm | None = None,
) -> list[Arm]:
    """The arms that measure `probe`. The first plays `match`, and the last is the one to read."""
    kept, tags = [probe.metric], dict(tags or {})
    if not probe.forbidden:
        return [Arm(label, match, against, kept, tags)]
    (deck, name), rules = probe.forbidden, match.rules
    card = card_id(list(rules.game.decks).index(deck), rules.names(deck).index(name))
    allowed = Arm(label, singled_out(match), against, kept, tags)
    label = f"{label}, and {name} forbidden to one player"
    return [allowed, Arm(label, singled_out(match, card), allowed, kept, tags | {"variant": 1})]
