"""Uses every verb at random, at every moment, and bends every kind of amount."""

from tippingpoint.simcore.house import climatic_crisis as game

calls = game.counter("Moments met.")


def meddle(state, rules, counters):
    counters.calls += 1
    verb, size = game.roll(state, 40), game.roll(state, 5) - 3
    one = state.players[game.roll(state, rules.players) - 1]
    tile = game.roll(state, state.board_size) - 1
    if verb == 1:
        game.gain(state, one, game.pay(state, state.me, 100 * size) + game.trees(state, one))
    elif verb < 9:
        game.give_tile(state, one, tile)
    elif verb < 15:
        game.make_green(state, tile)
    elif verb == 15:
        game.blacken(state, tile)
    elif verb < 20:
        game.plant_tree(state, tile) or game.remove_tree(state, tile)
    elif verb == 20:
        game.change_green_tokens(state, one, size)
        game.change_red_tokens(state, one, size)
    elif verb == 21:
        game.skip_turns(state, one, size)
        game.ban_money(state, one, size)
    elif verb == 22:
        game.change_counter(state, size)
        game.skip_boss_event(state)
    elif verb == 23 and size == 0:
        game.prevent_crisis(state) or game.spread(state)


def setup(state, rules, counters):
    meddle(state, rules, counters)


def start_of_turn(state, rules, counters):
    meddle(state, rules, counters)


def after_action(state, rules, counters):
    meddle(state, rules, counters)


def after_punishment(state, rules, counters):
    meddle(state, rules, counters)


def end_of_turn(state, rules, counters):
    meddle(state, rules, counters)


def after_boss_event(state, rules, counters):
    meddle(state, rules, counters)


@game.action
def plant(state):
    own = game.choose_tile(
        state,
        state.me,
        (tile for tile in range(state.board_size) if game.owner(state, tile) == state.me.seat),
        may_decline=True,
    )
    if own >= 0:
        game.plant_tree(state, own)


@game.ending(wins="nobody")
def is_late(state):
    return state.round == 12 and state.is_end_of_round


def tile_price(counters, amount):
    return amount - 50 * (counters.calls % 4)


def event_effect(counters, amount):
    return amount * (counters.calls % 3)


def boss_effect(amount):
    return amount + 1


def turn_order(state):
    return state.me.tiles


def allow(counters, action):
    return (counters.calls + action.place) % 4 != 0


def allow_ending(counters):
    return counters.calls % 3 == 0
