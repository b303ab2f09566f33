"""Which chapter of the rules each phase belongs to."""

from ...actions import Options, action, kind_of, offer
from .aid import negotiate, offer_donors, offer_promises
from .meeting import debate_sanction, offer_nominees, open_meeting
from .new_round import answer_audit, audit, check_emissions, new_round, offer_discards
from .projects import offer_upgrades
from .rules import Rules
from .state import AMOUNTS_AT_ONCE, Do, Hidden, Phase, Promise, State
from .table import offer_amounts
from .turn import earn_money, offer_spending, spend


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
    elif phase == Phase.AID_PROMISE:
        offer_promises(options)
    elif phase == Phase.PLACE_TECHNOLOGY:
        offer_upgrades(state, rules, options, state.turn.technology)
    elif phase == Phase.DISCARD_DIRTIEST:
        offer_discards(state, rules, options)
    elif phase == Phase.REUSE_TECHNOLOGY:
        offer(options, action(Do.NO))
        offer_upgrades(state, rules, options, state.turn.technology)
    elif phase == Phase.NOMINATE:
        offer_nominees(state, rules, options)
    elif phase == Phase.PLEAD:
        offer(options, action(Do.PROMISE, 0, 0, Promise.NOTHING.value))
        offer_promises(options)
    else:
        offer(options, action(Do.NO))
        offer(options, action(Do.YES))


def apply(state: State, hidden: Hidden, rules: Rules, chosen: int) -> None:
    phase, kind = state.phase, kind_of(chosen)
    if phase == Phase.SPEND or phase == Phase.PLACE_TECHNOLOGY:
        spend(state, hidden, rules, chosen)
    elif kind == Do.EARN:
        earn_money(state, rules)
    elif kind == Do.MORE:
        state.lowest_amount += AMOUNTS_AT_ONCE
    elif Phase.ASK_AID.value <= phase <= Phase.AID_ANSWER.value:
        negotiate(state, rules, chosen)
    elif kind == Do.AUDIT:
        audit(state, rules)
    elif kind == Do.NEW_ROUND:
        new_round(state, rules)
    elif kind == Do.CHECK_EMISSIONS:
        check_emissions(state, hidden, rules)
    elif kind == Do.OPEN_MEETING:
        open_meeting(state, rules)
    elif phase == Phase.DISCARD_DIRTIEST or phase == Phase.REUSE_TECHNOLOGY:
        answer_audit(state, rules, chosen)
    else:
        debate_sanction(state, rules, chosen)
