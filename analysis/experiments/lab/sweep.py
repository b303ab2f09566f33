"""And across a range?"""

import math
from itertools import product

from ....simcore.errors import InputError
from ..simulation import DEFAULT_SEED
from .arms import Arm
from .bench import BASELINE, Bench, Folder, GameCount, RulesGiven, Texts, as_list
from .calls import resumable
from .dials import Varied, read_dials, texts_of
from .experiment import Experiment
from .variants import with_changes

MOST_CELLS = 2_500


@resumable
def sweep(
    rules: RulesGiven,
    vary: Varied,
    *,
    metrics: Texts = (),
    strategies: Texts = (),
    games: GameCount = None,
    seed: int = DEFAULT_SEED,
    roles: Texts = (),
    threads: int | None = None,
    scheduler: str | None = None,
    out: Folder = None,
) -> Experiment:
    """Play `games` games at each setting of one value, or each combination of two.

    `vary` is texts such as "PATH=1..8", "PATH=0..20:5" and "players=3,4", or {path: values}.
    `metrics` are charted in place of the headline ones.
    """
    bench, texts = Bench(rules, strategies, roles, seed, threads, scheduler), texts_of(vary)
    dials = read_dials(bench.rules, texts)
    if not 1 <= len(dials) <= 2:
        raise InputError(
            f"A sweep takes --vary once, or twice for a heat map; not {len(dials)} times. "
            "For more values at once, use `sensitivity` or `tune`."
        )
    if (cells := math.prod(len(dial.settings) for dial in dials)) > MOST_CELLS:
        raise InputError(f"That is {cells:,} combinations; the limit is {MOST_CELLS:,}.")
    charted, count = bench.metrics(metrics), bench.game_count(games, 0.2)
    baseline, arms = Arm(BASELINE, bench.match), []
    for settings in product(*(dial.settings for dial in dials)):
        changes = [dial.change(each) for dial, each in zip(dials, settings, strict=True)]
        with bench.unless_forbidden(label := "; ".join(change.text for change in changes)):
            match = bench.match_for(with_changes(bench.rules, changes))
            only = None if len(dials) == 1 else charted
            arms.append(Arm(label, match, baseline, only, {"settings": settings}))
    bench.require(arms)
    with bench.working("sweep", out):
        with bench.progress(count * (len(arms) + 1)):
            bench.play([baseline, *arms], count)
        return bench.finish(
            {"--vary": texts, "--metric": as_list(metrics), "-n": [count]},
            dials=[{"name": d.name, "settings": d.settings, "current": d.current} for d in dials],
            metrics=charted,
        )
