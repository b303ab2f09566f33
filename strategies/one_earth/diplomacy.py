"""Resolutions: proposing, voting, bidding, contributing and the veto."""

from ...simcore.compiled.kernels import kernel
from ...simcore.contract.actions import card_row, kind_of, number_of, target_row
from ...simcore.games.one_earth.cards import Measure
from ...simcore.games.one_earth.preview import backing_points, resolution_effect
from ...simcore.games.one_earth.rules import BidsPaid, Rules
from ...simcore.games.one_earth.state import AMOUNTS_AT_ONCE, Do, Phase, State
from ...simcore.games.one_earth.voting import needs_a_vote, vote_margin
from .outlook import Outlook, relief
from .weights import Weights

# How far each vote of margin moves the chance of passing, since bids can still turn it.
_SWING = 0.3


@kernel
def gain_of(
    outlook: Outlook,
    state: State,
    rules: Rules,
    weights: Weights,
    row: int,
    technology: int,
    seat: int,
    backs: bool,
) -> tuple[float, int]:
    """What passing is worth to a seat that thinks as we do, and the change in its Emissions."""
    prosperity, emissions, currency, income = resolution_effect(
        state, rules, row, technology, seat, backs
    )
    card = rules.resolutions[row]
    if needs_a_vote(rules, row) and card.kind != Measure.PROGRAMME and card.kind != Measure.REVALUE:
        prosperity -= int((1 - weights.rewards) * card.reward) * backs
    points = backing_points(state, rules, seat) * (backs and needs_a_vote(rules, row))
    if state.emissions[seat] > rules.emissions_allowance:
        points -= emissions * rules.emissions_penalty
    cash = currency + weights.upkeep * outlook.horizon * income
    return (
        outlook.per_prosperity * prosperity + outlook.thrift * cash + weights.points * points,
        emissions,
    )


@kernel
def forecast(
    outlook: Outlook,
    state: State,
    rules: Rules,
    weights: Weights,
    row: int,
    technology: int,
    backs: bool,
) -> tuple[float, int]:
    """One's advantage should it pass, and the players' likely margin for it."""
    has_voted = 0 if state.phase < Phase.RESOLUTION_VOTE.value else rules.players
    if state.phase == Phase.RESOLUTION_VOTE or state.phase == Phase.CONTRIBUTE:
        has_voted = state.meeting.votes_cast
    advantage, world_change, margin = 0.0, 0, 0
    for seat in range(rules.players):
        if seat == state.seat:
            is_backer = backs
        elif (seat - state.first_player) % rules.players < has_voted:
            is_backer = state.motion.backers >> seat & 1 != 0
        else:
            hoped, _ = gain_of(outlook, state, rules, weights, row, technology, seat, True)
            forgone = outlook.thrift * rules.failure_payment * needs_a_vote(rules, row)
            is_backer = state.tokens[seat] > 0 and hoped > weights.cynicism * forgone
        gain, emissions = gain_of(outlook, state, rules, weights, row, technology, seat, is_backer)
        advantage += gain if seat == state.seat else -weights.envy * gain / (rules.players - 1)
        world_change += emissions
        margin += 1 if is_backer else -1
    return advantage + relief(outlook, weights, 0, world_change), margin


@kernel
def worth_of_voting(
    outlook: Outlook,
    state: State,
    rules: Rules,
    weights: Weights,
    row: int,
    technology: int,
    backs: bool,
) -> float:
    advantage, margin = forecast(outlook, state, rules, weights, row, technology, backs)
    if rules.resolutions[row].kind == Measure.MANDATORY_AID:
        return advantage
    chance = min(max(0.5 + _SWING * (margin - 0.5), 0.0), 1.0)
    if not needs_a_vote(rules, row):
        return chance * (advantage + weights.insurance * backs)
    no_voters = (rules.players - margin) / 2 - (not backs)
    consolation = int(not backs) - weights.envy * no_voters / (rules.players - 1)
    token = weights.token * outlook.horizon * backs
    return (
        chance * (advantage - token)
        + (1 - chance) * outlook.thrift * rules.failure_payment * consolation
    )


@kernel
def wants_a_place(
    outlook: Outlook, state: State, rules: Rules, weights: Weights, row: int, seat: int
) -> bool:
    gain, _ = gain_of(outlook, state, rules, weights, row, 0, seat, True)
    is_affordable = state.currency[seat] >= rules.resolutions[row].threshold
    return is_affordable and gain + weights.insurance > 0


@kernel
def would_be_founded(
    outlook: Outlook, state: State, rules: Rules, weights: Weights, row: int
) -> bool:
    """Whether the proposer would pay for a place in a colony, and enough others who think alike."""
    colony, pledged = rules.resolutions[row], 0
    for seat in range(rules.players):
        pledged += colony.threshold * wants_a_place(outlook, state, rules, weights, row, seat)
    is_keen = wants_a_place(outlook, state, rules, weights, row, state.seat)
    return is_keen and pledged >= colony.amount


@kernel
def worth_of_proposing(
    outlook: Outlook, state: State, rules: Rules, weights: Weights, row: int, technology: int
) -> float:
    backing = opposing = -weights.foresight
    if state.tokens[state.seat] > 0:
        backing = worth_of_voting(outlook, state, rules, weights, row, technology, True)
    if rules.proposer_may_vote_no:
        opposing = worth_of_voting(outlook, state, rules, weights, row, technology, False)
    if rules.resolutions[row].kind == Measure.COLONY:
        is_in_vain = not would_be_founded(outlook, state, rules, weights, row)
    else:
        is_in_vain = needs_a_vote(rules, row) and opposing > backing
    best = max(backing, opposing, -weights.foresight)
    return best + weights.initiative - weights.sincerity * is_in_vain


@kernel
def wanted_contribution(state: State, rules: Rules, is_keen: bool) -> int:
    """A member's stake; the last to speak also makes up a small shortfall."""
    colony, pledged = rules.resolutions[state.motion.resolution], 0
    for seat in range(rules.players):
        pledged += state.motion.contributions[seat]
    is_last = state.meeting.votes_cast == rules.players - 1
    wanted = max(colony.threshold, min(colony.amount - pledged, colony.threshold + 1) * is_last)
    return wanted * (is_keen and wanted <= state.currency[state.seat])


@kernel
def nearness(state: State, chosen: int, wanted: int) -> float:
    is_more = kind_of(chosen) == Do.MORE
    return -1.0 * abs(
        (state.lowest_amount + AMOUNTS_AT_ONCE if is_more else number_of(chosen)) - wanted
    )


@kernel
def stake_in_passing(outlook: Outlook, state: State, rules: Rules, weights: Weights) -> float:
    """Once the votes are in: how much better passing is than failing."""
    motion = state.motion
    backs = motion.backers >> state.seat & 1 != 0
    advantage, _ = forecast(
        outlook, state, rules, weights, motion.resolution, motion.technology, backs
    )
    return advantage - outlook.thrift * rules.failure_payment * (not backs)


@kernel
def rate_diplomacy(
    outlook: Outlook, state: State, rules: Rules, weights: Weights, chosen: int
) -> float:
    kind, phase, motion = kind_of(chosen), state.phase, state.motion
    if phase == Phase.PROPOSE or phase == Phase.NAME_TECHNOLOGY:
        if kind == Do.NO:
            return 0.0
        row = card_row(chosen) if kind == Do.PROPOSE else motion.resolution
        is_open = kind == Do.PROPOSE and rules.resolutions[row].kind == Measure.SHARE_TECHNOLOGY
        best = -weights.foresight
        for technology in range(rules.technology_stock.rows if is_open else 1):
            named = technology if is_open else target_row(chosen)
            best = max(best, worth_of_proposing(outlook, state, rules, weights, row, named))
        return best
    if phase == Phase.RESOLUTION_VOTE or phase == Phase.CONTRIBUTE:
        row, backs = motion.resolution, kind != Do.NO
        worth = worth_of_voting(outlook, state, rules, weights, row, motion.technology, backs)
        if phase == Phase.RESOLUTION_VOTE:
            return worth
        own, _ = gain_of(outlook, state, rules, weights, row, 0, state.seat, True)
        return nearness(
            state, chosen, wanted_contribution(state, rules, own + weights.insurance > 0)
        )
    stake = stake_in_passing(outlook, state, rules, weights)
    if phase == Phase.VETO:
        loss = -stake if motion.is_passing else -weights.foresight
        patience = (1 - weights.vigilance) * weights.patience * outlook.horizon
        return loss - patience if kind == Do.YES else 0.0
    margin = vote_margin(state, rules)
    is_decisive = 0 <= margin <= 1
    is_free = rules.bids_paid == BidsPaid.NONE
    budget = weights.bidding * abs(stake) / max(outlook.thrift, 0.01) * is_decisive
    would_turn = is_decisive and (stake > 0) != (margin > 0)
    if would_turn and weights.nerve * abs(stake) > max(outlook.thrift, 0.0):
        budget = max(budget, 1.0)
    wanted = state.currency[state.seat] if is_free else min(int(budget), state.currency[state.seat])
    if phase == Phase.BID_AMOUNT:
        return nearness(state, chosen, wanted)
    if kind == Do.ABSTAIN:
        return 0.0
    return 1.0 if wanted > 0 and (kind == Do.YES) == (stake > 0) else -1.0
