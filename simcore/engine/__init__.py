"""Playing games: the compiled loop, seating, and spreading the work over threads."""
