"""Weighing events, tokens and perks against each other."""

from ...simcore.compiled.kernels import kernel
from ...simcore.games.climatic_crisis.board import BLACK
from ...simcore.games.climatic_crisis.cards import BossEffect, Effect, Option
from ...simcore.games.climatic_crisis.events import seats_concerned
from ...simcore.games.climatic_crisis.punishments import tax_due
from ...simcore.games.climatic_crisis.rules import Rules, TokenPhase
from ...simcore.games.climatic_crisis.state import PERKS, Perk, State
from ...simcore.games.climatic_crisis.tokens import may_convert
from .outlook import Outlook, worth_of_money
from .weights import Weights


@kernel
def worth_of_finishing(outlook: Outlook, rules: Rules, weights: Weights, cost: int) -> float:
    is_first = outlook.lead >= cost
    return outlook.care * weights.finish + weights.ambition * rules.purify_price * is_first


@kernel
def worth_of_purifying(
    outlook: Outlook, state: State, rules: Rules, weights: Weights, tiles: float
) -> float:
    """Of that many black tiles, picked anywhere."""
    each = outlook.care * (1 + weights.containment + weights.remoteness)
    if tiles < state.tiles[BLACK]:
        return each * tiles
    return (each + worth_of_finishing(outlook, rules, weights, 0)) * state.tiles[BLACK]


@kernel
def worth_of_skipping_boss(outlook: Outlook, state: State, rules: Rules, weights: Weights) -> float:
    """The harm that an average Boss Event would do to the player to move."""
    step = outlook.care * outlook.threat.front * rules.spread_distance / rules.crisis_at
    harm = 0.0
    for row in range(rules.boss_stock.rows):
        card = rules.boss_events[row]
        if card.effect == BossEffect.BLACKEN:
            harm += card.copies * card.tiles * outlook.care
        elif card.effect >= BossEffect.RAISE_COUNTER.value:
            steps = card.steps if card.effect == BossEffect.RAISE_COUNTER else -card.steps
            harm += card.copies * steps * step
        else:
            change = card.money if card.effect == BossEffect.EVERYONE_GAINS else -card.money
            harm -= card.copies * worth_of_money(outlook, state, weights, state.seat, change)
    return harm / max(rules.boss_stock.size, 1)


@kernel
def rate_option(
    outlook: Outlook, state: State, rules: Rules, weights: Weights, option: Option
) -> float:
    effect, amount = option.effect, option.amount
    if effect == Effect.PURIFY:
        return weights.charity * worth_of_purifying(outlook, state, rules, weights, float(amount))
    if effect == Effect.PLANT_TREES:
        return amount * outlook.care * weights.trees
    if effect == Effect.STEAL:
        return amount * outlook.tile_worth * (weights.greed + weights.rivalry)
    if effect == Effect.BLACKEN_RIVAL:
        return amount * (outlook.tile_worth * weights.rivalry - outlook.care)
    if effect == Effect.SKIP_BOSS:
        return worth_of_skipping_boss(outlook, state, rules, weights) * (not state.boss_is_skipped)
    seats, worth = seats_concerned(state, rules, effect), 0.0
    change = -amount if effect >= Effect.PAY.value else amount
    for seat in range(rules.players):
        if seats >> seat & 1:
            worth += worth_of_money(outlook, state, weights, seat, change)
    return worth


@kernel
def rate_drawing(outlook: Outlook, state: State, rules: Rules, weights: Weights) -> float:
    """The better option's worth, averaged over the whole deck."""
    total = 0.0
    for row in range(rules.player_stock.rows):
        card = rules.player_events[row]
        first = rate_option(outlook, state, rules, weights, card.options[0])
        second = rate_option(outlook, state, rules, weights, card.options[1])
        total += card.copies * max(first, second)
    return total / max(rules.player_stock.size, 1)


@kernel
def worth_of_perk(
    outlook: Outlook, state: State, rules: Rules, weights: Weights, perk: int
) -> float:
    if perk == Perk.TREES:
        return rules.tree_perk_rotations * (outlook.tile + outlook.care * weights.trees)
    if perk == Perk.PREVENT_CRISIS:
        return outlook.care * outlook.threat.front * rules.spread_distance
    tiles = (rules.die_sides + 1) / 2
    if perk == Perk.CONVERT:
        tiles = float(rules.convert_perk_tiles * may_convert(state, rules))
    return worth_of_purifying(outlook, state, rules, weights, tiles)


@kernel
def rate_green_token(outlook: Outlook, state: State, rules: Rules, weights: Weights) -> float:
    """A perk's worth, shared among the tokens still missing and faded by the wait for them."""
    held, best = state.green_tokens[state.seat], 0.0
    missing = rules.perk_tokens - held % rules.perk_tokens
    if held + missing > rules.green_token_limit:
        return -float(rules.green_token_price)
    # Each crisis can be prevented only once, so those who are further on come first.
    queue = 1 + state.crisis_prevented
    for other in range(rules.players):
        queue += state.green_tokens[other] > held
    for perk in range(PERKS):
        worth = worth_of_perk(outlook, state, rules, weights, perk)
        best = max(best, worth / queue if perk == Perk.PREVENT_CRISIS else worth)
    turns = (missing - 1) * max(rules.green_token_price / max(rules.income, 1), 1.0)
    wait = 1 + max(weights.impatience, 0.0) * turns
    return weights.perks * best / (missing * wait) - rules.green_token_price


@kernel
def worth_of_saving(outlook: Outlook, state: State, rules: Rules, weights: Weights) -> float:
    """Of still having a green token's price when buying and selling are over."""
    if state.money[state.seat] < rules.green_token_price or rules.token_phase != TokenPhase.END:
        return 0.0
    token = rate_green_token(outlook, state, rules, weights)
    return max(token - rate_drawing(outlook, state, rules, weights), 0.0) if token > 0 else 0.0


@kernel
def rate_red_token(
    outlook: Outlook, state: State, rules: Rules, weights: Weights, money: int
) -> float:
    worth = worth_of_money(outlook, state, weights, state.seat, money)
    if state.red_tokens[state.seat] + 1 < rules.punishment_tokens:
        return worth
    # The opponents choose, so expect the harshest.
    lost_turns = max(rules.money_ban_turns, rules.skipped_turns)
    harm = max(tax_due(state, rules), lost_turns * (rules.income + rules.red_token_money))
    return worth - harm * (1.0 if rules.automatic_punishment else 1 - weights.trust)
