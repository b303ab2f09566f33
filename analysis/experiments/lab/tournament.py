"""Does one strategy beat all the others? And how much do skill and luck decide?"""

from collections import defaultdict

from ..simulation import DEFAULT_SEED, read_game_count
from .arms import Arm
from .bench import Bench, Folder, GameCount, RulesGiven, Texts, as_list
from .calls import resumable
from .experiment import Experiment
from .ladder import ladder_arms
from .round_robin import round_robin_arms


@resumable
def tournament(
    rules: RulesGiven,
    *,
    strategies: Texts = (),
    ladder: bool = False,
    games: GameCount = None,
    seed: int = DEFAULT_SEED,
    roles: Texts = (),
    threads: int | None = None,
    scheduler: str | None = None,
    out: Folder = None,
) -> Experiment:
    """Play `strategies`, or else the game's presets, against each other in every seating.

    With `ladder`, they are instead the rungs of a ladder of skill, weakest first, and deals are
    replayed to see how much they decide. `games` is for each table; without it, tables with a
    `search` player get far fewer than the rest.
    """
    bench, named = Bench(rules, (), roles, seed, threads, scheduler), as_list(strategies)
    count = None if games is None else read_game_count(games)
    usual_games, asked = (ladder_arms if ladder else round_robin_arms)(bench.match, named)
    batches: dict[int, list[Arm]] = defaultdict(list)
    for arm, usual in usual_games.items():
        batches[count or usual].append(arm)
    with bench.working("tournament", out):
        with bench.progress(sum(size * len(arms) for size, arms in batches.items())):
            for size, arms in batches.items():
                bench.play(arms, size)
        return bench.finish(
            {"-s": named, "--ladder": [bool(ladder)], "-n": [count] if count else []},
            ladder=bool(ladder),
            **asked,
        )
