"""`run`: play many games and report on their balance."""
