"""A player who keeps money must make up a quota of purifying, and doing it freely earns renown."""

from tippingpoint.simcore.house import climatic_crisis as game

duty_tiles = game.number("Tiles that a player is expected to purify in a turn.", 3, within=(0, 10))
duty_from = game.number("Money from which a player must make up that number.", 400)
duty_price = game.number("What each tile that is made up costs.", 200)
renown = game.number("Net worth for each tile that a player freely paid to purify.", 150)
freely_purified = game.counter("Tiles that the player freely paid to purify.", per_seat=True)


def after_action(state, rules, action, counters):
    if action.kind == "purify":
        counters.freely_purified[state.me.seat] += 1
    if action.kind == "done":
        for _ in range(rules.duty_tiles - state.tiles_purified):
            if state.me.money >= rules.duty_from and state.black_tiles > 0:
                purify_anywhere(state, rules)


def purify_anywhere(state, rules):
    tile = game.choose_tile(
        state, state.me, (tile for tile in range(state.board_size) if game.is_black(state, tile))
    )
    game.pay(state, state.me, rules.duty_price)
    game.make_green(state, tile)


def score(state, rules, counters, amount):
    return amount + rules.renown * counters.freely_purified[state.me.seat]
