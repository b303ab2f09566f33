"""What Climatic Crisis's fields stand for, to a player that learns."""

from ...contract.meanings import Meanings

MEANINGS = Meanings(
    per_seat=(
        *("money", "tiles", "green_tokens", "red_tokens", "free_tiles"),
        *("banned_turns", "turns_to_skip", "eliminated"),
    ),
    seats=("active", "hearing.proposer"),
    seat_sets=("bill.payers",),
    labels=("hearing.votes", "hearing.punishment"),
    ignored=("rows", "player_pile", "boss_pile", "die", "rolls", "hearing.voters"),
)
