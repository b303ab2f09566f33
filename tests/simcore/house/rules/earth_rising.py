"""Uses every verb at random, at every moment, and bends every kind of amount."""

from tippingpoint.simcore.house import earth_rising as game

calls = game.counter("Moments met.")


def meddle(state, rules, counters):
    counters.calls += 1
    verb, size, sector = game.roll(state, 24), game.roll(state, 5) - 3, game.roll(state, 6) - 1
    one = state.players[game.roll(state, len(state.players)) - 1]
    card = rules.practices[game.roll(state, len(rules.practices)) - 1]
    if verb == 1:
        game.change_actions(state, size)
        game.change_temperature(state, size - 1)
    elif verb == 2:
        game.add_strain(state, sector, size + 2)
    elif verb < 9:
        game.remove_strain(state, sector, 4)
        game.transform(state, sector)
    elif verb < 12:
        game.create_sustainable(state, card) or game.flip_practice(state, card)
    elif verb < 15:
        game.remove_practice(state, card) or game.create_unsustainable(state, card)
    elif verb == 15:
        game.draw(state, one)
    elif verb < 22:
        game.give(state, one, state.me, card) or game.discard(state, one, card)
    elif verb == 22:
        game.refresh_deck(state)


def setup(state, rules, counters):
    meddle(state, rules, counters)


def start_of_turn(state, rules, counters):
    meddle(state, rules, counters)


def after_strike(state, rules, counters):
    meddle(state, rules, counters)


def after_action(state, rules, counters):
    meddle(state, rules, counters)


def after_collapse(state, rules, counters):
    meddle(state, rules, counters)


def end_of_turn(state, rules, counters):
    meddle(state, rules, counters)


def has_an_action(state):
    return state.actions_left > 0


@game.action(when=has_an_action)
def swap(state, rules):
    hand = game.choose_card(
        state, state.me, (card for card in rules.practices if game.held(state, state.me, card))
    )
    game.change_actions(state, -game.discard(state, state.me, hand))
    game.draw(state, state.me)


def actions(counters, amount):
    return amount + counters.calls % 3 - 1


def hand_limit(counters, amount):
    return amount - counters.calls % 3


def away_extra_cards(counters):
    return counters.calls % 3


def turn_order(state):
    return -state.me.hand_size


def allow(counters, action):
    return (counters.calls + action.sector) % 5 != 0


def allow_ending(counters):
    return counters.calls % 3 == 0
