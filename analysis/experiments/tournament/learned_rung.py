"""Where learned players stand on the ladder of skill, over several trainings."""

from dataclasses import replace

from ...runner.arms import fresh_seed
from ...runner.runner import Runner
from ..shared.learning import LEAST_USEFUL_EFFORT, Learners, checking_effort, games_within
from .entrants import whole_rounds
from .ladder import TRAINING
from .rungs import measuring

_SECONDS_A_TABLE, _MOST_GAMES = 2, 20_000


def play_learned_rung(runner: Runner, games: int | None, is_named: bool) -> None:
    """A ladder of few `games` goes without this rung, unless it `is_named`."""
    match, rules, arms = runner.setup.match, runner.setup.rules, []
    effort = checking_effort(rules, games) or (LEAST_USEFUL_EFFORT if is_named else 0)
    if not effort:
        return
    for training, (player,) in enumerate(
        Learners(runner, rules, effort, match.seed).under([rules])
    ):
        others = match.players[0] if rules.is_competitive else player
        dealt = replace(match, seed=fresh_seed(match.seed, f"learned {training}"))
        arm = measuring(dealt, player, others)
        label, tags = f"{arm.label}, training {training + 1}", {**arm.tags, TRAINING: training}
        arms.append(replace(arm, label=label, tags=tags, by_game=None))
    usual = games_within(_SECONDS_A_TABLE, arms[0].match, _MOST_GAMES)
    runner.play(arms, games or whole_rounds(usual, rules.players))
