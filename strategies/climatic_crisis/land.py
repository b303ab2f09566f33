"""Which tiles to buy, sell, purify and pick."""

from ...simcore.compiled.arithmetic import bit_count
from ...simcore.compiled.kernels import kernel
from ...simcore.compiled.scratch import scratch
from ...simcore.contract.actions import Options, Scores, kind_of, number_of
from ...simcore.games.climatic_crisis.board import BLACK, GREEN, ROW_STRIDE
from ...simcore.games.climatic_crisis.cards import BossEffect
from ...simcore.games.climatic_crisis.endings import can_be_outnumbered
from ...simcore.games.climatic_crisis.preview import Area, contains, count_around, find_way
from ...simcore.games.climatic_crisis.rules import Rules
from ...simcore.games.climatic_crisis.state import Do, Phase, State
from ...simcore.games.climatic_crisis.tiles import holder_of, player_tiles
from ...simcore.games.climatic_crisis.turn import next_tile_price
from .outlook import BIG_SUM, Outlook
from .tokens import (
    rate_drawing,
    rate_green_token,
    rate_red_token,
    worth_of_finishing,
    worth_of_perk,
    worth_of_saving,
)
from .weights import Weights

# How many rows and columns a player looks across for black tiles, and what each adds in dollars.
# It only settles ties: between equally short ways, and between tiles that could be sold.
SIGHT = 3
PULL = 1.0


@kernel
def pull_of_black(state: State, rules: Rules, tile: int) -> float:
    row, near = tile // ROW_STRIDE, 0
    window = (1 << 2 * SIGHT + 1) - 1 << tile % ROW_STRIDE >> SIGHT
    for other in range(max(row - SIGHT, 0), min(row + SIGHT + 1, rules.board.height)):
        near += bit_count(state.rows[other].held[BLACK] & window)
    return PULL * near


@kernel
def rate_cleaning(outlook: Outlook, rules: Rules, weights: Weights, tile: int) -> float:
    """In black tiles."""
    return 1 + weights.containment * count_around(rules, outlook.threat.barely, tile)


@kernel
def worth_of_position(
    outlook: Outlook, state: State, rules: Rules, weights: Weights, way: Area, tile: int
) -> float:
    """What one of the player's own tiles is worth for where it lies."""
    is_foothold = count_around(rules, outlook.reachable, tile) or count_around(rules, way, tile)
    foothold = outlook.care * weights.approach if is_foothold else 0.0
    return foothold + pull_of_black(state, rules, tile)


@kernel
def cost_of_running_short(
    outlook: Outlook, state: State, rules: Rules, weights: Weights, price: int
) -> float:
    """The loss expected on the land that would be sold to meet the Boss, for spending `price`."""
    money, short = state.money[state.seat], 0
    if money - price < outlook.boss_bill and state.red_tokens[state.seat] < rules.red_token_limit:
        token = rate_red_token(outlook, state, rules, weights, rules.red_token_money)
        money += rules.red_token_money * (token > rate_drawing(outlook, state, rules, weights))
    for row in range(rules.boss_stock.rows if money - price < outlook.boss_bill else 0):
        card = rules.boss_events[row]
        if card.effect == BossEffect.EVERYONE_PAYS:
            short += card.copies * min(max(card.money - money + price, 0), price)
    loss_on_each_dollar = max(outlook.tile / max(rules.sale_price, 1) - 1, 0.0)
    return loss_on_each_dollar * short / max(rules.boss_stock.size, 1)


@kernel
def rate_trades(
    outlook: Outlook, state: State, rules: Rules, weights: Weights, options: Options, scores: Scores
) -> None:
    seat, care, way = state.seat, outlook.care, scratch(Area)
    money, price, black = state.money[seat], next_tile_price(state, rules), state.tiles[BLACK]
    # New ground is of use only with money left over from the black tiles already in reach.
    wants_reach = money - price >= outlook.in_reach * rules.purify_price
    saving = worth_of_saving(outlook, state, rules, weights)
    spare = money - rules.green_token_price
    buying = outlook.tile - price - saving * (price > spare)
    risk = 0.0
    if weights.reserve and money >= price:
        risk = weights.reserve * cost_of_running_short(outlook, state, rules, weights, price)
    purifying = -rules.purify_price - saving * (rules.purify_price > spare)
    if outlook.in_reach == black and black * rules.purify_price <= money:
        purifying += worth_of_finishing(outlook, rules, weights, black * rules.purify_price)
    is_losing = can_be_outnumbered(state, rules) and player_tiles(state) <= black
    alarm = care * weights.alarm * is_losing
    selling = rules.sale_price * (state.banned_turns[seat] == 0) - outlook.tile - alarm
    selling -= BIG_SUM * (state.tiles[seat] == 1)
    may_sell = selling > 0 or state.phase == Phase.FORCED_SALE
    if care and (may_sell or wants_reach):
        find_way(way, outlook.unreached, state, rules, seat)

    for option in range(options.count):
        kind, number = kind_of(options.actions[option]), number_of(options.actions[option])
        if kind == Do.SELL:
            score = selling
            if may_sell:
                score -= worth_of_position(outlook, state, rules, weights, way, number)
        elif kind == Do.BUY:
            score = buying - risk + alarm + BIG_SUM * (state.tiles[seat] == 0)
            if wants_reach and contains(way, number):
                opened = count_around(rules, outlook.unreached, number)
                score += care * (weights.approach + weights.reach * opened)
                score += pull_of_black(state, rules, number) + weights.boldness * risk
        elif kind == Do.PURIFY:
            score = purifying + alarm + care * rate_cleaning(outlook, rules, weights, number)
        elif kind == Do.PERK:
            score = worth_of_perk(outlook, state, rules, weights, number)
        elif kind == Do.GREEN_TOKEN:
            score = rate_green_token(outlook, state, rules, weights)
        elif kind == Do.DONE:
            score = 0.0
        else:
            gain = rules.rescue_money if kind == Do.RESCUE else rules.red_token_money
            score = rate_red_token(outlook, state, rules, weights, gain)
        scores.of[option] = score


@kernel
def rate_blackening(
    outlook: Outlook, state: State, rules: Rules, weights: Weights, tile: int
) -> float:
    if state.rows[tile // ROW_STRIDE].trees >> tile % ROW_STRIDE & 1:
        return -outlook.care * weights.trees
    harm = 1 + weights.containment * count_around(rules, outlook.threat.safe, tile)
    score, holder = -(outlook.care + PULL) * harm, holder_of(state, tile)
    if holder == state.seat:
        return score - outlook.tile - rules.sale_price
    if holder != GREEN:
        score += outlook.tile_worth * weights.rivalry - outlook.care * weights.land * outlook.peril
    return score


@kernel
def rate_pick(outlook: Outlook, state: State, rules: Rules, weights: Weights, tile: int) -> float:
    phase = state.phase
    if phase == Phase.PURIFY_ANYWHERE:
        remoteness = weights.remoteness * contains(outlook.unreached, tile)
        return (outlook.care + PULL) * (rate_cleaning(outlook, rules, weights, tile) + remoteness)
    if (
        phase == Phase.BOSS_BLACKEN
        or phase == Phase.BLACKEN_RIVAL
        or phase == Phase.BLACKEN_OFFENDER
    ):
        return rate_blackening(outlook, state, rules, weights, tile)
    pull, is_threatened = pull_of_black(state, rules, tile), 1 - contains(outlook.threat.safe, tile)
    if phase == Phase.PLANT_TREES:
        own = outlook.tile * (holder_of(state, tile) == state.seat)
        return pull + (outlook.care * weights.trees + own) * is_threatened
    opened = count_around(rules, outlook.unreached, tile)
    at_risk = is_threatened * (phase != Phase.FREE_TILE)
    return (
        pull + outlook.care * weights.reach * opened - weights.greed * outlook.tile_worth * at_risk
    )
