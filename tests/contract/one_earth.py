from collections import Counter

from tippingpoint.simcore.contract.decks import MAX_CARDS
from tippingpoint.simcore.games.one_earth.rules import Floors, Play
from tippingpoint.simcore.games.one_earth.state import EMPTY_SLOT

GONE = 2**31 - 1


def check_conserved(state, hidden, rules):
    record, players = rules.record, rules.players
    stock = record.project_stock
    ranks = hidden.projects.rank[: stock.size]
    in_deck = [rank % MAX_CARDS for rank in ranks if rank != GONE]
    on_show = [card for card in state.market[: record.market_size] if card != EMPTY_SLOT]
    assert len({*in_deck, *on_show}) == len(in_deck) + len(on_show)
    assert len(in_deck) == state.deck_size
    hidden_rows, shown_rows = (Counter(stock.row[c] for c in cards) for cards in (in_deck, on_show))
    uses_placed = Counter()
    for row in range(stock.rows):
        holding, project = state.holdings[row], record.projects[row]
        held = [*holding.plain, *holding.upgraded, holding.boxed]
        assert min(held) >= 0
        assert holding.in_deck == hidden_rows[row]
        assert sum(held) + hidden_rows[row] + shown_rows[row] == project.copies
        uses_placed[project.technology] += sum(holding.upgraded)

    for row in range(record.technology_stock.rows):
        pile = state.technologies[row]
        gone = record.technologies[row].copies - pile.left
        assert 0 <= gone <= record.technologies[row].copies
        in_hand = state.turn.uses * (state.turn.technology == row)
        uses = uses_placed[row] + sum(pile.spare) + sum(pile.saved) + in_hand
        if record.mode == Play.STANDARD:
            assert uses == gone * record.technology_uses
    policies = sum(state.policies_left) + sum(state.policies_funded)
    assert policies == record.policy_stock.size or record.has_general

    assert min(state.currency[:players]) >= 0
    assert min(state.tokens) >= 0
    if record.zero_floors != Floors.NONE:
        assert min(*state.prosperity, *state.emissions, state.global_emissions) >= 0
    elif record.mode == Play.STANDARD:
        assert state.global_emissions == sum(state.emissions) + record.starting_global_emissions
