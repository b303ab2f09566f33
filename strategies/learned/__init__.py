"""A player that teaches itself any game by playing it, from the game contract alone."""

NAME = "learned"
DESCRIPTION = (
    "Teaches itself these rules on first use, in about half a minute, and is kept for the next."
)
