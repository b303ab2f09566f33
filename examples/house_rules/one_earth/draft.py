"""No Project is dealt. From the last player to the first, each takes a face-up one for nothing."""

from tippingpoint.simcore.house import one_earth as game

SETTINGS = {"starting_projects": 0}


def setup(state, rules):
    for seat in range(rules.players - 1, -1, -1):
        player = state.players[seat]
        project = game.choose_card(
            state, player, (card for card in rules.projects if game.on_offer(state, card))
        )
        game.take(state, player, project)
