"""Which rules matter?"""

from collections.abc import Iterator
from dataclasses import replace

from ....simcore.errors import InputError, find
from ....simcore.rules.paths import split_path
from ....simcore.rules.provenance import Sourced
from ....simcore.rules.ruleset import RuleSet
from ....simcore.rules.values import Choice, Number
from ...statistics.lab.interactions import METHODS
from ..simulation import DEFAULT_SEED
from .arms import Arm
from .bench import BASELINE, Bench, Folder, GameCount, RulesGiven, Texts, as_list
from .calls import resumable
from .dials import Dial, Varied, around, read_dials, texts_of
from .experiment import Experiment
from .interactions import plan_design
from .variants import with_changes

STEPS = "steps"
ROUND_CAP = "max_rounds"


@resumable
def sensitivity(
    rules: RulesGiven,
    vary: Varied = (),
    *,
    method: str = STEPS,
    samples: int | None = None,
    metrics: Texts = (),
    strategies: Texts = (),
    games: GameCount = None,
    seed: int = DEFAULT_SEED,
    roles: Texts = (),
    threads: int | None = None,
    scheduler: str | None = None,
    out: Folder = None,
) -> Experiment:
    """Rank values by how much they move the game, playing `games` games for each rule set.

    "steps" moves each value alone, one step each way: those in `vary`, or else all. "morris" and
    "sobol" move those in `vary` together, `samples` times, to find interactions.
    """
    bench, texts = Bench(rules, strategies, roles, seed, threads, scheduler), texts_of(vary)
    method, ranked = find(method, [STEPS, *METHODS], "method"), bench.metrics(metrics)
    asked: dict[str, object] = {}
    if method == STEPS:
        if samples is not None:
            raise InputError("--samples is for --method morris and sobol.")
        dials = read_dials(bench.rules, texts, 1) if texts else list(_every_dial(bench.rules))
        if not dials:
            raise InputError(
                f"{bench.rules.game.title} has no rule values to change. "
                "Declare some in its Rules class."
            )
        arms, count = _one_at_a_time(bench, dials, ranked), bench.game_count(games, 0.1)
    else:
        count = bench.game_count(games, 0.01, at_least=500)
        arms, asked = plan_design(bench, method, read_dials(bench.rules, texts, 2), samples, ranked)
    with bench.working("sensitivity", out):
        with bench.progress(count * len(arms)):
            bench.play(arms, count)
        options = {"--vary": texts, "--method": [method], "--metric": as_list(metrics)}
        return bench.finish(
            {**options, "--samples": [samples] if samples else [], "-n": [count]},
            method=method,
            metrics=ranked,
            **asked,
        )


def values_in_play(rules: RuleSet) -> dict[str, Sourced]:
    """Without the round cap, which is ours and not a rule."""
    return {
        path: sourced
        for path, sourced in rules.values.items()
        if path != ROUND_CAP and sourced.declared.applies_to(rules.mode)
    }


def _every_dial(rules: RuleSet) -> Iterator[Dial]:
    """A choice that is no open ruling is tried only where we are unsure of it."""
    for path, sourced in values_in_play(rules).items():
        dial = around(path, sourced.value, sourced.declared, 1)
        if isinstance(sourced.declared, Choice) and not sourced.declared.ruling:
            is_card = split_path(path)[0][0].text in rules.game.decks
            dial = replace(dial, settings=sourced.plausible or [] if is_card else dial.settings)
        yield dial


def _one_at_a_time(bench: Bench, dials: list[Dial], metrics: list[str]) -> list[Arm]:
    baseline, arms = Arm(BASELINE, bench.match, only=metrics), []
    for dial in dials:
        sourced = bench.rules.values.get(dial.path)
        for setting in (each for each in dial.settings if each != dial.current):
            change = dial.change(setting)
            is_number = isinstance(dial.declared, Number) and dial.current is not None
            tags = {
                "path": dial.name,
                "from": dial.current,
                "to": setting,
                "lower": is_number and int(setting or 0) < int(dial.current or 0),
                "source": sourced and sourced.source.value,
            }
            with bench.unless_forbidden(change.text):
                match = bench.match_for(with_changes(bench.rules, [change]))
                arms.append(Arm(change.text, match, baseline, metrics, tags))
    bench.require(arms)
    return [baseline, *arms]
