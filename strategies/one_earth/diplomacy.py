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
def worth_of_proposing(
    outlook: Outlook, state: State, rules: Rules, weights: Weights, row: int, technology: int
) -> float:
    best = -weights.foresight
    for backs in (False, True):
        if state.tokens[state.seat] > 0 if backs else rules.proposer_may_vote_no:
            best = max(
                best, worth_of_voting(outlook, state, rules, weights, row, technology, backs)
            )
    return best + weights.initiative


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
        return loss - weights.patience * outlook.horizon if kind == Do.YES else 0.0
    is_decisive = 0 <= vote_margin(state, rules) <= 1
    is_free = rules.bids_paid == BidsPaid.NONE
    budget = weights.bidding * abs(stake) / max(outlook.thrift, 0.01) * is_decisive
    wanted = state.currency[state.seat] if is_free else min(int(budget), state.currency[state.seat])
    if phase == Phase.BID_AMOUNT:
        return nearness(state, chosen, wanted)
    if kind == Do.ABSTAIN:
        return 0.0
    return 1.0 if wanted > 0 and (kind == Do.YES) == (stake > 0) else -1.0
