"""Putting a Resolution to the meeting: the proposal, votes, sealed bids, veto and contributions."""

from ...compiled.kernels import kernel
from ...contract.actions import Options, action, card_row, kind_of, number_of, offer, target_row
from ...contract.chance import below, mix
from ...contract.records import NOBODY
from .cards import Measure, Power
from .endings import check_endings
from .leaders import holders_of
from .resolutions import enact
from .rules import BidsPaid, Rules
from .state import Do, Hidden, Phase, Standing, State
from .table import ask, begin_turn, call_vote, first_among, go_on_to, is_last_vote, offer_amounts
from .technologies import offer_reuse_or_go_on

# A guess at a sealed bid is at most this, for or against.
_LARGEST_GUESS = 3


@kernel
def needs_a_vote(rules: Rules, row: int) -> bool:
    kind = rules.resolutions[row].kind
    return kind != Measure.MANDATORY_AID and kind != Measure.COLONY


@kernel
def offer_proposals(state: State, rules: Rules, options: Options) -> None:
    richest = state.prosperity[0]
    for seat in range(rules.players):
        richest = max(richest, state.prosperity[seat])
    can_vote = rules.proposer_may_vote_no or state.tokens[state.seat] > 0
    offer(options, action(Do.NO))
    for row in range(rules.resolution_stock.rows):
        resolution = rules.resolutions[row]
        is_legal = state.standing[row] == Standing.IN_DECK and (
            can_vote or not needs_a_vote(rules, row)
        )
        if resolution.kind == Measure.MANDATORY_AID:
            is_legal &= richest >= resolution.threshold
        elif resolution.kind == Measure.SHARE_TECHNOLOGY:
            is_legal &= rules.technology_stock.size > 0
        offer(options, action(Do.PROPOSE, resolution.id, 0, 0), is_legal)


@kernel
def offer_in_meeting(state: State, rules: Rules, options: Options) -> None:
    phase, seat = state.phase, state.seat
    if phase == Phase.PROPOSE:
        offer_proposals(state, rules, options)
    elif phase == Phase.NAME_TECHNOLOGY:
        for row in range(rules.technology_stock.rows):
            technology = rules.technologies[row]
            offer(options, action(Do.NAME, 0, technology.id, 0), technology.copies > 0)
    elif phase == Phase.RESOLUTION_VOTE:
        offer(options, action(Do.NO), rules.proposer_may_vote_no or seat != state.first_player)
        offer(options, action(Do.YES), state.tokens[seat] > 0)
    elif phase == Phase.BID_SIDE:
        offer(options, action(Do.ABSTAIN))
        offer(options, action(Do.NO), state.currency[seat] > 0)
        offer(options, action(Do.YES), state.currency[seat] > 0)
    elif phase == Phase.VETO:
        offer(options, action(Do.NO))
        offer(options, action(Do.YES))
    else:
        offer_amounts(state, options, state.currency[seat])


@kernel
def conclude_motion(state: State, hidden: Hidden, rules: Rules, vetoer: int) -> None:
    """Whoever vetoes is paid like a no-voter, however they voted."""
    motion = state.motion
    row, was_voted = motion.resolution, needs_a_vote(rules, motion.resolution)
    for seat in range(rules.players if was_voted else 0):
        is_backer = motion.backers >> seat & 1
        if motion.is_passing:
            state.resolutions_backed[seat] += is_backer
        else:
            state.tokens[seat] += is_backer * (not rules.tokens_lost_on_failure)
            state.currency[seat] += rules.failure_payment * (not is_backer or seat == vetoer)
    state.standing[row] = Standing.PASSED if motion.is_passing else Standing.FAILED
    state.waiting = 0
    if motion.is_passing:
        state.backers[row] = motion.backers
        enact(state, hidden, rules)
    begin_turn(state, state.first_player)
    state.reuse_interrupts_turn = False
    offer_reuse_or_go_on(state, rules)
    check_endings(state, rules, NOBODY)


@kernel
def propose(state: State, rules: Rules, row: int) -> bool:
    """Says whether the Resolution is already decided."""
    motion, kind = state.motion, rules.resolutions[row].kind
    motion.resolution, motion.backers, motion.is_passing = row, 0, kind == Measure.MANDATORY_AID
    for seat in range(rules.players):
        motion.bids[seat] = motion.contributions[seat] = 0
    call_vote(state, rules, Phase.CONTRIBUTE if kind == Measure.COLONY else Phase.RESOLUTION_VOTE)
    if kind == Measure.SHARE_TECHNOLOGY:
        state.phase = Phase.NAME_TECHNOLOGY
    return motion.is_passing


@kernel
def contribute(state: State, rules: Rules, amount: int) -> bool:
    """Nothing is paid unless the total is reached. Says whether everyone has answered."""
    motion, total = state.motion, 0
    colony = rules.resolutions[motion.resolution]
    motion.contributions[state.seat] = amount
    motion.backers |= (amount >= colony.threshold) << state.seat
    if not is_last_vote(state, rules):
        return False
    for seat in range(rules.players):
        total += motion.contributions[seat]
    motion.is_passing = total >= colony.amount
    for seat in range(rules.players):
        paid = motion.contributions[seat] * motion.is_passing
        state.currency[seat] -= paid
        if rules.colony_top_ups and paid < colony.threshold:
            state.deposits[seat] = max(state.deposits[seat], paid)
    return True


@kernel
def bid(state: State, hidden: Hidden, rules: Rules, chosen: int) -> None:
    """The bid goes into the hidden record, and leaves no trace in the state."""
    kind, motion = kind_of(chosen), state.motion
    if kind == Do.YES or kind == Do.NO:
        motion.bid_side = 1 if kind == Do.YES else -1
        state.lowest_amount = 1
        state.phase = Phase.BID_AMOUNT
        return
    hidden.bids[state.seat] = motion.bid_side * number_of(chosen)
    motion.bid_side = 0
    state.phase = Phase.BID_SIDE
    if is_last_vote(state, rules):
        go_on_to(state, Do.REVEAL_BIDS)


@kernel
def guess_bids(state: State, hidden: Hidden, rules: Rules, key: int) -> None:
    """Replace the bids already sealed with ones that their makers could have afforded."""
    is_bidding = state.phase == Phase.BID_SIDE or state.phase == Phase.BID_AMOUNT
    is_due = state.phase == Phase.AUTOMATIC and state.next_step == Do.REVEAL_BIDS
    for place in range(rules.players):
        seat = (state.first_player + place) % rules.players
        most = min(state.currency[seat], _LARGEST_GUESS)
        is_sealed = (is_bidding or is_due) and place < state.meeting.votes_cast
        hidden.bids[seat] = (below(mix(key, seat), 2 * most + 1) - most) * is_sealed


@kernel
def vote_margin(state: State, rules: Rules) -> int:
    """The players' yes votes less their no votes."""
    margin = -rules.players
    for seat in range(rules.players):
        margin += 2 * (state.motion.backers >> seat & 1)
    return margin


@kernel
def reveal_bids(state: State, hidden: Hidden, rules: Rules) -> None:
    motion, balance = state.motion, 0
    for seat in range(rules.players):
        motion.bids[seat], hidden.bids[seat] = hidden.bids[seat], 0
        balance += motion.bids[seat]
    for seat in range(rules.players):
        has_won = motion.bids[seat] * balance > 0
        if rules.bids_paid == BidsPaid.ALL or (
            rules.bids_paid == BidsPaid.WINNING_SIDE and has_won
        ):
            state.currency[seat] -= abs(motion.bids[seat])
    extra_vote = int(balance > 0) - int(balance < 0)
    motion.is_passing = vote_margin(state, rules) + extra_vote > 0
    state.waiting = holders_of(state, rules, Power.VETO)


@kernel
def ask_for_veto(state: State, rules: Rules) -> bool:
    """Says whether there is anybody left to ask."""
    if state.waiting:
        ask(state, first_among(rules, state.waiting, state.first_player), Phase.VETO)
    return state.waiting != 0


@kernel
def debate_resolution(state: State, hidden: Hidden, rules: Rules, chosen: int) -> None:
    phase, kind, seat, motion = state.phase, kind_of(chosen), state.seat, state.motion
    is_decided, vetoer = False, NOBODY
    if phase == Phase.PROPOSE:
        if kind == Do.NO:
            begin_turn(state, state.first_player)
        else:
            is_decided = propose(state, rules, card_row(chosen))
    elif phase == Phase.NAME_TECHNOLOGY:
        motion.technology = target_row(chosen)
        state.phase = Phase.RESOLUTION_VOTE
    elif phase == Phase.RESOLUTION_VOTE:
        motion.backers |= (kind == Do.YES) << seat
        state.tokens[seat] -= kind == Do.YES
        if is_last_vote(state, rules):
            call_vote(state, rules, Phase.BID_SIDE)
    elif phase == Phase.CONTRIBUTE:
        is_decided = contribute(state, rules, number_of(chosen))
    elif phase == Phase.BID_SIDE or phase == Phase.BID_AMOUNT:
        bid(state, hidden, rules, chosen)
    elif kind == Do.YES:
        state.power_uses[seat] -= 1
        motion.is_passing, is_decided, vetoer = False, True, seat
    else:
        if kind == Do.REVEAL_BIDS:
            reveal_bids(state, hidden, rules)
        else:
            state.waiting &= ~(1 << seat)
        is_decided = not ask_for_veto(state, rules)
    if is_decided:
        conclude_motion(state, hidden, rules, vetoer)
