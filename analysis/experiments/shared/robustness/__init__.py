"""Testing findings again with other plausible cards, and with other kinds of player."""
