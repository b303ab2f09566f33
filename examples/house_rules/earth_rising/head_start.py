"""Each character starts with one Sustainable Practice of their choice in their own sector."""

from tippingpoint.simcore.house import earth_rising as game


def is_spare(state, player, card):
    return card.sector == player.home and card.copies > 0 and not game.is_unsustainable(state, card)


def setup(state, rules):
    for player in state.players:
        practice = game.choose_card(
            state, player, (card for card in rules.practices if is_spare(state, player, card))
        )
        game.create_sustainable(state, practice)
