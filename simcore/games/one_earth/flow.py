"""Which chapter of the rules each phase belongs to."""

from ...compiled.kernels import kernel
from ...contract.actions import Options, action, kind_of, number_of, offer
from .aid import negotiate, offer_donors, offer_promises
from .endings import check_endings
from .events import answer_immunity, check_emissions
from .general import generals_turn
from .income import (
    act_before_income,
    earn_money,
    offer_creditors,
    pause_for_power,
    pay_aid,
    settle_mandatory_aid,
)
from .meeting import debate_sanction, offer_nominees, open_meeting
from .new_round import answer_audit, audit, new_round, offer_discards
from .rules import Rules
from .state import AMOUNTS_AT_ONCE, Do, Hidden, Phase, Promise, State
from .table import offer_amounts
from .technologies import offer_technology_uses, use_technology
from .turn import offer_spending, spend
from .voting import debate_resolution, offer_in_meeting


@kernel
def is_about_aid(phase: int) -> bool:
    return Phase.ASK_AID.value <= phase <= Phase.AID_ANSWER.value


@kernel
def is_about_technology(phase: int) -> bool:
    is_extra_use = Phase.SECOND_USE.value <= phase <= Phase.APPLY_SAVED.value
    return is_extra_use | (phase == Phase.PLACE_TECHNOLOGY) | (phase == Phase.REUSE_TECHNOLOGY)


@kernel
def is_about_resolution(phase: int) -> bool:
    return Phase.PROPOSE.value <= phase <= Phase.CONTRIBUTE.value


def legal(state: State, rules: Rules, options: Options) -> None:
    phase = state.phase
    if phase == Phase.AUTOMATIC:
        offer(options, state.next_step)
    elif phase == Phase.SPEND:
        offer_spending(state, rules, options)
    elif phase == Phase.ASK_AID:
        offer_donors(state, rules, options)
    elif phase == Phase.AID_AMOUNT:
        offer_amounts(state, options, state.currency[state.turn.donor])
    elif phase == Phase.AID_PROMISE or phase == Phase.PLEAD:
        offer(options, action(Do.PROMISE, 0, 0, Promise.NOTHING.value), phase == Phase.PLEAD)
        offer_promises(options)
    elif phase == Phase.AID_ANSWER or phase == Phase.SANCTION_VOTE or phase == Phase.IMMUNITY:
        offer(options, action(Do.NO))
        offer(options, action(Do.YES))
    elif phase == Phase.DISCARD_DIRTIEST:
        offer_discards(state, rules, options)
    elif phase == Phase.NOMINATE:
        offer_nominees(state, rules, options)
    elif phase == Phase.PAY_AID:
        offer_creditors(state, rules, options)
    elif phase == Phase.BEFORE_INCOME:
        offer(options, action(Do.EARN))
        offer(options, action(Do.USE_POWER))
    elif is_about_technology(phase):
        offer_technology_uses(state, rules, options)
    else:
        offer_in_meeting(state, rules, options)


def apply(state: State, hidden: Hidden, rules: Rules, chosen: int) -> None:
    phase, kind, seat = state.phase, kind_of(chosen), state.seat
    if phase == Phase.SPEND:
        spend(state, hidden, rules, chosen)
    elif kind == Do.EARN:
        earn_money(state, rules)
    elif kind == Do.MORE:
        state.lowest_amount += AMOUNTS_AT_ONCE
    elif is_about_aid(phase):
        negotiate(state, rules, chosen)
    elif kind == Do.AUDIT:
        audit(state, rules)
    elif kind == Do.NEW_ROUND:
        new_round(state, rules)
    elif kind == Do.CHECK_EMISSIONS:
        check_emissions(state, hidden, rules)
    elif kind == Do.OPEN_MEETING:
        open_meeting(state, rules)
    elif kind == Do.GENERALS_TURN:
        generals_turn(state, hidden, rules)
    elif is_about_technology(phase):
        use_technology(state, rules, chosen)
        check_endings(state, rules, seat)
    elif kind == Do.REVEAL_BIDS or is_about_resolution(phase):
        debate_resolution(state, hidden, rules, chosen)
    elif phase == Phase.DISCARD_DIRTIEST:
        answer_audit(state, rules, chosen)
    elif phase == Phase.IMMUNITY:
        answer_immunity(state, rules, kind == Do.YES)
    elif phase == Phase.PAY_AID:
        pay_aid(state, number_of(chosen))
        settle_mandatory_aid(state, rules)
    elif phase == Phase.BEFORE_INCOME:
        act_before_income(state, rules)
    else:
        debate_sanction(state, rules, chosen)
    pause_for_power(state, rules)
