"""Uses every verb at random, at every moment, and bends every kind of amount."""

from tippingpoint.simcore.house import one_earth as game

calls = game.counter("Moments met.")
dividend = game.column(("projects", "policies"), "Added to income.")
SETTINGS = {"projects": {"School": {"dividend": 1}}}


def meddle(state, rules, counters):
    counters.calls += 1
    verb, size = game.roll(state, 40), game.roll(state, 5) - 3
    one = state.players[game.roll(state, rules.players) - 1]
    project = rules.projects[game.roll(state, len(rules.projects)) - 1]
    policy = rules.policies[game.roll(state, len(rules.policies)) - 1]
    if verb == 1:
        game.gain(state, one, game.pay(state, state.me, size) + game.points(state, one) // 9)
    elif verb == 2:
        game.change_prosperity(state, one, size)
        game.change_emissions(state, one, size)
        game.change_global_emissions(state, size)
    elif verb == 3:
        game.take(state, one, project if size > 0 else policy)
    elif verb == 4:
        game.take(state, one, rules.technologies[size + 2])
    elif verb == 5:
        game.deal_project(state, one)
    elif verb < 12:
        game.give_project(state, one, state.me, project)
        game.discard_project(state, one, project)
        game.return_policy(state, one, policy)
    elif verb == 12:
        game.remove(state, project)
        game.refresh_market(state)
    elif verb == 13:
        game.sanction(state, one) or game.lift_sanction(state)
    elif verb == 14:
        game.shield(state, one)
        game.restore_power(state, one)
        game.change_voting_tokens(state, one, size)


def setup(state, rules, counters):
    meddle(state, rules, counters)


def start_of_round(state, rules, counters):
    meddle(state, rules, counters)


def after_event(state, rules, counters):
    meddle(state, rules, counters)


def after_resolution(state, rules, counters):
    meddle(state, rules, counters)


def start_of_turn(state, rules, counters):
    meddle(state, rules, counters)


def after_action(state, rules, counters):
    meddle(state, rules, counters)


def end_of_round(state, rules, counters):
    meddle(state, rules, counters)


def end_of_game(state, rules, counters):
    meddle(state, rules, counters)


@game.action(per_turn=2)
def beg(state):
    donor = game.choose_player(state, state.me, state.players)
    if game.agrees(state, donor):
        game.gain(state, state.me, game.pay(state, donor, game.choose_number(state, donor, (1, 2))))


@game.ending(wins="me")
def is_rich(state):
    return state.me.currency > 40


def income(state, amount):
    return amount + state.me.dividend - 2


def cost(counters, amount):
    return amount + counters.calls % 5 - 3


def prosperity(counters, amount):
    return amount + counters.calls % 2


def event_effect(amount):
    return 2 * amount


def critical_from(counters, amount):
    return amount - counters.calls % 7


def turn_order(state):
    return state.me.prosperity


def allow(counters, action):
    return (counters.calls + action.cost + action.amount) % 4 != 0


def allow_ending(counters):
    return counters.calls % 3 == 0


def score(state, amount):
    return amount - state.me.emissions
