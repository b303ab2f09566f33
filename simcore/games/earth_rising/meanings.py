"""What Earth Rising's fields stand for, to a player that learns. Its lists go by character."""

from ...contract.meanings import Meanings

MEANINGS = Meanings(
    per_seat=(),
    labels=("active", "turn.sector"),
    ignored=(
        *("areas.circles", "hands.cards", "turn.card", "side", "has_token", "rolled", "collapsed"),
        *("undrawn", "discarded", "known", "face_up", "history", "drawn_count", "drawn", "seat_of"),
    ),
)
