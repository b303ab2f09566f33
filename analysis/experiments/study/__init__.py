"""`study`: the whole balance of a game, in one report. It may use the other commands."""
