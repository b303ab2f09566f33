"""Red tokens: the opponents' vote, and the six punishments."""

from ...compiled.arithmetic import bit_count
from ...compiled.kernels import kernel
from ...contract.actions import Options, action, kind_of, number_of, offer
from .debts import charge
from .picks import ask_for_picks
from .rules import Rules
from .state import PARDONED, PUNISHMENTS, Do, Hearing, Hidden, Phase, Punishment, State
from .table import clockwise, go_on_to, opponents, roll


@kernel
def open_hearing(state: State, rules: Rules) -> None:
    state.hearing.left -= 1
    state.hearing.votes_cast = 0
    state.phase, state.seat = Phase.VOTE, clockwise(state, rules, state.active)


@kernel
def offer_votes(rules: Rules, options: Options) -> None:
    offer(options, action(Do.PARDON), not rules.automatic_punishment)
    for punishment in range(PUNISHMENTS):
        offer(options, action(Do.PUNISH, 0, 0, punishment))


@kernel
def votes_for(hearing: Hearing, verdict: int) -> int:
    count = 0
    for place in range(hearing.votes_cast):
        count += hearing.votes[place] == verdict
    return count


@kernel
def reach_verdict(hearing: Hearing) -> None:
    hearing.punishment, most = PARDONED, 0
    if 2 * votes_for(hearing, PARDONED) >= hearing.votes_cast:
        return
    for place in range(hearing.votes_cast):
        named = hearing.votes[place]
        if named != PARDONED and votes_for(hearing, named) > most:
            most = votes_for(hearing, named)
            hearing.punishment, hearing.proposer = named, hearing.voters[place]


@kernel
def vote(state: State, rules: Rules, chosen: int) -> None:
    hearing = state.hearing
    hearing.votes[hearing.votes_cast] = (
        PARDONED if kind_of(chosen) == Do.PARDON else number_of(chosen)
    )
    hearing.voters[hearing.votes_cast] = state.seat
    hearing.votes_cast += 1
    state.seat = clockwise(state, rules, state.seat)
    if state.seat == state.active:
        reach_verdict(hearing)
        go_on_to(state, Do.SENTENCE)


@kernel
def tax_due(state: State, rules: Rules) -> int:
    return rules.tax * bit_count(opponents(state, rules))


@kernel
def sentence(state: State, hidden: Hidden, rules: Rules) -> None:
    offender, punishment = state.active, state.hearing.punishment
    go_on_to(state, Do.MOVE_ON)
    if punishment == PARDONED:
        state.hearing.left = 0
        return
    state.red_tokens[offender] -= rules.punishment_tokens
    if punishment == Punishment.TAX:
        charge(state, rules, 1 << offender, tax_due(state, rules), True)
    elif punishment == Punishment.FORFEIT:
        first = clockwise(state, rules, offender)
        ask_for_picks(state, rules, Phase.FORFEIT.value, first, rules.forfeited_tiles)
    elif punishment == Punishment.MONEY_BAN:
        state.banned_turns[offender] += rules.money_ban_turns
    elif punishment == Punishment.SKIP:
        state.turns_to_skip[offender] += rules.skipped_turns
    else:
        is_fixed = punishment == Punishment.BLACKEN
        tiles = rules.blackened_tiles if is_fixed else roll(state, hidden, rules)
        ask_for_picks(state, rules, Phase.BLACKEN_OFFENDER.value, state.hearing.proposer, tiles)
