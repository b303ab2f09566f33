"""Steps 3.1 and 3.2: income, then buying, selling and purifying."""

from ...compiled.arithmetic import lowest_bit
from ...compiled.kernels import kernel
from ...contract.actions import Options, action, kind_of, number_of, offer
from .board import BLACK, GREEN, ROW_STRIDE
from .debts import may_be_rescued
from .picks import ask_for_picks
from .rules import Rules, TokenPhase
from .state import Do, Hidden, Phase, State
from .table import gain, go_on_to
from .tiles import beside, gain_tile, hand_over, holder_of, offer_tiles
from .tokens import offer_perks, offer_tokens, redeem_perk, take_due_tiles, take_token


@kernel
def start_turn(state: State, rules: Rules) -> None:
    turn, seat = state.turn, state.active
    turn.bought = turn.purified = turn.tokens = 0
    turn.rescued = False
    free_tiles = take_due_tiles(state, rules)
    if state.turns_to_skip[seat]:
        state.turns_to_skip[seat] -= 1
        go_on_to(state, Do.END_TURN)
        return
    gain(state, seat, rules.first_turn_income if state.round == 1 else rules.income)
    state.phase = Phase.BUY_SELL
    ask_for_picks(state, rules, Phase.FREE_TILE.value, seat, free_tiles)


@kernel
def next_tile_price(state: State, rules: Rules) -> int:
    return rules.tile_price + state.turn.bought * rules.tile_price_rise


@kernel
def offer_land_near_home(state: State, rules: Rules, options: Options) -> None:
    homeland, nearest = rules.homelands[state.seat], -1
    for place in range(rules.board.size):
        if 0 <= nearest < homeland.steps[place]:
            return
        if holder_of(state, homeland.tile[place]) == GREEN:
            nearest = homeland.steps[place]
            offer(options, action(Do.BUY, 0, 0, homeland.tile[place]))


@kernel
def rows_within_reach(state: State, rules: Rules, seat: int) -> int:
    """A bit for each row that holds a tile of `seat`, or is next to one that does."""
    held = 0
    for row in range(rules.board.height):
        held |= (state.rows[row].held[seat] != 0) << row
    return (held | held << 1 | held >> 1) & (1 << rules.board.height) - 1


@kernel
def offer_sales_and_purchases(options: Options, row: int, own: int, on_sale: int) -> None:
    """In one loop, since the processor guesses wrong at the end of each."""
    both = own | on_sale << ROW_STRIDE
    while both:
        place, both = lowest_bit(both), both & both - 1
        kind = Do.SELL.value + (Do.BUY.value - Do.SELL.value) * (place // ROW_STRIDE)
        offer(options, action(kind, 0, 0, row * ROW_STRIDE + place % ROW_STRIDE))


@kernel
def offer_trades(state: State, rules: Rules, options: Options) -> None:
    seat, turn, money = state.seat, state.turn, state.money[state.seat]
    may_buy = (turn.bought < rules.tiles_per_turn) & (money >= next_tile_price(state, rules))
    may_purify = (turn.purified < rules.purifications_per_turn) & (money >= rules.purify_price)
    offer(options, action(Do.DONE))
    if state.tiles[seat]:
        rows = rows_within_reach(state, rules, seat)
        while rows:
            row, rows = lowest_bit(rows), rows & rows - 1
            here, reach = state.rows[row], beside(state, rules, seat, row)
            offer_sales_and_purchases(
                options, row, here.held[seat], here.held[GREEN] & reach * may_buy
            )
            offer_tiles(options, Do.PURIFY, row, here.held[BLACK] & reach * may_purify)

    else:
        offer(options, action(Do.RESCUE), may_be_rescued(state, rules) and not turn.rescued)
        if may_buy:
            offer_land_near_home(state, rules, options)
    if state.green_tokens[seat] >= rules.perk_tokens:
        offer_perks(state, rules, options)
    if rules.token_phase == TokenPhase.BUY_SELL and turn.tokens < rules.tokens_per_turn:
        offer_tokens(state, rules, options)


@kernel
def trade(state: State, hidden: Hidden, rules: Rules, chosen: int) -> None:
    seat, turn, kind = state.seat, state.turn, kind_of(chosen)
    if kind == Do.DONE:
        state.phase = Phase.END
    elif kind == Do.BUY:
        state.money[seat] -= next_tile_price(state, rules)
        turn.bought += 1
        gain_tile(state, rules, number_of(chosen))
    elif kind == Do.SELL:
        gain(state, seat, rules.sale_price)
        hand_over(state, number_of(chosen), GREEN)
    elif kind == Do.PURIFY:
        state.money[seat] -= rules.purify_price
        turn.purified += 1
        hand_over(state, number_of(chosen), GREEN)
    elif kind == Do.PERK:
        redeem_perk(state, hidden, rules, number_of(chosen))
    elif kind == Do.RESCUE:
        gain(state, seat, rules.rescue_money)
        state.red_tokens[seat] += 1
        turn.rescued = True
    else:
        take_token(state, rules, kind)
