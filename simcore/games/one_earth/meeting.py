"""Hold a UN Meeting: name the highest emitter, hear them, and vote on the Sanction.

Votes are open, and go clockwise from the first player.
"""

from ...compiled.kernels import kernel
from ...contract.actions import Options, action, kind_of, number_of, offer
from ...contract.records import NOBODY
from .rules import Play, Rules
from .state import Do, Phase, State
from .table import ask, begin_turn, call_vote, emitters, is_last_vote


@kernel
def close_sanctions(state: State, rules: Rules) -> None:
    if rules.mode == Play.ADVANCED:
        ask(state, state.first_player, Phase.PROPOSE)
    else:
        begin_turn(state, state.first_player)


@kernel
def open_meeting(state: State, rules: Rules) -> None:
    highest, _ = emitters(state, rules)
    state.meeting.accused = NOBODY
    call_vote(state, rules, Phase.NOMINATE)
    for seat in range(rules.players):
        if highest == 1 << seat:
            state.meeting.accused = seat
            ask(state, seat, Phase.PLEAD)


@kernel
def offer_nominees(state: State, rules: Rules, options: Options) -> None:
    highest, _ = emitters(state, rules)
    for seat in range(rules.players):
        offer(options, action(Do.NOMINATE, 0, 0, seat), highest >> seat & 1 != 0)
    offer(options, action(Do.ABSTAIN), rules.nomination_is_optional)


@kernel
def most_nominated(state: State, rules: Rules) -> int:
    nominee, most = NOBODY, 0
    for seat in range(rules.players):
        votes = state.meeting.votes_for[seat]
        if votes >= most:
            nominee, most = seat if votes > most else NOBODY, votes
    return nominee


@kernel
def debate_sanction(state: State, rules: Rules, chosen: int) -> None:
    meeting = state.meeting
    if state.phase == Phase.NOMINATE:
        meeting.votes_for[number_of(chosen)] += kind_of(chosen) == Do.NOMINATE
        if is_last_vote(state, rules):
            meeting.accused = most_nominated(state, rules)
            if meeting.accused == NOBODY:
                close_sanctions(state, rules)
            else:
                ask(state, meeting.accused, Phase.PLEAD)
    elif state.phase == Phase.PLEAD:
        meeting.plea = number_of(chosen)
        call_vote(state, rules, Phase.SANCTION_VOTE)
    else:
        meeting.votes_for[meeting.accused] += kind_of(chosen) == Do.YES
        if is_last_vote(state, rules):
            if 2 * meeting.votes_for[meeting.accused] > rules.players:
                state.sanctioned = meeting.accused
            else:
                state.promised[meeting.accused] |= meeting.plea
            close_sanctions(state, rules)
