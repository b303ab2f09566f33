"""What an ending is worth to each player. The search and the learner both play for this."""

import math

from ..simcore.compiled.kernels import kernel
from ..simcore.compiled.pointers import call, clear
from ..simcore.compiled.records import Record, array
from ..simcore.contract.game import Objective
from ..simcore.contract.records import FIRST_ENDING, MAX_SEATS, GameRules, GameState, Outcome
from ..simcore.engine.loop import Plan
from ..simcore.rules.ruleset import RuleSet

# Of a win's worth, the part that all winners get in full. The rest goes to whoever comes first.
_SHARED_WIN = 0.3
# Wins alone are too coarse to compare a few playouts by, so near misses and quick wins count too.
_NEAR_MISS = 0.3
_TEAM_SCORE = 0.5
_HASTE, _HASTE_ROUNDS = 0.5, 5


class Appraisal(Record):
    """Where the objective is to win, `values` are about 1 apart from bad to good."""

    is_competitive: bool
    is_for_score: bool
    is_for_speed: bool
    # A bit for each ending that is a draw if nobody wins it, rather than everybody's loss.
    draws: int
    outcome: Outcome
    values: list[float] = array(MAX_SEATS)


def prepare_appraisal(appraisal: Appraisal, rules: RuleSet) -> None:
    appraisal.is_competitive = rules.is_competitive
    appraisal.is_for_score = rules.game.objective == Objective.SCORE
    appraisal.is_for_speed = rules.game.objective == Objective.FEWEST_ROUNDS
    endings = enumerate(rules.game.endings[: 63 - FIRST_ENDING], FIRST_ENDING)
    appraisal.draws = sum(1 << end for end, ending in endings if not ending.disaster)


@kernel
def appraise_for_team(appraisal: Appraisal, players: int, rounds_taken: int) -> None:
    haste = _HASTE * _HASTE_ROUNDS / (_HASTE_ROUNDS + rounds_taken)
    for seat in range(players):
        score = appraisal.outcome.score[seat]
        progress = _TEAM_SCORE * math.copysign(math.log1p(abs(score)), score)
        appraisal.values[seat] = appraisal.outcome.win[seat] * (1 + haste) + progress


@kernel
def appraise_for_rivals(appraisal: Appraisal, players: int, end: int) -> None:
    """No loss is worth less than everybody's, so a losing player does not wreck the game."""
    outcome = appraisal.outcome
    firsts, best, second = 0, -(2**31), -(2**31)
    for seat in range(players):
        firsts += outcome.first[seat]
        best, second = max(best, outcome.score[seat]), max(second, min(best, outcome.score[seat]))
    for seat in range(players):
        value = _SHARED_WIN * outcome.win[seat]
        if firsts:
            value += (1 - _SHARED_WIN) * outcome.first[seat] / firsts
            score = outcome.score[seat]
            rival = second if score == best else best
            margin = (score - rival) / (abs(score) + abs(rival) + 1)
            value += max(_NEAR_MISS + margin, 0.0) * (best != 0 or second != 0)
        elif end < 63 and appraisal.draws >> end & 1:
            value = max(value, 1 / players)
        appraisal.values[seat] = value


@kernel
def appraise(
    appraisal: Appraisal, plan: Plan, state: GameState, rules: GameRules, rounds_taken: int
) -> None:
    """Fill `outcome` and `values` for a game that is over."""
    clear(appraisal.outcome, plan.outcome_bytes)
    call(plan.result, (state, rules, appraisal.outcome))
    if appraisal.is_for_score:
        for seat in range(rules.players):
            appraisal.values[seat] = appraisal.outcome.score[seat]
    elif appraisal.is_for_speed:
        for seat in range(rules.players):
            rounds = state.round if appraisal.outcome.win[seat] else plan.max_rounds
            appraisal.values[seat] = -rounds
    elif appraisal.is_competitive:
        appraise_for_rivals(appraisal, rules.players, state.end)
    else:
        appraise_for_team(appraisal, rules.players, rounds_taken)


@kernel
def is_unbeatable(appraisal: Appraisal, seat: int, players: int) -> bool:
    """Whether `seat` has no reason to prefer any other ending to the one last appraised."""
    if appraisal.is_for_score:
        return False
    firsts = 0
    for other in range(players):
        firsts += appraisal.outcome.first[other]
    return appraisal.outcome.first[seat] and (firsts == 1 or not appraisal.is_competitive)
