"""How a game ends under house rules: delayed endings, added endings and changed scores."""

from ..compiled.arithmetic import lowest_bit
from ..compiled.kernels import kernel
from ..compiled.pointers import call, record_at
from ..contract.actions import NO_CARD
from ..contract.records import LARGEST_MEASURED, NOBODY, GameRules
from .consulting import changed, consult, first_to_refuse, note
from .records import ALLOW_ENDING, DELAY, FIRST_ENDING_TEST, RESCORE, SCORE, HouseWorkspace, Wins
from .workspace import fill_view, house_of, list_players, plan_of, state_of


@kernel
def is_delayed(work: HouseWorkspace) -> bool:
    plan, house, end = plan_of(work), house_of(work), state_of(work).end
    if house.is_closing or not plan.users[ALLOW_ENDING] or not plan.delayable >> end & 1:
        return False
    fill_view(work, NOBODY)
    work.call.ending = end
    rule = first_to_refuse(work, ALLOW_ENDING, NO_CARD)
    if rule != NOBODY:
        house.has_delayed = True
        note(work, rule, DELAY, NOBODY, end, 0)
    return rule != NOBODY


@kernel
def try_added_endings(work: HouseWorkspace) -> None:
    plan, house = plan_of(work), house_of(work)
    for ending in range(plan.ending_count):
        hook, is_met = FIRST_ENDING_TEST + ending, False
        rule, is_for_each = lowest_bit(plan.users[hook]), plan.wins[ending] == Wins.ME
        for place in range(list_players(work) if is_for_each else 1):
            fill_view(work, work.players[place] if is_for_each else NOBODY)
            if consult(work, rule, hook, NO_CARD, 0, work.action_at):
                is_met = True
                house.qualified |= is_for_each << work.seats[place]
        if is_met:
            state_of(work).end = plan.first_ending + ending
            house.fired |= 1 << rule
            return


@kernel
def _rescore(work: HouseWorkspace) -> None:
    house = house_of(work)
    scores, scored = house.outcome.score, 0
    for place in range(list_players(work)):
        seat = work.seats[place]
        if scored >> seat & 1:
            continue
        scored |= 1 << seat
        fill_view(work, work.players[place])
        score, changers = changed(work, SCORE, NO_CARD, scores[seat])
        if abs(score) > LARGEST_MEASURED:
            raise OverflowError("a house rule gave a score more than 4,000,000 from 0")
        while changers and score != scores[seat]:
            note(work, lowest_bit(changers), RESCORE, work.players[place], scores[seat], score)
            house.has_new_scores = True
            changers &= changers - 1
        scores[seat] = score


@kernel
def decide_outcome(work: HouseWorkspace) -> None:
    plan, house = plan_of(work), house_of(work)
    own = state_of(work).end - plan.first_ending
    call(plan.at.result, (work.state_at, work.rules_at, house.outcome))
    if plan.users[SCORE]:
        _rescore(work)
    for seat in range(record_at(work.rules_at, GameRules).players if own >= 0 else 0):
        is_open = plan.wins[own] == Wins.HIGHEST_SCORE
        house.outcome.win[seat] = is_open or house.qualified >> seat & 1 != 0
    call(plan.at.rank, (work.state_at, work.rules_at, house.outcome))
