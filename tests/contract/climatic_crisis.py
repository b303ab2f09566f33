"""What no step of Climatic Crisis may change."""

from tippingpoint.simcore.games.climatic_crisis.board import BLACK, GREEN, HOLDERS, SEATS


def check_conserved(state, hidden, rules):
    record = rules.record
    rows = state.rows[: record.board.height]
    for row, drawn in zip(rows, record.board.rows, strict=False):
        union = 0
        for mask in row.held:
            assert not union & mask, "a tile has two holders"
            union |= mask
        assert union == sum(drawn.held), "a tile has appeared or vanished"
        assert not row.trees & ~(union - row.held[BLACK]), "a tree is on a black tile or a hole"
        assert not row.fresh & ~sum(row.held[:GREEN]), "a fresh tile is nobody's"
    assert not any(state.rows[record.board.height].held)
    for holder in range(HOLDERS):
        assert state.tiles[holder] == sum(row.held[holder].bit_count() for row in rows)

    for pile, stock in (
        (state.player_pile, record.player_stock),
        (state.boss_pile, record.boss_stock),
    ):
        assert pile.left + sum(word.bit_count() for word in pile.drawn) == stock.size

    for seat in range(SEATS):
        assert state.money[seat] >= 0
        assert 0 <= state.green_tokens[seat] <= record.green_token_limit
        assert 0 <= state.red_tokens[seat] <= record.red_token_limit
        if seat >= rules.players or state.eliminated[seat]:
            assert state.money[seat] == state.tiles[seat] == 0
